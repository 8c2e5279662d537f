"""Rows as an Excel workbook: a typed column for each value, with doubtful cells and repeated bills marked."""

import contextlib
import functools
import itertools
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date, datetime
from typing import IO, Any, NamedTuple, get_args

from agent_app.batch.rows import ONLY, Row
from agent_app.batch.tables import LONGEST_CELL, Editable, Lines, Table, as_text, field_column
from agent_app.core.results import FieldResult, Result
from agent_app.program.operators.numbers import is_number
from agent_app.program.operators.reading import Amount

_DOUBTFUL, _REPEATED = "#FFF2CC", "#F8CBAD"
_CUT = "… [cut to fit the cell]"
_NOTES = ("currency", "check", "repeat of")
_IDENTITY = ("merchant", "date", "total")
_MONEY = get_args(Amount)


class Cell(NamedTuple):
    value: Any
    doubt: str = ""
    currency: str | None = None


class Record(NamedTuple):
    """A line of the sheet."""

    label: str
    cells: list[Cell]
    bill: str | None
    """The same for lines that are one bill: by merchant, date and total, or else by the file's content."""


class WorkbookTable(Table):
    def __init__(self, fields: Mapping[str, Sequence[str]]) -> None:
        super().__init__(fields)
        self._values = [(name, field) for name, each in fields.items() for field in each or [""]]
        self.heads = [
            name or field or "value" if len(fields[name]) < 2 else field_column(name, field)
            for name, field in self._values
        ]
        self._has_bills = any(fields.values())

    def addition(self, line: str) -> bytes:
        """A workbook cannot grow, so it is written when the run ends."""
        return b""

    def write(self, file: IO[bytes], lines: Lines) -> None:
        import xlsxwriter

        with xlsxwriter.Workbook(file, {"constant_memory": True}) as book:
            # With a fixed date, the same rows give the same file.
            book.set_properties({"created": datetime(2000, 1, 1)})
            sums = self._write_values(book, lines)
            if sums:
                _write_plain(book, "sums", [["column", "currency", "sum", "bills", "of those, in doubt"], *sums])
            rows = (Row.model_validate_json(line) for line in lines())
            answers = ([row.file, row.status, row.basis, row.answer, row.run_id] for row in rows)
            _write_plain(book, "answers", itertools.chain([["file", "status", "basis", "answer", "run_id"]], answers))

    def _write_values(self, book: Any, lines: Lines) -> list[list[Any]]:
        """Gives the sums of each column of money by currency, in which a repeated bill counts once."""
        notes = [each for each in _NOTES if each not in self.heads] if self._has_bills else ["check"]
        sheet, style = (
            _sheet(book, "values", ["file", *self.heads, *notes]),
            functools.cache(lambda *x: _style(book, *x)),
        )
        first: dict[str, str] = {}
        sums: dict[tuple[str, str], list[float]] = defaultdict(lambda: [0, 0, 0])
        records = (record for line in lines() for record in self.records(Row.model_validate_json(line)))
        for number, (name, cells, bill) in enumerate(records, 1):
            original = first.setdefault(bill, name) if bill else name
            fill = _REPEATED if original != name else None
            currency = _currency_of(cells)
            sheet.write(number, 0, name, style(None, fill))
            for column, (head, (_, field), cell) in enumerate(zip(self.heads, self._values, cells, strict=True), 1):
                value, form = _typed(cell.value, field)
                sheet.write(number, column, value, style(form, _DOUBTFUL if cell.doubt else fill))
                if field in _MONEY and is_number(value) and not fill:
                    tally = sums[head, currency or "not known"]
                    tally[:] = round(tally[0] + value, 3), tally[1] + 1, tally[2] + bool(cell.doubt)
            doubts = " ".join(dict.fromkeys(cell.doubt for cell in cells if cell.doubt))
            said = {"currency": currency, "check": doubts or None, "repeat of": original if fill else None}
            sheet.write_row(number, len(cells) + 1, [said[each] for each in notes])
            sheet.autofilter(0, 0, number, len(cells) + len(notes))
        return [[*key, *tally] for key, tally in sorted(sums.items())]

    def editable(self, row: Row) -> dict[str, dict[str, Editable]]:
        records, lines = list(self.records(row)), {}
        for at, (label, cells, _) in enumerate(records):
            bill = (at, len(records)) if label != row.file else None
            lines[label] = {
                head: Editable(name, field or "value", cell.value, self._asked[name], bill)
                for head, (name, field), cell in zip(self.heads, self._values, cells, strict=True)
            }
            if self._has_bills:
                lines[label].setdefault("currency", Editable(ONLY, "currency", _currency_of(cells), (), bill))
        return lines

    def records(self, row: Row) -> Iterator[Record]:
        """A file of several bills has a line for each."""
        results = [row.results().get(name, row) for name, _ in self._values]
        read = [
            result.fields.get(field) or _as_field(result)
            for result, (_, field) in zip(results, self._values, strict=True)
        ]
        count = max(
            (
                len(each.value)
                for each, (_, x) in zip(read, self._values, strict=True)
                if x and isinstance(each.value, list)
            ),
            default=0,
        )
        for at in range(count or 1):
            cells = [
                Cell(
                    _nth(each.value, at, count),
                    each.answer if each.basis in (None, "estimated") else "",
                    _nth(each.currency, at, count),
                )
                for each in read
            ]
            label = f"{row.file} ({at + 1} of {count})" if count else row.file
            yield Record(label, cells, self._bill(cells, row.digest and f"{row.digest} {at}"))

    def _bill(self, cells: list[Cell], content: str | None) -> str | None:
        by_field = {field: cell.value for (_, field), cell in zip(self._values, cells, strict=True)}
        if any(by_field.get(each) is None for each in _IDENTITY):
            return content if self._has_bills else None
        return " ".join(re.sub(r"[^\w.-]", "", str(by_field[each])).casefold() for each in _IDENTITY)


