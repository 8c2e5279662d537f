"""The print on a page, and how much of it could be read."""

import re
from dataclasses import dataclass

from agent_app.core.results import Basis, Box
from agent_app.documents.layout import Line

_LEAST_SCORE = 0.5
# Shares of the print's length. Stamps, logos and handwriting leave a little of most receipts unread.
_NOTICEABLE, _TOO_MUCH = 0.1, 0.3


@dataclass(frozen=True)
class Page:
    found: list[Line]
    """Everything that looks like print."""

    @property
    def lines(self) -> list[Line]:
        return [line for line in self.found if line.text and line.box.score >= _LEAST_SCORE]

    @property
    def _illegible_share(self) -> float:
        return sum(line.length for line in self.found if not line.is_legible) / (sum(x.length for x in self.found) or 1)

    @property
    def basis(self) -> Basis:
        return "estimated" if self._illegible_share > _NOTICEABLE else "measured"

    @property
    def doubt(self) -> str | None:
        return "illegible" if self._illegible_share > _TOO_MUCH else None

    def holding(self, words: str) -> list[Box]:
        """The pieces of text that hold these words, whatever the letter case and spacing."""
        letters = r"\s*".join(map(re.escape, "".join(words.split())))
        pattern = re.compile(rf"(?<![a-z]){letters}(?![a-z])", re.IGNORECASE)
        return [line.box for line in self.lines if pattern.search(line.text)]
