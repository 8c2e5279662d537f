"""The amounts on a bill, each with its label and the parts that it may play in the sum."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from agent_app.documents.amounts import Amount, amounts_in
from agent_app.documents.currencies import SIGN
from agent_app.documents.dates import dates_in
from agent_app.documents.labels import Label, read_label
from agent_app.documents.layout import Line, Row, row_text, shared_part

# The share of a label that must be known words, for it to mean anything, and to be clear.
_MEANINGFUL, _CLEAR = 0.25, 0.65
_SUMMARY_ROWS = 5
_RATE = re.compile(r"(\d{1,2}(?:[.,]\d+)?) ?%")


@dataclass(eq=False)
class Entry:
    row: int
    words: str
    amounts: list[Amount]
    """All that follow the label. The last is the entry's own."""
    line: Line
    label: Label
    roles: dict[str, float] = field(default_factory=dict)
    """Each with how strongly the label says so."""
    is_in_summary: bool = False

    @property
    def value(self) -> float:
        return self.amounts[-1].value

    @property
    def is_clear(self) -> bool:
        return self.label.known >= _CLEAR

    @property
    def rate(self) -> float | None:
        return float(match[1].replace(",", ".")) / 100 if (match := _RATE.search(self.words)) else None

    def may_be(self, *roles: str) -> bool:
        return any(role in self.roles for role in roles)


def roles_of(label: Label) -> dict[str, float]:
    """The first meaning in this order decides. A weight of 3 is that of a plain "total"."""
    has, is_sum = label.has, label.has("total", "final", "due", "amount")
    if label.known < _MEANINGFUL:
        return {}
    if has("aside", "suggestion"):
        return {"aside": 1}
    if has("change"):
        return {"change": 1}
    if has("rounding"):
        return {"rounding": 1, "total": 3.5 if is_sum else 0.5}
    if has("count") and not has("subtotal", "final", "tax"):
        return {"subtotal": 0.5} if is_sum else {}
    if has("net") and not has("final", "due") and (is_sum or has("tax", "subtotal") or label.known >= _CLEAR):
        return {"subtotal": 1, "net": 1, "total": 0.5 if has("tax") else 1.5}
    if has("subtotal"):
        return {"subtotal": 1, "total": 1}
    for part in ("tax", "discount", "tip", "fee"):
        if has(part) and not (has("title") and is_sum):
            # "Total incl. VAT" is the total, but "Total includes VAT" and "Total VAT" are the tax.
            is_whole = is_sum and (has("inclusive", "final") or (part == "discount" and label.meanings[0] == "total"))
            return {part: 1, "total": 3.5 if has("inclusive", "final") else 0.5} if is_whole else {part: 1}
    if has("final"):
        return {"total": 4}
    if has("due"):
        return {"due": 1, "total": 3}
    if has("paid"):
        return {"paid": 1}
    if has("total"):
        return {"total": 3 + has("inclusive") / 2, "subtotal": 0.5}
    return {"total": 1.5, "subtotal": 0.5} if has("amount") else {}


def entries_of(rows: Sequence[Row], decimals: int) -> list[Entry]:
    money = [each for row in rows for line in row for each in amounts_in(line.text, decimals) if each.is_money]
    # Where no amount has cents, any number may be one.
    takes_whole = not any(re.search(r"[.,]\d\d(?!\d)", each.printed) for each in money) and decimals != 3
    entries: list[Entry] = []
    summary_rows, is_suggested = 0, False
    for number, row in enumerate(rows):
        heading = read_label(row_text(row))
        is_heading = _heads_tax_table(heading, row, rows[number + 1 : number + 2])
        summary_rows = _SUMMARY_ROWS if is_heading else summary_rows - 1
        is_suggested = heading.has("suggestion") or (is_suggested and not heading.has("paid"))
        above = rows[number - 1] if number and not (entries and entries[-1].row == number - 1) else []
        for entry in _in_row(number, row, above if summary_rows <= 0 else [], decimals, takes_whole):
            entry.roles, entry.is_in_summary = roles_of(entry.label), summary_rows > 0
            # A total of the nets beside one of their taxes is a table's foot.
            if entry.may_be("total") and len(entry.amounts) == 2 and 0 < entry.value < 0.3 * entry.amounts[0].value:
                entry.is_in_summary = True
            if is_suggested and "%" in row_text([*above, *row]):
                entry.roles = {"aside": 1}
            entries.append(entry)
    return entries


def _heads_tax_table(heading: Label, row: Row, following: Sequence[Row]) -> bool:
    """Whether this starts a table of taxes, going by its title or by a column of rates."""
    has_rate = "%" in row_text(row) or any("%" in each[0].text and len(each) > 2 for each in following)
    is_columns = len(row) > 2 and has_rate and not re.search(r"\d", row_text(row)) and not heading.has("count")
    return heading.has("tax") and (heading.has("summary") or (is_columns and heading.known > 0.25))


def _in_row(number: int, row: Row, above: Row, decimals: int, takes_whole: bool) -> Iterator[Entry]:
    """An amount's label is the words before it, or else the cell above it."""
    cells: list[str] = []
    entry: Entry | None = None
    for line in row:
        done, text = 0, line.text
        for each in dates_in(text):
            text = text.replace(each.printed, " " * len(each.printed))
        for amount in amounts_in(text, decimals):
            is_last = not re.search(r"\w", text[amount.span[1] :]) and line is row[-1]
            if not (amount.is_money or (takes_whole and is_last and amount.value < 1e9)):
                continue
            cells.append(text[done : amount.span[0]])
            done, words = amount.span[1], re.sub(SIGN, " ", " ".join(cells)).strip()
            head = next((each.text for each in above if len(above) > 1 and shared_part(each, line, 0) > 0.3), "")
            if entry and not _has_words(words) and (_has_words(entry.words) or not roles_of(read_label(head))):
                entry.amounts.append(amount)
                entry.line = line
            else:
                if entry:
                    yield entry
                own = _has_words(words)
                label = _label_of(cells) if own else read_label(head or re.sub(SIGN, " ", row_text(above)))
                is_headed = not own and (label.known >= _CLEAR) and not re.search(r"\d{4}", words)
                entry = Entry(number, words, [amount], line, label if own or is_headed else Label())
            cells = []
        cells.append(text[done:])
    if entry:
        yield entry


def _has_words(text: str) -> bool:
    return bool(re.search(r"[^\W\d_]{2}|[^\W\d_\x00-\xff]", text))


def _label_of(cells: Sequence[str]) -> Label:
    """Unrelated text may stand to the left of a label, in cells of its own."""
    worded = [re.sub(SIGN, " ", cell) for cell in cells if _has_words(re.sub(SIGN, " ", cell))]
    whole = read_label(" ".join(worded))
    if whole.known >= _CLEAR and not whole.has("count"):
        return whole
    clear = (label for label in map(read_label, reversed(worded)) if label.known >= _CLEAR and roles_of(label))
    return next(clear, whole)
