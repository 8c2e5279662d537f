"""Which amount on a receipt is the total: its label says so, and the payment and arithmetic around it agree."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from agent_app.documents.amounts import Amount, amounts_in
from agent_app.documents.layout import Line, Row, row_text

# Labels are compared in lower case with only their letters, as OCR drops and adds spaces.
_FINAL = re.compile(
    r"grand|nett?total|totalnet|(amount|amt|balance|total)(due|payable|topay)|^topay|rounded|after(round|adj)"
    r"|totalttc|netàpayer|zuzahlen|实付|实收|应付|应收|总计|总金额|价税合计"
)
_TOTAL = re.compile(r"t[o0]ta[l1i]|^t[o0]?tl|summe|gesamt|jumlah|totale|合计|合計|总额|总价")
_WEAK = re.compile(r"^(net+)?(amount|amt)|^nett?|^due|^balance|金额")
_INCLUSIVE = re.compile(r"(incl?(usive|uding|udes)?|with)(of)?(gst|vat|tax|sst)|含税")
_PART = re.compile(
    r"sub|zwischen|excl|before|gst|vat|tax|sst|mwst|disc|saving|saved|qty|quantity|item|point|suppl|小计|优惠|折扣|数量|件数|税额"
)
_PAID = re.compile(
    r"cash(?!ier)|tender|paid|payment|receive|accept|visa|master|card|debit|credit|tunai|现金|收款|支付|付款"
)
_CHANGE = re.compile(r"change|baki|找零|找回")
_TAX_SUMMARY = re.compile(r"(gst|vat|tax|sst)(sum+ary|analysis|breakdown)")
_ROUNDING = re.compile(r"round|rnd|adj|抹零")
_SUMMARY_ROWS = 5


class Priced(NamedTuple):
    label: str
    amount: Amount
    line: Line
    is_in_summary: bool


def find_total(rows: Sequence[Row]) -> Priced | None:
    priced = _priced(rows)
    payments = [each for each in priced if _PAID.search(each.label) and not _CHANGE.search(each.label)]
    settled = _settled(priced, payments)
    end = min((priced.index(each) for each in payments if each.amount.value > 0), default=len(priced))

    def score(index: int) -> float:
        label, amount, _, is_in_summary = priced[index]
        # A tax summary's total is of the net amounts, or of the tax.
        points = 0 if is_in_summary and _label_points(label) <= 3 else _label_points(label)
        if _is_rounded(priced, index):
            points = max(points, 3) + 1.5
        # What was paid is the total even under a misread label, unless another amount is plainly called so.
        if not points and label and not _TOTAL.search(label):
            points = -1
        # A payment cannot vouch for itself.
        is_settled = amount.value in settled and priced[index] not in payments
        # What follows the payment is seldom the total. Of equals, the later one has more added in.
        return points + 3 * is_settled - 2 * (index > end) + index / len(priced) / 2

    best = max((index for index, each in enumerate(priced) if each.amount.value), key=score, default=None)
    return priced[best] if best is not None and score(best) >= 1 else None


def _settled(priced: Sequence[Priced], payments: Sequence[Priced]) -> set[float]:
    """What the customer may have been left to pay, by one payment or all together, less the change."""
    changes = [each.amount.value for each in priced if _CHANGE.search(each.label)] or [
        # There may be none, or its label may be misread or in another language.
        0,
        *(after.amount.value for each, after in pairwise(priced) if each in payments and not _is_known(after.label)),
    ]
    paid = [each.amount.value for each in payments]
    return {round(amount - abs(change), 2) for amount in (*paid, sum(paid)) for change in changes}


def _is_known(label: str) -> bool:
    return any(kind.search(label) for kind in (_FINAL, _TOTAL, _PART, _PAID, _ROUNDING))


def _label_points(label: str) -> float:
    is_inclusive = bool(_INCLUSIVE.search(label)) and not re.match("gst|vat|tax|sst", label)
    if _CHANGE.search(label) or (_PART.search(label) and not is_inclusive):
        return 0
    if _FINAL.search(label):
        return 4
    if _TOTAL.search(label):
        return 1 if _PAID.search(label) else 3 + is_inclusive / 2
    return 1.5 if _WEAK.search(label) and not _PAID.search(label) else 0


def _is_rounded(priced: Sequence[Priced], index: int) -> bool:
    """Whether it follows a rounding adjustment, and is the amount before that, rounded."""
    if index < 2 or not _ROUNDING.search(priced[index - 1].label) or abs(priced[index - 1].amount.value) >= 1:
        return False
    value, adjustment = priced[index].amount.value, abs(priced[index - 1].amount.value)
    earlier = priced[max(0, index - 5) : index - 1]
    return any(abs(abs(value - each.amount.value) - adjustment) < 0.005 for each in earlier) and value > adjustment


def _priced(rows: Sequence[Row]) -> list[Priced]:
    """The last amount of each row, with the row's words. A label alone in its row is the next bare amount's."""
    found, waiting, summary_rows = [], "", 0
    has_cents = any(amount.is_money for row in rows for amount in amounts_in(row_text(row)))
    for row in rows:
        label = "".join(
            filter(str.isalpha, re.sub(r"(?i)\b(RM|MYR|USD|EUR)(?![a-z])", "", row_text(row)).replace("t0", "to"))
        ).lower()
        amounts = [(each, line) for line in row for each in amounts_in(line.text) if each.is_money or not has_cents]
        summary_rows = _SUMMARY_ROWS if _TAX_SUMMARY.search(label) else summary_rows - 1
        if amounts:
            found.append(Priced(label or waiting, *amounts[-1], summary_rows > 0))
        waiting = "" if amounts else label
    return found
