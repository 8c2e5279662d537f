"""Operators over several pictures."""

import functools
import math
from collections.abc import Sequence
from dataclasses import replace

from agent_app.core.results import Observation, weakest
from agent_app.program.operators.logic import compared, decided
from agent_app.program.operators.numbers import check_numbers, ends, is_number, worked_out
from agent_app.program.scope import Finding, Scope, Unsure
from agent_app.program.tree import Node, Number, Same, Span, Truth, is_per_picture, operator

_SIMILAR, _MOST_TERMS = 0.5, 40


async def for_each(scope: Scope, node: Node) -> dict[str, Finding]:
    """Each picture's result, by file name."""
    if not scope.pictures:
        raise Unsure(scope.say("needs_picture"))
    return await scope.each(node)


async def total_of(scope: Scope, findings: dict[str, Finding], parts: int = 1) -> Finding:
    values = list(findings.values())
    check_numbers(scope, values, scope.lines(findings))
    exact = [replace(each, range=None) for each in values]
    if len(exact) > _MOST_TERMS:
        # The Calculator takes only so long a sum.
        whole = math.fsum(ends(each)[0] for each in exact)
        currency = max((each.currency for each in exact if each.currency is not None), default=None)
        added = int(whole) if all(isinstance(each.value, int) for each in exact) else round(whole, 6)
        exact = [Finding(added, weakest(*(each.basis for each in exact)), currency=currency)]
    form = " + ".join(["{}"] * len(exact))
    total = await worked_out(scope, form if parts == 1 else f"({form}) / {parts}", sum, exact)
    extent = [round(sum(side) / parts, 2) for side in zip(*map(ends, values), strict=True)]
    if parts == 1:
        extent = [int(end) if end == int(end) else end for end in extent]
    return replace(
        total, range=extent if any(each.range for each in values) else None, facts={"lines": scope.lines(findings)}
    )


async def over_all(scope: Scope, request: Node) -> Finding:
    """Several pictures each get the answer. Counts and amounts are summed."""
    if not is_per_picture(request):
        return await scope.evaluate(request)
    return await combined(scope, request, await for_each(scope, request))


async def combined(scope: Scope, request: Node, findings: dict[str, Finding]) -> Finding:
    """One result from those of the pictures."""
    values, lines = [each.value for each in findings.values()], scope.lines(findings)
    if any(node.op == "look" for node in request.walk()):
        raise Unsure(f"{lines}\n{scope.say('each_picture_alone')}")
    basis = weakest(*(each.basis for each in findings.values()))
    if all(map(is_number, values)) and any(node.operator.edit for node in request.walk()):
        return Finding(sum(each for each in values if isinstance(each, int)), basis, text=lines)
    if all(map(is_number, values)):
        whole = Node("sum", (request,))
        total = await total_of(scope.within(whole), findings)
        return replace(total, text=scope.sentence(whole, total))
    if request.op == "exists":
        return Finding(any(values), basis, facts={"files": [x for x in findings if findings[x].value]}, text=lines)
    by_name = dict(zip(findings, values, strict=True))
    return Finding(by_name if any(each is not None for each in values) else None, basis, text=lines)


@operator("number", "all")
async def sum_(scope: Scope, number: Number) -> Finding:
    if len(scope.pictures) < 2 or not is_per_picture(number):
        return await scope.evaluate(number)
    return await total_of(scope, await for_each(scope, number))


@operator("number", "all")
async def mean(scope: Scope, number: Number) -> Finding:
    findings = await for_each(scope, number)
    return await total_of(scope, findings, len(findings))


async def _extreme(scope: Scope, number: Node, comparison: str) -> Finding:
    findings = await for_each(scope, number)
    check_numbers(scope, list(findings.values()), scope.lines(findings))
    best = functools.reduce(lambda one, other: one if compared(one, comparison, other)[0] else other, findings.values())
    names = [name for name, each in findings.items() if each.value == best.value]
    bases = [compared(findings[names[0]], comparison, other)[1] for name, other in findings.items() if name != names[0]]
    basis = weakest(*bases or [findings[names[0]].basis])
    return Finding(
        names[0] if len(names) == 1 else names,
        basis,
        facts={"names": names, "files": names, "lines": scope.lines(findings)},
    )


@operator("request", "all")
async def most(scope: Scope, number: Number) -> Finding:
    return await _extreme(scope, number, "ge")


@operator("request", "all")
async def least(scope: Scope, number: Number) -> Finding:
    return await _extreme(scope, number, "le")


@operator("request", "all")
async def which(scope: Scope, truth: Truth) -> Finding:
    findings = await for_each(scope, truth)
    names = [name for name, each in findings.items() if each.value]
    return Finding(
        names,
        weakest(*(each.basis for each in findings.values())),
        facts={"files": names, "lines": scope.lines(findings)},
    )


@operator("number", "all")
async def count_pictures(scope: Scope, truth: Truth) -> Finding:
    findings = await for_each(scope, truth)
    doubtful = sum(each.basis == "estimated" for each in findings.values())
    sure = sum(bool(each.value) for each in findings.values() if each.basis != "estimated")
    value, basis = sum(bool(each.value) for each in findings.values()), weakest(*(x.basis for x in findings.values()))
    return Finding(
        value,
        basis,
        [sure, sure + doubtful] if doubtful else None,
        {"lines": scope.lines(findings), "files": [name for name, each in findings.items() if each.value]},
    )


@operator("truth", "all")
async def every(scope: Scope, truth: Truth) -> Finding:
    findings = await for_each(scope, truth)
    return replace(decided(False, list(findings.values())), facts={"lines": scope.lines(findings)})


@operator("same", "several")
async def in_picture(scope: Scope, reference: Span, request: Same) -> Finding:
    picture = scope.named(reference)
    finding = await scope.on(picture).evaluate(request)
    if list(scope.pictures) == [picture]:
        return finding
    return replace(finding, text=scope.say("of_picture", name=scope.name_of(picture), text=finding.text))


async def _comparison(scope: Scope) -> Observation:
    pair: Sequence[str] = scope.pictures
    if len(pair) != 2:
        raise Unsure(scope.say("needs_pictures", detail=2))
    return await scope.call("CompareImages", image=pair[0], other=pair[1])


@operator("request", "pair")
async def likeness(scope: Scope) -> Finding:
    return Finding((await _comparison(scope)).value)


@operator("truth", "pair")
async def similar(scope: Scope) -> Finding:
    seen = await _comparison(scope)
    return Finding(isinstance(seen.value, float) and seen.value >= _SIMILAR, facts={"likeness": seen.value})


@operator("truth", "pair")
async def duplicates(scope: Scope) -> Finding:
    seen = await _comparison(scope)
    return Finding(seen.details["is_copy"], facts={"likeness": seen.value})
