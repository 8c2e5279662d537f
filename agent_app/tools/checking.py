"""Whether some words fit each of the things that were found."""

from collections.abc import Callable, Sequence

from agent_app.core.results import Box
from agent_app.language.vocabulary import vocabulary
from agent_app.media.picture import Picture
from agent_app.program.geometry import widened
from agent_app.tools.classifying import cosines, odds_of
from agent_app.tools.describing import LookingTool

_MARGIN, _SURE_ODDS = 0.05, 0.7


def verdicts_on(
    tool: LookingTool, picture: Picture, boxes: Sequence[Box], words: str, question: Callable[[Box], str]
) -> list[bool | None]:
    """Colours and kinds are classified, all at once. The vision model is asked the rest. None is doubt."""
    known = _classified(tool, picture, boxes, words)
    return [known[at] if at in known else _asked(tool, picture, box, question(box)) for at, box in enumerate(boxes)]


def _classified(tool: LookingTool, picture: Picture, boxes: Sequence[Box], words: str) -> dict[int, bool]:
    """By place in `boxes`. Left out where the words have no known rivals, or the odds are close."""
    verdicts: dict[int, bool] = {}
    for noun in {box.category for box in boxes}:
        if rivals := vocabulary().rivals(words, noun):
            (meant, others), places = rivals, [at for at, box in enumerate(boxes) if box.category == noun]
            crops = [widened(boxes[at], _MARGIN, picture.size) for at in places]
            odds = odds_of(cosines(tool, picture, crops, [*meant, *others]))[:, : len(meant)].sum(1).tolist()
            verdicts |= {at: x > 0.5 for at, x in zip(places, odds, strict=True) if max(x, 1 - x) >= _SURE_ODDS}
    return verdicts


def _asked(tool: LookingTool, picture: Picture, box: Box, question: str) -> bool | None:
    seen = tool.answer(picture.crop(widened(box, _MARGIN, picture.size)), question)
    return seen.value if isinstance(seen.value, bool) and not seen.doubt else None
