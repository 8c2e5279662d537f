"""A typed Python function as a tool."""

import asyncio
import copy
import functools
import inspect
import json
import typing
from collections.abc import Callable
from typing import Any

from agentlego.parsers import DefaultParser
from agentlego.schema import Parameter, ToolMeta
from agentlego.tools import BaseTool
from agentlego.types import ImageIO
from PIL import Image
from pydantic import ConfigDict, PydanticUserError, TypeAdapter
from pydantic_core import to_jsonable_python

from agent_app.config.profiles import ToolOptions
from agent_app.core.errors import InputError
from agent_app.core.results import Observation
from agent_app.tools.actions import is_action, tools_of

_PLAIN_TYPES = (str, int, float, bool)


class FunctionTool(BaseTool):
    def __init__(self, function: Callable[..., Any]) -> None:
        self.function, self._is_setup = function, True
        name = getattr(function, "__name__", type(function).__name__)
        description = " ".join((inspect.getdoc(function) or "").partition("\n\n")[0].split())
        hints, inputs = typing.get_type_hints(function, include_extras=True), []
        self.adapters: dict[str, TypeAdapter[Any]] = {}
        for each in inspect.signature(function).parameters.values():
            if each.name not in hints or each.kind not in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY):
                raise InputError(f"the tool {name} needs a name and a type for its parameter {each.name}")
            inputs.append(self._parameter(name, each, hints[each.name]))
        returned = hints.get("return")
        self.makes_pictures = Image.Image in (returned, *typing.get_args(returned))
        self.toolmeta = ToolMeta(name, description or name.replace("_", " "), tuple(inputs), (Parameter(type=str),))
        self.set_parser(DefaultParser)

    def _parameter(self, tool: str, parameter: inspect.Parameter, hint: Any) -> Parameter:
        kind, *notes = typing.get_args(hint) if typing.get_origin(hint) is typing.Annotated else (hint,)
        is_image = kind in (Image.Image, Image.Image | None)
        if not is_image and hint not in _PLAIN_TYPES:
            try:
                is_model = hasattr(kind, "__annotations__") and kind not in _PLAIN_TYPES
                config = None if is_model else ConfigDict(coerce_numbers_to_str=True, allow_inf_nan=False)
                self.adapters[parameter.name] = TypeAdapter(hint, config=config)
                self.adapters[parameter.name].json_schema()
            except PydanticUserError as error:
                raise InputError(
                    f"the tool {tool} takes {parameter.name}, whose type a planner cannot write"
                ) from error
        is_optional = parameter.default is not parameter.empty
        return Parameter(
            type=ImageIO if is_image else kind if kind in _PLAIN_TYPES else str,
            name=parameter.name,
            description=next((note for note in notes if isinstance(note, str)), None),
            optional=is_optional,
            default=parameter.default if is_optional else None,
        )

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        """A decorated function can still be called as it was written."""
        return self.function(*arguments, **named)

    def apply(self, **arguments: Any) -> Any:
        for name, value in arguments.items():
            if isinstance(value, ImageIO):
                arguments[name] = value.to_pil()
            elif name in self.adapters:
                arguments[name] = self.adapters[name].validate_python(value)
        output = self.function(**arguments)
        output = asyncio.run(output) if inspect.iscoroutine(output) else output
        parts = list(output) if isinstance(output, tuple | list) else [output]
        pictures = [ImageIO(part) for part in parts if isinstance(part, Image.Image)]
        if pictures:
            rest = [part for part in parts if not isinstance(part, Image.Image)]
            return *([_observed(rest[0] if len(rest) == 1 else rest)] if rest else ()), *pictures
        return _observed(output)


def _observed(output: Any) -> Observation:
    if isinstance(output, Observation):
        return output
    value = to_jsonable_python(output, fallback=str)
    text = "Done." if value is None else value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return Observation(text, basis="measured", value=value)


def tool(source: Any = None, /, **options: Any) -> Any:
    """Make a tool of a typed function, or give an AgentLego tool options. It also works as a decorator.

    The options are `name`, `description`, `timeout`, `retries`, `volatile`, `side_effects` and `basis`.
    """
    if source is None:
        return functools.partial(tool, **options)
    if is_action(source):
        parts = [tool(each, **options) for each in tools_of(source)]
        return parts if len(parts) > 1 else parts[0]
    made = copy.copy(source) if isinstance(source, BaseTool) else FunctionTool(source)
    for name, value in ToolOptions.checked(options).model_dump(exclude_none=True).items():
        setattr(made, name, value)
    return made
