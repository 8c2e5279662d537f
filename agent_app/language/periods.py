"""The days that "March", "2023", "last month" or "去年" means."""

import calendar
import re
from datetime import date, timedelta

from agent_app.core.text import folded
from agent_app.documents.dates import dates_in, month_named
from agent_app.language.numbers import in_digits
from agent_app.program.periods import Period

_YEARS_AGO = {"this year": 0, "last year": 1, "今年": 0, "去年": 1, "前年": 2}
_MONTHS_AGO = {"this month": 0, "last month": 1, "这个月": 0, "本月": 0, "上个月": 1, "上月": 1}
_DAYS_AGO = {"today": 0, "yesterday": 1, "今天": 0, "昨天": 1}
# Any leap year will do for a month whose year is open.
_OPEN_YEAR = 2000


def period_in(words: str, today: date) -> Period | None:
    """The period that the words name, or None if any word is left unexplained."""
    text = " ".join(folded(words).split())
    if text in _DAYS_AGO:
        return _day(today - timedelta(_DAYS_AGO[text]))
    if text in _MONTHS_AGO:
        year, month = divmod(today.year * 12 + today.month - 1 - _MONTHS_AGO[text], 12)
        return _months(year, month + 1, month + 1)
    if (dates := dates_in(text)) and dates[0].printed == text.rstrip("号") and (day := dates[0].iso()):
        return _day(date.fromisoformat(day))
    for phrase, ago in _YEARS_AGO.items():
        text = text.replace(phrase, f" {today.year - ago} ")
    parts = re.findall(r"\d{4}|q[1-4]|\d{1,2}月?|[^\W\d]+", in_digits(re.sub(r"\bof\b|年|份|的", " ", text)))
    years = [int(each) for each in parts if re.fullmatch(r"(19|20)\d\d", each)]
    match [each for each in parts if not re.fullmatch(r"(19|20)\d\d", each)], years:
        case [], [year]:
            return _months(year, 1, 12)
        case [part], [] | [_] if span := _months_of(part, may_be_bare=bool(years)):
            return _months(years[0] if years else _OPEN_YEAR, *span)._replace(has_year=bool(years))
    return None


def _months_of(part: str, may_be_bare: bool) -> tuple[int, int] | None:
    if re.fullmatch("q[1-4]", part):
        return 3 * int(part[1]) - 2, 3 * int(part[1])
    is_number = re.fullmatch(r"\d+月?" if may_be_bare else r"\d+月", part)
    month = int(part.rstrip("月")) if is_number else month_named(part)
    return (month, month) if 1 <= month <= 12 else None


def _day(day: date) -> Period:
    return Period(day, day)


def _months(year: int, first: int, last: int) -> Period:
    return Period(date(year, first, 1), date(year, last, calendar.monthrange(year, last)[1]))
