"""The line items of a bill, a menu or a price list."""

import itertools
import re
from collections.abc import Sequence
from typing import Any

from agent_app.documents.entries import Entry
from agent_app.documents.field import Field
from agent_app.documents.labels import read_label
from agent_app.documents.layout import Row, row_text
from agent_app.documents.sums import run_adding_to, same

_QUANTITY = re.compile(r"^\W*(\d{1,3})\s*(?:[xX×*]\s*|\s)(?=[^\W\d])|(?:^|\s)[xX×](\d{1,3})$")
# Article numbers, and figures or marks at either end.
_NO_NAME = re.compile(r"\b\d{5,}\b(?: [A-Z]\b)?|^[\W_]+|(?:\s+(?:[\d.,]+ ?[xX×%]?|[@xXà*=:.-]+))+$|[\s.:@…·-]+$")
_PER_UNIT = re.compile(r"@|/ ?(?:kg|lb|ea)\b|\bea\b|\beach\b|\d for\b", re.IGNORECASE)
_MOST_STRAYS, _MOST_TO_SEARCH = 2, 40


def items_of(rows: Sequence[Row], entries: Sequence[Entry], sums: Sequence[float]) -> Field | None:
    """Measured if they add up to one of the `sums`, which are the subtotal and the total."""
    end = next((at for at, each in enumerate(entries) if _ends_items(each, sums)), len(entries))
    listed = [each for each in entries[:end] if not (each.is_clear and each.may_be("aside", "paid", "change"))]
    if sums:
        # On a bill, the last amount of a row is the item's.
        listed = list({each.row: each for each in listed}.values())
    checked = next(filter(None, (_adding_to(listed, target) for target in sums)), None)
    chosen = checked or [each for each in listed if not (_PER_UNIT.search(each.words) and not _name_in(each.words))]
    taken = {each.row for each in entries}
    is_name_below = _names_follow(rows, chosen, taken)
    items = [_item(rows, each, is_name_below) for each in chosen]
    if not items:
        return None
    printed = "\n".join(
        f"{f'{item["quantity"]:g} × ' if 'quantity' in item else ''}{item['name']}  {each.amounts[-1].printed}"
        for item, each in zip(items, chosen, strict=True)
    )
    return Field(printed, items, [each.line for each in chosen], "measured" if checked else "estimated")


def _ends_items(entry: Entry, sums: Sequence[float]) -> bool:
    is_sum = entry.may_be("subtotal", "total") and not entry.may_be("discount")
    return (entry.is_clear and (is_sum or entry.may_be("tax", "tip"))) or (is_sum and entry.value in sums)


def _adding_to(listed: Sequence[Entry], target: float) -> Sequence[Entry]:
    """A price by weight or a note may stand among them."""
    signed = [
        Entry(each.row, each.words, [each.amounts[-1]._replace(value=-abs(each.value))], each.line, each.label)
        if each.may_be("discount") and target > 0
        else each
        for each in listed
    ]
    for strays in range(_MOST_STRAYS + 1 if len(listed) <= _MOST_TO_SEARCH else 1):
        for left_out in itertools.combinations(signed, strays):
            run = run_adding_to([each for each in signed if each not in left_out], target)
            if len(run) >= max(1, len(signed) / 2):
                return run
    return []


def _name_in(words: str) -> str:
    name = " ".join(_NO_NAME.sub(" ", _QUANTITY.sub(" ", words).strip()).split())
    is_name = (
        re.search(r"[^\W\d_]{3}|[^\W\d_\x00-\xff]", name) and not re.fullmatch(r"[\d.]* ?\w{,4} ?[xX@]?", name, re.A)
    ) or (name.isalpha() and len(name) > 2)
    return name if is_name else ""


def _names_follow(rows: Sequence[Row], items: Sequence[Entry], taken: set[int]) -> bool:
    """Some tills print a name under its figures. Then the row above the first item is a heading, and no name."""
    bare = [each for each in items if not _name_in(each.words)]
    if not bare:
        return False
    above, below = bare[0].row - 1, bare[-1].row + 1
    is_heading = (
        above < 0
        or above in taken
        or read_label(row_text(rows[above])).known > 0.4
        or not _name_in(row_text(rows[above]))
    )
    return is_heading and below < len(rows) and below not in taken


def _item(rows: Sequence[Row], entry: Entry, is_name_below: bool) -> dict[str, Any]:
    name, text = _name_in(entry.words), row_text(rows[entry.row])
    beside = entry.row + (1 if is_name_below else -1)
    if not name and 0 <= beside < len(rows):
        name = _name_in(row_text(rows[beside]))
    item: dict[str, Any] = {"name": name or entry.words, "amount": entry.value}
    figures = [
        float(each.replace(",", ".")) for each in re.findall(r"(?<![\d.,])\d{1,4}(?:[.,]\d{1,3})?(?![\d%])", text)
    ][:-1]
    for quantity, price in itertools.permutations(range(len(figures[:6])), 2):
        is_price = any(each.value == figures[price] for each in entry.amounts[:-1])
        if is_price and figures[quantity] and same(figures[quantity] * figures[price], entry.value):
            return item | {"quantity": _whole(figures[quantity]), "price": figures[price]}
    if count := _QUANTITY.search(entry.words):
        item["quantity"] = int(count[1] or count[2])
    return item


def _whole(number: float) -> float:
    return int(number) if number.is_integer() else number
