"""A Lagent action as tools. It is known by its shape, since only `react` imports Lagent."""

from typing import Any

from agentlego.parsers import DefaultParser
from agentlego.schema import Parameter, ToolMeta
from agentlego.tools import BaseTool
from agentlego.types import ImageIO

from agent_app.core.errors import ToolRefusal

_TYPES = {"NUMBER": int, "FLOAT": float, "BOOLEAN": bool}


def is_action(source: Any) -> bool:
    return hasattr(source, "is_toolkit") and hasattr(source, "description")


def tools_of(action: Any) -> list[BaseTool]:
    """One for each function of a toolkit. What `to_lagent()` wrapped is unwrapped, and keeps its pictures."""
    action = action() if isinstance(action, type) else action
    if isinstance(wrapped := getattr(action, "tool", None), BaseTool):
        return [wrapped]
    if action.is_toolkit:
        return [_Action(action, each["name"], each) for each in action.description["api_list"]]
    return [_Action(action, "run", action.description)]


class _Action(BaseTool):
    def __init__(self, action: Any, method: str, description: dict[str, Any]) -> None:
        self._action, self._method, self._is_setup = action, method, True
        inputs = tuple(
            Parameter(
                type=_TYPES.get(each.get("type"), str),
                name=each["name"],
                description=each.get("description"),
                optional=each["name"] not in description.get("required", ()),
            )
            for each in description.get("parameters", ())
        )
        name = action.name if method == "run" else f"{action.name}_{method}"
        self.toolmeta = ToolMeta(name, description.get("description") or name, inputs, (Parameter(type=str),))
        self.set_parser(DefaultParser)
        # Lagent's interpreters run any code, and print in a picture can talk an LLM into writing it.
        self.side_effects = any(
            kind.__module__.startswith("lagent.") and "python" in kind.__module__ for kind in type(action).__mro__
        )

    def apply(self, **arguments: Any) -> Any:
        done = self._action(arguments, self._method)
        if done.errmsg:
            raise ToolRefusal(done.errmsg)
        parts = [ImageIO(x["content"]) if x["type"] == "image" else str(x["content"]) for x in done.result or ()]
        return tuple(parts) if len(parts) > 1 else parts[0] if parts else "Done."
