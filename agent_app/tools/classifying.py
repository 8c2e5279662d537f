"""Which of some labels fits a picture or a region."""

import re
from collections.abc import Sequence
from typing import Annotated, ClassVar

import numpy as np
from agentlego.types import ImageIO, Info

from agent_app.core.errors import Message, ToolRefusal
from agent_app.core.results import Observation
from agent_app.media.picture import Corners, Picture
from agent_app.models.classifier import Classifier
from agent_app.program.geometry import quarters, widened
from agent_app.tools.base import Tool, picture_of
from agent_app.tools.regions import BOX_PATTERN, parse_boxes

MAX_LABELS = 100
# Fitted so that the odds say how often a choice is right. "None of them" is a label with this cosine.
_SHARPNESS, _NONE = 90, 0.085
# The same for a thing anywhere in a picture, by its best cosine over the whole and its quarters.
_NONE_ANYWHERE = 0.075


def as_prompts(labels: Sequence[str]) -> list[str]:
    return [f"a photo of {label}." if label.isascii() else label for label in labels]


def cosines(tool: Tool, picture: Picture, regions: Sequence[Corners], labels: Sequence[str]) -> np.ndarray:
    model = tool.model(Classifier, tool.profile.classifier, tool.device)
    return model.similarities(tool.context, picture, regions, as_prompts(labels))


def odds_of(similarities: np.ndarray) -> np.ndarray:
    weights = np.exp(_SHARPNESS * similarities)
    return weights / weights.sum(-1, keepdims=True)


class Classify(Tool):
    default_desc = (
        "Which of some labels fits an image or a box, with the odds, or none of them. Any words, in any language."
    )
    patterns: ClassVar = {"labels": r"[\p{L}0-9', -]{1,200}", "bbox": BOX_PATTERN}

    def apply(
        self,
        image: ImageIO,
        labels: Annotated[str, Info("With commas between, such as: beach, forest.")],
        bbox: Annotated[str, Info("One box, or the name of found regions.")] = "",
        anywhere: Annotated[bool, Info("Whether a small part of the image counts.")] = False,
    ) -> str:
        picture, names = (
            picture_of(image),
            list(dict.fromkeys(filter(None, map(str.strip, re.split("[,，、]", labels))))),
        )
        if not 0 < len(names) <= MAX_LABELS:
            raise ToolRefusal(Message("Give 1 to {} labels.", MAX_LABELS))
        boxes = parse_boxes(bbox, picture.size) if bbox else []
        if len(boxes) > 1:
            raise ToolRefusal(Message("Give one box, not {}.", len(boxes)))
        regions = [widened(box, 0.05, picture.size) for box in boxes] or [(0, 0, *picture.size)]
        if anywhere and not boxes:
            regions += quarters(picture.size)
        best = cosines(self, picture, regions, names).max(0)
        odds = odds_of(np.append(best, _NONE_ANYWHERE if anywhere else _NONE)).tolist()
        ranked = sorted(zip(odds, [*names, None], strict=True), key=lambda pair: -pair[0])
        text = ", ".join(f"{name or 'none of them'} {chance:.0%}" for chance, name in ranked[:5])
        details = {"odds": dict(zip(names, odds, strict=False))}
        return Observation(text, basis="model", value=ranked[0][1], boxes=boxes, details=details)
