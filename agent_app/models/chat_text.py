"""Users' text inside a model's prompt."""

from collections.abc import Iterable
from typing import Any


class ControlTokens:
    def __init__(self, added: Iterable[Any]) -> None:
        self._tokens = [token.content for token in added if token.special or token.content.startswith("<")]

    def broken_up(self, text: str) -> str:
        """Split control tokens such as <|im_end|>, so that typed or scanned text cannot end its message."""
        for token in self._tokens:
            if token in text:
                text = text.replace(token, f"{token[0]} {token[1:]}")
        return text

    def with_opening(self, prompt: str, opening: str) -> str:
        return prompt + " " * bool(opening and not prompt[-1].isspace()) + self.broken_up(opening)
