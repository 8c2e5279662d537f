"""Sums of money as they are printed in different countries."""

import re
import unicodedata
from typing import NamedTuple

from agent_app.documents.currencies import SIGN

_AMOUNT = re.compile(
    rf"(?P<open>\()?(?P<minus>[-−])?(?P<before>(?:{SIGN}) ?)?(?P<late_minus>[-−])?(?<!\d)(?<!\d[.,/])"
    r"(?P<whole>\d{1,2}(?:,\d\d)+,\d{3}|[1-9]\d{0,2}(?P<mark>[.,' ])\d{3}(?:(?P=mark)\d{3})*|\d{1,12}|(?=\.\d\d))"
    r"(?:[.,](?P<mills>\d{3})|[.,] ?(?P<cents>\d\d)|[.,](?P<tenths>\d))?"
    rf"(?![.,/:]?\d| ?%)(?P<after> ?(?:{SIGN})(?!\d)|[:/,.]-(?!\d))?(?P<close>\))?(?P<trailing>-(?![\d-])| ?CR\b)?"
)


class Amount(NamedTuple):
    value: float
    printed: str
    is_money: bool
    """Whether it has cents or a currency, as a quantity or a serial number has not."""
    span: tuple[int, int]


def amounts_in(text: str, decimals: int = 2) -> list[Amount]:
    """A mark before exactly three digits groups thousands, unless the currency has three `decimals`."""
    found = []
    for match in _AMOUNT.finditer(_normalised(text)):
        digits, fraction = re.sub(r"\D", "", match["whole"]), match["mills"] or match["cents"] or match["tenths"]
        if decimals == 3 and not fraction and match["mark"] in (".", ","):
            digits, fraction = digits[:-3], digits[-3:]
        is_money = bool(match["cents"] or match["before"] or match["after"] or (fraction and len(fraction) == decimals))
        # A row of dashes may lead from the label to the amount.
        has_minus = (match["minus"] or match["late_minus"]) and not text[: match.start()].endswith("-")
        # After a sum in yen, a dash only closes the figure.
        is_trailed = match["trailing"] and match["before"] != "¥"
        is_negative = has_minus or (is_money and (is_trailed or (match["open"] and match["close"])))
        value, printed = float(f"{digits}.{fraction or 0}"), match[0].strip()
        found.append(
            Amount(
                -value + 0 if is_negative else value,
                printed if is_negative else printed.strip("-()"),
                is_money,
                match.span(),
            )
        )
    return found


def _normalised(text: str) -> str:
    """Full-width forms as plain ones, with every character in its place."""
    return "".join(unicodedata.normalize("NFKC", each)[0] for each in text) if not text.isascii() else text
