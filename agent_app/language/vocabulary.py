"""Map the words that people use for things to their English names, and those to a detector's classes."""

import functools
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from agent_app.config.yaml_files import Strict, YamlFile
from agent_app.core.results import Box
from agent_app.core.text import Language, Locale, folded, in_script_of
from agent_app.language.numbers import in_digits

_DETERMINERS = re.compile(r"^(?:(?:the|an?|all|of|any|every|each|some)\s+|所有的?|全部的?)+|们$")
_MEASURE_WORDS = frozenset("个只辆条把张台本位头匹架艘棵朵件根块枚")


class _Group(Strict):
    words: list[str]
    classes: list[str]
    is_partial: bool = False


class _English(Strict):
    classes: dict[str, list[str]]
    kinds: dict[str, list[str]]
    groups: dict[str, _Group]
    rivals: list[list[str]]
    senses: dict[str, list[str]]
    parts: dict[str, list[str]]
    irregular_plurals: dict[str, str]
    colours: dict[str, list[str]]


class _Translations(Strict):
    things: dict[str, list[str]]
    colours: dict[str, list[str]]
    words: dict[str, list[str]]


class Match(NamedTuple):
    labels: set[str]
    """As the detector spells them."""
    is_whole: bool
    """Whether those classes are all that the word means."""


