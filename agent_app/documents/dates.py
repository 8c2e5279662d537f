"""Printed dates, and the order of day and month that a bill's own clues give."""

import contextlib
import functools
import re
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from babel.dates import get_month_names

from agent_app.config.profiles import DateOrder
from agent_app.documents.currencies import US_ADDRESS, Currency
from agent_app.documents.labels import plain

_LANGUAGES = ("sv", "nl", "pt", "it", "es", "fr", "de", "en")
_MONTH = r"(?P<name>[^\W\d_]{3,10})\.?"
_DAY, _GAP = r"(?P<day>\d{1,2})(?:st|nd|rd|th|er)?", r"[ ,./-]{0,3}"
# OCR often runs the time into the year.
_YEAR = r"'?(?P<year>(?:19|20)\d\d(?=\d?\d:|\D|$)|\d\d(?=\d\d:\d\d|[^\d:]|$))"
_FORMS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"(?<!\d)(?P<year>(?:19|20)\d\d|令和 ?\d\d?) ?[-/.年]"
        r" ?(?P<month>\d{1,2}) ?[-/.月] ?(?P<day>\d{1,2})(?:日|(?=\d\d:|\D|$))",
        rf"(?<!\d){_DAY}(?: of| de)?{_GAP}{_MONTH}(?: de)?{_GAP}{_YEAR}",
        rf"(?<![a-z]){_MONTH}{_GAP}{_DAY}(?:[ ,./-]{{1,3}}|(?=')){_YEAR}",
        rf"(?<!\d)(?<!\d[-/.])(?P<first>\d{{1,2}}) ?(?P<mark>[-/.])"
        rf" ?(?P<second>\d{{1,2}}) ?(?P=mark) ?{_YEAR}(?!(?P=mark)\d)",
    )
]
_YEAR_FIRST = ("CNY", "JPY", "KRW", "TWD", "SEK", "HUF")
# Where these are spent, bills are dated either way.
_ANY_ORDER = ("USD", "CAD", "PHP", "ZAR")


class PrintedDate(NamedTuple):
    printed: str
    span: tuple[int, int]
    readings: dict[str, date]
    """By the order that gives each. One that needs no order is under ""."""

    def iso(self, *orders: str | None) -> str | None:
        """The date as YYYY-MM-DD, by the first order that fits. None if it can mean several days."""
        days = set(self.readings.values())
        day = days.pop() if len(days) == 1 else next((self.readings[x] for x in orders if x in self.readings), None)
        return day.isoformat() if day else None


def dates_in(text: str) -> list[PrintedDate]:
    found: list[PrintedDate] = []
    for match in (match for form in _FORMS for match in form.finditer(text)):
        is_free = all(match.end() <= each.span[0] or match.start() >= each.span[1] for each in found)
        if is_free and (readings := _readings(match.groupdict())):
            found.append(PrintedDate(match[0], match.span(), readings))
    return sorted(found, key=lambda each: each.span)


def order_of(dates: Sequence[PrintedDate], text: str, currency: Currency | None) -> DateOrder | None:
    """From a date that can be read only one way, an address, the points of 1.2.26, decimal commas, or the currency."""
    telling = {next(iter(each.readings)) for each in dates if len(each.readings) == 1} - {""}
    is_continental = len(re.findall(r"\d,\d\d\b", text)) > 1 or any(
        re.fullmatch(r"\d+\.\d+\.\d+", x.printed) for x in dates
    )
    code = currency.code if currency and currency.is_sure else None
    clues: dict[DateOrder, object] = {
        "mdy": telling == {"mdy"} or (not telling and US_ADDRESS.search(text)),
        "ymd": telling == {"ymd"} or (not telling and code in _YEAR_FIRST),
        "dmy": telling == {"dmy"} or (not telling and (code not in (None, *_ANY_ORDER) or is_continental)),
    }
    return next((order for order, holds in clues.items() if holds), None)


def month_named(name: str) -> int:
    """0 if it is none."""
    return _months().get(plain(name), 0)


@functools.cache
def _months() -> dict[str, int]:
    names = (get_month_names(width, locale=each) for each in _LANGUAGES for width in ("abbreviated", "wide"))
    return {plain(name): number for each in names for number, name in each.items()} | {"sept": 9}


def _readings(parts: dict[str, str]) -> dict[str, date]:
    # Japan counts years from the start of the Reiwa era, in 2019.
    year = re.sub(r"令和 ?(\d+)", lambda era: str(2018 + int(era[1])), parts["year"])
    if "first" in parts:
        first, second = parts["first"], parts["second"]
        orders = {"dmy": (year, second, first), "mdy": (year, first, second)}
        orders |= {"ymd": (first, second, year)} if len(year) == len(first) == 2 else {}
    else:
        orders = {"": (year, parts.get("month") or str(month_named(parts["name"])), parts["day"])}
    readings = {}
    for order, (year, month, day) in orders.items():
        century = 0 if len(year) == 4 else 2000 if int(year) < 69 else 1900
        with contextlib.suppress(ValueError):
            readings[order] = date(century + int(year), int(month), int(day))
    return readings
