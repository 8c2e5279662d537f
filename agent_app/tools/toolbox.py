"""The tools of one agent, each with the schema that planners are shown."""

import threading
import weakref
from collections.abc import Iterable, Sequence
from typing import Any

import agentlego
from agentlego.tools import BaseTool
from agentlego.types import ImageIO

from agent_app.activity import current_activity
from agent_app.errors import InputError
from agent_app.profiles import Profile
from agent_app.tools.base import Tool

_JSON_TYPES = {str: "string", ImageIO: "string", int: "integer", float: "number", bool: "boolean"}
_ALIASES = ({"imagecaption", "imagedescription"},)
# Kept by tool and not by agent, as load_tool hands the same object to every agent.
_setup_locks: weakref.WeakKeyDictionary[BaseTool, threading.Lock] = weakref.WeakKeyDictionary()


class Toolbox(dict[str, BaseTool]):
    def __init__(self, tools: Iterable[BaseTool] = ()) -> None:
        super().__init__((tool.name, tool) for tool in tools)

    def find(self, name: str) -> BaseTool | None:
        """The tool that a planner means by `ocr`, `functions.OCR`, `OCR.run` or `text_to_bbox`."""
        if name in self:
            return self[name]
        wanted = _bare(name.removesuffix(".run").rpartition(".")[2])
        spellings = next((alias for alias in _ALIASES if wanted in alias), {wanted})
        return next((tool for known, tool in self.items() if _bare(known) in spellings), None)


def _bare(name: str) -> str:
    return "".join(filter(str.isalnum, name)).casefold()


def load_toolbox(tools: Sequence[str | BaseTool], profile: Profile, device: str) -> Toolbox:
    loaded = [_load(tool, profile, device) if isinstance(tool, str) else tool for tool in tools]
    for tool in loaded:
        if not isinstance(tool, BaseTool):
            raise InputError(f"a tool is a name or an AgentLego tool, not {type(tool).__name__}")
        if unusable := [parameter.name for parameter in tool.inputs if parameter.type not in _JSON_TYPES]:
            raise InputError(f"{tool.name} takes a file ({unusable[0]}); planners can pass only images and values")
    return Toolbox(loaded)


def _load(name: str, profile: Profile, device: str) -> BaseTool:
    classes = agentlego.apis.tool.NAMES2TOOLS
    ours = [known for known, kind in classes.items() if isinstance(kind, type) and issubclass(kind, Tool)]
    registered = next((known for known in classes if _bare(known) == _bare(name)), None)
    if registered is None:
        raise InputError(f"there is no tool named {name!r}; there are {', '.join(sorted(ours))}")
    try:
        return agentlego.load_tool(registered, device=device, **{"profile": profile} if registered in ours else {})
    except ImportError as error:
        raise InputError(f"{registered}: {error}") from error


def set_up_once(tool: BaseTool) -> None:
    """AgentLego's own check lets two threads both run setup()."""
    if isinstance(tool, Tool) or tool._is_setup:
        return
    with current_activity().loading(tool.name), _setup_locks.setdefault(tool, threading.Lock()):
        if not tool._is_setup:
            tool.setup()
            tool._is_setup = True


def parameters_schema(tool: BaseTool, handles: Sequence[str] = ()) -> dict[str, Any]:
    """The tool's arguments as JSON Schema. With `handles`, an image can be only one of them."""
    properties: dict[str, dict[str, Any]] = {}
    for parameter in tool.inputs:
        schema = properties[parameter.name] = {"type": _JSON_TYPES[parameter.type]}
        if parameter.type is ImageIO:
            schema["description"] = parameter.description or "The name of an image, such as image_1."
            if handles:
                schema["enum"] = list(handles)
        elif parameter.description:
            schema["description"] = parameter.description
    required = [parameter.name for parameter in tool.inputs if not parameter.optional]
    return {"type": "object", "properties": properties, "required": required, "additionalProperties": False}


def describe(tool: BaseTool, handles: Sequence[str] = ()) -> dict[str, Any]:
    """The tool in the shape of an OpenAI function."""
    return {"name": tool.name, "description": tool.toolmeta.description, "parameters": parameters_schema(tool, handles)}


def needs_image(tool: BaseTool) -> bool:
    return any(parameter.type is ImageIO and not parameter.optional for parameter in tool.inputs)
