"""The notation for ways to ask: `(this|that)`, `[optional]`, `<fragment>` and `{slot}`."""

import random
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from agent_app.core.text import HAN

_SYMBOL = re.compile(r"\\(.)|\{(\w+)\}|<(\w+)>|([()\[\]|])|([^\\{}<()\[\]|]+|.)", re.DOTALL)
# A Chinese character counts as a word, since slots start and end anywhere between them.
_WORD = re.compile(rf"[{HAN}]|\d+(?:[.,]\d+)*|[^\W\d_{HAN}]+(?:['’][a-z]+)?|\S", re.IGNORECASE)
PUNCTUATION = frozenset(',.?!:;。、~"“”')


class Word(NamedTuple):
    text: str
    """Normalised: lower case, with every number as 0."""
    start: int
    end: int


def split_words(text: str) -> list[Word]:
    return [Word(_normalised(match[0]), *match.span()) for match in _WORD.finditer(text)]


def _normalised(word: str) -> str:
    return "0" if word[0].isdigit() else unicodedata.normalize("NFKC", word).lower().replace("’", "").replace("'", "")


@dataclass(frozen=True)
class Slot:
    name: str


@dataclass(frozen=True)
class Phrasing:
    """One of several alternatives, each a run of text, slots and nested choices."""

    alternatives: tuple[tuple["str | Slot | Phrasing", ...], ...]

    def sample(self, chance: random.Random) -> Iterator[str | Slot]:
        for part in chance.choice(self.alternatives):
            if isinstance(part, Phrasing):
                yield from part.sample(chance)
            else:
                yield part

    def slot_orders(self) -> set[tuple[str, ...]]:
        """Every sequence of slots that a sample can have."""
        orders: set[tuple[str, ...]] = set()
        for alternative in self.alternatives:
            starts: set[tuple[str, ...]] = {()}
            for part in alternative:
                if not isinstance(part, str):
                    ends = {(part.name,)} if isinstance(part, Slot) else part.slot_orders()
                    starts = {start + end for start in starts for end in ends}
            orders |= starts
        return orders


def any_of(phrasings: Sequence[Phrasing]) -> Phrasing:
    return Phrasing(tuple((phrasing,) for phrasing in phrasings))


def parse_phrasing(text: str, fragments: Mapping[str, Phrasing]) -> Phrasing:
    return _parse(_SYMBOL.finditer(text), "", fragments)


def _parse(symbols: Iterator[re.Match[str]], closer: str, fragments: Mapping[str, Phrasing]) -> Phrasing:
    alternatives: list[list[str | Slot | Phrasing]] = [[]]
    for symbol in symbols:
        escaped, slot, fragment, mark, character = symbol.groups()
        parts = alternatives[-1]
        if slot:
            parts.append(Slot(slot))
        elif fragment:
            if fragment not in fragments:
                raise ValueError(f"there is no fragment <{fragment}>")
            parts.append(fragments[fragment])
        elif mark == "|":
            alternatives.append([])
        elif mark == "(":
            parts.append(_parse(symbols, ")", fragments))
        elif mark == "[":
            parts.append(Phrasing(((), (_parse(symbols, "]", fragments),))))
        elif mark:
            if mark != closer:
                raise ValueError(f"{mark} closes nothing; write \\{mark} for the character itself")
            break
        elif character in ("{", "}"):
            raise ValueError("a slot is one word in braces, such as {object}")
        elif parts and isinstance(parts[-1], str):
            parts[-1] += escaped or character
        else:
            parts.append(escaped or character)
    else:
        if closer:
            raise ValueError(f"{closer} is missing")
    return Phrasing(tuple(tuple(parts) for parts in alternatives))
