"""Rows as JSON Lines, CSV or Parquet."""

import csv
import io
import itertools
import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import IO, Any, NamedTuple

from agent_app.batch.rows import ONLY, Row
from agent_app.core.errors import InputError
from agent_app.core.results import Value

# Each call reads the rows again, as JSON.
Lines = Callable[[], Iterable[str]]
_FIELDS = ("value", "answer", "status", "basis", "run_id", "range")
_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")
_ROWS_A_GROUP = 2000
# Excel's limit.
LONGEST_CELL = 32_767


class Editable(NamedTuple):
    """A cell that someone may correct."""

    name: str
    """The question's."""
    part: str
    """value, answer, or a field."""
    value: Any
    asked: Sequence[str] = ()
    """All the fields of its question."""
    bill: tuple[int, int] | None = None
    """Which of how many, in a file of several."""


class Table:
    """JSON Lines. A table that can grow gets each row as soon as it is finished."""

    def __init__(self, fields: Mapping[str, Sequence[str]]) -> None:
        """`fields` has each question's name, with the fields of a bill that it asks for."""
        self._asked, names = fields, list(fields)
        self._fields = [(name, field) for name, each in fields.items() for field in each if len(each) > 1]
        self.columns = ["file", *(field_column(*each) for each in self._fields), *["status"] * (ONLY not in names)]
        self.columns += [_column(name, field) for name in names for field in _FIELDS]
        if repeated := [column for column in self.columns if self.columns.count(column) > 1]:
            raise InputError(f"two columns would be named {repeated[0]}; give the question another name")

    def write(self, file: IO[bytes], lines: Lines) -> None:
        file.writelines(map(self.addition, lines()))

    def addition(self, line: str) -> bytes:
        # Python's splitlines() and some editors also end a line at these.
        return (
            line.replace("\x85", r"\u0085").replace("\u2028", r"\u2028").replace("\u2029", r"\u2029") + "\n"
        ).encode()

    def editable(self, row: Row) -> dict[str, dict[str, Editable]]:
        """The cells that can be corrected, by their line's first cell and then by column."""
        results = {name: row.results().get(name, row) for name in self._asked}
        cells = {
            _column(name, part): Editable(name, part, getattr(result, part))
            for name, result in results.items()
            for part in ("answer", "value")
        }
        for name, field in self._fields:
            found = results[name].fields.get(field)
            cells[field_column(name, field)] = Editable(name, field, found and found.value, self._asked[name])
        return {row.file: cells}

    def cells(self, line: str) -> list[Any]:
        row = json.loads(line)
        results = [row["columns"].get(name, row) for name in self._asked]
        fields = [
            row["columns"].get(name, row).get("fields", {}).get(field, {}).get("value") for name, field in self._fields
        ]
        cells = [row["file"], *fields, *[row["status"]] * (ONLY not in self._asked)]
        return cells + [result.get(field) for result in results for field in _FIELDS]


def _column(name: str, field: str) -> str:
    return field if name == ONLY else name if field == "value" else f"{name}_{field}"


def field_column(name: str, field: str) -> str:
    return field if name == ONLY else f"{name}_{field}"


def as_text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


class CsvTable(Table):
    def write(self, file: IO[bytes], lines: Lines) -> None:
        file.write(as_csv([self.columns]))
        super().write(file, lines)

    def addition(self, line: str) -> bytes:
        return _csv_line(self.cells(line))


def as_csv(rows: Iterable[Sequence[Any]]) -> bytes:
    # Without the byte order mark, Excel reads the file in the system's code page.
    return "\N{BOM}".encode() + b"".join(map(_csv_line, rows))


def _csv_line(cells: Sequence[Any]) -> bytes:
    buffer = io.StringIO()
    csv.writer(buffer).writerow(map(_inert, cells))
    return buffer.getvalue().encode()


def _inert(cell: Any) -> Any:
    """A leading apostrophe keeps a spreadsheet from running text as a formula."""
    if cell is None or isinstance(cell, int | float):
        return cell
    text = as_text(cell)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text


class ParquetTable(Table):
    def addition(self, line: str) -> bytes:
        """Parquet cannot grow, so it is written when the run ends."""
        return b""

    def write(self, file: IO[bytes], lines: Lines) -> None:
        import pyarrow as pa
        import pyarrow.parquet

        kinds: list[set[type]] = [set() for _ in self.columns]
        for line in lines():
            for seen, cell in zip(kinds, self.cells(line), strict=True):
                if cell is not None:
                    seen.add(str if isinstance(cell, int) and abs(cell) > 2**53 else type(cell))
        typed = {(bool,): pa.bool_(), (int,): pa.int64(), (float,): pa.float64(), (float, int): pa.float64()}
        types = [typed.get(tuple(sorted(seen, key=str)), pa.string()) for seen in kinds]
        with pyarrow.parquet.ParquetWriter(file, pa.schema(zip(self.columns, types, strict=True))) as writer:
            for group in itertools.batched(map(self.cells, lines()), _ROWS_A_GROUP):
                columns = [
                    [cell if cell is None or kind != pa.string() else as_text(cell) for cell in cells]
                    for kind, cells in zip(types, zip(*group, strict=True), strict=True)
                ]
                writer.write_table(pa.table(columns, schema=writer.schema))


def table_in(value: Value) -> list[list[Any]]:
    """The rows of a value that is a table or line items, and none for any other."""
    if isinstance(value, list) and value and all(isinstance(each, dict) for each in value):
        names = list(dict.fromkeys(name for each in value for name in each))
        return [names, *([each.get(name) for name in names] for each in value)]
    return value if isinstance(value, list) and all(isinstance(each, list) for each in value) else []
