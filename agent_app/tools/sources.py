"""Load tools from what users give: a name, a function, an AgentLego tool, an import path or a tool server."""

import functools
import importlib
import importlib.util
import sys
from collections.abc import Sequence
from pathlib import Path
from types import ModuleType
from typing import Any
from urllib.parse import urlsplit

import agentlego
from agentlego.tools import BaseTool
from agentlego.tools.func import _FuncToolType

from agent_app.config.profiles import Profile, ToolEntry
from agent_app.core.errors import InputError, one_line
from agent_app.tools.actions import is_action, tools_of
from agent_app.tools.base import Tool
from agent_app.tools.functions import tool
from agent_app.tools.toolbox import JSON_TYPES, Toolbox, bare_name


def load_toolbox(sources: Sequence[Any], profile: Profile, device: str) -> Toolbox:
    loaded = list(dict.fromkeys(each for source in sources for each in _load(source, profile, device)))
    names = [each.name for each in loaded]
    for each in loaded:
        if unusable := [parameter.name for parameter in each.inputs if parameter.type not in JSON_TYPES]:
            raise InputError(f"{each.name} takes a file ({unusable[0]}); planners can pass only images and values")
        if names.count(each.name) > 1 or not each.name.replace("-", "_").isidentifier():
            raise InputError(f"each tool needs a name of its own, in one word; {each.name!r} is not one")
    return Toolbox(loaded)


def _load(source: Any, profile: Profile, device: str) -> list[BaseTool]:
    if isinstance(source, dict | ToolEntry):
        options = {name: value for name, value in dict(source).items() if value is not None}
        found = _load(options.pop("use", None), profile, device)
        return [tool(each, **options) for each in found] if options else found
    if isinstance(source, str):
        if source.startswith(("http://", "https://")):
            return _from_server(source)
        return _load(_imported(source), profile, device) if ":" in source else _by_name(source, profile, device)
    if isinstance(source, _FuncToolType) or (isinstance(source, type) and issubclass(source, BaseTool)):
        return [source()]
    if isinstance(source, list | tuple):
        return [each for part in source for each in _load(part, profile, device)]
    if is_action(source):
        return tools_of(source)
    if not callable(source):
        raise InputError(
            f"a tool is a name, a function, an AgentLego tool or a Lagent action, not {type(source).__name__}"
        )
    return [source if isinstance(source, BaseTool) else tool(source)]


def _by_name(name: str, profile: Profile, device: str) -> list[BaseTool]:
    classes = agentlego.apis.tool.NAMES2TOOLS
    ours = [known for known, kind in classes.items() if isinstance(kind, type) and issubclass(kind, Tool)]
    if name == "default":
        return _load([each for each in profile.tools if each.use != name], profile, device)
    registered = next((known for known in classes if bare_name(known) == bare_name(name)), None)
    if registered is None:
        raise InputError(f"there is no tool named {name!r}; there are {', '.join(sorted(ours))}")
    try:
        return [agentlego.load_tool(registered, device=device, **{"profile": profile} if registered in ours else {})]
    except (ImportError, ValueError) as error:
        raise InputError(f"{registered}: {one_line(error)}") from error


def _imported(path: str) -> Any:
    module, _, name = path.rpartition(":")
    try:
        return getattr(
            _from_file(Path(module).resolve()) if module.endswith(".py") else importlib.import_module(module), name
        )
    except Exception as error:
        raise InputError(f"the tool {path} cannot be imported ({one_line(error)})") from error


@functools.cache
def _from_file(path: Path) -> ModuleType:
    specification = importlib.util.spec_from_file_location(f"agent_app_tools_{abs(hash(path))}", path)
    assert specification and specification.loader
    module = sys.modules[specification.name] = importlib.util.module_from_spec(specification)
    specification.loader.exec_module(module)
    return module


def _from_server(url: str) -> list[BaseTool]:
    """All the tools of an AgentLego tool server, or the one that the path names."""
    from agentlego.tools.remote import RemoteTool

    try:
        return [RemoteTool.from_url(url)] if urlsplit(url).path.strip("/") else RemoteTool.from_server(url)
    except Exception as error:
        raise InputError(f"no tool could be loaded from {url} ({one_line(error)})") from error
