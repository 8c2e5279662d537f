"""Tables with their columns and empty cells, and pages of columns in reading order."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from agent_app.documents.amounts import amounts_in
from agent_app.documents.layout import Line, Row, shared_part

Table = list[list[Line | None]]
# In heights of a line.
_WIDEST_ROW_GAP, _LEAST_PROSE_LENGTH = 3, 8
_LEAST_PROSE_ROWS, _LEAST_FILLED = 3, 0.55


def tables_in(rows: Sequence[Row]) -> list[Table]:
    return [table for block in _blocks(rows) if (table := _as_table(block))]


def _blocks(rows: Sequence[Row]) -> Iterator[list[Row]]:
    """Runs of rows with several cells. A row of one joins them if it stays within a column, with more to follow."""
    block: list[Row] = []
    for number, row in enumerate(rows):
        gap = (row[0].place[1] - block[-1][0].place[3]) / max(1, row[0].height) if block else 0
        is_sparse = block and any(len(each) > 1 for each in rows[number + 1 : number + 3])
        fits = block and len(block[0]) > 1 and (len(row) > 1 or is_sparse) and -1 < gap < _WIDEST_ROW_GAP
        if block and not (fits and _is_aligned(row, max(block, key=len)) and _is_aligned(max(block, key=len), row)):
            yield block
            block = []
        block.append(row)
    if block:
        yield block


def _is_aligned(row: Row, other: Row) -> bool:
    """Whether two rows share their columns: no cell of one spans two of the other."""
    return all(sum(shared_part(line, each, 0) > 0.3 for each in other) <= 1 for line in row)


def _as_table(block: Sequence[Row]) -> Table | None:
    if sum(len(row) > 1 for row in block) < 2:
        return None
    columns: list[list[Line]] = []
    places: dict[int, int] = {}
    for row in sorted(block, key=len, reverse=True):
        free = set(range(len(columns)))
        for line in row:
            shares = {at: max(shared_part(line, each, 0) for each in columns[at]) for at in free}
            at = max(shares, key=shares.__getitem__, default=-1)
            # A heading may start to the left of a column of figures.
            if at < 0 or shares[at] < -1:
                at = len(columns)
                columns.append([])
            free.discard(at)
            columns[at].append(line)
            places[id(line)] = at
    order = sorted(range(len(columns)), key=lambda at: columns[at][0].place[0])
    table = [[next((line for line in row if places[id(line)] == at), None) for at in order] for row in block]
    for at in reversed(range(1, len(order))):
        # A heading that misses its figures makes a column of its own.
        if bool(table[0][at - 1]) != bool(table[0][at]) and not any(row[at - 1] and row[at] for row in table):
            table = [[*row[: at - 1], row[at - 1] or row[at], *row[at + 1 :]] for row in table]
    return table


def texts_of(table: Table) -> list[list[str]]:
    return [[cell.text if cell else "" for cell in row] for row in table]


def _is_prose(columns: Sequence[Sequence[Line]]) -> bool:
    """They are filled with running text, as a table's are not."""

    def runs_on(lines: Sequence[Line]) -> bool:
        widest = max(line.place[2] - line.place[0] for line in lines)
        full = [x for x in lines if x.length >= _LEAST_PROSE_LENGTH and x.place[2] - x.place[0] > 0.7 * widest]
        is_priced = any(
            amount.is_money and amount.span[1] == len(x.text) for x in lines for amount in amounts_in(x.text)
        )
        return len(full) >= max(_LEAST_PROSE_ROWS, len(lines) / 2) and not is_priced

    return all(map(runs_on, columns))


class Printed(NamedTuple):
    text: str
    lines: Sequence[Line]


def in_reading_order(rows: Sequence[Row]) -> Iterator[Printed]:
    """Columns of prose come one after the other, and a table keeps its empty cells."""
    done = 0
    for start, end in _prose(rows):
        yield from _with_tables(rows[done:start])
        for column in _columns([line for row in rows[start:end] for line in row]):
            yield from (Printed(line.text, [line]) for line in sorted(column, key=lambda line: line.place[1]))
        done = end
    yield from _with_tables(rows[done:])


def _with_tables(rows: Sequence[Row]) -> Iterator[Printed]:
    """Bars part the cells of a table that has empty ones, or the others would seem to move left."""
    for block in _blocks(rows):
        table = _as_table(block) or [[]]
        is_gapped = len(table[0]) > 2 and _LEAST_FILLED <= sum(map(len, block)) / len(table) / len(table[0]) < 1
        texts = map(" | ".join, texts_of(table)) if is_gapped else ("  ".join(x.text for x in row) for row in block)
        yield from (Printed(text.strip(), row) for text, row in zip(texts, block, strict=True))


def _columns(lines: Sequence[Line]) -> list[list[Line]]:
    """Parted by gutters that no line crosses."""
    columns: list[list[Line]] = []
    edge = float("-inf")
    for line in sorted(lines, key=lambda line: line.place[0]):
        if line.place[0] > edge:
            columns.append([])
        columns[-1].append(line)
        edge = max(edge, line.place[2])
    return columns


def _prose(rows: Sequence[Row]) -> Iterator[tuple[int, int]]:
    """The longest runs of rows that a gutter parts into columns of prose. Their lines need not be level."""
    start = 0
    while start < len(rows):
        end, lines = start, list[Line]()
        while end < len(rows) and (end - start < 2 or len(_columns([*lines, *rows[end]])) > 1):
            lines += rows[end]
            end += 1
        columns = _columns(lines)
        if len(columns) > 1 and _is_prose(columns):
            yield start, end
            start = end
        else:
            start += 1
