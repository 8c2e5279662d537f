"""Find what a phrase names, with the detector, the open-vocabulary detector, OCR and a look at each crop."""

import re
from typing import ClassVar, NamedTuple

from agent_app.core.errors import ModelUnavailable, ToolRefusal
from agent_app.core.results import Basis, Box
from agent_app.language.replies import typed_value
from agent_app.media.picture import Picture
from agent_app.models.detection import Detector, PhraseDetector
from agent_app.models.loading import shared
from agent_app.tools.describing import LookingTool
from agent_app.tools.geometry import RELATIONS, on_side, select, widened
from agent_app.tools.phrases import Phrase, in_english, parse_phrase
from agent_app.tools.reading import find_text
from agent_app.tools.vocabulary import vocabulary

MAX_CROPS = 30
_ASK_VQA = "VQA may be able to answer."


class Found(NamedTuple):
    boxes: list[Box]
    basis: Basis = "measured"


class FindingTool(LookingTool):
    patterns: ClassVar = {"text": r"[\p{L}0-9' -]{1,60}"}

    def canonical(self, name: str, text: str) -> str:
        return text if parse_phrase(text).quoted else vocabulary().english(text)

    def detector(self) -> Detector:
        config = self.profile.detector
        return shared(Detector, config.model, self.device, config.pixels)

    def detect(self, picture: Picture) -> list[Box]:
        return [box for box in self.detector().detect(picture) if box.score >= self.profile.detector.threshold]

    def find(self, picture: Picture, text: str, least_score: float | None = None) -> Found:
        """No boxes means that a model which knows the thing looked and found none."""
        phrase, known = parse_phrase(text), vocabulary()
        if not phrase.noun:
            raise ToolRefusal("Name the object to look for.")
        if phrase.quoted:
            return Found(find_text(picture, phrase.quoted))
        noun = known.english(phrase.noun)
        wider = known.wider_class(noun)
        boxes = self._named(picture, wider or phrase.noun, least_score)
        if phrase.kind and not boxes:
            # A detector that sees no car has not looked for a toy car.
            return Found(self._open_vocabulary(picture, text, f"The detector has no class for {text!r}"))
        if phrase.relation and boxes:
            boxes = self._related(picture, boxes, *phrase.relation)
        # Of two dogs in the right half, one is still "the dog on the left".
        if phrase.side:
            is_one = text.isascii() and not known.is_plural(phrase.noun) and len(boxes) > 1
            halves = on_side(boxes, phrase.side, picture.size)
            boxes = halves or (select(boxes, f"{phrase.side}most", 0, picture.size) if is_one else [])
        checks = _checks(phrase, noun, wider)
        basis: Basis = "model" if checks and boxes else "measured"
        if checks and len(boxes) > MAX_CROPS:
            raise ToolRefusal(f"There are more than {MAX_CROPS} to check one by one. {_ASK_VQA}")
        for question, expected in checks:
            boxes = [box for box in boxes if self._passes(picture, box, question, expected)]
        return Found(select(boxes, phrase.selector, phrase.rank, picture.size) if phrase.selector else boxes, basis)

    def _named(self, picture: Picture, noun: str, least_score: float | None) -> list[Box]:
        config, detector = self.profile.detector, self.detector()
        match = vocabulary().match(noun, detector.labels)
        seen = [box for box in detector.detect(picture) if box.label in match.labels] if match.labels else []
        boxes = [box for box in seen if box.score >= (least_score or config.threshold)]
        # A faint box is more often a second box on something than a second thing, but a lone one is often right.
        boxes = boxes or [box for box in seen[:1] if box.score >= (config.lone_threshold or config.threshold)]
        if boxes or match.is_whole:
            return boxes
        limit = f"The detector has no class for {noun!r}"
        if match.labels:
            limit = f"The detector knows only some kinds of {noun} ({', '.join(sorted(match.labels))}) and saw none"
        return self._open_vocabulary(picture, noun, limit)

    def _open_vocabulary(self, picture: Picture, text: str, limit: str) -> list[Box]:
        config, english = self.profile.phrase_detector, in_english(text)
        if config is None:
            raise ToolRefusal(f"{limit}, and the open-vocabulary detector is off. {_ASK_VQA}")
        if not english.isascii():
            raise ToolRefusal(f"{limit}, and the open-vocabulary detector reads only English.")
        try:
            model = shared(PhraseDetector, config.model, self.device)
        except ModelUnavailable as error:
            raise ToolRefusal(f"{limit}. {error}. {_ASK_VQA}") from error
        return [box for box in model.detect(picture, english) if box.score >= config.threshold]

    def _related(self, picture: Picture, boxes: list[Box], relation: str, other: str) -> list[Box]:
        others = self._named(picture, other, None)
        if not others:
            raise ToolRefusal(f"The detector saw no {other}, so it cannot tell what is {relation} it. {_ASK_VQA}")
        return [box for box in boxes if any(each != box and RELATIONS[relation](box, each) for each in others)]

    def _passes(self, picture: Picture, box: Box, question: str, colour: str | None) -> bool:
        answer = self.ask(picture.crop(widened(box, 0.05, picture.size)), question, max_tokens=12 if colour else 3)
        if colour:
            return colour in map(vocabulary().modifiers["colours"].get, re.findall("[a-z]+", answer.lower()))
        return typed_value(question, answer) is True


def _checks(phrase: Phrase, noun: str, wider: str | None) -> list[tuple[str, str | None]]:
    """Questions about one crop, each with the colour that must be named, or None for a yes."""
    checks: list[tuple[str, str | None]] = []
    if wider:
        checks.append((f"Is this {wider} a {noun}? Answer yes or no.", None))
    if phrase.kind:
        checks.append((f"Is this a {phrase.kind.split()[0]} {noun}? Answer yes or no.", None))
    if phrase.colour:
        checks.append((f"What color is the {noun}? Answer briefly.", phrase.colour))
    if phrase.having:
        having = phrase.having.replace("with ", "have ", 1)
        checks.append(
            (f"{'Does' if having.startswith('have ') else 'Is'} the {noun} {having}? Answer yes or no.", None)
        )
    return checks
