"""Find things with the detector, the open-vocabulary detector, OCR and a look at each crop."""

import contextlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, ClassVar

from agent_app.core.errors import Message, ModelUnavailable, ToolRefusal
from agent_app.core.results import Box, Observation, Value
from agent_app.documents.page import Page
from agent_app.language.reader.reading import read_things
from agent_app.language.vocabulary import tidy, vocabulary
from agent_app.language.wording import question_about_crop
from agent_app.media.picture import Picture
from agent_app.models.detection import Detector, load_phrase_detector
from agent_app.models.faces import FaceDetector
from agent_app.program.geometry import FACE, PLATE
from agent_app.program.regions import Phrase, Regions
from agent_app.program.tree import Node
from agent_app.tools.checking import verdicts_on
from agent_app.tools.describing import LookingTool
from agent_app.tools.frames import most_at_once
from agent_app.tools.pages import Pages
from agent_app.tools.plates import plates_on, vehicles_among
from agent_app.tools.reading import read_page

MAX_CROPS, FRAMES_A_SECOND = 30, 4
_ASK_VQA = "VQA may be able to answer."
# The open-vocabulary detector's scores are not calibrated, so the doubtful ones are those near its threshold.
_PHRASE_MARGIN = 0.1
# Nearly every picture has a faint box of some class, so only stronger ones cast doubt on a list of all objects.
_PLAUSIBLE_OBJECT = 0.5
# As a share of the face detector's threshold.
_FAINT_FACE = 0.47


class FindingTool(LookingTool):
    pages: ClassVar[Pages] = "each"
    patterns: ClassVar = {"text": r"[\p{L}0-9' -]{1,60}"}

    def canonical(self, name: str, text: str) -> str:
        return vocabulary().english(text)

    def on_video(self, video: Picture, arguments: dict[str, Any]) -> Any:
        return most_at_once(self.on_frames(video, arguments, FRAMES_A_SECOND))

    def detector(self) -> Detector:
        config = self.profile.detector
        return self.model(Detector, config.model, self.device, config.pixels)

    def find(self, picture: Picture, text: str) -> Regions:
        """Find what the text names. An empty result means that a model which knows the thing found none."""
        return PictureFinder(self, picture).find(things_in(text))


def things_in(text: str) -> Node:
    if isinstance(text, Phrase):
        return text.things
    if not tidy(text):
        raise ToolRefusal("Name the object to look for.")
    return read_things(text)


def observed(regions: Regions, text: str, value: Value) -> Observation:
    """The text ends with the range, so that an LLM knows of it too."""
    if regions.range:
        text += " (in doubt: between {} and {})".format(*regions.range)
    extent = regions.range and list(regions.range)
    return Observation(
        text,
        basis=regions.count_basis,
        value=value,
        boxes=regions.boxes,
        range=extent,
        doubt=regions.doubt,
        details={"is_guess": regions.basis == "model"},
    )


