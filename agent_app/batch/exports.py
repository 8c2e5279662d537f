"""Files made from finished rows: annotated pictures, caption sidecars, COCO and YOLO labels, and the report."""

import functools
import hashlib
import os
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from agent_app.batch.exported_files import ExportedFiles, is_made_for, is_ours
from agent_app.batch.job import Job, writing
from agent_app.batch.journal import Journal, journal_path
from agent_app.batch.labels import class_names, coco_json, labelled_among, write_yolo
from agent_app.batch.report import report_parts
from agent_app.batch.rows import ONLY, Row
from agent_app.core.errors import InputError
from agent_app.core.results import Box
from agent_app.media.boxes import draw_boxes
from agent_app.media.drawing import as_jpeg
from agent_app.media.listing import OUTPUT_MARKER, check_own_folder
from agent_app.media.mentions import EXTENSIONS
from agent_app.media.pdf import as_pdf
from agent_app.media.picture import load_picture

CAPTION_COLUMN = "caption"
_LONGEST_NAME = 255


@dataclass(frozen=True)
class Exports:
    annotate: Path | None = None
    captions: bool = False
    coco: Path | None = None
    yolo: Path | None = None
    report: Path | None = None
    overwrite: bool = False

    @property
    def needs_pictures(self) -> bool:
        return bool(self.annotate or self.report)

    def check(self, job: Job, out: Path | None) -> None:
        """Refuse before the work, and not after it."""
        if self.captions and not {ONLY, CAPTION_COLUMN} & set(job.questions):
            raise InputError(f"with named questions, --captions needs one named {CAPTION_COLUMN}")
        files = [path.resolve() for path in (out, self.coco, self.report) if path]
        for path in files:
            if path.suffix.lower()[1:] in EXTENSIONS or path.is_dir() or files.count(path) > 1:
                raise InputError(f"{path}: each output needs a file name of its own that is not a picture's")
        for folder in filter(None, (self.annotate, self.yolo)):
            check_own_folder(folder, job.folder)
        if job.is_hiding and self.yolo:
            raise InputError("--yolo copies the originals, so it cannot go with a question that hides something")
        if job.is_hiding:
            self._check_for_unhidden(job, out)

    def _check_for_unhidden(self, job: Job, out: Path | None) -> None:
        """Pictures that are to be published must not lie among any that show what they hide."""
        with closing(Journal(out if out and journal_path(out).exists() else None)) as journal:
            report, files = self.report, self.annotate.rglob("*") if self.annotate else ()
            if report and report.exists() and not (self.overwrite or is_ours(journal, report)):
                raise InputError(
                    f"{report} exists, and may show what is to be hidden; choose another name or --overwrite"
                )
            for path in files:
                may_show = path.suffix.lower()[1:] in (*EXTENSIONS, "html") and not (
                    report and report.exists() and path.samefile(report)
                )
                if may_show and not is_made_for(journal, path, job.questions):
                    raise InputError(
                        f"{self.annotate} holds {path.name}, which may not be hidden; choose an empty folder"
                    )

    def write(self, job: Job) -> ExportedFiles:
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
                writer.files.save(self.report, lambda: report_parts(job, job.journal.rows()))
            writer.files.finish()
        return writer.files


class _Writer:
    def __init__(self, job: Job, overwrite: bool) -> None:
        self._job, self.files = job, ExportedFiles(job.journal, job.questions, overwrite)
        self._paths = job.paths

    def _rows(self) -> Iterator[Row]:
        """The rows of the readable pictures that are in the folder now."""
        return (row for row in self._job.journal.rows() if row.file in self._paths and row.size)

    def _withdraw_all(self, place: Callable[[str], Path]) -> None:
        """Whatever is not written again belongs to a picture that has since changed, or has another name."""
        for file in (*self._paths, *self._job.journal.renamed()):
            self.files.withdraw(place(file))

    def annotated(self, folder: Path) -> None:
        def place(file: str, endings: tuple[str, ...] = (".jpg", ".jpeg")) -> Path:
            return _named(folder / file, "" if file.lower().endswith(endings) else endings[0])

        folder.mkdir(parents=True, exist_ok=True)
        (folder / OUTPUT_MARKER).touch()
        self._withdraw_all(place)
        for ending in (".pdf", ".mp4"):
            self._withdraw_all(functools.partial(place, endings=(ending,)))
        for row in self._rows():
            runs = " ".join(str(result.run_id) for result in row.results().values())
            if row.status == "answered" and (shown := self._job.picture_of(row)):
                whole = row.whole_format
                path = place(row.file, (whole,)) if whole else place(row.file)
                self.files.save(path, functools.partial(drawn, *shown, is_whole=bool(whole)), runs)

    def captions(self) -> None:
        def place(file: str) -> Path:
            return self._paths.get(file, self._job.folder.absolute() / file).with_suffix(".txt")

        self._withdraw_all(place)
        for row in self._rows():
            result = row.columns.get(CAPTION_COLUMN, row)
            if result.status == "answered":
                self.files.save(place(row.file), [f"{result.answer}\n"].copy, result.run_id)

    def coco(self, path: Path) -> None:
        labelled = labelled_among(self._rows())
        self.files.save(path, lambda: [coco_json(class_names(self._job.programs.values(), labelled), labelled)])

    def yolo(self, folder: Path) -> None:
        labelled = labelled_among(self._rows())
        write_yolo(self.files, folder, class_names(self._job.programs.values(), labelled), labelled, self._paths)


def drawn(path: Path, boxes: list[Box], is_whole: bool) -> list[bytes]:
    """A file's content with its boxes: a JPEG or, if `is_whole`, a PDF or video."""
    picture = load_picture(path)
    if not is_whole:
        return [as_jpeg(picture, boxes)]
    if picture.is_video or (picture.is_pdf and not boxes):
        return [picture.encoded or b""]
    return [
        as_pdf(draw_boxes(each.full(), [x for x in boxes if x.page == each.page_number]) for each in picture.pages())
    ]


def _named(path: Path, ending: str) -> Path:
    """A name that the ending makes too long is cut, and a hash keeps it apart from others."""
    name = os.fsencode(path.name)
    if len(name) + len(ending) > _LONGEST_NAME:
        return path.with_name(f"{name[:200].decode(errors='ignore')}-{hashlib.sha256(name).hexdigest()[:8]}{ending}")
    return path.with_name(path.name + ending)
