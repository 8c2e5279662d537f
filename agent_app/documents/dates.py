"""Printed dates. One that can be read in two ways is kept as printed."""

import contextlib
import re
from datetime import date
from typing import NamedTuple

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_MONTH = rf"(?P<name>{'|'.join(_MONTHS)})(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\.?"
_DAY, _GAP = r"(?P<day>\d{1,2})(?:st|nd|rd|th)?", r"[ ,./-]{0,3}"
# OCR often runs the time into the year.
_YEAR = r"(?P<year>(?:19|20)\d\d(?=\d?\d:|\D|$)|\d\d(?=\d\d:\d\d|[^\d:]|$))"
_FORMS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"(?<!\d)(?P<year>(?:19|20)\d\d) ?[-/.年] ?(?P<month>\d{1,2}) ?[-/.月] ?(?P<day>\d{1,2})(?:日|(?=\d\d:|\D|$))",
        rf"(?<!\d){_DAY}(?: of)?{_GAP}{_MONTH}{_GAP}{_YEAR}",
        rf"(?<![a-z]){_MONTH}{_GAP}{_DAY}[ ,./-]{{1,3}}{_YEAR}",
        rf"(?<!\d)(?<!\d[-/.])(?P<first>\d{{1,2}}) ?(?P<mark>[-/.])"
        rf" ?(?P<second>\d{{1,2}}) ?(?P=mark) ?{_YEAR}(?!(?P=mark)\d)",
    )
]


class PrintedDate(NamedTuple):
    printed: str
    iso: str | None
    """None when the day, month and year can be told apart in more than one way."""


def date_in(text: str) -> PrintedDate | None:
    for match in (match for form in _FORMS for match in form.finditer(text)):
        if readings := _readings(match.groupdict()):
            return PrintedDate(match[0], readings.pop().isoformat() if len(readings) == 1 else None)
    return None


def _readings(parts: dict[str, str]) -> set[date]:
    year = parts["year"]
    if "first" in parts:
        first, second = parts["first"], parts["second"]
        orders = [
            (year, second, first),
            (year, first, second),
            *[(first, second, year)] * (len(year) == len(first) == 2),
        ]
    else:
        orders = [(year, parts.get("month") or str(_MONTHS.index(parts["name"].lower()) + 1), parts["day"])]
    readings = set()
    for year, month, day in orders:
        century = 0 if len(year) == 4 else 2000 if int(year) < 69 else 1900
        with contextlib.suppress(ValueError):
            readings.add(date(century + int(year), int(month), int(day)))
    return readings
