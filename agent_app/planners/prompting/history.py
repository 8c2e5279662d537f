"""Fit a conversation into a token budget: recent turns whole, older ones in short, and relevant old ones recalled."""

import logging
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from agent_app.core.errors import ModelUnavailable
from agent_app.core.results import Basis, Value
from agent_app.planners.prompting.parsing import Decision
from agent_app.planners.prompting.templates import Templates

_TOKEN = re.compile(r"[A-Za-z]{1,4}|[^ ]")
_MESSAGE_TOKENS, _HEADINGS_TOKENS = 24, 90
_RECENT_SHARE, _RECALLED_SHARE = 0.55, 0.25
_MOST_RECALLED, _LEAST_LIKENESS = 3, 0.3
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class PastTurn:
    question: str
    answer: str
    given: Sequence[str] = ()
    """The handles of the pictures that came with the question."""
    value: Value = None
    basis: Basis = "model"
    is_about_several: bool = False
    files: Sequence[str] = ()

    def as_reply(self) -> str:
        return Decision(answer=self.answer).as_text()

    def as_line(self, longest: int = 400) -> str:
        question, answer = (_clipped(text, longest) for text in (self.question, self.answer))
        return f"{' '.join([*self.given, question])} → {answer}"


def _clipped(text: str, longest: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= longest else f"{text[:longest]}…"


def estimate_tokens(text: str) -> int:
    """An estimate on the high side, since an endpoint's tokenizer is not known here."""
    return sum(1 if piece.isascii() else 2 for piece in _TOKEN.findall(text))


class Recaller:
    def __init__(self, meanings: Callable[[Sequence[str]], np.ndarray]) -> None:
        self._meanings = meanings

    def fit(
        self, question: str, history: Sequence[PastTurn], room: int, templates: Templates
    ) -> tuple[str, Sequence[PastTurn]]:
        """Text that stands for the older turns, and the recent ones."""
        costs = [
            estimate_tokens(turn.question + turn.answer) + _MESSAGE_TOKENS + 6 * len(turn.given) for turn in history
        ]
        if sum(costs) <= room:
            return "", history
        split = len(history) - _how_many_fit(reversed(costs), room * _RECENT_SHARE)
        older, left = history[:split], room - sum(costs[split:]) - _HEADINGS_TOKENS
        recalled = self._most_relevant(question, older)
        recalled = recalled[
            : _how_many_fit((_cost(turn.as_line()) for turn in recalled), min(left, room * _RECALLED_SHARE))
        ]
        left -= sum(_cost(turn.as_line()) for turn in recalled)
        lines = [turn.as_line(longest=60) for turn in reversed(older) if turn not in recalled]
        summary = lines[: _how_many_fit(map(_cost, lines), left)][::-1]
        in_order = sorted(recalled, key=older.index)
        text = templates.render("earlier", recalled=in_order, summary=summary, left_out=len(lines) - len(summary))
        return text, history[split:]

    def _most_relevant(self, question: str, turns: Sequence[PastTurn]) -> list[PastTurn]:
        try:
            vectors = self._meanings([question, *(turn.as_line() for turn in turns)])
        except ModelUnavailable as error:
            log.warning("Old turns are not recalled: %s", error)
            return []
        likeness = vectors[1:] @ vectors[0]
        return [turns[index] for index in np.argsort(-likeness)[:_MOST_RECALLED] if likeness[index] >= _LEAST_LIKENESS]


def _cost(line: str) -> int:
    """A line's tokens, counting its dash and quotes, and a backslash before each quote inside it."""
    return estimate_tokens(line) + line.count('"') + line.count("\\") + 4


def _how_many_fit(costs: Iterable[int], room: float) -> int:
    return int((np.cumsum(list(costs)) <= room).sum())
