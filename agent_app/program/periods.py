"""A stretch of days, which may leave its year open, as "March" does."""

from datetime import date
from typing import NamedTuple


class Period(NamedTuple):
    first: date
    last: date
    has_year: bool = True

    def holds(self, when: str, day: date) -> bool:
        """`when` is during, before or after."""
        this, first, last = (each.timetuple()[(not self.has_year) : 3] for each in (day, self.first, self.last))
        return {"during": first <= this <= last, "before": this < first, "after": this > last}[when]
