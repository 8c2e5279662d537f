"""Map the words that people use to a detector's classes."""

import functools
import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from agent_app.config.yaml_files import Strict, YamlFile
from agent_app.core.locations import TOOL_CONFIGS
from agent_app.core.text import Language

_DETERMINERS = re.compile(r"^(?:(?:the|an?|all|of|any|every|each|some)\s+|所有的?|全部的?)+|们$")


class _Group(Strict):
    words: list[str]
    classes: list[str]


class _File(Strict):
    classes: dict[str, list[str]]
    groups: dict[str, _Group]
    irregular_plurals: dict[str, str]
    translations: dict[str, list[str]]
    kinds: dict[str, list[str]]
    modifiers: dict[str, dict[str, list[str]]]


class Match(NamedTuple):
    labels: set[str]
    """As the detector spells them."""
    is_whole: bool
    """Whether those classes are all that the word means."""


class Vocabulary:
    def __init__(self, file: _File) -> None:
        self._irregular = file.irregular_plurals
        self._groups = {name: group.classes for name, group in file.groups.items()}
        self._wider = {kind: name for name, kinds in file.kinds.items() for kind in kinds}
        self._detectable = {*file.classes, *file.groups, *self._wider}
        # The longest spelling first, so that "on top of" is tried before "on".
        self.modifiers = {
            part: dict(
                sorted(
                    ((word, name) for name, words in names.items() for word in (name, *words)),
                    key=lambda pair: -len(pair[0]),
                )
            )
            for part, names in file.modifiers.items()
        }
        entries: dict[str, list[str]] = {kind: [] for kind in self._wider}
        entries |= file.translations | {name: group.words for name, group in file.groups.items()} | file.classes
        self._names: dict[str, str] = {}
        self._singulars: dict[str, str] = {}
        self._chinese: dict[str, str] = {}
        for name, words in entries.items():
            for word in (name, *words):
                self._names[word] = name
                if not word.isascii():
                    self._chinese.setdefault(name, word)
                else:
                    for plural in (self.plural(word), f"{word}s"):
                        self._names.setdefault(plural, name)
                        self._singulars[plural] = word

    def words(self, language: Language) -> list[str]:
        misspelt = {plural for plural, word in self._singulars.items() if plural != self.plural(word)}
        return [word for word in self._names if word.isascii() == (language == "en") and word not in misspelt]

    def english(self, words: str) -> str:
        """The English name of a thing, or the words themselves, tidied, when they are not known."""
        tidied = tidy(words)
        return self._names.get(tidied, tidied)

    def knows(self, words: str) -> bool:
        return tidy(words) in self._names

    def is_detectable(self, words: str) -> bool:
        """Whether the usual detectors have a class for it, or for something that it is a kind of."""
        return self.english(words) in self._detectable

    def wider_class(self, words: str) -> str | None:
        return self._wider.get(self.english(words))

    def is_person(self, words: str) -> bool:
        return "person" in (self.english(words), self.wider_class(words))

    def is_plural(self, words: str) -> bool:
        return tidy(words) in self._singulars

    def match(self, words: str, labels: Iterable[str]) -> Match:
        """The detector's classes that the words stand for. There are none for a thing that is only similar."""
        name = self.english(words)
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

    def noun(self, words: str, count: int, language: Language) -> str:
        """The words as they should stand after a number, in the language of the answer."""
        tidied = tidy(words)
        if language == "zh":
            return self._chinese.get(self.english(tidied), words) if tidied.isascii() else words
        if tidied not in self._names:
            return words
        is_pronoun = tidied.endswith(("one", "body")) and self._names[tidied] == "person"
        singular = "person" if is_pronoun else self._singulars.get(tidied, tidied)
        return singular if count == 1 else self.plural(singular)


def tidy(words: str) -> str:
    spaced = " ".join(re.sub("[-_]", " ", unicodedata.normalize("NFKC", words).casefold()).split())
    return _DETERMINERS.sub("", spaced.strip(" .?!。\"'“”"))


@functools.cache
def vocabulary() -> Vocabulary:
    return Vocabulary(YamlFile(TOOL_CONFIGS / "vocabulary.yaml").parse(_File))
