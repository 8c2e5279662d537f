"""Find number plates as print on vehicles."""

from collections.abc import Iterator, Sequence

from agent_app.core.results import Box
from agent_app.documents.layout import Line
from agent_app.documents.plates import registration
from agent_app.media.picture import Picture
from agent_app.program.geometry import widened
from agent_app.program.regions import Regions
from agent_app.tools.base import Tool
from agent_app.tools.reading import read_page

_VEHICLES, _LIKELY_VEHICLE = ("car", "truck", "bus", "motorcycle"), 0.5
# In pixels. The plate of a narrower one cannot be read.
_NARROWEST_VEHICLE = 80


def vehicles_among(detections: Sequence[Box]) -> list[Box]:
    """Once each, even if the detector calls one both a car and a truck."""
    found = [box for box in detections if box.label in _VEHICLES and box.score >= _LIKELY_VEHICLE]
    apart = [box for at, box in enumerate(found) if all(box.iou(each) < 0.7 for each in found[:at])]
    return [box for box in apart if box.box[2] - box.box[0] >= _NARROWEST_VEHICLE]


def print_on(tool: Tool, picture: Picture, vehicles: Sequence[Box]) -> Iterator[list[Line]]:
    """Each is read by itself, where its plate is large enough. A close-up may show too little to be called one."""
    for corners in [widened(box, 0.03, picture.size) for box in vehicles] or [(0, 0, *picture.size)]:
        page = read_page(tool, picture.crop(corners))
        yield [line._replace(box=line.box.shifted(*corners[:2])) for line in page.found]


def plates_on(tool: Tool, picture: Picture, vehicles: Sequence[Box]) -> Regions:
    plates = sorted(filter(None, map(registration, print_on(tool, picture, vehicles))), key=lambda box: -box.area)
    apart = [box for at, box in enumerate(plates) if not any(map(box.overlap, plates[:at]))]
    # A plate that cannot be read is not found, and print without a vehicle may be anything.
    return Regions(
        [_read_again(tool, picture, each) for each in apart], basis="measured" if apart and vehicles else "estimated"
    )


def _read_again(tool: Tool, picture: Picture, plate: Box) -> Box:
    """Close up. The reading is sure only if both agree."""
    again = registration(read_page(tool, picture.crop(widened(plate, 0.4, picture.size))).found)
    if again and again.text == plate.text:
        return plate.model_copy(update={"is_doubtful": plate.is_doubtful and again.is_doubtful})
    best = again if again and again.score > plate.score else plate
    return plate.model_copy(update={"text": best.text, "is_doubtful": True})