def _currency_of(cells: Sequence[Cell]) -> str | None:
    return next(filter(None, (cell.currency for cell in cells)), None)


def _nth(value: Any, at: int, count: int) -> Any:
    return value[at] if count and isinstance(value, list) and len(value) == count else value


def _as_field(result: Result) -> FieldResult:
    """A caption has no value but its answer."""
    if result.status != "answered":
        return FieldResult(answer=result.answer)
    return FieldResult(
        value=result.answer if result.value is None else result.value, basis=result.basis, answer=result.answer
    )


def _typed(value: Any, field: str) -> tuple[Any, str | None]:
    """The value as Excel should store it, and its number format."""
    if field in ("date", "due_date") and isinstance(value, str) and re.fullmatch(r"\d{4}-\d\d-\d\d", value):
        with contextlib.suppress(ValueError):
            return date.fromisoformat(value), "yyyy-mm-dd"
    if value is None or isinstance(value, int | float):
        return value, "#,##0.00#" if field in _MONEY else None
    text = as_text(value)
    return text if len(text) <= LONGEST_CELL else text[: LONGEST_CELL - len(_CUT)] + _CUT, None


def _style(book: Any, form: str | None, fill: str | None) -> Any:
    return book.add_format({key: each for key, each in (("num_format", form), ("bg_color", fill)) if each})


def _sheet(book: Any, name: str, heads: Sequence[str]) -> Any:
    sheet = book.add_worksheet(name)
    # Text from a picture stays text, and is never taken for a formula or a link.
    sheet.add_write_handler(str, type(sheet).write_string)
    for column, head in enumerate(heads):
        sheet.set_column(
            column, column, {"file": 28, "merchant": 34, "check": 60, "answer": 80, "repeat of": 24}.get(head, 16)
        )
    sheet.write_row(0, 0, heads, book.add_format({"bold": True}))
    sheet.freeze_panes(1, 1)
    return sheet


def _write_plain(book: Any, name: str, rows: Iterable[Sequence[Any]]) -> None:
    lines = iter(rows)
    sheet = _sheet(book, name, next(lines))
    for number, row in enumerate(lines, 1):
        sheet.write_row(number, 0, row)
