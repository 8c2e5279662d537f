"""Pictures that show what an answer rests on, and its table."""

from pathlib import Path

from agent_app.batch.tables import as_csv, table_in
from agent_app.core.results import Result, by_place
from agent_app.core.text import locale_of
from agent_app.interfaces.cli.matches import copy_matches
from agent_app.language.vocabulary import labelled_in
from agent_app.media.boxes import draw_boxes
from agent_app.media.drawing import save_new, write_new
from agent_app.media.handles import Album
from agent_app.media.naming import content_for, stem_of

_MOST_PAGES = 20


def save_evidence(question: str, result: Result, album: Album, folder: Path) -> list[Path]:
    """Save the pictures that tools made or, if they made none, each picture with its boxes. Nothing is overwritten."""
    if result.files and not (result.withheld or result.images) and (sheets := copy_matches(result, album, folder)):
        return sheets
    names = {path: Path(album.name_for(path)) for path in result.images}
    saved = [write_new(content_for(name.name, path), folder, name.stem, name.suffix) for path, name in names.items()]
    for handle, boxes in result.boxes_to_show().items():
        picture, stem = album[handle], stem_of(album[handle].name)
        places = by_place(labelled_in(locale_of(question), boxes))
        for (page, seconds), there in list(places.items())[:_MOST_PAGES]:
            place = f"-page{page}" if page else "" if seconds is None else f"-{seconds:g}s"
            saved.append(save_new(draw_boxes(picture.showing(there[0]).full(), there), folder, f"{stem}{place}-boxes"))
    if rows := table_in(result.value):
        saved.append(write_new(as_csv(rows), folder, stem_of(next(iter(album.values())).name, "table"), ".csv"))
    return saved
