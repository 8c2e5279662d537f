"""Files made from finished rows: annotated pictures, caption sidecars, COCO and YOLO labels, and the report."""

import functools
import json
import logging
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import yaml

from agent_app.batch.job import Job, writing
from agent_app.batch.listing import OUTPUT_MARKER
from agent_app.batch.report import report_parts
from agent_app.batch.rows import ONLY, Row
from agent_app.core.errors import InputError
from agent_app.core.locations import replacing
from agent_app.core.results import Box
from agent_app.media.drawing import as_jpeg
from agent_app.media.mentions import EXTENSIONS
from agent_app.media.picture import load_picture

CAPTION_COLUMN = "caption"
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Exports:
    annotate: Path | None = None
    captions: bool = False
    coco: Path | None = None
    yolo: Path | None = None
    report: Path | None = None
    overwrite: bool = False

    def check(self, job: Job, out: Path | None) -> None:
        """Refuse before the work, and not after it."""
        if self.captions and not {ONLY, CAPTION_COLUMN} & set(job.questions):
            raise InputError(f"with named questions, --captions needs one named {CAPTION_COLUMN}")
        files = [path.resolve() for path in (out, self.coco, self.report) if path]
        for path in files:
            if path.suffix.lower()[1:] in EXTENSIONS or path.is_dir() or files.count(path) > 1:
                raise InputError(f"{path}: each output needs a file name of its own that is not a picture's")
        if self.annotate and not (self.annotate / OUTPUT_MARKER).exists():
            target, source = self.annotate.resolve(), job.folder.resolve()
            if source.is_relative_to(target) or (target.is_relative_to(source) and any(target.glob("*"))):
                raise InputError(f"{self.annotate} holds input files; annotated pictures need a folder of their own")
        if self.annotate and self.annotate.resolve() == job.folder.resolve():
            raise InputError(f"{self.annotate} is the input folder; annotated pictures need a folder of their own")

    def write(self, job: Job) -> list[Path]:
        """Returns the files that were left alone, because someone else made or changed them."""
        writer = _Writer(job, self.overwrite)
        with writing():
            if self.annotate:
                writer.annotated(self.annotate)
            if self.captions:
                writer.captions()
            if self.coco:
                writer.coco(self.coco)
            if self.yolo:
                writer.yolo(self.yolo)
            if self.report:
                writer.save(self.report, lambda: report_parts(job))
        return writer.kept


class _Writer:
    def __init__(self, job: Job, overwrite: bool) -> None:
        self._job, self._overwrite = job, overwrite
        self._paths = {entry.file: Path(entry.path) for entry in job.listing.entries}
        self._claimed: set[Path] = set()
        self.kept: list[Path] = []

    def save(self, path: Path, content: Callable[[], Iterable[str | bytes]], source: str | None = None) -> None:
        """Replace only a file that this batch wrote. One that was made from the same `source` needs no new writing."""
        name = f"file {path.resolve()}"
        *stamp, made_from = self._job.journal.fact(name) or [None]
        is_ours = path.exists() and stamp == _stamp(path)
        # a.jpg and a.png would share a.txt.
        if path in self._claimed or (path.exists() and not is_ours and not self._overwrite):
            log.warning("%s exists and was left as it is", path)
            self.kept.append(path)
            return
        self._claimed.add(path)
        if not (is_ours and source and source == made_from):
            path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(path) as file:
                file.writelines(part.encode() if isinstance(part, str) else part for part in content())
            self._job.journal.set_fact(name, [*_stamp(path), source])

    def _rows(self) -> Iterator[Row]:
        """Those of the pictures that are in the folder now."""
        return (row for row in self._job.journal.rows() if row.file in self._paths and row.size)

    def annotated(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / OUTPUT_MARKER).touch()
        for row in self._rows():
            name = row.file if row.file.lower().endswith((".jpg", ".jpeg")) else f"{row.file}.jpg"
            runs = " ".join(str(result.run_id) for result in row.results().values())
            try:
                # An original that should have been blurred, and was not, must not lie among those that were.
                if row.status == "answered":
                    self.save(folder / name, functools.partial(self._annotated, row), runs)
            except InputError as error:
                log.warning("No annotated picture was made: %s", error)

    def _annotated(self, row: Row) -> Iterator[bytes]:
        path, boxes = row.picture_to_show(self._paths[row.file])
        yield as_jpeg(load_picture(path), boxes)

    def captions(self) -> None:
        for row in self._rows():
            result = row.columns.get(CAPTION_COLUMN, row)
            if result.status == "answered":
                self.save(self._paths[row.file].with_suffix(".txt"), [f"{result.answer}\n"].copy, result.run_id)

    def _labelled(self) -> tuple[list[str], list[tuple[str, tuple[int, int], list[Box]]]]:
        """Only measured rows, since a picture without labels would teach a model that it is empty."""
        labelled = []
        for row in self._rows():
            measured = [each for each in row.results().values() if each.basis == "measured"]
            if row.size and row.status == "answered" and measured:
                boxes = {repr(box): box for each in measured for box in each.boxes if box.image == "image_1"}
                labelled.append((row.file, row.size, list(boxes.values())))
        return sorted({box.category for _, _, boxes in labelled for box in boxes}), labelled

    def coco(self, path: Path) -> None:
        names, labelled = self._labelled()
        images = []
        annotations: list[dict[str, object]] = []
        for number, (file, (width, height), boxes) in enumerate(labelled, 1):
            images.append({"id": number, "file_name": file, "width": width, "height": height})
            for box in boxes:
                left, top, right, bottom = box.box
                place = {"bbox": [left, top, right - left, bottom - top], "area": (right - left) * (bottom - top)}
                ids = {"id": len(annotations) + 1, "image_id": number, "category_id": names.index(box.category) + 1}
                annotations.append(ids | place | {"score": box.score, "iscrowd": 0, "segmentation": []})
        categories = [{"id": number, "name": name} for number, name in enumerate(names, 1)]
        content = {"info": {}, "licenses": [], "images": images, "annotations": annotations, "categories": categories}
        self.save(path, lambda: [json.dumps(content)])

    def yolo(self, folder: Path) -> None:
        names, labelled = self._labelled()
        self.save(folder / "data.yaml", lambda: [yaml.safe_dump({"nc": len(names), "names": names})])
        for file, (width, height), boxes in labelled:
            lines = []
            for box in boxes:
                left, top, right, bottom = box.box
                shares = [(left + right) / 2 / width, (top + bottom) / 2 / height]
                shares += [(right - left) / width, (bottom - top) / height]
                lines.append(f"{names.index(box.category)} {' '.join(f'{share:.6f}' for share in shares)}\n")
            self.save((folder / file).with_suffix(".txt"), lines.copy)


def _stamp(path: Path) -> list[int]:
    status = path.stat()
    return [status.st_size, status.st_mtime_ns]
