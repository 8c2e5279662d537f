"""Programs as text: `count(relate("cups",on,"table")); hide(them)`. A bare string is a noun, a number or an option."""

import ast
import functools
import json
from collections.abc import Callable

from agent_app.program.tree import OPERATORS, Node, Parameter, Program

_LEAVES: dict[Parameter, str] = {"things": "find", "number": "number", "options": "option"}
_LISTS = ("union", "both", "either", "among")


def write_program(program: Program) -> str:
    return "; ".join(map(_written, program))


def _written(node: Node) -> str:
    arguments = [
        _written(arg)
        if isinstance(arg, Node)
        else json.dumps(arg, ensure_ascii=False, default=str)
        if kind == "span"
        else str(arg)
        for arg, kind in zip(node.args, node.operator.parameters, strict=True)
    ]
    if node.op in _LEAVES.values():
        return arguments[0]
    return f"{node.op}({','.join(arguments)})" if arguments else node.op


def parse_program(text: str, whole: str = "", span: Callable[[str], str] = str) -> Program:
    """`whole` is the span of a call with empty brackets, as in `look()`. Raises ValueError unless it is well typed."""

    def parsed(source: ast.expr, wanted: Parameter) -> Node | str:
        if isinstance(source, ast.Constant) and isinstance(source.value, str) and wanted in ("span", *_LEAVES):
            return span(source.value) if wanted == "span" else Node(_LEAVES[wanted], (span(source.value),))
        if isinstance(source, ast.Call) and source.keywords:
            raise ValueError(f"{ast.unparse(source)} has a named argument")
        name, given = (source.func, source.args) if isinstance(source, ast.Call) else (source, [])
        if isinstance(name, ast.Name) and isinstance(wanted, tuple) and name.id in wanted:
            return name.id
        known = OPERATORS.get(name.id) if isinstance(name, ast.Name) else None
        if known is None or not known.fits(wanted):
            raise ValueError(f"{ast.unparse(source)} is no {wanted}")
        if known.parameters == ("span",) and not given:
            return Node(known.name, (span(whole),))
        if known.name in _LISTS and len(given) > 1:
            members = [parsed(each, known.gives) for each in reversed(given)]
            return functools.reduce(lambda rest, first: Node(known.name, (first, rest)), members)
        return Node(known.name, tuple(parsed(*pair) for pair in zip(given, known.expects(wanted), strict=True)))

    try:
        statements = ast.parse(text.strip()).body
    except SyntaxError as error:
        raise ValueError(f"not a program: {text}") from error
    requests = [parsed(each.value, "request") for each in statements if isinstance(each, ast.Expr)]
    if len(requests) < len(statements):
        raise ValueError(f"not a program: {text}")
    return tuple(request for request in requests if isinstance(request, Node))
