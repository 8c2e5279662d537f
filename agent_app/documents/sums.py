"""The arithmetic of a bill: which amounts add up to which."""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from agent_app.documents.entries import Entry

ADJUSTMENTS = ("tax", "fee", "tip", "discount", "rounding")
_FURTHEST_BASE, _MOST_ADJUSTMENTS = 10, 7


class Sum(NamedTuple):
    base: Sequence[Entry]
    """A subtotal, or the items."""
    adjustments: Sequence[Entry]


def same(first: float, second: float) -> bool:
    """A till rounds each part by itself, so a sum may be out by a cent."""
    return abs(first - second) < 0.0105


def sum_to(entries: Sequence[Entry], result: Entry) -> Sum | None:
    """The nearest subtotal, or else run of items, that gives the result with some of the lines between."""
    before = [each for each in entries[: entries.index(result)] if not each.may_be("aside") and not each.is_in_summary]
    for start in reversed(range(max(0, len(before) - _FURTHEST_BASE), len(before))):
        base, between = before[start], before[start + 1 :]
        is_subtotal = base.may_be("subtotal", "total") and not same(base.value, 0)
        # An unknown label may be a misread one, but not on both the subtotal and what is added to it.
        parts = [each for each in between if each.may_be(*ADJUSTMENTS) or (is_subtotal and not each.roles)]
        if is_subtotal or (not base.roles and len(parts) == len(between)):
            for chosen, added in _subsets([each for each in parts if each.value][-_MOST_ADJUSTMENTS:], result.value):
                if same(base.value + added, result.value) and (
                    (chosen and not same(added, 0)) or _is_rounding(chosen, base.value + added - result.value)
                ):
                    return Sum([base], chosen)
    parts = [x for x in before if x.may_be(*ADJUSTMENTS) and (x.is_clear or x.roles == {"tax": 1}) and x.value]
    items = [each for each in before if (not each.roles or not each.is_clear) and each not in parts]
    for chosen, added in _subsets(parts[-_MOST_ADJUSTMENTS:], result.value):
        if (run := run_adding_to(items, result.value - added)) and len(run) > 1:
            return Sum(run, chosen)
    return None


def _is_rounding(chosen: Sequence[Entry], error: float) -> bool:
    return bool(chosen) and abs(error) < 0.001


def _subsets(parts: Sequence[Entry], result: float) -> Iterator[tuple[Sequence[Entry], float]]:
    """The largest first, with what each adds. Discounts and rounding are often printed without their sign."""
    for size in reversed(range(len(parts) + 1)):
        for chosen in itertools.combinations(parts, size):
            for values in itertools.product(*(_signed(each, result) for each in chosen)):
                yield chosen, sum(values)


def _signed(entry: Entry, result: float) -> tuple[float, ...]:
    if entry.may_be("rounding"):
        return (entry.value, -entry.value) if abs(entry.value) < max(1, abs(result) / 100) else ()
    return (-abs(entry.value) if entry.may_be("discount") and result >= 0 else entry.value,)


def run_adding_to(items: Sequence[Entry], target: float) -> Sequence[Entry]:
    """The last few or all, since a heading may hold amounts too."""
    running = list(itertools.accumulate(each.value for each in reversed(items)))
    length = max((at + 1 for at, total in enumerate(running) if abs(total - target) < 0.001), default=0)
    return items[len(items) - length :]


def payment_for(entries: Sequence[Entry], total: Entry) -> Sequence[Entry]:
    """The payments and change that settle it: one payment, or all together."""
    later = entries[entries.index(total) + 1 :]
    payments = [each for each in later if each.may_be("paid") and each.value]
    changes = [each for each in later if each.may_be("change") and each.value]
    # The label of the change may be misread, or in another language.
    changes = changes or [after for each, after in itertools.pairwise(later) if each in payments and not after.roles]
    for paid in (*([each] for each in payments), *[payments] * (len(payments) > 1)):
        for change in ([], *([each] for each in changes)):
            if (
                abs(sum(abs(each.value) for each in paid) - sum(abs(x.value) for x in change) - abs(total.value))
                < 0.001
            ):
                return [*paid, *change]
    return []
