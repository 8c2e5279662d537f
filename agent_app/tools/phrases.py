"""Take a phrase such as "the largest red car next to the bus" apart. Chinese is put into English first."""

import functools
import re
from typing import NamedTuple

from agent_app.tools.vocabulary import tidy, vocabulary

QUOTED = re.compile(r"""["“「]([^"“”「」]+)["”」]|(?<![A-Za-z0-9])['‘]([^'‘’]+)['’](?![A-Za-z0-9])""")
_WORD_FOR_TEXT = re.compile(r"(?:words?|text|label|phrase|line|number|文字|文本|单词|字样|(?:这[几两]?个)?[字词])?")
COPULA = re.compile(r"(?<=\w )(?:(?:that|who|which) )?(?:are|is)(?: there)? ")
_SIDE = re.compile(r" (?:on|at|to|in) the (left|right|top|bottom)(?: side| half)?(?: of the (?:picture|image|photo))?$")
_ORDINALS = ("first", "second", "third", "fourth", "fifth")
_FROM_EDGE = re.compile(rf"({'|'.join(_ORDINALS)}) (.+) from the (left|right|top|bottom)")
_MIDDLE = re.compile(r" in the (?:middle|center|centre)$")
_EDGES = {"left": "leftmost", "right": "rightmost", "top": "topmost", "bottom": "bottommost"}
_NOT_A_THING = re.compile(
    r"(?:the|an?|no|not|it|them|this|that|you|me|him|her|in|on|and|or|picture|image|photo|other|different)"
)


class Phrase(NamedTuple):
    noun: str
    """As it was written. A phrase that could not be taken apart is all noun."""
    colour: str | None = None
    kind: str | None = None
    """Words before the noun that only a look at the crop can check, with the noun: "police car"."""
    having: str | None = None
    """Such as "wearing a hat"."""
    relation: tuple[str, str] | None = None
    side: str | None = None
    selector: str | None = None
    rank: int = 0
    quoted: str | None = None

    @property
    def is_bare(self) -> bool:
        return self == Phrase(self.noun)

    @property
    def is_placed(self) -> bool:
        return bool(self.relation or self.side)

    @property
    def is_understood(self) -> bool:
        """Whether every word has a known meaning."""
        return bool(self.quoted) or (vocabulary().knows(self.noun) and not self.kind)


@functools.lru_cache(maxsize=4096)
def parse_phrase(text: str) -> Phrase:
    quote = QUOTED.search(text)
    if quote and _WORD_FOR_TEXT.fullmatch(tidy(QUOTED.sub(" ", text, count=1) + " ").removeprefix("the")):
        return Phrase(text, quoted=quote[1] or quote[2])
    words = tidy(text)
    if vocabulary().knows(words):
        return Phrase(words)
    english = words if words.isascii() else _in_english(words.replace(" ", ""))
    return (english and _parse(COPULA.sub("", english))) or Phrase(words)


def in_english(text: str) -> str:
    words = tidy(text)
    return (not words.isascii() and _in_english(words)) or vocabulary().english(words)


def _parse(words: str) -> Phrase | None:
    known = vocabulary()
    if known.knows(words):
        return Phrase(words)
    if match := _FROM_EDGE.fullmatch(words):
        return _with(match[2], selector=_EDGES[match[3]], rank=_ORDINALS.index(match[1]))
    if match := _MIDDLE.search(words):
        return _with(words[: match.start()], selector="middle")
    if match := _SIDE.search(words):
        return _with(words[: match.start()], side=match[1])
    first, _, rest = words.partition(" ")
    if first in _ORDINALS and (inner := _parse(rest)) and inner.selector:
        return inner._replace(rank=_ORDINALS.index(first))
    for word, selector in known.modifiers["selectors"].items():
        if words.startswith(f"{word} "):
            return _with(words.removeprefix(f"{word} "), selector=selector)
    if suffixed := _with_suffix(words):
        return suffixed
    if colour := known.modifiers["colours"].get(first):
        return _with(rest, colour=colour)
    if first.isalpha() and not _NOT_A_THING.fullmatch(first) and known.knows(rest) and known.is_detectable(rest):
        return Phrase(rest, kind=words)
    return None


def _with(words: str, **parts: object) -> Phrase | None:
    """None if the words say the same kind of thing again, since one of the two would be dropped."""
    phrase = _parse(words)
    if phrase is None or any(getattr(phrase, name) for name in parts):
        return None
    return phrase._replace(**parts)  # type: ignore[arg-type]


def _with_suffix(words: str) -> Phrase | None:
    known = vocabulary()
    for word, relation in known.modifiers["relations"].items():
        noun, found, other = words.partition(f" {word} ")
        # A man in a hat is not inside it.
        if found and (
            known.is_detectable(other) or (known.knows(other) and not (word == "in" and known.is_person(noun)))
        ):
            return _with(noun, relation=(relation, tidy(other)))
    for word, verb in known.modifiers["having"].items():
        noun, found, other = words.partition(f" {word} ")
        item = other.removeprefix("a ").removeprefix("an ")
        colour, _, rest = item.partition(" ")
        is_coloured = colour in known.modifiers["colours"] and (not rest or known.knows(rest))
        is_item = known.knows(item) or (item.isalpha() and not _NOT_A_THING.fullmatch(item))
        # "In" means clothes only in "a man in a red shirt", and not in "a man in trouble".
        if found and (is_coloured and known.is_person(noun) if word == "in" else is_item or is_coloured):
            return _with(noun, having=f"{verb} {other}")
    return None


def _in_english(words: str) -> str | None:
    known = vocabulary()
    if known.knows(words):
        return known.english(words)
    for word, colour in known.modifiers["colours"].items():
        if words.startswith(word) and (rest := _in_english(words.removeprefix(word).removeprefix("的"))):
            return f"{colour} {rest}"
    modifier, _, rest = words.partition("的")
    noun = rest and _in_english(re.sub("^[那这][只个辆条把张台位头匹]", "", rest))
    if not noun:
        return None
    if selector := known.modifiers["selectors"].get(modifier):
        return f"{selector} {noun}"
    if side := known.modifiers["sides"].get(modifier):
        return f"{noun} on the {side}"
    for word, relation in known.modifiers["relations"].items():
        other = modifier.removeprefix("在").removesuffix(word)
        if modifier.endswith(word) and known.knows(other):
            return f"{noun} {relation} the {known.english(other)}"
    for word, verb in known.modifiers["having"].items():
        if modifier.startswith(word) and (item := _in_english(modifier.removeprefix(word))):
            return f"{noun} {verb} a {item}"
    return None
