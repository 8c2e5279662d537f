"""The Blur tool."""

import functools
from collections.abc import Iterator, Sequence
from typing import Annotated

from agentlego.types import ImageIO, Info
from PIL import Image

from agent_app.core.errors import NothingFound, ToolRefusal
from agent_app.core.results import Box, Observation
from agent_app.language.vocabulary import vocabulary
from agent_app.language.wording import wording_of
from agent_app.program.geometry import around, widened
from agent_app.program.regions import Phrase, Regions
from agent_app.program.rewriting import members
from agent_app.tools.base import picture_of
from agent_app.tools.finding import FindingTool, PictureFinder, things_in
from agent_app.tools.regions import has_boxes, parse_boxes

_MARGIN = 0.1
# A region keeps this many average colours each way. Blurring proper could be undone, and fine mosaics can be read.
_CELLS = 3
# Overlapping quarters, in which small and distant things are large enough to be seen.
_QUARTERS = [(left, top, left + 0.6, top + 0.6) for left in (0, 0.4) for top in (0, 0.4)]


class Blur(FindingTool):
    edit = "hide"
    default_desc = "Hide people, other objects or text in a copy of an image, for good. Gives the new image."

    def apply(
        self, image: ImageIO, text: Annotated[str, Info("What to hide, such as people or text, or boxes.")] = "people"
    ) -> tuple[str, ImageIO]:
        picture = picture_of(image)
        finder = _GenerousFinder(self, picture)
        is_boxes = not isinstance(text, Phrase) and has_boxes(text)
        parts = [] if is_boxes else members(things_in(text))
        each = [finder.find(part) for part in parts] or [Regions(parse_boxes(text, picture.size))]
        boxes = _without_covered([box for regions in each for box in regions.boxes])
        found = functools.reduce(Regions.relying_on, each, Regions(boxes))
        if not found.boxes:
            # A copy that hides nothing must not pass for one that does.
            raise NothingFound(f"No {text} found, so nothing was hidden.")
        said = f"Hid {len(found.boxes)} region{'s' * (len(found.boxes) != 1)}."
        said += " There is no face model, so whole people were hidden." * finder.took_people_for_faces
        # A text box's label is the very text that is being hidden.
        shown = [box.model_copy(update={"label": box.category, "is_text": False}) for box in found.boxes]
        missing = [part for part, regions in zip(parts, each, strict=False) if not regions.boxes]
        said += "".join(f" No {wording_of('en').words(part)} found." for part in missing)
        details = {"whole_people": finder.took_people_for_faces, "missing": missing, "is_guess": found.basis == "model"}
        seen = Observation(said, basis=found.basis, value=len(shown), boxes=shown, doubt=found.doubt, details=details)
        return seen, ImageIO(hide(picture.full(), found.boxes))


class _GenerousFinder(PictureFinder):
    """A miss exposes someone and a false alarm only hides some background, so what is in doubt is hidden too."""

    took_people_for_faces = False

    def named(self, noun: str) -> Regions:
        is_faces = vocabulary().english(noun) == "face"
        self.took_people_for_faces |= is_faces
        return super().named("person" if is_faces else noun)

    def _of_classes(self, labels: set[str]) -> Regions:
        threshold = self._tool.profile.detector.threshold
        boxes = [box for box in self._detections() if box.score >= threshold * 0.3]
        boxes += [box for box in self._in_quarters() if box.score >= threshold * 0.75]
        # A strong box in front of another is a thing of its own, which a later filter may treat differently.
        strong = [box for box in self._detections() if box.score >= threshold * 0.75]
        return Regions(_without_covered([box for box in boxes if box.label in labels], strong))

    def _open_vocabulary(self, name: str, limit: str) -> Regions:
        found = super()._open_vocabulary(name, limit)
        if not (found.boxes or found.candidates):
            raise ToolRefusal(f"{limit}. The open-vocabulary detector found none, which is too weak to rely on.")
        return Regions([*found.boxes, *found.candidates])

    def _in_quarters(self) -> Iterator[Box]:
        for shares in _QUARTERS if min(self.size) >= 64 else ():
            left, top, right, bottom = (round(share * side) for share, side in zip(shares, self.size * 2, strict=True))
            for box in self._tool.detector().detect(self._tool.context, self._picture.crop((left, top, right, bottom))):
                corners = [edge + shift for edge, shift in zip(box.box, (left, top) * 2, strict=True)]
                yield box.model_copy(update={"box": corners})

    def _kept(self, regions: Regions, verdicts: Sequence[bool | None]) -> Regions:
        return super()._kept(regions, [verdict is not False for verdict in verdicts])


def _without_covered(boxes: Sequence[Box], apart: Sequence[Box] = ()) -> list[Box]:
    """A box that lies mostly in a surer one enlarges that one, so that each thing is counted once."""
    kept: list[Box] = []
    for box in boxes:
        host = next((each for each in kept if box.label == each.label and box.overlap(each) >= 0.8 * box.area), None)
        if host is None or box in apart or box.is_text:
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
