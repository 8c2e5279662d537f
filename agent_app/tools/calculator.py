"""Arithmetic on what people and models write, with no `eval`."""

import ast
import math
import re
import unicodedata
from collections.abc import Callable
from fractions import Fraction
from typing import Annotated, Any, ClassVar

import simpleeval
from agentlego.types import Info

from agent_app.core.errors import ToolRefusal
from agent_app.language.replies import in_digits
from agent_app.tools.base import Observation, Tool

MAX_LENGTH = 2000
MAX_DIGITS = 300

_NUMBER = r"\d+(?:\.\d+)?"
_OPERAND = rf"({_NUMBER}|\([^()]*\))"
_DATE = re.compile(r"(?<![\d.])(?:(?:19|20)\d\d([-/])[01]?\d\1[0-3]?\d|[0-3]?\d([-/])[0-3]?\d\2(?:19|20)\d\d)(?!\.?\d)")
_SPELLINGS = [
    (r"^multiply (.+) (?:by|and|with) (.+)", r"(\1)*(\2)"),
    (r"^divide (.+) by (.+)", r"(\1)/(\2)"),
    (r"^add (.+) (?:to|and) (.+)", r"(\1)+(\2)"),
    (r"^subtract (.+) from (.+)", r"(\2)-(\1)"),
    (rf"(?:(?:the )?square root of|√|根号)\s*{_OPERAND}", r"sqrt(\1)"),
    (rf"{_OPERAND}\s*的平方根", r"sqrt(\1)"),
    (rf"的\s*{_OPERAND}\s*次[方幂]", r"**\1"),
    (r"squared|的平方", "**2"),
    (r"cubed|的立方", "**3"),
    (r"\^|(?:raised )?to the power(?: of)?", "**"),
    (rf"百分之({_NUMBER})", r"\1%"),
    (r"percent|per cent", "%"),
    (rf"({_NUMBER})\s*%(?!\s*[\d(])", r"(\1/100)"),
    (r"×|·|∗|times|multiplied by|\bof\b|乘以?|的|(?<=[\d)\s])x(?=[\d(\s])", "*"),
    (r"÷|divided by|\bover\b|除以", "/"),
    (r"plus|加上?", "+"),
    (r"−|–|minus|减去?", "-"),
    (r"\bmod(?:ulo)?\b", "%"),
    (r"(?<=[\d)])(?<!log10)(?<!log2)\s*\(", "*("),
    (r"(?<![\w.])0+(?=\d)", ""),
    (r"math\.|[$¥€£]|\s*=\s*\??$", ""),
    ("π", "pi"),
]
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
        raise ToolRefusal(f"The expression is longer than {MAX_LENGTH} characters.")
    evaluator = simpleeval.SimpleEval(functions=_FUNCTIONS, names={"pi": math.pi, "e": math.e})
    evaluator.operators[ast.Pow] = _power
    # Fractions keep 0.1 + 0.2 and 19.99 * 3 exact.
    evaluator.nodes[ast.Constant] = lambda node: Fraction(repr(node.value))
    try:
        tree = ast.parse(_as_python(expression), mode="eval")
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
        raise ToolRefusal(f"The result has more than {MAX_DIGITS} digits.") from error
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError, simpleeval.InvalidExpression) as error:
        raise ToolRefusal(
            f"{expression!r} is not arithmetic with a real result. Use digits and + - * / ^ ( )."
        ) from error


def _as_python(expression: str) -> str:
    text = unicodedata.normalize("NFKC", expression.replace("²", "^2").replace("³", "^3")).lower().strip()
    text = in_digits(text)
    if date := _DATE.search(text):
        raise ToolRefusal(f"{date[0]} looks like a date, and I work with numbers only. If it is a sum, add brackets.")
    if re.search(rf"[\d)]\s*[-+]\s*{_NUMBER}\s*%\s*($|[-+)])", text):
        raise ToolRefusal("Adding a percentage can mean two things. Write 200 * 1.1 or 200 + 0.1.")
    if not re.search(r"(min|max|round|log)\s*\(", text):
        text = re.sub(r"(?<![\d.,])[1-9]\d{0,2}(,\d{3})+(?![\d,])", lambda match: match[0].replace(",", ""), text)
    for spelling, replacement in _SPELLINGS:
        text = re.sub(spelling, replacement, text)
    return text.strip()


def _is_arithmetic(node: ast.AST) -> bool:
    if isinstance(node, ast.Constant):
        return type(node.value) in (int, float)
    return isinstance(node, _SYNTAX + _OPERATORS)


def _round_half_up(number: Fraction | float, digits: int) -> Fraction:
    """As tills and spreadsheets do. Python's `round` would make 2.145 into 2.14."""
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
