"""Take what someone corrected in a batch's output back into its rows, from where it reaches the exports."""

import contextlib
import csv
import json
import logging
import math
import re
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from datetime import date, datetime
from pathlib import Path
from typing import Any, get_args

from babel.numbers import is_currency

from agent_app.batch.rows import Row, make_row
from agent_app.batch.tables import LONGEST_CELL, Editable, Table, as_text
from agent_app.core.errors import InputError
from agent_app.core.results import FieldResult, Result, weakest
from agent_app.documents.amounts import amounts_in
from agent_app.documents.currencies import currency_of
from agent_app.documents.dates import dates_in
from agent_app.program.operators.numbers import is_number
from agent_app.program.operators.reading import Amount
from agent_app.program.tree import Type

Find = Callable[[str], Row | None]
_OF_THE_FILE = {"size", "pages", "is_video", "digest", "same_as"}
_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}
log = logging.getLogger(__name__)


def corrected_rows(path: Path, table: Table, find: Find) -> Iterator[Row]:
    """A line that names no row, as a sum under the table does, is passed over."""
    if path.suffix.lower() == ".jsonl":
        yield from _from_json(path, find)
        return
    # Identical files share one row, so their changes are gathered under the first that has any.
    rows, changes = dict[str, Row](), defaultdict[str, list[tuple[Editable, Any]]](list)
    for line in _lines(path):
        label = str(line.get("file") or "").removeprefix("'")
        if row := find(label) or find(label.rpartition(" (")[0]):
            for head, cell in table.editable(row).get(label, {}).items():
                if head not in line or (value := _typed(line[head], cell)) == cell.value:
                    continue
                if value is not None and (objection := _objection(cell, value)):
                    log.warning("%s: the %s of %s was not taken. %s", path, head, label, objection)
                    continue
                rows.setdefault(key := row.digest or row.file, row)
                changes[key].append((cell, value))
    yield from (_changed(rows[key], each) for key, each in changes.items())


def corrected(row: Row, cell: Editable, typed: str, kind: Type | None) -> Row:
    """`kind` is that of the question, where its program is known."""
    wanted = _kind_of(cell, kind)
    value: Any = typed
    if wanted == "truth":
        value = _TRUTHS.get(typed.lower(), typed)
    elif wanted == "number":
        value = _typed(typed, cell._replace(value=0))
    # Text stays as it was typed. Only a spreadsheet drops leading zeros unasked.
    elif wanted == "date" or isinstance(cell.value, list | dict):
        value = _typed(typed, cell)
    if objection := _objection(cell, value, kind) if typed else "Type a value.":
        raise InputError(objection)
    code = _code_of(typed) if wanted == "number" else None
    return _changed(row, [(cell, value), *[(cell._replace(part="currency", asked=()), code)] * bool(code)])


def _kind_of(cell: Editable, asked: Type | None) -> str | None:
    if cell.part == "value":
        return "truth" if isinstance(cell.value, bool) else "number" if is_number(cell.value) else asked
    return "number" if cell.part in get_args(Amount) else "date" if cell.part in ("date", "due_date") else None


def _objection(cell: Editable, value: Any, asked: Type | None = None) -> str | None:
    """Why the value does not fit its column. A file of several bills has a list."""
    kind, is_list = _kind_of(cell, asked), isinstance(value, list) and cell.part != "value"
    values = [each for each in (value if is_list else [value]) if each is not None]
    if kind == "number" and not all(is_number(each) and math.isfinite(each) for each in values):
        return "Type a number."
    if kind == "date" and not all(re.fullmatch(r"\d{4}-\d\d-\d\d", str(x)) and dates_in(x) for x in values):
        return "Type a date, such as 2026-03-14."
    if cell.part == "currency" and not all(map(_code_of, values)):
        return "Type a currency's code, such as EUR."
    return "Type yes or no." if kind == "truth" and not isinstance(value, bool) else None


def _from_json(path: Path, find: Find) -> Iterator[Row]:
    for number, line in enumerate(path.read_text(encoding="utf-8-sig").split("\n"), 1):
        try:
            row = Row.model_validate(json.loads(line, object_hook=_with_score)) if line.strip() else None
        except ValueError:
            log.warning("%s:%d is no longer a row, so it was written again", path, number)
            continue
        if row and (known := find(row.file)) and row != known:
            # Only these may be corrected: a path in an edited row must not be read or exported.
            taken = {name: _taken(each, row.results().get(name, each)) for name, each in known.results().items()}
            if taken != known.results():
                yield make_row(row.file, taken, is_corrected=True, **known.model_dump(include=_OF_THE_FILE))


def _with_score(part: dict[str, Any]) -> dict[str, Any]:
    """A box that someone drew has no detector's score."""
    return {"score": 1} | part if {"label", "box"} <= part.keys() else part


def _taken(known: Result, edited: Result) -> Result:
    parts = {name: getattr(edited, name) for name in ("answer", "value", "boxes", "fields")}
    return known if all(getattr(known, name) == each for name, each in parts.items()) else _as_sure(known, **parts)


