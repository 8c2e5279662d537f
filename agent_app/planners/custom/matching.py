"""Match a question against a recipe's phrasings, letter by letter."""

import functools
import re
from collections.abc import Callable, Iterator, Mapping

from agent_app.core.text import folded
from agent_app.language.phrasings import Phrasing, Slot, Word

# A point before a digit, and the mark of a factorial, carry meaning.
_IDLE = re.compile(r"[\s,?:;。、~'’]|(?<![\d)])!|\.(?!\d)")
_MOST_REPEATS = 3

# A place in the squeezed text, and the slots that were filled on the way there.
_State = tuple[int, tuple[tuple[str, str], ...]]


@functools.cache
def _squeezed(text: str) -> str:
    return _IDLE.sub("", folded(text))


class Matcher:
    """Compares letters, whatever their case, spacing and punctuation. A slot takes whole words."""

    def __init__(
        self, text: str, words: list[Word], fragments: Mapping[str, Phrasing], may_fill: Callable[[str, str], bool]
    ) -> None:
        self._text, self._may_fill = text, functools.cache(may_fill)
        self._letters = ""
        self._starts: dict[int, int] = {}
        self._ends: dict[int, int] = {}
        plain = folded(text)
        for word in words:
            if word.end - word.start > 1 or not _IDLE.match(plain, word.start):
                self._starts[len(self._letters)] = word.start
                self._letters += _IDLE.sub("", plain[word.start : word.end]) or word.text
                self._ends[len(self._letters)] = word.end
        self._closing = fragments["closing"]
        self._after_opening = self._repeated(fragments["opening"], 0)

    def matches(self, phrasing: Phrasing, kinds: Mapping[str, str]) -> Iterator[dict[str, str]]:
        for end, slots in self._advance(phrasing, {(start, ()) for start in self._after_opening}, kinds):
            if len(self._letters) in self._repeated(self._closing, end):
                yield dict(slots)

    def _repeated(self, fragment: Phrasing, start: int) -> set[int]:
        reached = latest = {start}
        for _ in range(_MOST_REPEATS):
            latest = {end for end, _ in self._advance(fragment, {(place, ()) for place in latest}, {})}
            reached = reached | latest
        return reached

    def _advance(self, phrasing: Phrasing, starts: set[_State], kinds: Mapping[str, str]) -> set[_State]:
        reached: set[_State] = set()
        for alternative in phrasing.alternatives:
            states = starts
            for part in alternative:
                if not states:
                    break
                if isinstance(part, str):
                    letters = _squeezed(part)
                    states = {
                        (at + len(letters), slots) for at, slots in states if self._letters.startswith(letters, at)
                    }
                elif isinstance(part, Slot):
                    states = {each for state in states for each in self._fill(state, part.name, kinds[part.name])}
                else:
                    states = self._advance(part, states, kinds)
            reached |= states
        return reached

    def _fill(self, state: _State, name: str, kind: str) -> Iterator[_State]:
        at, slots = state
        if (start := self._starts.get(at)) is not None:
            for place, end in self._ends.items():
                if place > at and self._may_fill(kind, self._text[start:end]):
                    yield place, (*slots, (name, self._text[start:end]))
