"""Operators over several pictures."""

from collections.abc import Sequence
from dataclasses import replace

from agent_app.core.results import Observation, weakest
from agent_app.program.operators.logic import compared, decided
from agent_app.program.operators.numbers import check_numbers, ends, worked_out
from agent_app.program.scope import Failed, Finding, Scope, Unsure, settled
from agent_app.program.tree import Node, Number, Same, Span, Truth, is_per_picture, operator, type_of

_SIMILAR = 0.5


async def for_each(scope: Scope, node: Node) -> dict[str, Finding]:
    """By file name. If one picture has no result the whole has none, and what the others gave is still told."""
    if not scope.pictures:
        raise Unsure(scope.say("needs_picture"))
    results = await settled(*(scope.on(picture).evaluate(node) for picture in scope.pictures))
    findings, lines = {}, []
    for name, result in zip(map(scope.name_of, scope.pictures), results, strict=True):
        text = str(result) if isinstance(result, Unsure) else result.text
        if isinstance(result, Finding) and isinstance(result.value, bool) and type_of(node) == "truth":
            text = scope.say("verdict", value=result.value, basis=result.basis, evidence=text)
        lines.append(scope.say("of_picture", name=name, text=text))
        if isinstance(result, Finding):
            findings[name] = replace(result, text=lines[-1])
    if len(findings) < len(results):
        raise (Failed if any(isinstance(each, Failed) for each in results) else Unsure)("\n".join(lines))
    return findings


def lines_of(findings: dict[str, Finding]) -> str:
    return "\n".join(each.text for each in findings.values())


async def total_of(scope: Scope, findings: dict[str, Finding], parts: int = 1) -> Finding:
    values = list(findings.values())
    check_numbers(scope, values)
    form = " + ".join(["{}"] * len(values))
    exact = [replace(each, range=None) for each in values]
    total = await worked_out(scope, form if parts == 1 else f"({form}) / {parts}", sum, exact)
    extent = [round(sum(side) / parts, 2) for side in zip(*map(ends, values), strict=True)]
    if parts == 1:
        extent = [int(end) if end == int(end) else end for end in extent]
    return replace(
        total, range=extent if any(each.range for each in values) else None, facts={"lines": lines_of(findings)}
    )


@operator("number", "all")
async def sum_(scope: Scope, number: Number) -> Finding:
    if len(scope.pictures) < 2 or not is_per_picture(number):
        return await scope.evaluate(number)
    return await total_of(scope, await for_each(scope, number))


@operator("number", "all")
async def mean(scope: Scope, number: Number) -> Finding:
    return await total_of(scope, await for_each(scope, number), len(scope.pictures))


async def _extreme(scope: Scope, number: Node, comparison: str) -> Finding:
    findings = await for_each(scope, number)
    check_numbers(scope, list(findings.values()))
    names = [name for name, one in findings.items() if all(compared(one, comparison, x)[0] for x in findings.values())]
    bases = [compared(findings[names[0]], comparison, other)[1] for name, other in findings.items() if name != names[0]]
    basis = weakest(*bases or [findings[names[0]].basis])
    return Finding(names[0] if len(names) == 1 else names, basis, facts={"names": names, "lines": lines_of(findings)})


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
    return Finding(names, weakest(*(each.basis for each in findings.values())), facts={"lines": lines_of(findings)})


@operator("number", "all")
async def count_pictures(scope: Scope, truth: Truth) -> Finding:
    findings = await for_each(scope, truth)
    doubtful = sum(each.basis == "estimated" for each in findings.values())
    sure = sum(bool(each.value) for each in findings.values() if each.basis != "estimated")
    value, basis = sum(bool(each.value) for each in findings.values()), weakest(*(x.basis for x in findings.values()))
    return Finding(value, basis, [sure, sure + doubtful] if doubtful else None, {"lines": lines_of(findings)})


@operator("truth", "all")
async def every(scope: Scope, truth: Truth) -> Finding:
    findings = await for_each(scope, truth)
    return replace(decided(False, list(findings.values())), facts={"lines": lines_of(findings)})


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
