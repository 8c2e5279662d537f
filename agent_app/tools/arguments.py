"""Turn what a planner wrote into a tool's arguments, or say what is wrong with it."""

import json
from typing import Any

from agentlego.schema import Parameter
from agentlego.tools import BaseTool
from agentlego.types import ImageIO
from pydantic import ConfigDict, TypeAdapter, ValidationError

from agent_app.core.errors import ToolRefusal
from agent_app.media.handles import Album
from agent_app.program.regions import Phrase
from agent_app.tools.definition import definition
from agent_app.tools.toolbox import parameters_schema

_CONFIG = ConfigDict(coerce_numbers_to_str=True, allow_inf_nan=False)
_ADAPTERS: dict[type, TypeAdapter[Any]] = {kind: TypeAdapter(kind, config=_CONFIG) for kind in (str, int, float, bool)}


def check_arguments(tool: BaseTool, written: Any, album: Album) -> dict[str, Any]:
    """Arguments of the declared types, with images as handles of this run. Omitted optional ones stay omitted."""
    try:
        given = _named(tool, written, album)
        if unknown := [name for name in given if name not in tool.arguments]:
            raise ValueError(f"it has no argument {unknown[0]!r}")
        checked = {}
        for parameter in tool.inputs:
            value = given.get(parameter.name)
            if value is None and parameter.optional:
                continue
            is_image = parameter.type is ImageIO
            checked[parameter.name] = _handle(parameter, value, album) if is_image else _typed(tool, parameter, value)
        return checked
    except ValueError as error:
        schema = json.dumps(parameters_schema(tool, list(album)), ensure_ascii=False)
        raise ToolRefusal(f"{tool.name} was not run: {error}. Its input is {schema}") from error


def _named(tool: BaseTool, written: Any, album: Album) -> dict[Any, Any]:
    if isinstance(written, list) and len(written) == 1:
        written = written[0]
    if isinstance(written, dict):
        return written
    if written is None or written == "" or not tool.inputs:
        return {}
    required = [parameter for parameter in tool.inputs if not parameter.optional] or list(tool.inputs)
    names_image = isinstance(written, str) and album.resolve(written) is not None
    takers = [parameter for parameter in required if (parameter.type is ImageIO) == names_image] or required
    # Text that opens like an object is JSON that could not be read, and no argument.
    if len(takers) != 1 or str(written).startswith("{"):
        raise ValueError("its input must be a JSON object")
    return {takers[0].name: written}


def _handle(parameter: Parameter, value: Any, album: Album) -> str:
    if not album:
        raise ValueError("no image is attached")
    if value is None and len(album) == 1:
        return next(iter(album))
    handle = album.resolve(value) if isinstance(value, str) else None
    if handle is None:
        raise ValueError(f"{parameter.name} must be one of {', '.join(album)}")
    return handle


def _typed(tool: BaseTool, parameter: Parameter, value: Any) -> Any:
    if value is None:
        raise ValueError(f"{parameter.name} is missing")
    if isinstance(value, Phrase):
        return value
    own = definition(tool).adapters.get(parameter.name)
    if not own and parameter.type is str and _is_coordinates(value):
        return json.dumps(value)
    try:
        adapter = own or _ADAPTERS[parameter.type]
        return adapter.dump_python(adapter.validate_python(value), mode="json")
    except ValidationError as error:
        raise ValueError(f"{parameter.name}: {error.errors()[0]['msg'].lower()}") from error


def _is_coordinates(value: Any) -> bool:
    """Models write a box as a list even where the schema asks for a string."""
    is_list = isinstance(value, list) and bool(value)
    return is_list and all(type(item) in (int, float) or _is_coordinates(item) for item in value)
