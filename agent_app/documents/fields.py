"""The value of one field of a receipt or form, and where it was read."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from agent_app.core.results import Value
from agent_app.documents.amounts import amounts_in
from agent_app.documents.dates import date_in
from agent_app.documents.layout import Line, Row, row_text, shared_part
from agent_app.documents.totals import find_total

_NAMES = {
    "total": r"(grand |final )?total( amount| price| cost| due| paid)?|amount( due| paid)?|"
    r"总价|总额|总金额|总计|合计|金额",
    "date": r"date|日期",
    "merchant": r"(merchant|shop|store|company|vendor|seller|restaurant|business)( name)?|店名|商家|商户|商店|公司",
}
# The other ways in which a label is printed.
_AMOUNT_LABELS = [
    ("tax", "gst", "vat", "sst", "税额", "税"),
    ("subtotal", "小计"),
    ("change", "找零"),
    ("cash", "现金"),
    ("discount", "折扣", "优惠"),
    ("tip", "gratuity", "小费"),
]
_LABELS = [
    *_AMOUNT_LABELS,
    ("invoice number", "receipt number", "bill number", "发票号码", "小票号", "单号"),
    ("due date", "到期日"),
    ("phone number", "phone", "telephone", "tel", "电话", "电话号码"),
]
_OTHER_DATE = re.compile(r"due|exp|valid|until|before|deliver|有效|到期", re.IGNORECASE)
_COMPANY = re.compile(
    r"\b(sdn|bhd|ltd|llc|inc|gmbh|plc|pte|corp|enterprise|trading|co\.)|公司|超市|商店|餐厅|店$", re.IGNORECASE
)
_NO_NAME = re.compile(r"invoice|receipt|welcome|thank|copy|cash sale|欢迎|小票|发票|收据", re.IGNORECASE)


class Field(NamedTuple):
    text: str
    value: Value
    line: Line


def read_field(rows: Sequence[Row], name: str) -> Field | None:
    name = " ".join(name.lower().split()).strip("\"'“”:： ").removeprefix("the ")
    known = next((field for field, pattern in _NAMES.items() if re.fullmatch(pattern, name)), None)
    if known == "total":
        total = find_total(rows)
        return total and Field(total.amount.printed, total.amount.value, total.line)
    if known:
        return _date(rows) if known == "date" else _merchant(rows)
    spellings = [name, *next((labels for labels in _LABELS if name in labels), ())]
    is_amount = any(name in labels for labels in _AMOUNT_LABELS)
    found = (field for label in spellings if label for field in _beside(rows, label))
    return next((field for field in found if not is_amount or isinstance(field.value, float)), None)


def _date(rows: Sequence[Row]) -> Field | None:
    """The first, preferring one that is labelled as the date or stands with a time."""
    found = []
    for row in rows:
        text = row_text(row)
        rank = 2 if _OTHER_DATE.search(text) else 0 if re.search(r"(?i)date|日期|时间|\d:\d\d", text) else 1
        found += [
            (rank, Field(date.printed, date.iso or date.printed, line)) for line in row if (date := date_in(line.text))
        ]
    return min(found, key=lambda pair: pair[0])[1] if found else None


def _merchant(rows: Sequence[Row]) -> Field | None:
    """Near the top of something with a total: a line with a company's legal form, else the first."""
    top = [line for row in rows[:7] for line in row if not _NO_NAME.search(line.text)]
    top = [line for line in top if sum(map(str.isalpha, line.text)) >= max(2, len(line.text) / 2)]
    if not top or find_total(rows) is None:
        return None
    line = next((line for line in top if _COMPANY.search(line.text)), top[0])
    name = re.sub(r"\s*[(（][^(（]*\d{4}[^(（]*$", "", line.text)
    return Field(name, name, line)


def _beside(rows: Sequence[Row], label: str) -> list[Field]:
    """After the label in its row, or else under it. A label that stands alone wins over one inside a longer text."""
    words = [
        r"(?:number|no\b\.?|#)?" if word in ("number", "no") else r"\s*".join(map(re.escape, word))
        for word in label.split()
    ]
    pattern = re.compile(r"(?<![a-z])" + r"\s*".join(words) + r"(?![a-z])(?:\s*\(?@?[\d.]+ ?%\)?)?", re.IGNORECASE)
    found = []
    for index, row in enumerate(rows):
        for place, line in enumerate(row):
            if not (match := pattern.search(line.text)) or not match[0]:
                continue
            rest = line.text[match.end() :]
            below = [
                each
                for next_row in rows[index + 1 : index + 2]
                for each in next_row
                if shared_part(line, each, 0) > 0.5
            ]
            # "Tax" is not the label of "TAX INVOICE" or "Tax ID: 1".
            if re.match(r"\s*(?!RM|USD|EUR)[A-Za-z]{2,}", rest):
                continue
            options = [(rest, line), *((each.text, each) for each in (*row[place + 1 :], *below))]
            for text, source in options:
                if re.search(r"[^\W_]", re.sub(r"^\W*(RM|USD|EUR)\W*$", "", text)):
                    found.append((match.start(), _typed(text.strip(" :：#=."), source)))
                    break
    return [field for _, field in sorted(found, key=lambda pair: pair[0])]


def _typed(text: str, line: Line) -> Field:
    """A number that is not money stays text, or an invoice number would lose its zeros."""
    if (date := date_in(text)) and date.printed == text:
        return Field(text, date.iso or text, line)
    amounts = amounts_in(text)
    is_amount = len(amounts) == 1 and amounts[0].is_money and len(amounts[0].printed) >= len(text) - 2
    return Field(text, amounts[0].value if is_amount else text, line)