class Vocabulary:
    def __init__(self, english: _English, chinese: _Translations) -> None:
        self._irregular = english.irregular_plurals
        self._groups = {name: group.classes for name, group in english.groups.items()}
        self._classes = list(english.classes)
        self._partial = {name for name, group in english.groups.items() if group.is_partial}
        self._wider = {kind: name for name, kinds in english.kinds.items() for kind in kinds}
        self._detectable = {*english.classes, *english.groups, *self._wider}
        self._chinese = {name: words[0] for name, words in chinese.things.items()}
        self._chinese_colours = chinese.colours
        self._into_chinese = {
            name: words[0] for name, words in (chinese.words | chinese.colours | chinese.things).items()
        }
        self._rivals, self._senses = english.rivals, english.senses
        self._colours = _by_word(english.colours) | _by_word(chinese.colours)
        self._translations = _by_word(chinese.words) | _by_word(chinese.colours) | _by_word(chinese.things)
        synonyms = {name: group.words for name, group in english.groups.items()} | english.classes | english.parts
        self._names = _by_word({name: [] for name in self._wider} | chinese.things) | _by_word(synonyms)
        # A folder's question asks these of every file.
        self._matches, self._mended = functools.lru_cache(self._match), functools.lru_cache(self._mend)
        self._singulars: dict[str, str] = {}
        for word in [word for word in self._names if word.isascii()]:
            for plural in (self.plural(word), f"{word}s"):
                self._names.setdefault(plural, self._names[word])
                self._singulars[plural] = word

    def words(self, language: Language) -> list[str]:
        misspelt = {plural for plural, word in self._singulars.items() if plural != self.plural(word)}
        return [word for word in self._names if word.isascii() == (language == "en") and word not in misspelt]

    def english(self, words: str) -> str:
        """The English name of a thing, or the words themselves, tidied, when they are not known."""
        tidied = self._mended(words)
        return self._names.get(tidied, tidied)

    def translated(self, words: str) -> str | None:
        """Word by word into English. None if a word is not known, since it would be dropped."""
        rest, found = tidy(words), []
        while not rest.isascii():
            ends = range(min(len(rest), 8), 0, -1)
            word = next((rest[:end] for end in ends if rest[:end] in self._translations), None)
            if word is None:
                return None
            found.append(self._translations[word])
            rest = rest.removeprefix(word).lstrip()
        return " ".join(filter(None, [*found, rest]))

    def in_chinese(self, answer: str) -> str | None:
        """A short English answer, word by word. None if a word is not known, since it would be dropped."""
        rest, found = in_digits(tidy(answer)).replace(",", " and").split(), []
        while rest:
            starts = (" ".join(rest[:end]) for end in range(len(rest), 0, -1))
            start = next(
                (each for each in starts if self.english(each) in self._into_chinese or each.isdecimal()), None
            )
            if start is None:
                return None
            found.append(self._into_chinese.get(self.english(start), start))
            rest = rest[start.count(" ") + 1 :]
        return "".join(found)

    def rivals(self, words: str, noun: str) -> tuple[list[str], list[str]] | None:
        """Labels that mean the thing which these words describe, and those that rule it out."""
        if colour := self.colour(words):
            return [f"a {colour} {noun}"], [f"a {each} {noun}" for each in self._chinese_colours if each != colour]
        meant = self._senses.get(self.english(words), [self.english(words)])
        rivals = next((each for each in self._rivals if meant[0] in each), None)
        return (
            None
            if rivals is None
            else ([f"a {each}" for each in meant], [f"a {each}" for each in rivals if each not in meant])
        )

    def knows(self, words: str) -> bool:
        return tidy(words) in self._names

    def colour(self, words: str) -> str | None:
        return self._colours.get(tidy(words))

    def chinese_colour(self, name: str) -> str:
        return self._chinese_colours[name][0]

    def coloured(self, words: str) -> tuple[str, str] | None:
        """The colour and the thing of "red cars"."""
        return next((pair for pair in self._splits(words) if self.colour(pair[0])), None)

    def head(self, words: str) -> str | None:
        """The thing that a compound is a kind of, if detectors have a class for it: the car of "police car"."""
        return next((noun for _, noun in self._splits(words) if self.english(noun) in self._detectable), None)

    def _splits(self, words: str) -> Iterator[tuple[str, str]]:
        text = tidy(words)
        if text not in self._names and text.count(" ") <= 2:
            for place in range(1, len(text)):
                if (text[place] == " " or not text.isascii()) and text[place:].strip() in self._names:
                    yield text[:place].removesuffix("的"), text[place:].strip()

    def compound(self, first: str, noun: str) -> str | None:
        """The two as one name, where the first does not merely describe: "hot dogs", "toy cars"."""
        whole = f"{first} {noun}" if noun.isascii() else first + noun
        is_noun = self.knows(first) and tidy(first) not in self._singulars and not self.colour(first)
        return whole if self.knows(whole) or (is_noun and self.english(noun) != "person") else None

    def classes_of(self, words: str | None) -> list[str]:
        """The classes that get boxes for these words, or else all of them."""
        if words is None:
            return self._classes
        name = self.english(words)
        return self._groups.get(name, [self._wider.get(name, name)])

    def is_partly_detectable(self, name: str) -> bool:
        return name in self._partial

    def wider_class(self, words: str) -> str | None:
        return self._wider.get(self.english(words))

    def match(self, words: str, labels: Iterable[str]) -> Match:
        """The detector's classes that the words stand for. There are none for a thing that is only similar."""
        return self._matches(self.english(words), frozenset(labels))

    def _match(self, name: str, labels: frozenset[str]) -> Match:
        names = {label: self.english(label) for label in labels}
        if own := {label for label, known in names.items() if name in (known, self.plural(known))}:
            return Match(own, is_whole=True)
        return Match({label for label, known in names.items() if known in self._groups.get(name, ())}, is_whole=False)

    def plural(self, singular: str) -> str:
        start, space, last = singular.rpartition(" ")
        if " of " in singular:
            return singular
        if last in self._irregular:
            return start + space + self._irregular[last]
        if re.search("[^aeiou]y$", last):
            return singular[:-1] + "ies"
        return singular + ("es" if last.endswith(("s", "x", "ch", "sh")) else "s")

    def noun(self, words: str, count: int | None, language: Language) -> str:
        """The words as they should stand after a number, in the language of the answer."""
        tidied = self._mended(words)
        if language == "zh":
            return self._chinese.get(self.english(tidied), words) if tidied.isascii() else words
        if tidied not in self._names or count is None:
            return words
        is_pronoun = tidied.endswith(("one", "body", "ppl")) and self._names[tidied] == "person"
        singular = (
            "person" if is_pronoun else self._singulars.get(tidied, tidied if tidied.isascii() else self._names[tidied])
        )
        return singular if count == 1 else self.plural(singular)

    def _mend(self, words: str) -> str:
        tidied = tidy(words)
        if tidied in self._names:
            return tidied
        return (
            tidied[1:]
            if tidied[:1] in _MEASURE_WORDS and tidied[1:] in self._names
            else self._slips.get(tidied, tidied)
        )

    @functools.cached_property
    def _slips(self) -> dict[str, str]:
        """A letter swapped, doubled or dropped inside a long name. In a short one that often makes another word."""
        slips = {}
        for word in (word for word in self._names if word.isascii() and len(word) > 4):
            for at in range(1, len(word) - 1):
                start, letter, rest = word[:at], word[at], word[at + 1 :]
                slips[start + rest[0] + letter + rest[1:]] = slips[start + letter * 2 + rest] = word
                if len(self._singulars.get(word, word)) > 5 and self._names[word] in self._detectable:
                    slips[start + rest] = word
        return slips


def _by_word(entries: dict[str, list[str]]) -> dict[str, str]:
    return {word: name for name, words in entries.items() for word in filter(None, (name, *words))}


def labelled_in(locale: Locale, boxes: Sequence[Box]) -> list[Box]:
    """Detectors name their boxes in English."""
    if locale == "en":
        return list(boxes)
    return [
        box
        if box.is_text
        else box.model_copy(update={"label": in_script_of(locale, vocabulary().noun(box.label, 1, "zh"))})
        for box in boxes
    ]


def tidy(words: str) -> str:
    spaced = " ".join(re.sub("[-_]", " ", folded(words)).split())
    return _DETERMINERS.sub("", spaced.strip(" .?!。\"'“”"))


@functools.cache
def vocabulary() -> Vocabulary:
    english, chinese = (YamlFile(Path(__file__).with_name(language) / "words.yaml") for language in ("en", "zh"))
    return Vocabulary(english.parse(_English), chinese.parse(_Translations))
