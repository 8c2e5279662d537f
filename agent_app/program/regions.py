"""What was found in a picture, with the doubt that goes with it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Protocol, Self

from agent_app.core.results import Basis, Box, weakest
from agent_app.program.tree import Node

# A fainter box casts doubt on a count, but does not widen its range.
_PLAUSIBLE_SCORE = 0.3


class Phrase(str):
    """Words for some things, which carry the tree that they were made from, so that no tool reads them again."""

    things: Node

    def __new__(cls, words: str, things: Node) -> Self:
        self = super().__new__(cls, words)
        self.things = things
        return self


@dataclass(frozen=True)
class Regions:
    boxes: Sequence[Box] = ()
    """The best guess."""
    candidates: Sequence[Box] = ()
    """Too faint to count, and too strong to rule out."""
    basis: Basis = "measured"
    """That of the search. Doubtful boxes weaken it further."""
    doubt: str | None = None
    """The message that says why it cannot be relied on."""

    @property
    def plausible(self) -> list[Box]:
        return [box for box in self.candidates if box.score >= _PLAUSIBLE_SCORE]

    @property
    def is_clear(self) -> bool:
        return self.basis != "estimated" and not self.candidates and not any(box.is_doubtful for box in self.boxes)

    @property
    def count_basis(self) -> Basis:
        return weakest(self.basis, "measured" if self.is_clear else "estimated")

    @property
    def range(self) -> tuple[int, int] | None:
        """Where the true count lies, if that is in doubt."""
        if self.is_clear:
            return None
        sure = sum(not box.is_doubtful for box in self.boxes)
        return sure, max(sure + 1, len(self.boxes) + len(self.plausible))

    def where(self, test: Callable[[Box], bool]) -> "Regions":
        return replace(self, boxes=list(filter(test, self.boxes)), candidates=list(filter(test, self.candidates)))

    def in_doubt(self, test: Callable[[Box], bool]) -> "Regions":
        boxes = [box.model_copy(update={"is_doubtful": True}) if test(box) else box for box in self.boxes]
        return replace(self, boxes=boxes)

    def relying_on(self, other: "Regions") -> "Regions":
        return replace(self, basis=weakest(self.basis, other.basis), doubt=self.doubt or other.doubt)


class Finder(Protocol):
    """The models behind the operators on things, for one picture. Each method raises ToolRefusal if it cannot tell."""

    size: tuple[int, int]

    def find(self, things: Node) -> Regions: ...

    def named(self, noun: str) -> Regions: ...

    def described(self, regions: Regions, words: str, is_wanted: bool) -> Regions: ...

    def objects(self) -> Regions: ...

    def text(self, words: str | None = None) -> Regions: ...

    def strict(self) -> "Finder":
        """A finder that takes no faint boxes, for what must not be chosen generously."""
        ...
