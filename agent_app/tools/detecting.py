"""Tools that find and count objects."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated, ClassVar

from agentlego.types import ImageIO, Info

from agent_app.errors import ModelUnavailable, ToolRefusal
from agent_app.images.picture import Picture
from agent_app.models.detection import Detector, PhraseDetector
from agent_app.models.loading import shared
from agent_app.results import Box
from agent_app.tools.base import Observation, Tool, picture_of
from agent_app.tools.vocabulary import vocabulary

_Thing = Annotated[str, Info("One kind of object, such as dog.")]


class _DetectingTool(Tool):
    patterns: ClassVar = {"text": r"[\p{L}0-9' -]{1,60}"}

    def canonical(self, name: str, text: str) -> str:
        return vocabulary().english(text)

    def detector(self) -> Detector:
        config = self.profile.detector
        return shared(Detector, config.model, self.device, config.shortest_side)

    def detect(self, picture: Picture) -> list[Box]:
        return [box for box in self.detector().detect(picture) if box.score >= self.profile.detector.threshold]

    def find(self, picture: Picture, text: str) -> list[Box]:
        """An empty list means that a model which knows the thing looked and found none."""
        phrase = vocabulary().english(text)
        if not phrase:
            raise ToolRefusal("Name the object to look for.")
        match = vocabulary().match(text, self.detector().labels)
        boxes = [box for box in self.detect(picture) if box.label in match.labels] if match.labels else []
        if boxes or match.is_whole:
            return boxes
        limit = f"The detector has no class for {text!r}"
        if match.labels:
            limit = f"The detector knows only some kinds of {phrase} ({', '.join(sorted(match.labels))}) and saw none"
        config = self.profile.phrase_detector
        if config is None:
            raise ToolRefusal(f"{limit}, and the open-vocabulary detector is off. VQA may be able to answer.")
        if not phrase.isascii():
            raise ToolRefusal(f"{limit}, and the open-vocabulary detector reads only English.")
        try:
            model = shared(PhraseDetector, config.model, self.device)
        except ModelUnavailable as error:
            raise ToolRefusal(f"{limit}. {error}. VQA may be able to answer.") from error
        return [box for box in model.detect(picture, phrase) if box.score >= config.threshold]


class ObjectDetection(_DetectingTool):
    default_desc = "List the common objects in an image, each with its box (x1, y1, x2, y2)."

    def apply(self, image: ImageIO) -> str:
        boxes = self.detect(picture_of(image))
        text = _listed(boxes) or "None of the detector's classes was found."
        return Observation(text, basis="measured", value=_tally(boxes), boxes=boxes)


class TextToBbox(_DetectingTool):
    default_desc = "Find where one kind of object is. Gives a box (x1, y1, x2, y2) for each, or says there is none."

    def apply(
        self, image: ImageIO, text: _Thing, top1: Annotated[bool, Info("Give only the best match.")] = False
    ) -> str:
        boxes = self.find(picture_of(image), text)[: 1 if top1 else None]
        value = None if top1 else len(boxes)
        return Observation(_listed(boxes) or f"No {text} found.", basis="measured", value=value, boxes=boxes)


class CountGivenObject(_DetectingTool):
    default_desc = "Count one kind of object in an image."

    def apply(self, image: ImageIO, text: _Thing) -> str:
        boxes = self.find(picture_of(image), text)
        tally = _tally(boxes)
        parts = f" ({', '.join(f'{label}: {count}' for label, count in tally.items())})" if len(tally) > 1 else ""
        return Observation(f"{len(boxes)}{parts}", basis="measured", value=len(boxes), boxes=boxes)


def _tally(boxes: Sequence[Box]) -> dict[str, int]:
    return dict(Counter(box.label for box in boxes).most_common())


def _listed(boxes: Sequence[Box]) -> str:
    return "; ".join(f"{box.label} {tuple(box.box)}" for box in boxes)
