"""Counts, printed amounts and arithmetic. A range travels up through each sum."""

import itertools
from collections.abc import Callable, Sequence
from dataclasses import replace

from agent_app.core.results import weakest
from agent_app.program.rewriting import members
from agent_app.program.scope import Finding, Scope, Unsure, evaluate_all
from agent_app.program.tree import Node, Number, Span, Things, operator


@operator("number", "none")
async def number(scope: Scope, digits: Span) -> Finding:
    return Finding(float(digits) if "." in digits else int(digits))


@operator("number", "none")
async def calc(scope: Scope, expression: Span) -> Finding:
    return Finding((await scope.call("Calculator", expression=expression)).value)


@operator("number")
async def count(scope: Scope, things: Things) -> Finding:
    if things.op == "union":
        return _in_all(scope, await evaluate_all(scope, *(Node("count", (each,)) for each in members(things))))
    seen = await scope.call("CountGivenObject", image=scope.picture, text=scope.phrase(things))
    finding = Finding(seen.value, seen.basis or "model", seen.range, {"boxes": seen.boxes})
    if seen.details.get("spans"):
        return replace(finding, text=f"{scope.sentence(Node('count', (things,)), finding)} {scope.say('at_once')}")
    return finding


def _in_all(scope: Scope, counts: Sequence[Finding]) -> Finding:
    """Add counts. A thing that is in two of them, such as a dog and an animal, counts once."""
    boxes = [(box.label, *box.box) for each in counts for box in each.facts.get("boxes", ())]
    twice = len(boxes) - len(set(boxes))
    value = sum(each.value for each in counts if isinstance(each.value, int)) - twice
    low, high = (sum(side) - twice for side in zip(*map(ends, counts), strict=True))
    extent = [max(0, low), high] if any(each.range for each in counts) else None
    text = scope.say("in_all", evidence=evidence(counts), number=scope.say("number", amount=value, range=extent))
    return Finding(value, weakest(*(each.basis for each in counts)), extent, text=text)


def is_number(value: object) -> bool:
    return type(value) in (int, float)


def check_numbers(scope: Scope, findings: Sequence[Finding], lines: str = "") -> None:
    if others := [each.text for each in findings if not is_number(each.value)]:
        raise Unsure(scope.say("not_a_number", evidence=others[0]))
    if len(currencies := sorted({each.currency.rstrip("?") for each in findings if each.currency})) > 1:
        raise Unsure(
            scope.say("mixed_currencies", evidence=[lines] if lines else evidence(findings), currencies=currencies)
        )


def ends(finding: Finding) -> Sequence[float]:
    assert isinstance(finding.value, int | float)
    return finding.range or (finding.value, finding.value)


async def worked_out(
    scope: Scope, form: str, formula: Callable[..., float], operands: Sequence[Finding], is_ratio: bool = False
) -> Finding:
    """The Calculator gives the value, and `formula` the ends of its range."""
    check_numbers(scope, operands)
    currencies = [each.currency for each in operands if each.currency is not None and not is_ratio]
    expression = form.format(*(f"({each.value})" if ends(each)[0] < 0 else each.value for each in operands))
    # Rounding a part of a sum would spoil the rest.
    rounded = f"round({expression}, 2)" if currencies and scope.is_outermost else expression
    seen, extent = await scope.call("Calculator", expression=rounded), None
    if any(each.range for each in operands):
        try:
            corners = [round(formula(*corner), 2) for corner in itertools.product(*map(ends, operands))]
        except ZeroDivisionError:
            raise Unsure(scope.say("may_be_zero", evidence=evidence(operands))) from None
        extent = [min(corners), max(corners)]
    facts = {"expression": expression, "evidence": evidence(operands)}
    return Finding(
        seen.value, weakest(*(each.basis for each in operands)), extent, facts, max(currencies, default=None)
    )


def evidence(findings: Sequence[Finding]) -> list[str]:
    return list(dict.fromkeys(each.text for each in findings if each.text))


async def _binary(scope: Scope, form: str, formula: Callable[..., float], *nodes: Node) -> Finding:
    operands = await evaluate_all(scope, *nodes)
    return await worked_out(scope, form, formula, operands)


@operator("number")
async def add(scope: Scope, first: Number, second: Number) -> Finding:
    return await _binary(scope, "{} + {}", lambda a, b: a + b, first, second)


@operator("number")
async def sub(scope: Scope, first: Number, second: Number) -> Finding:
    return await _binary(scope, "{} - {}", lambda a, b: a - b, first, second)


@operator("number")
async def mul(scope: Scope, first: Number, second: Number) -> Finding:
    return await _binary(scope, "{} * {}", lambda a, b: a * b, first, second)


@operator("number")
async def div(scope: Scope, first: Number, second: Number) -> Finding:
    whole, parts = await evaluate_all(scope, first, second)
    return await worked_out(scope, "{} / {}", lambda a, b: a / b, [whole, parts], is_ratio=parts.is_money)


@operator("number")
async def percent(scope: Scope, rate: Number, whole: Number) -> Finding:
    return await _binary(scope, "{} * {} / 100", lambda a, b: a * b / 100, whole, rate)


@operator("number")
async def plus_percent(scope: Scope, whole: Number, rate: Number) -> Finding:
    return await _binary(scope, "{} * (1 + {} / 100)", lambda a, b: a * (1 + b / 100), whole, rate)


@operator("number")
async def minus_percent(scope: Scope, whole: Number, rate: Number) -> Finding:
    return await _binary(scope, "{} * (1 - {} / 100)", lambda a, b: a * (1 - b / 100), whole, rate)
