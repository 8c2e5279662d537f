"""Pictures that show what an answer rests on, and its table."""

from pathlib import Path
from typing import Any

from agent_app.batch.tables import as_csv
from agent_app.core.results import Result, Value
from agent_app.interfaces.cli.matches import copy_matches
from agent_app.media.drawing import draw_boxes, save_new, write_new
from agent_app.media.handles import Album

_MOST_PAGES = 20


def save_evidence(result: Result, album: Album, folder: Path) -> list[Path]:
    """Save the pictures that tools made or, if they made none, each picture with its boxes. Nothing is overwritten."""
    if result.files and not (result.withheld or result.images) and (sheets := copy_matches(result, album, folder)):
        return sheets
    saved = [write_new(path.read_bytes(), folder, path.stem, path.suffix) for path in result.images]
    for handle, boxes in result.boxes_to_show().items():
        picture, stem = album[handle], Path(album[handle].name).stem[:60]
        for page, seconds in list(dict.fromkeys(box.place for box in boxes))[:_MOST_PAGES]:
            there = [box for box in boxes if box.place == (page, seconds)]
            place = f"-page{page}" if page else "" if seconds is None else f"-{seconds:g}s"
            saved.append(save_new(draw_boxes(picture.showing(there[0]).full(), there), folder, f"{stem}{place}-boxes"))
    if rows := _rows_in(result.value):
        saved.append(
            write_new(as_csv(rows), folder, f"{Path(next(iter(album.values())).name).stem[:60]}-table", ".csv")
        )
    return saved


def _rows_in(value: Value) -> list[list[Any]]:
    """Of a table, or of line items."""
    if isinstance(value, list) and value and all(isinstance(each, dict) for each in value):
        names = list(dict.fromkeys(name for each in value for name in each))
        return [names, *([each.get(name) for name in names] for each in value)]
    return value if isinstance(value, list) and all(isinstance(each, list) for each in value) else []
