"""The Blur tool."""

from collections.abc import Sequence
from typing import Annotated

from agentlego.types import ImageIO, Info
from PIL import Image

from agent_app.core.errors import ToolRefusal
from agent_app.core.results import Box
from agent_app.media.picture import Picture
from agent_app.tools.base import Observation, picture_of
from agent_app.tools.finding import FindingTool, Found
from agent_app.tools.geometry import around, widened
from agent_app.tools.phrases import parse_phrase
from agent_app.tools.reading import read_page
from agent_app.tools.regions import parse_boxes
from agent_app.tools.vocabulary import tidy, vocabulary

_ALL_TEXT = ("text", "words", "writing", "文字", "文本", "字")
_MARGIN = 0.1
# A region keeps this many average colours each way. Blurring proper could be undone, and fine mosaics can be read.
_CELLS = 3
# Overlapping quarters, in which small and distant things are large enough to be seen.
_QUARTERS = [(left, top, left + 0.6, top + 0.6) for left in (0, 0.4) for top in (0, 0.4)]


class Blur(FindingTool):
    default_desc = "Hide people, other objects or text in a copy of an image, for good. Gives the new image."

    def apply(
        self, image: ImageIO, text: Annotated[str, Info("What to hide, such as people or text, or boxes.")] = "people"
    ) -> tuple[str, ImageIO]:
        picture, is_faces = picture_of(image), vocabulary().english(text) == "face"
        boxes, basis = self._regions(picture, "people" if is_faces else text)
        said = f"Hid {len(boxes)} region{'s' * (len(boxes) != 1)}."
        if is_faces:
            said += " There is no face model, so whole people were hidden."
        # A text box's label is the very text that is being hidden.
        shown = [box.model_copy(update={"label": box.category, "is_text": False}) for box in boxes]
        return Observation(said, basis=basis, value=len(boxes), boxes=shown), ImageIO(hide(picture.full(), boxes))

    def _regions(self, picture: Picture, text: str) -> Found:
        if tidy(text) in _ALL_TEXT:
            return Found([line.box for line in read_page(picture)])
        phrase = parse_phrase(text)
        if not phrase.quoted and text.count(",") >= 3:
            return Found(parse_boxes(text, picture.size))
        if phrase.selector:
            return self.find(picture, text)
        # A miss exposes someone and a false alarm only hides some background, so faint boxes count too.
        threshold = self.profile.detector.threshold
        boxes, basis = self.find(picture, text, least_score=threshold * 0.3)
        if phrase.is_bare and basis == "measured":
            boxes = boxes + self._in_quarters(picture, text, threshold * 0.75)
        return Found(_without_covered(boxes), basis)

    def _in_quarters(self, picture: Picture, text: str, least_score: float) -> list[Box]:
        boxes = []
        for shares in _QUARTERS if min(picture.size) >= 64 else ():
            left, top, right, bottom = (
                round(share * side) for share, side in zip(shares, picture.size * 2, strict=True)
            )
            try:
                found = self.find(picture.crop((left, top, right, bottom)), text, least_score).boxes
            except ToolRefusal:
                continue
            for box in (box for box in found if box.score >= least_score):
                corners = [edge + shift for edge, shift in zip(box.box, (left, top) * 2, strict=True)]
                boxes.append(box.model_copy(update={"box": corners}))
        return boxes


def _without_covered(boxes: Sequence[Box]) -> list[Box]:
    """A box that lies mostly in a surer one enlarges that one, so that each thing is counted once."""
    kept: list[Box] = []
    for box in boxes:
        host = next((each for each in kept if box.overlap(each) >= 0.8 * box.area), None)
        if host is None:
            kept.append(box)
        else:
            corners = list(around([box, host]))
            kept[kept.index(host)] = host.model_copy(update={"box": corners})
    return kept


def hide(image: Image.Image, boxes: Sequence[Box]) -> Image.Image:
    hidden = image.copy()
    for box in boxes:
        region = hidden.crop(corners := widened(box, _MARGIN, image.size))
        cells = region.resize((1, 1) if box.is_text else (_CELLS, _CELLS), Image.Resampling.BOX)
        hidden.paste(cells.resize(region.size, Image.Resampling.BILINEAR), corners)
    return hidden
