"""Operators on a folder, or on all the attached pictures as one."""

from collections import defaultdict
from dataclasses import replace
from datetime import date
from typing import Annotated, Literal

from agent_app.core.results import weakest
from agent_app.program.operators.classifying import options_in
from agent_app.program.operators.pictures import combined, for_each, over_all
from agent_app.program.scope import Finding, Scope, Unsure
from agent_app.program.tree import Node, Number, Options, Same, Span, Truth, is_per_picture, operator

When = Literal["during", "before", "after"]
Grouping = Literal["by_merchant", "by_day", "by_month", "by_year", "by_currency"]
_DIGITS_OF_DATE = {"by_day": 10, "by_month": 7, "by_year": 4}


def _day_in(scope: Scope, finding: Finding) -> date:
    try:
        return date.fromisoformat(str(finding.value)[:10])
    except ValueError:
        raise Unsure(scope.say("no_date", printed=finding.value)) from None


async def _is_in(scope: Scope, source: Node, when: str, words: str) -> Finding:
    period, finding = scope.period(words), await scope.evaluate(source)
    return Finding(period.holds(when, _day_in(scope, finding)), finding.basis, text=finding.text)


@operator("truth", "one")
async def dated(scope: Scope, when: When, period: Span) -> Finding:
    return await _is_in(scope, Node("field", ("date",)), when, period)


@operator("truth", "one")
async def shot(scope: Scope, when: When, period: Span) -> Finding:
    return await _is_in(scope, Node("taken"), when, period)


@operator("same", "all")
async def only(scope: Scope, truth: Truth, request: Same) -> Finding:
    tests = await for_each(scope, truth)
    finding = await of_files(scope, tuple(name for name, each in tests.items() if each.value), request)
    return replace(finding, basis=weakest(finding.basis, *(each.basis for each in tests.values())))


@operator("same", "none")
async def those(scope: Scope, request: Same) -> Finding:
    raise Unsure(scope.say("refers_to_nothing"))


@operator("same", "all", is_learned=False)
async def of_files(scope: Scope, names: Annotated[tuple[str, ...], "span"], request: Same) -> Finding:
    """Run on the files that the last answer named. A follow-up's `those` is rewritten to this."""
    wanted = set(names)
    chosen = [each for each in scope.pictures if scope.name_of(each) in wanted]
    if not chosen:
        raise Unsure(scope.say("no_files"))
    finding = await over_all(scope.on(*chosen), request)
    return replace(finding, facts={"files": list(names), **finding.facts})


@operator("number", "all")
async def pictures(scope: Scope) -> Finding:
    return Finding(len(scope.pictures))


@operator("request", "collection")
async def grouped(scope: Scope, grouping: Grouping, number: Number) -> Finding:
    is_of_bills = any(node.op in ("field", "label") for node in number.walk())
    by_date = Node("field", ("date",)) if is_of_bills else Node("taken")
    source = by_date if grouping in _DIGITS_OF_DATE else Node("field", (grouping.removeprefix("by_"),))
    keys, groups, spellings = await for_each(scope, source), defaultdict(list), dict[str, str]()
    # A file with no amount is left out here, since a group that has only such files has no sum.
    amounts = await for_each(scope, number) if is_per_picture(number) else None
    for name, each in keys.items():
        if amounts is not None and name not in amounts:
            continue
        try:
            key = (
                _day_in(scope, each).isoformat()[: _DIGITS_OF_DATE[grouping]] if source is by_date else str(each.value)
            )
        except Unsure as unsure:
            scope.leave_out(name, unsure)
        else:
            groups[spellings.setdefault("".join(filter(str.isalnum, key.casefold())), key)].append(name)

    async def total(names: list[str]) -> Finding:
        if amounts is None:
            return await of_files(scope, tuple(names), number)
        return await combined(scope, number, {name: amounts[name] for name in names})

    totals = {key: await total(names) for key, names in sorted(groups.items())}
    basis = weakest(*(each.basis for each in (*totals.values(), *keys.values())))
    currencies = {key: each.currency for key, each in totals.items()}
    return Finding({key: each.value for key, each in totals.items()}, basis, facts={"currencies": currencies})


@operator("request", "collection")
async def search(scope: Scope, description: Span) -> Finding:
    names = scope.collection().matching(description)
    return Finding(names, "model", facts={"files": names})


@operator("request", "collection")
async def like_sample(scope: Scope) -> Finding:
    names = scope.collection().like_sample()
    return Finding(names, "model", facts={"files": names})


@operator("request", "collection")
async def sort(scope: Scope, classes: Options) -> Finding:
    groups = scope.collection().sorted_into(options_in(classes))
    return Finding(groups, "model", facts={"files": [name for names in groups.values() for name in names]})


@operator("request", "collection", is_learned=False)
async def duplicate_groups(scope: Scope) -> Finding:
    """Group the copies. `duplicates` is rewritten to this for more than two pictures."""
    groups = scope.collection().duplicate_groups()
    return Finding(groups, facts={"files": [name for group in groups for name in group]})