class PictureFinder:
    def __init__(self, tool: FindingTool, picture: Picture) -> None:
        self._tool, self._picture, self.size = tool, picture, picture.size

    def find(self, things: Node) -> Regions:
        regions: Regions = things.operator.meaning(self, *things.args)
        return regions

    def strict(self) -> "PictureFinder":
        return PictureFinder(self._tool, self._picture)

    def objects(self) -> Regions:
        config = self._tool.profile.detector
        return graded(self._detections(), config.threshold, config.sure_threshold, _PLAUSIBLE_OBJECT)

    def text(self, words: str | None = None) -> Regions:
        page = self._page()
        if words is None:
            return Regions([line.box.model_copy(update={"is_doubtful": not line.is_legible}) for line in page.found])
        return Regions(boxes) if (boxes := page.holding(words)) else Regions(basis=page.basis, doubt=page.doubt)

    def named(self, noun: str) -> Regions:
        known = vocabulary()
        name = known.english(noun)
        if name == FACE:
            return self._faces()
        if name == PLATE or (name == "plate" and self._means_number_plate()):
            return self._plates()
        if not self._labels(name) and (wider := known.wider_class(name) or known.head(name)):
            found = self.named(wider)
            if not (found.boxes or known.wider_class(name)):
                # A detector that sees no car has not looked for a toy car.
                return self._open_vocabulary(name, Message("The detector has no class for {!r}", noun))
            kind = known.noun(self._english(name), 1, "en")
            return self._checked(found, kind, lambda box: f"Is this {known.english(wider)} a {kind}?", True)
        match = known.match(name, self._tool.detector().labels)
        found = self._of_classes(match.labels) if match.labels else Regions()
        if found.boxes or match.is_whole:
            return replace(found, basis="estimated") if known.is_partly_detectable(name) else found
        limit = Message("The detector has no class for {!r}", noun)
        if match.labels:
            limit = Message(
                "The detector knows only some kinds of {} ({}) and saw none", noun, ", ".join(sorted(match.labels))
            )
        return self._open_vocabulary(name, limit)

    def described(self, regions: Regions, words: str, is_wanted: bool) -> Regions:
        if not regions.boxes:
            return regions
        description = self._english(words)
        return self._checked(
            regions, description, lambda box: question_about_crop(box.category, description), is_wanted
        )

    def _page(self) -> Page:
        return read_page(self._tool, self._picture)

    def _faces(self) -> Regions:
        config, boxes = self._tool.profile.face_detector, self._face_boxes()
        if config is None or boxes is None:
            return self._open_vocabulary(FACE, Message("There is no face model"))
        return graded(boxes, config.threshold, config.sure_threshold, config.threshold * _FAINT_FACE)

    def _face_boxes(self) -> list[Box] | None:
        """The faces, or None if the face model cannot be had."""
        config = self._tool.profile.face_detector
        with contextlib.suppress(ModelUnavailable):
            if config:
                model = self._tool.model(FaceDetector, config.model, config.file)
                return model.detect(self._tool.context, self._picture)
        return None

    def _means_number_plate(self) -> bool:
        return bool(vehicles_among(self._detections()))

    def _plates(self) -> Regions:
        return plates_on(self._tool, self._picture, vehicles_among(self._detections()))

    def _labels(self, name: str) -> set[str]:
        return vocabulary().match(name, self._tool.detector().labels).labels

    def _detections(self) -> list[Box]:
        return self._tool.detector().detect(self._tool.context, self._picture)

    def _of_classes(self, labels: set[str]) -> Regions:
        config, seen = self._tool.profile.detector, [box for box in self._detections() if box.label in labels]
        # A faint box is more often a second box on something than a second thing, but a lone one is often right.
        is_lone = seen and (config.lone_threshold or 1) <= seen[0].score < config.threshold
        return graded(seen, seen[0].score if is_lone else config.threshold, config.sure_threshold)

    def _open_vocabulary(self, name: str, limit: Message) -> Regions:
        config, english = self._tool.profile.phrase_detector, vocabulary().translated(name)
        if config is None:
            raise ToolRefusal(Message("{}, and the open-vocabulary detector is off.", limit)).telling_llm(
                f"{limit}. {_ASK_VQA}"
            )
        if english is None:
            raise ToolRefusal(Message("{}, and the open-vocabulary detector reads only English.", limit))
        try:
            model = self._tool.model(load_phrase_detector, config.model, self._tool.device)
        except ModelUnavailable as error:
            raise ToolRefusal(Message("{}. {}.", limit, error.message)).telling_llm(f"{limit}. {_ASK_VQA}") from error
        boxes = model.detect(self._tool.context, self._picture, english)
        found = graded(boxes, config.threshold, config.threshold + _PHRASE_MARGIN, config.threshold - _PHRASE_MARGIN)
        return found if found.boxes else replace(found, basis="estimated")

    def _english(self, words: str) -> str:
        if (english := vocabulary().translated(words)) is None:
            raise ToolRefusal(Message("The vision model checks {!r}, and needs it in English.", words))
        return english

    def _checked(self, regions: Regions, words: str, question: Callable[[Box], str], is_wanted: bool) -> Regions:
        if not regions.boxes:
            return regions
        if len(regions.boxes) > MAX_CROPS:
            limit = Message("There are more than {} to check one by one.", MAX_CROPS)
            raise ToolRefusal(limit).telling_llm(f"{limit} {_ASK_VQA}")
        verdicts = verdicts_on(self._tool, self._picture, regions.boxes, words, question)
        return self._kept(regions, [None if each is None else each == is_wanted for each in verdicts])

    def _kept(self, regions: Regions, verdicts: Sequence[bool | None]) -> Regions:
        boxes = [box for box, verdict in zip(regions.boxes, verdicts, strict=True) if verdict]
        return replace(
            regions, boxes=boxes, basis="model", doubt="low_confidence" if None in verdicts else regions.doubt
        )


def graded(boxes: Sequence[Box], threshold: float, sure: float, faintest: float = 0) -> Regions:
    counted = [box.model_copy(update={"is_doubtful": box.score < sure}) for box in boxes if box.score >= threshold]
    return Regions(counted, [box for box in boxes if faintest <= box.score < threshold])
