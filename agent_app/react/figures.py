"""Where each number in a run came from, so that a sum is only as sure as the figures that went into it."""

import ast
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from agent_app.core.results import Basis, Observation, weakest
from agent_app.language.arithmetic import as_python
from agent_app.language.numbers import factors_in, in_digits
from agent_app.language.replies import numbers_in
from agent_app.planners.base import Outcome
from agent_app.react.executor import MAX_OBSERVATION
from agent_app.tools.calculator import Calculator

_IN_PRINT = re.compile(r"\d+(?:[.,]\d+)?")


def sums_in(question: str, outcomes: Sequence[Outcome]) -> list[tuple[float, Basis]]:
    """The Calculator's results in order. One with a figure that nobody gave or read rests on the model."""
    given = {form for each in numbers_in(in_digits(question.lower())) for form in _forms(each)}
    # Half of something is also that thing divided by two.
    given |= {form for each in factors_in(question) for form in (each, 1 / each)}
    seen: dict[float, Basis] = {}
    sums: list[tuple[float, Basis]] = []
    for outcome in outcomes:
        if (observation := outcome.observation) is None:
            continue
        basis = observation.basis or "model"
        if outcome.step.action == Calculator.__name__ and isinstance(observation.value, int | float):
            operands = _operands(str(outcome.step.action_input.get("expression", "")))
            # The question accounts for one use of a figure. A second use may be of one that a tool gave.
            others = Counter(operands) - Counter(given)
            basis = weakest(*(seen.get(x, "measured" if x in given else "model") for x in others))
            sums.append((observation.value, basis))
        for form in (form for each in _figures(observation) for form in _forms(each)):
            # A figure that a model also named may have come from that model.
            seen[form] = weakest(basis, seen.get(form, basis))
    return sums


def _operands(expression: str) -> list[float]:
    """The figures of a sum that must have a source."""
    nodes = list(ast.walk(ast.parse(as_python(expression), mode="eval")))
    is_share = any(isinstance(node, ast.Div) for node in nodes)
    constants = {each for node in nodes for each in _constants_of_formula(node, is_share)}
    return [size for node in nodes if node not in constants and (size := _size(node)) is not None]


def _constants_of_formula(node: ast.AST, is_share: bool) -> Iterator[ast.expr]:
    """The numbers that belong to a rounding, a percentage, a mean or a power, and say nothing about the picture."""
    match node:
        case ast.Call(ast.Name("round"), [_, digits]):
            yield digits
        case ast.BinOp(ast.Constant(1) as whole, ast.Add() | ast.Sub(), rate) if _is_rate(rate):
            yield whole
        case ast.BinOp(ast.BinOp(ast.Constant(100) as whole, ast.Add() | ast.Sub()), ast.Div(), ast.Constant(100)):
            yield from (whole, node.right)
        case ast.BinOp(total, ast.Div(), divisor) if _size(divisor) in (100, _count_of_terms(total)):
            yield divisor
        case ast.BinOp(rate, ast.Add() | ast.Sub(), ast.Constant(1) as whole) if _is_rate(rate):
            yield whole
        case ast.BinOp(_, ast.Pow(), ast.Constant(2 | 3) as exponent):
            yield exponent
        case ast.BinOp(left, ast.Mult(), right) if is_share:
            yield from (each for each in (left, right) if _size(each) == 100)


def _size(node: ast.AST) -> float | None:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, int | float) else None


def _is_rate(node: ast.expr) -> bool:
    return (isinstance(node, ast.BinOp) and isinstance(node.op, ast.Div)) or 0 < (_size(node) or 0) < 1


def _count_of_terms(node: ast.expr) -> int:
    count = 1
    while isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
        count, node = count + 1, node.left
    return count


def _figures(observation: Observation) -> Iterator[float]:
    value = observation.value
    if observation.basis == "model":
        yield from numbers_in(in_digits(observation.lower()))
    elif isinstance(value, str):
        # No more of a text can have led to the answer than the planner was shown.
        yield from numbers_in(value[:MAX_OBSERVATION])
        yield from (float(each.replace(",", ".")) for each in _IN_PRINT.findall(value[:MAX_OBSERVATION]))
    else:
        yield from numbers_in(str(value)[:MAX_OBSERVATION])


def _forms(figure: float) -> set[float]:
    """15 may be a percentage, which a sum writes as 0.15, 1.15 or 0.85."""
    size = abs(float(figure)) if abs(figure) < 1e300 else 0
    return {size, *(round(each / 100, 10) for each in (size, 100 + size, 100 - size) if 0 < size < 100)}
