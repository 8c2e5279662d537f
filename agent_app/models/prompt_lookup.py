"""Guess the next tokens from earlier text, and check several guesses in one pass. The result is as without guesses."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

LONGEST_DRAFT = 7


def common_length(first: Sequence[int], second: Sequence[int]) -> int:
    pairs = enumerate(zip(first, second, strict=False))
    return next((index for index, (one, other) in pairs if one != other), min(len(first), len(second)))


class PromptLookup:
    """Replies mostly copy from their prompt: an example's wording, an observation, the question's own words.

    `read(kept, tokens, wanted)` cuts the model's cache to `kept` tokens, reads on, and gives the last `wanted` scores.
    """

    def __init__(self, read: Callable[[int, list[int], int], Any], known: Sequence[int], longest: int) -> None:
        self._read, self._seen, self._longest = read, list(known), longest
        self._scores: dict[int, Any] = {}

    def scores_after(self, text: list[int], guess: Sequence[int] = ()) -> Any:
        """`guess` is the caller's own draft of what follows."""
        kept = common_length(self._seen, text)
        if kept < len(text) or len(text) not in self._scores:
            kept, draft = min(kept, len(text) - 1), list(guess) or self._draft(text)
            self._seen = text + draft
            self._scores = dict(enumerate(self._read(kept, self._seen[kept:], len(draft) + 1), len(text)))
        return self._scores[len(text)]

    def _draft(self, text: list[int]) -> list[int]:
        """What followed the latest of the longest matches for the end of the text."""
        tokens, ends = np.array(text), np.arange(len(text) - 1)
        for back in range(1, 7):
            longer = (
                ends[(ends >= back - 1) & (tokens[ends - back + 1] == tokens[-back])] if back < len(text) else ends[:0]
            )
            if not len(longer):
                break
            ends = longer
        return text[ends[-1] + 1 :][: self._longest] if back > 1 else []