def _lines(path: Path) -> list[dict[str, Any]]:
    if path.suffix.lower() == ".csv":
        try:
            with path.open(encoding="utf-8-sig", newline="") as file:
                # Where decimals take a comma, Excel saves with semicolons.
                delimiter = ";" if file.readline().startswith("file;") else ","
                file.seek(0)
                return list(csv.DictReader(file, delimiter=delimiter))
        except (UnicodeDecodeError, csv.Error) as error:
            raise InputError(
                f'{path} was edited, but is not in UTF-8; save it as "CSV UTF-8" to keep the changes'
            ) from error
    if path.suffix.lower() == ".xlsx":
        import openpyxl

        try:
            with contextlib.closing(openpyxl.load_workbook(path, read_only=True, data_only=True)) as book:
                heads, *rows = book["values"].values
        except (KeyError, ValueError, zipfile.BadZipFile) as error:
            raise InputError(
                f"{path} was edited, and has no sheet of values; delete it to have it written again"
            ) from error
        return [dict(zip(heads, row, strict=False)) for row in rows]
    return []


def _typed(typed: Any, cell: Editable) -> Any:
    """A spreadsheet saves even untouched cells in its own way: TRUE, 44 for 44.0, or 21/05/2026."""
    if len(as_text(cell.value)) > LONGEST_CELL:
        return cell.value
    if isinstance(typed, datetime | date):
        return typed.isoformat()[:10]
    if not isinstance(typed, str):
        return float(typed) if isinstance(cell.value, float) and isinstance(typed, int) else typed
    text = typed.replace("\r\n", "\n")
    if text.removeprefix("'") == cell.value or (not text and cell.value is None):
        return cell.value
    if cell.part == "answer":
        return text
    if (dates := dates_in(text)) and dates[0].printed == text.strip():
        days = [day.isoformat() for day in dates[0].readings.values()]
        return cell.value if cell.value in days else dates[0].iso() or text
    if isinstance(cell.value, bool) and text.lower() in _TRUTHS:
        return _TRUTHS[text.lower()]
    if isinstance(cell.value, str):
        is_same_number = cell.value.isdecimal() and re.fullmatch(rf"{cell.value.lstrip('0')}|[\d.,]+E\+\d+", text)
        return cell.value if is_same_number else text
    with contextlib.suppress(ValueError):
        return json.loads(text.lower() if text.lower() in ("true", "false") else text)
    amounts = amounts_in(text)
    return amounts[0].value if len(amounts) == 1 and amounts[0].printed == text.strip() else text or None


def _as_sure(result: Result, **changes: Any) -> Result:
    known = {name: getattr(result, name) for name in Result.model_fields}
    return Result.model_validate(known | {"status": "answered", "basis": "measured", "range": None} | changes)


def _as_it_was(result: Result) -> dict[str, Any]:
    return {"status": result.status, "basis": result.basis, "range": result.range}


def _changed(row: Row, changes: list[tuple[Editable, Any]]) -> Row:
    results = row.results()
    for cell, value in changes:
        if cell.part == "currency":
            value = value and _code_of(value)
            results = {name: _in_currency(each, cell, value) for name, each in results.items()}
            if "currency" not in cell.asked:
                continue
        result = results[cell.name]
        if cell.part == "answer":
            # New words vouch for no value, unless they are all there is, as in a caption.
            result = _as_sure(
                result, answer=value or "", **{"basis": result.basis} if result.value is None else _as_it_was(result)
            )
        elif cell.part == "value":
            is_told = any(each.part == "answer" and each.name == cell.name for each, _ in changes)
            result = _as_sure(result, value=value, answer=result.answer if is_told else str(value))
        else:
            result = _with_field(result, cell, value)
        results = results | {cell.name: result}
    return make_row(row.file, results, is_corrected=True, **row.model_dump(include=_OF_THE_FILE))


def _code_of(typed: Any) -> str | None:
    """An ISO code in any letter case, or a currency's sign."""
    if is_currency(code := str(typed).strip().upper()):
        return code
    return currency.label if (currency := currency_of(str(typed))) else None


def _for_bill(cell: Editable, known: Any, value: Any) -> Any:
    """In a file of several bills, only the cell's own place in the list changes."""
    if not cell.bill:
        return value
    place, count = cell.bill
    return [
        value if at == place else each for at, each in enumerate(known if isinstance(known, list) else [known] * count)
    ]


def _in_currency(result: Result, cell: Editable, code: str | None) -> Result:
    amounts = {
        name: each.model_copy(update={"currency": _for_bill(cell, each.currency, code)})
        for name, each in result.fields.items()
        if name in get_args(Amount) or each.currency
    }
    return _as_sure(result, fields=result.fields | amounts, **_as_it_was(result))


def _with_field(result: Result, cell: Editable, typed: Any) -> Result:
    # A file that could not be read has no fields, and one that is typed says nothing of the others.
    fields = {name: FieldResult(answer=result.answer) for name in cell.asked} | result.fields
    value = _for_bill(cell, fields[cell.part].value, typed)
    is_whole = None not in (value if isinstance(value, list) else [value])
    fields[cell.part] = fields[cell.part].model_copy(
        update={"value": value, "basis": "measured" if is_whole else None, "answer": f"{cell.part}: {value}"}
    )
    answer = "\n".join(dict.fromkeys(each.answer for each in fields.values()))
    if any(each.basis is None for each in fields.values()):
        status = "unsure" if result.status == "answered" else result.status
        return _as_sure(result, fields=fields, answer=answer, value=None, **_as_it_was(result) | {"status": status})
    return _as_sure(
        result,
        fields=fields,
        value={name: each.value for name, each in fields.items()} if len(fields) > 1 else value,
        basis=weakest(*(each.basis or "model" for each in fields.values())),
        answer=answer,
    )
