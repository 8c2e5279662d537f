"""Operators that look at no picture. Those that point back are replaced before a program runs, where that can be."""

from collections.abc import Awaitable, Callable
from typing import Annotated, Any

from agent_app.core.errors import ToolRefusal
from agent_app.program.regions import Finder, Regions
from agent_app.program.scope import Finding, Scope, Unsure
from agent_app.program.tree import Span, Things, operator

Procedure = Callable[[Any], Awaitable[Finding]]


@operator("request", "none")
async def hello(scope: Scope) -> Finding:
    return Finding(basis="model")


@operator("request", "none")
async def thanks(scope: Scope) -> Finding:
    return Finding(basis="model")


@operator("request", "none", is_guess=True)
async def other(scope: Scope, request: Span) -> Finding:
    """A part of a request that no operator can do."""
    raise Unsure(scope.say("not_understood", part=request))


@operator("number", "several", is_learned=False)
async def custom(scope: Scope, words: Span, procedure: Annotated[Procedure, "span"]) -> Finding:
    """A user's recipe or tool. It passes for a number, so that it can stand in a sum."""
    return await procedure(scope)


@operator("things", "none")
def them(finder: Finder) -> Regions:
    raise ToolRefusal("Name the object to look for.")


@operator("number", "none")
async def last(scope: Scope) -> Finding:
    raise Unsure(scope.say("refers_to_nothing"))


@operator("request", "none")
async def again(scope: Scope) -> Finding:
    raise Unsure(scope.say("refers_to_nothing"))


@operator("request", "none")
async def instead(scope: Scope, things: Things) -> Finding:
    raise Unsure(scope.say("refers_to_nothing"))
