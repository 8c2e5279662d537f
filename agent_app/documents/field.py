"""A value that was read from print, with how far it can be trusted."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from agent_app.core.results import Value
from agent_app.documents.layout import Line

Trust = Literal["measured", "estimated", "unsure"]


class Field(NamedTuple):
    printed: str
    value: Value
    lines: Sequence[Line]
    trust: Trust
    rivals: Sequence[str] = ()
    """What else it could be, as printed."""
    is_money: bool = False
    item: str = ""
    """For a price, the item's name as printed, which may say more than was asked."""


def as_legible(*lines: Line) -> Trust:
    """A field with a clear label and no arithmetic to check it, which is as sure as its print is legible."""
    return "measured" if all(line.is_legible for line in lines) else "estimated"
