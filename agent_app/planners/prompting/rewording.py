"""Simpler wordings of a question, for the heads to read, with a way back to the words as they were typed."""

import functools
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from agent_app.planners.prompting.library import Library
from agent_app.planners.prompting.phrasings import split_words
from agent_app.planners.prompting.samples import Span
from agent_app.tools.phrases import QUOTED, parse_phrase
from agent_app.tools.vocabulary import tidy, vocabulary

_LONGEST_PHRASE = 14


class Change(NamedTuple):
    start: int
    end: int
    text: str


class Rewording:
    def __init__(self, original: str, phrases: Sequence[Change] = (), slips: Sequence[Change] = ()) -> None:
        self.phrases, self.changes, self.text = phrases, sorted([*phrases, *slips]), original
        for change in reversed(self.changes):
            self.text = self.text[: change.start] + change.text + self.text[change.end :]

    def original(self, span: Span) -> Span:
        return Span(span.kind, self._place(span.start), self._place(span.end))

    def _place(self, place: int) -> int:
        for change in self.changes:
            if place > change.start:
                place = max(change.end, place + change.end - change.start - len(change.text))
        return place


def rewordings(question: str, library: Library) -> Iterator[Rewording]:
    """With each phrase that the tools understand cut to its noun, then as typed, then with slips of typing mended."""
    if phrases := _phrases(question):
        yield Rewording(question, phrases)
    yield Rewording(question)
    if slips := _slips(question, library):
        yield Rewording(question, slips=slips)


def _phrases(question: str) -> list[Change]:
    words, changes, first = split_words(question), [], 0
    while first < len(words):
        for last in reversed(range(first + 1, min(len(words), first + _LONGEST_PHRASE))):
            text = question[words[first].start : words[last].end]
            phrase = parse_phrase(text)
            is_trimmed = tidy(text) == text.lower() or QUOTED.fullmatch(text)
            if is_trimmed and phrase.is_understood and not phrase.is_bare:
                noun = "sign" if phrase.quoted else phrase.noun
                is_english = QUOTED.sub("", question).isascii()
                changes.append(
                    Change(
                        words[first].start, words[last].end, noun if is_english else vocabulary().noun(noun, 1, "zh")
                    )
                )
                first = last
                break
        first += 1
    return changes


def _slips(question: str, library: Library) -> list[Change]:
    mistyped = _mistypings(frozenset(library.frame_words))
    return [
        Change(word.start, word.end, mistyped[word.text])
        for word in split_words(question)
        if word.text in mistyped and word.text not in library.known_words and not vocabulary().knows(word.text)
    ]


@functools.lru_cache(maxsize=4)
def _mistypings(words: frozenset[str]) -> dict[str, str]:
    """A letter swapped, doubled or dropped inside a word. A wrong letter too often makes another real word."""
    found = {}
    for word in sorted(word for word in words if re.fullmatch("[a-z]{4,}", word)):
        for at in range(1, len(word)):
            start, letter, rest = word[:at], word[at], word[at + 1 :]
            slips = [
                start + rest[:1] + letter + rest[1:],
                start + letter * 2 + rest,
                *[start + rest] * (len(word) > 4),
            ]
            found.update(dict.fromkeys(slips, word))
    return found
