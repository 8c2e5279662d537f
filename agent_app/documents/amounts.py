"""Sums of money as they are printed in different countries."""

import re
import unicodedata
from typing import NamedTuple

_SIGNS = r"RM|MYR|USD|EUR|GBP|SGD|CNY|RMB|CHF|JPY|Rs\.?|Rp\.?|[$¥€£₹₩元円]"
_AMOUNT = re.compile(
    rf"(?P<minus>-)?(?P<before>(?i:{_SIGNS}) ?)?(?P<late_minus>-)?"
    r"(?<![\d.,/])(?P<whole>\d{1,3}(?P<mark>[.,' ])\d{3}(?:(?P=mark)\d{3})*|\d{1,12}|(?=\.\d\d))"
    r"(?:[.,] ?(?P<cents>\d\d)|[.,](?P<tenths>\d))?"
    rf"(?![.,/:]?\d| ?%)(?P<after> ?(?:{_SIGNS}))?"
)


class Amount(NamedTuple):
    value: float
    printed: str
    is_money: bool
    """Whether it has cents or a currency, as a quantity or a serial number has not."""


def amounts_in(text: str) -> list[Amount]:
    """A mark before exactly three digits groups thousands, since prices have at most two decimals."""
    found = []
    for match in _AMOUNT.finditer(unicodedata.normalize("NFKC", text)):
        value = float(f"{re.sub(r'[^0-9]', '', match['whole'])}.{match['cents'] or match['tenths'] or 0}")
        # A row of dashes may lead from the label to the amount.
        is_negative = (match["minus"] or match["late_minus"]) and not match.string[: match.start()].endswith("-")
        is_money = bool(match["cents"] or match["before"] or match["after"])
        found.append(
            Amount(-value if is_negative else value, match[0].strip().lstrip("" if is_negative else "-"), is_money)
        )
    return found
