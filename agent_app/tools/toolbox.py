"""The tools of one agent, each with the schema that planners are shown."""

import threading
import weakref
from collections.abc import Iterable, Sequence
from typing import Any

from agentlego.tools import BaseTool
from agentlego.types import ImageIO

from agent_app.core.context import CallContext
from agent_app.tools.base import Tool
from agent_app.tools.definition import definition

JSON_TYPES = {str: "string", ImageIO: "string", int: "integer", float: "number", bool: "boolean"}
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
        wanted = bare_name(name.removesuffix(".run").rpartition(".")[2])
        spellings = next((alias for alias in _ALIASES if wanted in alias), {wanted})
        return next((tool for known, tool in self.items() if bare_name(known) in spellings), None)


def bare_name(name: str) -> str:
    return "".join(filter(str.isalnum, name)).casefold()


def set_up_once(context: CallContext, tool: BaseTool) -> None:
    """AgentLego's own check lets two threads both run setup()."""
    if isinstance(tool, Tool) or tool._is_setup:
        return
    with context.loading(tool.name), _setup_locks.setdefault(tool, threading.Lock()):
        if not tool._is_setup:
            tool.setup()
            tool._is_setup = True


def parameters_schema(tool: BaseTool, handles: Sequence[str] = ()) -> dict[str, Any]:
    """The tool's arguments as JSON Schema. With `handles`, an image can be only one of them."""
    properties: dict[str, dict[str, Any]] = {}
    definitions: dict[str, Any] = {}
    for parameter in tool.inputs:
        adapter = definition(tool).adapters.get(parameter.name)
        schema = properties[parameter.name] = adapter.json_schema() if adapter else {"type": JSON_TYPES[parameter.type]}
        definitions |= schema.pop("$defs", {})
        if parameter.type is ImageIO:
            schema["description"] = parameter.description or "The name of an image, such as image_1."
            if handles:
                schema["enum"] = list(handles)
        elif parameter.description:
            schema["description"] = parameter.description
    required = [parameter.name for parameter in tool.inputs if not parameter.optional]
    whole = {"type": "object", "properties": properties, "required": required, "additionalProperties": False}
    return whole | ({"$defs": definitions} if definitions else {})


def describe(tool: BaseTool, handles: Sequence[str] = ()) -> dict[str, Any]:
    """The tool in the shape of an OpenAI function."""
    return {"name": tool.name, "description": tool.toolmeta.description, "parameters": parameters_schema(tool, handles)}


def needs_image(tool: BaseTool) -> bool:
    return any(parameter.type is ImageIO and not parameter.optional for parameter in tool.inputs)
