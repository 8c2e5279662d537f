"""A batch's boxes as labels to train on: COCO's JSON, and a data set for Ultralytics."""

import functools
import io
import json
import logging
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import yaml
from PIL import ExifTags, Image

from agent_app.batch.exported_files import ExportedFiles
from agent_app.batch.rows import Row
from agent_app.core.results import Box
from agent_app.language.vocabulary import vocabulary
from agent_app.media.listing import OUTPUT_MARKER
from agent_app.media.picture import load_picture
from agent_app.program.geometry import widened
from agent_app.program.tree import Node, Program

# One picture in this many is for validation.
_VALIDATION = 5
_PLAIN_FORMATS = {".jpg": "JPEG", ".jpeg": "JPEG", ".png": "PNG"}
log = logging.getLogger(__name__)


class Labelled(NamedTuple):
    file: str
    digest: str
    size: tuple[int, int]
    boxes: list[Box]


def labelled_among(rows: Iterable[Row]) -> list[Labelled]:
    """Only still pictures that a detector answered, since one without labels would teach a model that it is empty."""
    labelled = []
    for row in rows:
        detected = [each for each in row.results().values() if each.basis != "model"]
        if row.size and row.status == "answered" and detected and not (row.pages or row.is_video or row.withheld):
            boxes = {box.identity: box for each in detected for box in each.boxes if box.image in ("image_1", None)}
            if row.is_corrected and any(type(each.value) is int and each.value != len(each.boxes) for each in detected):
                log.warning("%s gets no labels: its corrected count is not that of its boxes", row.file)
                continue
            labelled.append(Labelled(row.file, row.digest or "", row.size, _inside(boxes.values(), row.size)))
    return labelled


def _inside(boxes: Iterable[Box], size: tuple[int, int]) -> list[Box]:
    """A box that was typed by hand may reach past the picture, which no trainer accepts."""
    whole = Box(label="", score=1, box=[0, 0, *size])
    return [box.model_copy(update={"box": list(widened(box, 0, size))}) for box in boxes if box.overlap(whole)]


def class_names(programs: Iterable[Program], labelled: Sequence[Labelled]) -> list[str]:
    """Those that were asked for, in their order, so that every folder gets the same ids. Any others follow."""
    asked = [name for program in programs for request in program for name in _classes_in(request)]
    found = {vocabulary().english(box.category): box.category for each in labelled for box in each.boxes}
    return [found.get(name, name) for name in dict.fromkeys([*asked, *sorted(found)])]


def _classes_in(node: Node) -> list[str]:
    if node.op in ("find", "objects", "inventory"):
        return vocabulary().classes_of(node.args[0] if node.args else None)
    # What they are placed by, or told apart from, gets no box.
    children = node.children()[:1] if node.op in ("relate", "excluding") else node.children()
    return [name for child in children for name in _classes_in(child)]


def coco_json(names: Sequence[str], labelled: Sequence[Labelled]) -> str:
    images = []
    annotations: list[dict[str, object]] = []
    for number, (file, _, (width, height), boxes) in enumerate(labelled, 1):
        images.append({"id": number, "file_name": file, "width": width, "height": height})
        for box in boxes:
            left, top, right, bottom = box.box
            place = {"bbox": [left, top, right - left, bottom - top], "area": (right - left) * (bottom - top)}
            ids = {"id": len(annotations) + 1, "image_id": number, "category_id": _id_of(box, names) + 1}
            annotations.append(ids | place | {"score": box.score, "iscrowd": 0, "segmentation": []})
    categories = [{"id": number, "name": name} for number, name in enumerate(names, 1)]
    return json.dumps(
        {"info": {}, "licenses": [], "images": images, "annotations": annotations, "categories": categories}
    )


def _id_of(box: Box, names: Sequence[str]) -> int:
    return list(map(vocabulary().english, names)).index(vocabulary().english(box.category))


def write_yolo(
    files: ExportedFiles, folder: Path, names: Sequence[str], labelled: Sequence[Labelled], sources: dict[str, Path]
) -> None:
    """The split goes by content, so that copies share a side and a picture keeps its side as the folder grows."""
    sides = {each.digest: "train" if int(each.digest[:8], 16) % _VALIDATION else "val" for each in labelled}
    # Ultralytics refuses an empty side.
    used = set(sides.values())
    places = {side: f"images/{side if len(used) != 1 or side in used else min(used)}" for side in ("train", "val")}
    folder.mkdir(parents=True, exist_ok=True)
    (folder / OUTPUT_MARKER).touch()
    files.save(folder / "data.yaml", lambda: [yaml.safe_dump({**places, "nc": len(names), "names": list(names)})])
    for path in folder.rglob("*"):
        if path.is_file():
            files.withdraw(path)
    stems = Counter(PurePosixPath(each.file).with_suffix("").as_posix().casefold() for each in labelled)
    for file, digest, size, boxes in labelled:
        name = PurePosixPath(file)
        # a.jpg and a.png would share a.txt.
        stem = str(name) if stems[name.with_suffix("").as_posix().casefold()] > 1 else str(name.with_suffix(""))
        lines = [f"{_id_of(box, names)} {_as_shares(box, size)}\n" for box in boxes]
        files.save(folder / "labels" / sides[digest] / f"{stem}.txt", lines.copy)
        suffix = name.suffix.lower() if name.suffix.lower() in _PLAIN_FORMATS else ".jpg"
        files.save(
            folder / "images" / sides[digest] / f"{stem}{suffix}",
            functools.partial(_upright, sources[file], suffix),
            digest,
        )


def _as_shares(box: Box, size: tuple[int, int]) -> str:
    (left, top, right, bottom), (width, height) = box.box, size
    shares = [(left + right) / 2 / width, (top + bottom) / 2 / height, (right - left) / width, (bottom - top) / height]
    return " ".join(f"{share:.6f}" for share in shares)


def _upright(path: Path, suffix: str) -> list[bytes]:
    """The file itself, if any loader would see in it what the detector saw."""
    picture = load_picture(path)
    stored = Image.open(io.BytesIO(picture.encoded or b""))
    if (
        stored.format == _PLAIN_FORMATS[suffix]
        and stored.mode == "RGB"
        and stored.getexif().get(ExifTags.Base.Orientation, 1) == 1
    ):
        return [picture.encoded or b""]
    picture.full().save(file := io.BytesIO(), _PLAIN_FORMATS[suffix], quality=95)
    return [file.getvalue()]
