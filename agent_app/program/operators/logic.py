"""Yes or no, and which of two. A doubtful input makes an estimate only if it could change the result."""

import itertools
import operator as python
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from agent_app.core.results import Basis, Box, Observation, weakest
from agent_app.program.operators.classifying import SURE_ODDS, whether
from agent_app.program.operators.numbers import check_numbers, ends, evidence
from agent_app.program.rewriting import members
from agent_app.program.scope import Finding, Refused, Scope, Unsure, evaluate_all, located, together
from agent_app.program.tree import Node, Number, Things, Truth, operator

Comparison = Literal["gt", "ge", "lt", "le", "eq"]
# Areas that differ by less than this may be in either order, since boxes are not exact.
_CLEARLY_LARGER = 1.25


def basis_of(inputs: Sequence[Finding | Observation], is_settled: bool) -> Basis:
    """`is_settled` says that every value in the inputs' ranges gives the same result."""
    bases = [each.basis or "model" for each in inputs if each.basis != "estimated"]
    return weakest(*bases, "measured" if is_settled else "estimated")


@operator("truth")
async def exists(scope: Scope, things: Things) -> Finding:
    if things.op == "union":
        found = await _connective(scope, True, *(Node("exists", (each,)) for each in members(things)))
        return replace(found, text=" ".join(found.facts["evidence"]))
    try:
        seen = await located(scope, things)
    except Refused:
        # No detector knows the word.
        if things.op != "find":
            raise
        return await whether(scope, things.args[0], 1 - SURE_ODDS, anywhere=True)
    is_settled = not seen.range or seen.range[0] > 0
    return Finding(bool(seen.boxes), basis_of([seen], is_settled), None if is_settled else seen.range, {"seen": seen})


def compared(first: Finding, comparison: str, second: Finding) -> tuple[bool, Basis]:
    test, (low, high), (other_low, other_high) = getattr(python, comparison), ends(first), ends(second)
    outcomes = {test(*corner) for corner in itertools.product((low, high), (other_low, other_high))}
    could_be_equal = comparison == "eq" and low <= other_high and other_low <= high
    # An estimate with no range, such as a badly printed amount, could be anything.
    is_bounded = all(each.range or each.basis != "estimated" for each in (first, second))
    is_settled = is_bounded and len(outcomes | ({True} if could_be_equal else set())) == 1
    return test(first.value, second.value), basis_of([first, second], is_settled)


@operator("truth")
async def compare(scope: Scope, first: Number, comparison: Comparison, second: Number) -> Finding:
    one, other = await evaluate_all(scope, first, second)
    check_numbers(scope, [one, other])
    return Finding(*compared(one, comparison, other), facts={"evidence": evidence([one, other])})


async def _connective(scope: Scope, deciding: bool, *truths: Node) -> Finding:
    return decided(deciding, await evaluate_all(scope, *truths))


def decided(deciding: bool, parts: Sequence[Finding]) -> Finding:
    """One part with the `deciding` value settles the whole, however doubtful the others are."""
    deciders = [each.basis for each in parts if each.value is deciding]
    basis = "measured" if "measured" in deciders else weakest(*(deciders or (each.basis for each in parts)))
    return Finding(deciding if deciders else not deciding, basis, facts={"evidence": evidence(parts)})


@operator("truth")
async def both(scope: Scope, first: Truth, second: Truth) -> Finding:
    return await _connective(scope, False, first, second)


@operator("truth")
async def either(scope: Scope, first: Truth, second: Truth) -> Finding:
    return await _connective(scope, True, first, second)


@operator("truth")
async def isnt(scope: Scope, truth: Truth) -> Finding:
    inner = await scope.evaluate(truth)
    return Finding(not inner.value, inner.basis, facts={"evidence": evidence([inner])})


async def pair_of(scope: Scope, *things: Node) -> list[Observation]:
    found = await together(*(located(scope, each) for each in things))
    for each, seen in zip(things, found, strict=True):
        if not seen.boxes:
            raise Refused(scope.say("not_found", things=each))
    return found


def agreed(scope: Scope, found: Sequence[Observation], outcomes: set[bool], is_close: bool = False) -> Finding:
    """The result for every pairing of the boxes, if they all agree."""
    if len(outcomes) > 1:
        raise Unsure(scope.say("which_one", boxes=[box for seen in found for box in seen.boxes]))
    is_settled = not is_close and not any(box.is_doubtful for seen in found for box in seen.boxes)
    return Finding(outcomes.pop(), basis_of(found, is_settled))


@operator("truth")
async def bigger(scope: Scope, first: Things, second: Things) -> Finding:
    found = await pair_of(scope, first, second)
    pairs: list[tuple[Box, Box]] = list(itertools.product(found[0].boxes, found[1].boxes))
    ratios = [one.area / other.area for one, other in pairs]
    is_close = any(max(ratio, 1 / ratio) < _CLEARLY_LARGER for ratio in ratios)
    finding = agreed(scope, found, {ratio > 1 for ratio in ratios}, is_close)
    return replace(finding, facts={"larger": first if finding.value else second})


@operator("truth")
async def smaller(scope: Scope, first: Things, second: Things) -> Finding:
    return await bigger(scope, second, first)


@operator("request")
async def which_larger(scope: Scope, first: Things, second: Things) -> Finding:
    finding = await bigger(scope, first, second)
    return Finding(str(scope.phrase(first if finding.value else second)), finding.basis)


@operator("request")
async def which_smaller(scope: Scope, first: Things, second: Things) -> Finding:
    finding = await bigger(scope, first, second)
    return Finding(str(scope.phrase(second if finding.value else first)), finding.basis)


async def _by_count(scope: Scope, comparison: str, first: Node, second: Node) -> Finding:
    one, other = await evaluate_all(scope, Node("count", (first,)), Node("count", (second,)))
    is_first, basis = compared(one, comparison, other)
    word = None if one.value == other.value else str(scope.phrase(first if is_first else second))
    return Finding(word, weakest(basis, compared(one, "eq", other)[1]), facts={"evidence": evidence([one, other])})


@operator("request")
async def which_more(scope: Scope, first: Things, second: Things) -> Finding:
    return await _by_count(scope, "gt", first, second)


@operator("request")
async def which_fewer(scope: Scope, first: Things, second: Things) -> Finding:
    return await _by_count(scope, "lt", first, second)
