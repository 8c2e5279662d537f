"""What can be downloaded from a visitor's batch: every export of the `batch` command, with their corrections."""

import shutil
import tempfile
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from pathlib import Path, PurePosixPath

from agent_app.batch.exported_files import ExportedFiles
from agent_app.batch.exports import drawn
from agent_app.batch.job import Job
from agent_app.batch.journal import Journal
from agent_app.batch.labels import class_names, coco_json, labelled_among, write_yolo
from agent_app.batch.output import table_for
from agent_app.batch.report import report_parts
from agent_app.batch.rows import Row
from agent_app.core.results import Edit
from agent_app.media.naming import content_for, edited_name, stem_of, unused
from agent_app.program.tree import nodes_of

_TABLES = ["answers.xlsx", "answers.csv", "answers.jsonl", "answers.parquet", "report.html", "captions.zip"]


def exports_of(job: Job) -> list[str]:
    """A data set holds the originals, so a batch that hides something has none."""
    return ["pictures.zip", *_TABLES, *["coco.json", "yolo.zip"] * (not job.is_hiding)]


def result_name(job: Job, row: Row) -> str | None:
    """The file name of a row's result picture, or None if it has none."""
    if not (shown := job.picture_of(row)) or not (row.images or shown[1]):
        return None
    if not row.images:
        return stem_of(row.file, "boxes") + (row.whole_format or ".jpg")
    edits: list[Edit] = [x.operator.edit for each in job.programs.values() for x in nodes_of(each) if x.operator.edit]
    return edited_name(row.file, edits[::-1] or ["hide" if row.withheld else "mark"], shown[0])


def result_content(job: Job, row: Row, name: str) -> bytes:
    shown = job.picture_of(row)
    assert shown
    return content_for(name, shown[0]) if row.images else drawn(*shown, is_whole=bool(row.whole_format))[0]


def write_export(job: Job, rows: Sequence[Row], target: Path) -> None:
    """The target's name says which."""
    if target.name == "pictures.zip":
        write_zip(target, _pictures(job, rows))
    elif target.name == "captions.zip":
        answered = (row for row in rows if row.status == "answered")
        write_zip(target, ((PurePosixPath(x.file).with_suffix(".txt"), f"{x.answer}\n".encode()) for x in answered))
    elif target.name == "report.html":
        target.write_text("".join(report_parts(job, rows)), encoding="utf-8")
    elif target.name in ("coco.json", "yolo.zip"):
        _write_labels(job, rows, target)
    else:
        with target.open("wb") as file:
            table_for(target, job.fields).write(file, lambda: (row.model_dump_json() for row in rows))


def _pictures(job: Job, rows: Sequence[Row]) -> Iterator[tuple[PurePosixPath, bytes]]:
    for row in rows:
        if name := result_name(job, row):
            yield PurePosixPath(row.file).with_name(name), result_content(job, row, name)


def _write_labels(job: Job, rows: Sequence[Row], target: Path) -> None:
    labelled = labelled_among(rows)
    names = class_names(job.programs.values(), labelled)
    if target.suffix == ".json":
        target.write_text(coco_json(names, labelled), encoding="utf-8")
        return
    with tempfile.TemporaryDirectory(dir=target.parent) as folder, closing(Journal(None)) as journal:
        write_yolo(ExportedFiles(journal, None, overwrite=True), Path(folder), names, labelled, job.paths)
        shutil.make_archive(str(target.with_suffix("")), "zip", folder)


def write_zip(target: Path, files: Iterable[tuple[PurePosixPath, bytes]]) -> None:
    with zipfile.ZipFile(target, "w") as archive:
        for name, content in files:
            archive.writestr(str(unused(name, lambda each: str(each) in archive.NameToInfo)), content)
