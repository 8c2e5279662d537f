"""A question as the pieces that the reader knows, each with its place in the text."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from tokenizers.models import Unigram

from agent_app.core.text import HAN, folded

START, END, UNKNOWN = "<s>", "</s>", "<unk>"
# A span may start or end at any Chinese character, but not inside a word or a run of digits.
_WORD = re.compile(rf"[{HAN}]|\d+|[^\W\d_{HAN}]+|\S")
_APOSTROPHES = str.maketrans("’‘“”「」『』", "''" + '"' * 6)


class Tokens(NamedTuple):
    ids: list[int]
    starts: dict[int, int]
    """For each token that begins a word, where that is in the text."""
    ends: dict[int, int]


def words_of(text: str) -> list[tuple[str, int, int]]:
    """The words as the pretrained encoder spells them, with ▁ for a space before."""
    plain, words = folded(text).translate(_APOSTROPHES), []
    for match in _WORD.finditer(plain):
        # The value of a number has no bearing on the program.
        word = "2000"[: len(match[0])] if match[0].isdecimal() else match[0]
        is_spaced = (
            word.isascii()
            and word.isalnum()
            and not re.match(r"[\w'.]", plain[match.start() - 1 : match.start()], re.A)
        )
        words.append(("▁" * is_spaced + word, *match.span()))
    return words


class Tokenizer:
    def __init__(self, pieces: Sequence[tuple[str, float]]) -> None:
        self._ids = {piece: number for number, (piece, _) in enumerate(pieces)}
        self._model = Unigram([(piece, score) for piece, score in pieces], self._ids[UNKNOWN])

    def __call__(self, text: str) -> Tokens:
        tokens = Tokens([self._ids[START]], {}, {})
        for word, start, end in words_of(text):
            tokens.starts[len(tokens.ids)] = start
            tokens.ids.extend(piece.id for piece in self._model.tokenize(word))
            tokens.ends[len(tokens.ids) - 1] = end
        tokens.ids.append(self._ids[END])
        return tokens
