"""Arithmetic on what people and models write, with no `eval`."""

import ast
import functools
import math
from collections.abc import Callable
from fractions import Fraction
from typing import Annotated, Any, ClassVar

import simpleeval
from agentlego.types import Info

from agent_app.core.errors import Message, ToolRefusal
from agent_app.core.results import Observation
from agent_app.language.arithmetic import as_python
from agent_app.tools.base import Tool

MAX_LENGTH = 2000
MAX_DIGITS = 300

_FUNCTIONS: dict[str, Callable[..., Any]] = {
    **{name: getattr(math, name) for name in "sqrt exp log log2 log10 sin cos tan floor ceil radians degrees".split()},  # noqa: SIM905
    "abs": abs,
    "min": min,
    "max": max,
    "round": lambda number, digits=0: _round_half_up(number, max(-MAX_DIGITS, min(MAX_DIGITS, int(digits)))),
}
_SYNTAX = (ast.Expression, ast.BinOp, ast.UnaryOp, ast.Compare, ast.Call, ast.Name, ast.Load, ast.Constant)
_OPERATORS = (ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Mod, ast.Pow, ast.USub, ast.UAdd, ast.cmpop)


class Calculator(Tool):
    default_desc = "Work out an arithmetic expression exactly."
    patterns: ClassVar = {"expression": r"([0-9.+*/^%(), -]|sqrt|round|min|max|pi){1,120}"}

    def canonical(self, name: str, text: str) -> str:
        return "".join(text.lower().split())

    def apply(self, expression: Annotated[str, Info("Numbers with + - * / ^ and brackets, such as (12+8)*3.")]) -> str:
        value = calculate(expression)
        return Observation(str(value), basis="measured", value=value)


def calculate(expression: str) -> bool | int | float:
    if len(expression) > MAX_LENGTH:
        raise ToolRefusal(Message("The expression is longer than {} characters.", MAX_LENGTH))
    evaluator = simpleeval.SimpleEval(functions=_FUNCTIONS, names={"pi": math.pi, "e": math.e})
    evaluator.operators[ast.Pow] = _power
    # Fractions keep 0.1 + 0.2 and 19.99 * 3 exact.
    evaluator.nodes[ast.Constant] = lambda node: Fraction(repr(node.value))
    evaluator.nodes[ast.BinOp] = functools.partial(_chain, evaluator)
    try:
        tree = ast.parse(as_python(expression), mode="eval")
        if not all(_is_arithmetic(node) for node in ast.walk(tree)):
            raise SyntaxError
        result = evaluator.eval(expression, previously_parsed=tree.body)
        if abs(result) >= 10**MAX_DIGITS:
            raise OverflowError
        if isinstance(result, bool):
            return result
        number = result if result == int(result) else float(f"{float(result):.15g}")
        return int(number) if number == int(number) else number
    except ZeroDivisionError as error:
        raise ToolRefusal("Division by zero has no result.") from error
    except OverflowError as error:
        raise ToolRefusal(Message("The result has more than {} digits.", MAX_DIGITS)) from error
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError, simpleeval.InvalidExpression) as error:
        raise ToolRefusal(
            Message("{!r} is not arithmetic with a real result. Use digits and + - * / ^ ( ).", expression)
        ) from error


def _chain(evaluator: simpleeval.SimpleEval, node: ast.expr) -> Any:
    """A long sum is a tree as deep as it has terms, so it is walked with a loop."""
    links = []
    while isinstance(node, ast.BinOp):
        links.append(node)
        node = node.left
    result = evaluator.eval("", node)
    for link in reversed(links):
        result = evaluator.operators[type(link.op)](result, evaluator.eval("", link.right))
    return result


def _is_arithmetic(node: ast.AST) -> bool:
    if isinstance(node, ast.Constant):
        return type(node.value) in (int, float)
    return isinstance(node, _SYNTAX + _OPERATORS)


def _round_half_up(number: Fraction | float, digits: int) -> Fraction:
    """Round halves up, as tills and spreadsheets do. Python's `round` would make 2.145 into 2.14."""
    unit = Fraction(10) ** -digits
    size = math.floor(abs(Fraction(number)) / unit + Fraction(1, 2)) * unit
    return -size if number < 0 else size


def _power(base: Fraction | float, exponent: Fraction | float) -> Fraction | float:
    """Exact while that is cheap. Floats take over past that, and overflow at once where 9^9^9 would run for hours."""
    exact = Fraction(base)
    bits = max(exact.numerator.bit_length(), exact.denominator.bit_length())
    if exponent == int(exponent) and bits * abs(int(exponent)) <= 8 * MAX_DIGITS:
        return exact ** int(exponent)
    return math.pow(base, exponent)
