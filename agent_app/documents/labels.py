"""What the words of a printed label mean, however OCR spaced or misread them."""

import functools
import re
import unicodedata
from pathlib import Path
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from agent_app.config.yaml_files import YamlFile

# A shorter phrase counts only as a whole word, and only if it is spelt right.
_LONG = 5
_LOOKALIKES = str.maketrans("l10]", "iioi")


class Label(NamedTuple):
    meanings: tuple[str, ...] = ()
    """The names of lists in labels.yaml, in the order of their words."""
    known: float = 0.0
    """The share of its letters that those words make up."""

    def has(self, *meanings: str) -> bool:
        return any(each in self.meanings for each in meanings)


def plain(text: str) -> str:
    """Lower-case words without accents or figures. Letters that OCR confuses are made one."""
    bare = "".join(each for each in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(each))
    lettered = re.sub(
        r"(?<=[a-z])[10\]]{1,2}(?=[a-z])|(?<=[a-z]{2}[al])[1\]](?!\d)|l", lambda m: m[0].translate(_LOOKALIKES), bare
    )
    # The points of "M.w.St." and "B.V." part no words.
    return " ".join(re.findall(r"[^\W\d_]+", re.sub(r"(?<=\b[a-z])\.(?=[a-z])", "", lettered)))


@functools.cache
def phrases() -> dict[str, list[str]]:
    lists: dict[str, list[object]] = YamlFile(Path(__file__).with_name("labels.yaml")).data
    return {meaning: list(map(str, each)) for meaning, each in lists.items()}


@functools.cache
def _lexicon() -> tuple[dict[str, str], re.Pattern[str]]:
    meanings = {plain(phrase).replace(" ", ""): meaning for meaning, each in phrases().items() for phrase in each}
    spelt = {plain(phrase).replace(" ", ""): plain(phrase) for each in phrases().values() for phrase in each}
    patterns = []
    for key in sorted(meanings, key=len, reverse=True):
        is_short = key.isascii() and len(key) < _LONG
        spaced = spelt[key].replace(" ", " ?") + f"|{' '.join(key)}" if is_short else " ?".join(key)
        patterns.append(f"(?<![a-z])(?:{spaced})(?![a-z])" + ("" if is_short else f"|{key}"))
    return meanings, re.compile("|".join(patterns))


@functools.lru_cache(maxsize=4096)
def read_label(text: str) -> Label:
    (meanings, pattern), words = _lexicon(), plain(text)
    letters = len(words.replace(" ", ""))
    matches = list(pattern.finditer(words))
    found = [(match.start(), match[0].replace(" ", ""), 1.0) for match in matches]
    for word in re.finditer(rf"\b[a-z]{{{_LONG},}}\b", words):
        covered = sum(max(0, min(each.end(), word.end()) - max(each.start(), word.start())) for each in matches)
        near = covered < len(word[0]) and process.extractOne(
            word[0], _long_phrases(), scorer=Levenshtein.distance, score_cutoff=1
        )
        if near and len(near[0]) > covered:
            found = [each for each in found if not word.start() <= each[0] < word.end()] + [
                (word.start(), near[0], 0.7)
            ]
    known = sum(len(key) * weight for _, key, weight in found) / max(1, letters)
    return Label(tuple(meanings[key] for _, key, _ in sorted(found) if meanings[key] != "filler"), min(1.0, known))


@functools.cache
def _long_phrases() -> list[str]:
    return [key for key in _lexicon()[0] if len(key) >= _LONG and key.isascii()]
