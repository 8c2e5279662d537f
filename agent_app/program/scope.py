"""What an operator can do while it runs: evaluate its arguments, call tools, and give up."""

import types
from collections.abc import Awaitable, Coroutine, Generator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from agent_app.core.results import Basis, Observation, Value
from agent_app.program.periods import Period
from agent_app.program.tree import Node


@dataclass(frozen=True)
class Finding:
    """The value of one node. The language's template for its operator is given these fields and `facts`."""

    value: Value = None
    basis: Basis = "measured"
    range: Sequence[float] | None = None
    facts: Mapping[str, Any] = field(default_factory=dict)
    currency: str | None = None
    """None unless it is money, empty if the currency is not known, and with a "?" if it is a guess."""
    text: str = ""
    """The sentences that state it, and its evidence."""

    @property
    def is_money(self) -> bool:
        return self.currency is not None


class Unsure(Exception):
    """A request has no value. Its message is the sentence for the user."""


class Refused(Unsure):
    """A tool works, but cannot do this."""


class Absent(Refused):
    """A tool found nothing to work on."""


class Failed(Unsure):
    """A tool is broken."""


class Collection(Protocol):
    """Pictures taken together. Each method gives file names."""

    def matching(self, description: str) -> list[str]:
        """The best first."""
        ...

    def like_sample(self) -> list[str]: ...

    def sorted_into(self, classes: Sequence[str]) -> dict[str, list[str]]: ...

    def duplicate_groups(self) -> list[list[str]]:
        """The groups of copies, each with its best copy first."""
        ...


class Scope(Protocol):
    @property
    def pictures(self) -> Sequence[str]: ...

    @property
    def is_outermost(self) -> bool:
        """Whether the node is a whole request, and not part of a sum."""
        ...

    @property
    def can_ask(self) -> bool:
        """Whether the vision model will be asked about this node, if its operator is refused."""
        ...

    @property
    def picture(self) -> str: ...

    def evaluate(self, node: Node) -> Coroutine[Any, Any, Finding]: ...

    def each(self, node: Node) -> Coroutine[Any, Any, dict[str, Finding]]:
        """The node's result for each picture, by file name."""
        ...

    def lines(self, findings: Mapping[str, Finding]) -> str:
        """The pictures' results as lines for the user."""
        ...

    def leave_out(self, name: str, reason: Unsure) -> None: ...

    def collection(self) -> Collection: ...

    def period(self, words: str) -> Period: ...

    def sentence(self, node: Node, finding: Finding) -> str: ...

    @property
    def is_video(self) -> bool: ...

    def call(self, tool: str, /, **arguments: Any) -> Coroutine[Any, Any, Observation]: ...

    def ask(self, question: str) -> Coroutine[Any, Any, Finding]:
        """The vision model's answer."""
        ...

    def for_vision_model(self, node: Node) -> str: ...

    def phrase(self, things: Node) -> str:
        """Things as a tool takes them: words for the trace, which carry the tree."""
        ...

    def say(self, message: str, **facts: Any) -> str: ...

    def on(self, *pictures: str) -> "Scope": ...

    async def on_page(self, number: int) -> "Scope":
        """The scope of one page. Pages count from 1, and 0 means the last."""
        ...

    def within(self, node: Node) -> "Scope": ...

    def unedited(self) -> "Scope": ...

    def canvas(self) -> tuple[str, str]:
        """The latest edit of the picture, and the same view without marks or blur, in which to look for things."""
        ...

    def named(self, reference: str) -> str:
        """The handle that an ordinal or a file name means."""
        ...

    def name_of(self, picture: str) -> str: ...

    def size_of(self, picture: str) -> tuple[int, int]: ...

    def has_tool(self, name: str) -> bool: ...

    def is_foreign(self, text: str) -> bool:
        """Whether it is in another language than the question."""
        ...


class ToolCall(NamedTuple):
    thought: str
    tool: str
    arguments: dict[str, Any]


# An operator is a coroutine. It pauses with the calls that it needs, and is sent their outcomes.
@types.coroutine
def perform(calls: list[ToolCall]) -> Generator[list[ToolCall], list[Any], list[Any]]:
    return (yield calls)


async def settled[T](*branches: Coroutine[Any, Any, T]) -> list[T | Unsure]:
    """Run branches side by side, so that their calls share turns. One that gives up does not stop the others."""
    results: dict[int, T | Unsure] = {}
    sent: dict[int, Any] = dict.fromkeys(range(len(branches)))
    while sent:
        waiting = {}
        for index, outcomes in sent.items():
            try:
                waiting[index] = branches[index].send(outcomes)
            except StopIteration as stop:
                results[index] = stop.value
            except Unsure as unsure:
                results[index] = unsure
            except BaseException:
                # Python warns of a coroutine that is dropped before it has started.
                for branch in branches:
                    branch.close()
                raise
        performed = iter(await perform([call for calls in waiting.values() for call in calls]) if waiting else ())
        sent = {index: [next(performed) for _ in calls] for index, calls in waiting.items()}
    return [results[index] for index in range(len(branches))]


async def together[T](*branches: Coroutine[Any, Any, T]) -> list[T]:
    results = []
    for result in await settled(*branches):
        if isinstance(result, Unsure):
            raise result
        results.append(result)
    return results


async def located(scope: Scope, things: Node, picture: str | None = None) -> Observation:
    return await scope.call("TextToBbox", image=picture or scope.picture, text=scope.phrase(things))


def evaluate_all(scope: Scope, *nodes: Node) -> Awaitable[list[Finding]]:
    return together(*map(scope.evaluate, nodes))
