"""Programs, their types, and the table of operators."""

import inspect
import typing
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from agent_app.core.results import Edit


@dataclass(frozen=True)
class Node:
    op: str
    args: tuple[Any, ...] = ()
    """Each is a node, a span of the question's own words, or one of a parameter's choices."""

    @property
    def operator(self) -> "Operator":
        return OPERATORS[self.op]

    def children(self) -> list["Node"]:
        return [arg for arg in self.args if isinstance(arg, Node)]

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children():
            yield from child.walk()

    def mapped(self, change: Callable[["Node"], "Node"]) -> "Node":
        """The tree with `change` applied to every node, from the leaves up."""
        return change(Node(self.op, tuple(arg.mapped(change) if isinstance(arg, Node) else arg for arg in self.args)))


# The requests of one message, in order.
Program = tuple[Node, ...]

Type = Literal["things", "number", "truth", "options", "request", "span", "same"]
# With "all" an operator ranks, filters or sums the pictures. With "several" it chooses among them for itself.
# With "collection" it needs them as one, as in a folder.
Pictures = Literal["one", "pair", "all", "collection", "several", "none"]
# A parameter takes a type, or one of some choices.
Parameter = Type | tuple[str, ...]
Things = Annotated[Node, "things"]
Number = Annotated[Node, "number"]
Truth = Annotated[Node, "truth"]
Options = Annotated[Node, "options"]
Span = Annotated[str, "span"]
# For an operator that wraps another and gives what that one gives.
Same = Annotated[Node, "same"]


@dataclass(frozen=True)
class Operator:
    name: str
    parameters: tuple[Parameter, ...]
    gives: Type
    meaning: Callable[..., Any]
    pictures: Pictures | None
    """How many it looks at. None leaves that to its arguments."""
    edit: Edit | None
    is_guess: bool
    """Whether it only passes the question on to a model, whose own confidence is a second check."""
    is_learned: bool
    """Whether the reader can write it."""

    def fits(self, wanted: Parameter) -> bool:
        if self.gives == "same":
            return wanted in ("number", "truth", "request")
        return self.gives == wanted or (wanted == "request" and self.gives not in ("things", "options"))

    def expects(self, wanted: Parameter) -> tuple[Parameter, ...]:
        """The types of its parameters, where its own result must be a `wanted`."""
        return tuple(wanted if each == "same" else each for each in self.parameters)


OPERATORS: dict[str, Operator] = {}


def operator[Meaning: Callable[..., Any]](
    gives: Type,
    pictures: Pictures | None = None,
    edit: Edit | None = None,
    is_guess: bool = False,
    is_learned: bool = True,
) -> Callable[[Meaning], Meaning]:
    """Register a function as an operator. Its name and the annotations after the first make the signature."""

    def register(meaning: Meaning) -> Meaning:
        hints = [each.annotation for each in inspect.signature(meaning).parameters.values()][1:]
        parameters = tuple(
            typing.get_args(hint)[1] if typing.get_origin(hint) is Annotated else typing.get_args(hint)
            for hint in hints
        )
        name = meaning.__name__.rstrip("_")
        OPERATORS[name] = Operator(name, parameters, gives, meaning, pictures, edit, is_guess, is_learned)
        return meaning

    return register


def nodes_of(program: Program) -> Iterator[Node]:
    return (node for request in program for node in request.walk())


def has_hiding(program: Program) -> bool:
    return any(node.operator.edit == "hide" for node in nodes_of(program))


def is_social(request: Node) -> bool:
    return request.op in ("hello", "thanks")


def is_over_pictures(node: Node) -> bool:
    return node.operator.pictures == "all"


def is_per_picture(node: Node) -> bool:
    """Whether it has a result of its own for each picture."""
    pictures = node.operator.pictures
    return pictures == "one" if pictures else any(map(is_per_picture, node.children()))


def type_of(node: Node) -> Type:
    return type_of(node.args[-1]) if node.operator.gives == "same" else node.operator.gives
