"""Pictures that show what an answer rests on."""

from pathlib import Path

from agent_app.core.results import Result
from agent_app.media.drawing import draw_boxes, save_new, write_new
from agent_app.media.handles import Album


def save_evidence(result: Result, album: Album, folder: Path) -> list[Path]:
    """Save the pictures that tools made or, if they made none, each picture with its boxes. Nothing is overwritten."""
    saved = [write_new(path.read_bytes(), folder, path.stem, path.suffix) for path in result.images]
    for handle, boxes in result.boxes_to_show().items():
        picture = album[handle]
        saved.append(save_new(draw_boxes(picture.full(), boxes), folder, f"{Path(picture.name).stem[:60]}-boxes"))
    return saved
