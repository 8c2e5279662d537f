"""A bill's total and the amounts around it, from the reading in which the arithmetic holds."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

from agent_app.documents.entries import Entry
from agent_app.documents.field import Field, Trust, as_legible
from agent_app.documents.sums import Sum, payment_for, same, sum_to

# Beside the 3 points of a plain "total".
_FOR_A_SUM, _FOR_A_PAYMENT, _FOR_A_REPEAT = 2.5, 2.5, 0.75
_LEAST_POINTS, _CLEAR_LEAD, _ANY_LEAD = 1.5, 1.5, 0.7
_HIGHEST_RATE = 0.3


@dataclass
class Reading:
    """One choice of the total."""

    total: Entry
    sum: Sum | None
    payment: Sequence[Entry]
    is_repeated: bool
    points: float = 0

    @property
    def is_borne_out(self) -> bool:
        return bool(self.sum or self.payment)


def readings_of(entries: Sequence[Entry]) -> list[Reading]:
    """The best first, and one for each value."""
    readings = [_reading(entries, each) for each in _candidates(entries)]
    paid_at = min(
        (entries.index(each) for each in entries if each.may_be("paid") and each.is_clear and each.value),
        default=len(entries),
    )
    for reading in readings:
        total, at = reading.total, entries.index(reading.total)
        label = total.roles.get("total", 0) * (1 if total.is_clear else 0.6) * (0.3 if total.is_in_summary else 1)
        # A payment that equals the sum stands in for a total that is missing or misread.
        if total.may_be("paid") and reading.sum:
            label += 1.5 if reading.sum.base[0].roles.get("total", 0) < 3 else -2
        is_summed = reading.sum and (label or any(each.roles for each in reading.sum.adjustments))
        reading.points = label + _FOR_A_SUM * bool(is_summed) + _FOR_A_PAYMENT * bool(reading.payment)
        # What follows the payment is seldom the total. Of equals, the later one has more added in.
        reading.points += (
            _FOR_A_REPEAT * (reading.is_repeated and label > 0 and not total.is_in_summary)
            - (at > paid_at)
            + at / len(entries) / 2
        )
    for first, later in itertools.permutations(readings, 2):
        if later.sum and (later.total.may_be("total") or first.total.roles.get("subtotal") == 1) and not first.payment:
            is_part = any(each.value == first.total.value for each in later.sum.base) and later.sum.adjustments
            first.points = min(first.points, later.points - _CLEAR_LEAD) if is_part else first.points
    best = {each.total.value: each for each in sorted(readings, key=lambda each: each.points)}
    return sorted((each for each in best.values() if each.points >= _LEAST_POINTS), key=lambda each: -each.points)


def _candidates(entries: Sequence[Entry]) -> list[Entry]:
    """One with an unknown label must stand where a total would: after the tax, or before the payment."""
    found = []
    for before, entry, after in zip([None, *entries], entries, [*entries[1:], None], strict=False):
        is_placed = (before and before.may_be("tax", "rounding", "tip", "subtotal")) or (after and after.may_be("paid"))
        if (entry.may_be("total", "paid") or (is_placed and not entry.roles)) and not _is_remainder(entries, entry):
            found.append(entry)
    is_free = not any(each.value and each.may_be("total") and each.roles["total"] >= 3 for each in found)
    return [
        each for each in found if each.value or (each.roles.get("total", 0) >= 3 and (is_free or sum_to(entries, each)))
    ]


def _is_remainder(entries: Sequence[Entry], due: Entry) -> bool:
    before = entries[: entries.index(due)]
    paid = sum(abs(each.value) for each in before if each.may_be("paid") and each.is_clear)
    return (
        bool(paid)
        and due.may_be("total")
        and any(x.may_be("total") and same(x.value - paid, due.value) for x in before)
    )


def _reading(entries: Sequence[Entry], total: Entry) -> Reading:
    is_repeated = any(each is not total and each.roles and each.value == total.value for each in entries)
    return Reading(
        total, sum_to(entries, total), [] if total.may_be("paid") else payment_for(entries, total), is_repeated
    )


def amount_fields(entries: Sequence[Entry], readings: Sequence[Reading]) -> dict[str, Field]:
    best = readings[0] if readings else None
    sums = _chain(entries, best)
    used = [*(each for step in sums for each in (*step.base, *step.adjustments)), *(best.payment if best else ())]
    fields = {
        "total": _total(entries, readings),
        "tax": _tax(entries, best, used),
        **{name: _part(entries, name, used) for name in ("subtotal", "discount", "tip", "paid", "change")},
    }
    fields["subtotal"] = _unless_taxed(fields["subtotal"], fields["total"], fields["tax"])
    due = _lone([each for each in entries if each.may_be("due") and each.is_clear])
    if not due and best and not any(each.may_be("paid") and each.value for each in entries):
        due = fields["total"]
    return {name: each for name, each in (fields | {"amount_due": due}).items() if each}


def _unless_taxed(subtotal: Field | None, total: Field | None, tax: Field | None) -> Field | None:
    """People ask for the subtotal as the amount before tax, which it is not where prices include the tax."""
    if not (subtotal and total and tax and subtotal.value == total.value and subtotal.trust == "measured"):
        return subtotal
    assert isinstance(total.value, float) and isinstance(tax.value, float)
    return subtotal._replace(trust="estimated", rivals=[f"{total.value - tax.value:.2f}"]) if tax.value else subtotal


def sum_of_items(entries: Sequence[Entry], readings: Sequence[Reading]) -> list[float]:
    """What the items must come to, for the bill to add up."""
    steps = _chain(entries, readings[0] if readings else None)
    return [round(sum(each.value for each in step.base), 3) for step in steps[-1:]]


def _chain(entries: Sequence[Entry], reading: Reading | None) -> list[Sum]:
    """The amounts that lead from the total back to the items, through any totals before rounding or a tip."""
    if reading is None:
        return []
    twins = (each for each in entries if each.value == reading.total.value and each.may_be("total", "paid"))
    steps = [next(filter(None, (sum_to(entries, each) for each in twins)), reading.sum)]
    while (last := steps[-1]) and len(last.base) == 1 and last.base[0].roles:
        steps.append(sum_to(entries, last.base[0]))
    return list(filter(None, steps))


def _field(entries: Sequence[Entry], trust: Trust, rivals: Sequence[Entry] = (), is_signed: bool = True) -> Field:
    value = round(sum(each.value if is_signed else abs(each.value) for each in entries), 3)
    printed = entries[0].amounts[-1].printed
    if len(entries) > 1:
        printed = f"{value:.2f} ({' + '.join(each.amounts[-1].printed for each in entries)})"
    others = list(dict.fromkeys(each.amounts[-1].printed for each in rivals))
    return Field(printed, value, [each.line for each in entries], trust, others, is_money=True)


def _total(entries: Sequence[Entry], readings: Sequence[Reading]) -> Field | None:
    if not readings:
        # A ticket may print nothing but what was paid.
        is_alone = len({each.value for each in entries}) == 1 and entries[0].may_be("paid") and entries[0].is_clear
        return _field(entries[:1], "estimated") if is_alone else None
    best, total = readings[0], readings[0].total
    rivals = [each for each in readings[1:] if best.points - each.points < _CLEAR_LEAD - 0.001]
    trust: Trust = "measured"
    if rivals:
        trust = "estimated" if best.points - rivals[0].points >= _ANY_LEAD and best.is_borne_out else "unsure"
    elif not best.is_borne_out:
        # With a payment or a subtotal that does not agree, one of them was misread.
        is_denied = any(
            (each.may_be("change") and each.value)
            or (each.may_be("paid") and each.value and each.row < total.row)
            or (each.roles.get("subtotal") == 1 and each.is_clear and each.value > total.value > 0)
            for each in entries
        )
        is_taxed_later = any(x.may_be("tax") and x.row > total.row and not x.is_in_summary for x in entries)
        if is_denied or not total.is_clear:
            trust = "unsure"
        elif total.roles.get("total", 0) >= 3:
            trust = as_legible(total.line)
        else:
            trust = "unsure" if is_taxed_later else "estimated"
    return _field([total], trust, [each.total for each in rivals])


def _lone(found: Sequence[Entry], is_signed: bool = True) -> Field | None:
    """An amount that no arithmetic checks. Its label must be clear and have no rival."""
    clear = [each for each in found if each.is_clear]
    if not clear:
        return None
    rivals = [each for each in clear if abs(each.value) != abs(clear[0].value)]
    return _field(clear[:1], "unsure" if rivals else as_legible(clear[0].line), rivals, is_signed)


def _part(entries: Sequence[Entry], role: str, used: Sequence[Entry]) -> Field | None:
    found, is_signed = (
        [each for each in entries if each.roles.get(role) == 1 and not each.is_in_summary],
        role == "subtotal",
    )
    if borne_out := [each for each in found if each in used]:
        return _field(borne_out[-1:] if role == "subtotal" else borne_out, "measured", is_signed=is_signed)
    return _lone(found, is_signed)


def _tax(entries: Sequence[Entry], best: Reading | None, used: Sequence[Entry]) -> Field | None:
    if added := [each for each in entries if each in used and each.may_be("tax") and not each.may_be("total")]:
        return _field(added, "measured")
    total = best.total.value if best else None
    found = [each for each in entries if each.may_be("tax") and (each.value != total or not total)]
    # A service charge may be added after the tax.
    for gross in (total, *(each.value for each in used if each.may_be("subtotal"))):
        if gross and (included := _included(entries, found, gross)):
            return included
    if by_rate := [x for each in entries if each.is_in_summary and (x := _at_its_rate(each))]:
        return _field(by_rate, "measured")
    if (
        len(found) == 2
        and found[0].value == found[1].value
        and found[0].row + 1 >= found[1].row
        and not any(x.is_in_summary for x in found)
        and not any("total" in x.label.meanings for x in found)
    ):
        # Halves of one tax, as India's are.
        return _field(found, "estimated")
    lone = _lone([each for each in found if not total or abs(each.value) <= _HIGHEST_RATE * abs(total)])
    # Tax that should have been added, and does not add up, may be the very figure that was misread.
    is_denied = (
        lone
        and lone.value
        and best
        and not best.sum
        and any(x.roles.get("subtotal") == 1 and x.value != total for x in entries)
    )
    return lone._replace(trust="unsure") if lone and is_denied else lone


def _at_its_rate(entry: Entry) -> Entry | None:
    """The amount in a tax table's row that is the row's rate of another."""
    pairs = itertools.permutations(entry.amounts, 2) if entry.rate else ()
    tax = next((tax for net, tax in pairs if tax.value and same(net.value * (entry.rate or 0), tax.value)), None)
    return tax and Entry(entry.row, "", [tax], entry.line, entry.label)


def _included(entries: Sequence[Entry], labelled: Sequence[Entry], total: float) -> Field | None:
    """Tax within the total: lines whose nets and taxes add up to it, or one that is its printed rate of it."""
    options = [
        (entry, tax, gross)
        for entry in entries
        if entry in labelled or entry.is_in_summary or (entry.rate and not entry.roles)
        for tax in entry.amounts
        for gross in _grosses(entry, tax.value, entries if entry in labelled else ())
    ]
    for size in (1, 2, 3):
        for chosen in itertools.combinations(options[:30], size):
            is_apart = len({entry for entry, _, _ in chosen}) == size
            # Cash totals are rounded, and a rate magnifies the rounding of the tax.
            if (
                is_apart
                and abs(sum(gross for _, _, gross in chosen) - total) <= 0.05 + 0.06 * (size == 1)
                and any(x[1].value for x in chosen)
            ):
                taxes = [Entry(entry.row, "", [tax], entry.line, entry.label) for entry, tax, _ in chosen if tax.value]
                return _field(taxes, "measured")
    return None


def _grosses(entry: Entry, tax: float, others: Sequence[Entry]) -> set[float]:
    """The amounts with tax that this could be the tax of."""
    nets = [each.value for each in entry.amounts] + [each.value for each in others if each.may_be("net")]
    grosses = {net + tax for net in nets if abs(tax) <= _HIGHEST_RATE * abs(net) and net}
    if entry.rate and tax:
        grosses |= {each.value for each in entry.amounts if same(each.value * entry.rate / (1 + entry.rate), tax)}
        grosses.add(tax * (1 + entry.rate) / entry.rate)
    return grosses
