"""One form for programs that mean the same, and follow-ups as substitutions in the program before."""

import functools
from collections.abc import Sequence

from agent_app.program.tree import Node, Program, is_over_pictures, is_per_picture, is_social, nodes_of, type_of

POINTING_BACK = ("them", "last", "again", "instead", "those")
_PLACES = ("relate", "side")
# A list of these requests is one request about a list of things.
_TAKE_LISTS = ("hide", "pixelate", "black_out", "draw", "where", "count")
_MIRRORED = {"gt": "lt", "ge": "le", "lt": "gt", "le": "ge", "eq": "eq"}


def canonical(program: Program) -> Program:
    requests: list[Node] = []
    for request in (_unsummed(each.mapped(_simplified)) for each in program):
        before = requests[-1] if requests else None
        if before and before.op == request.op and request.op in _TAKE_LISTS and _are_apart(before, request):
            requests[-1] = Node(request.op, (_joined("union", [*before.args, *request.args]),))
        elif request != before:
            requests.append(request)
    return tuple(each for each in requests if not is_social(each)) or tuple(requests[:1])


def _unsummed(request: Node) -> Node:
    """A number is summed over several pictures whether or not that is asked."""
    return request.args[0] if request.op == "sum" and is_per_picture(request.args[0]) else request


def _are_apart(first: Node, second: Node) -> bool:
    """Whether the requests are independent. They are not in "how many cars, and how many of them are red?"."""
    one, other = ({node for node in each.walk() if node.op == "find"} for each in (first, second))
    return first.op != "count" or bool(one and other and one.isdisjoint(other))


def members(node: Node, op: str = "union") -> list[Node]:
    return [member for child in node.args for member in members(child, op)] if node.op == op else [node]


def _joined(op: str, nodes: Sequence[Node]) -> Node:
    flat = list(dict.fromkeys(member for node in nodes for member in members(node, op)))
    return functools.reduce(lambda rest, first: Node(op, (first, rest)), reversed(flat))


def _simplified(node: Node) -> Node:
    match node:
        case Node("union" | "both" | "among" as op, args):
            return _joined(op, args)
        case Node("relate" | "side" | "filter" | "filter_out" as op, (Node("union") as things, *rest)):
            return _joined("union", [Node(op, (member, *rest)) for member in members(things)])
        case Node("either", (Node("exists", (first,)), Node("exists", (second,)))):
            return Node("exists", (_joined("union", [first, second]),))
        case Node("isnt", (Node("isnt", (truth,)),)):
            return truth
        case Node("where", (Node("objects"),)):
            return Node("inventory")
        case Node("add" | "mul" as op, (Node("number") as first, second)) if second.op != "number":
            return Node(op, (second, first))
        case Node("compare", (Node("number") as first, comparison, second)) if second.op != "number":
            return Node("compare", (second, _MIRRORED[comparison], first))
        case Node("only", (test, Node("which" | "count_pictures" as op, (other,)))):
            return Node(op, (_joined("both", [test, other]),))
        case Node("only", (test, Node("pictures"))):
            return Node("count_pictures", (test,))
        case Node("only" | "those" | "grouped" as op, (*rest, Node("sum", (inner,)))):
            return Node(op, (*rest, inner))
        case Node(op, (Node("sum", inner),)) if is_over_pictures(node):
            return Node(op, inner)
    return node


def points_back(program: Program) -> bool:
    return any(node.op in POINTING_BACK for node in nodes_of(program))


def resolved(program: Program, before: Program = (), last: Node | None = None) -> Program:
    """With what points back replaced from its own earlier requests, or else from the message `before`."""
    requests: list[Node] = []
    for request in program:
        earlier = tuple(requests) or before
        latest = next((each for each in reversed(requests) if type_of(each) == "number"), last)
        requests += _repeated(
            request.mapped(functools.partial(_filled, subject=_subject(earlier), last=latest)), earlier
        )
    return canonical(tuple(requests))


def _filled(node: Node, subject: Node | None, last: Node | None) -> Node:
    if node.op == "them" and subject:
        return subject
    if node.op == "last" and last:
        return last
    if is_over_pictures(node) and node.args[:1] == (last,):
        return Node(node.op, (_anywhere(node.args[0]),))
    return node


def _subjects(node: Node) -> list[Node]:
    if type_of(node) == "things":
        return [node]
    return list(dict.fromkeys(subject for child in node.children() for subject in _subjects(child)))


def _subject(program: Program) -> Node | None:
    """The things of the latest request that has any."""
    return next((_joined("union", found) for request in reversed(program) if (found := _subjects(request))), None)


def _anywhere(request: Node) -> Node:
    return _anywhere(request.args[1]) if request.op == "in_picture" else request


def _repeated(request: Node, earlier: Program) -> Program:
    if not earlier or points_back(earlier):
        return (request,)
    match request:
        case Node("again"):
            return tuple(map(_anywhere, earlier))
        case Node("in_picture" | "original" as op, (*rest, Node("again" | "instead") as inner)):
            return tuple(Node(op, (*rest, _anywhere(each))) for each in _repeated(inner, earlier))
        case Node("instead", (new,)):
            # One thing can stand for "cups and bowls", but not for "more cups than bowls".
            subjects = {subject for each in earlier for subject in _subjects(each)}
            if len(subjects) == 1:
                old = subjects.pop()
                return tuple(_replaced(each, old, _placed_like(new, old)) for each in earlier if _subjects(each))
    return (request,)


def _replaced(node: Node, old: Node, new: Node) -> Node:
    if node == old:
        return new
    return Node(node.op, tuple(_replaced(arg, old, new) if isinstance(arg, Node) else arg for arg in node.args))


def _placed_like(new: Node, old: Node) -> Node:
    """After "cups on the table", "and spoons?" means those on the table."""
    places = {(each.op, each.args[1:]) for each in members(old)}
    op, place = places.pop()
    is_placed = any(node.op in _PLACES for node in new.walk())
    return Node(op, (new, *place)) if op in _PLACES and not places and not is_placed else new
