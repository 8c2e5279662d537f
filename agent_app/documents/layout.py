"""Put pieces of text in reading order."""

from collections.abc import Sequence
from typing import NamedTuple

from agent_app.core.results import Box

_SURE_SCORE, _LEAST_LETTERS_A_HEIGHT = 0.93, 0.7


class Line(NamedTuple):
    box: Box
    """Where it is in the picture."""
    place: tuple[float, float, float, float]
    """Where it is on the page, once that is turned upright and straightened."""
    is_typeset: bool = False
    """Whether it comes from a text layer, and not from OCR."""

    @property
    def text(self) -> str:
        return self.box.label

    @property
    def height(self) -> float:
        return self.place[3] - self.place[1]

    @property
    def length(self) -> float:
        """In multiples of its height, which is about half the number of letters that it has room for."""
        return (self.place[2] - self.place[0]) / max(1, self.height)

    @property
    def is_legible(self) -> bool:
        """Whether it was read well. In an unknown script, OCR skips letters and is sure of the few that are left."""
        width = sum(1 if each.isascii() else 2 for each in self.text)
        return self.is_typeset or (self.box.score >= _SURE_SCORE and width >= _LEAST_LETTERS_A_HEIGHT * self.length)


Row = list[Line]


def in_rows(lines: Sequence[Line]) -> list[Row]:
    """Top to bottom, then left to right, so that an amount stays beside its label."""
    rows: list[Row] = []
    for line in sorted(lines, key=lambda line: line.place[1] + line.place[3]):
        if rows and all(shared_part(line, other, 1) > 0.4 and shared_part(line, other, 0) < 0.5 for other in rows[-1]):
            rows[-1].append(line)
        else:
            rows.append([line])
    return [sorted(row, key=lambda line: line.place[0]) for row in rows]


def shared_part(first: Line, second: Line, axis: int) -> float:
    (start, end), (other_start, other_end) = first.place[axis::2], second.place[axis::2]
    return (min(end, other_end) - max(start, other_start)) / max(1, min(end - start, other_end - other_start))


def cell_below(rows: Sequence[Row], number: int, line: Line) -> list[Line]:
    """The cell under this one in the next row, if there is one."""
    return [each for row in rows[number + 1 : number + 2] for each in row if shared_part(line, each, 0) > 0.5][:1]


def row_text(row: Row) -> str:
    return " ".join(line.text for line in row)
