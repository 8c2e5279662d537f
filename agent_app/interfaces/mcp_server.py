"""The agent and its tools for an MCP client, over stdio."""

import base64
import functools
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import anyio
from agentlego.tools import BaseTool
from agentlego.types import ImageIO
from mcp import types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

from agent_app.agent import Agent
from agent_app.core.errors import InputError
from agent_app.core.results import Result
from agent_app.media.drawing import as_jpeg
from agent_app.media.handles import Album
from agent_app.media.inputs import read_question
from agent_app.media.listing import list_images
from agent_app.media.picture import load_picture
from agent_app.planners.prompting.parsing import Call
from agent_app.planners.single_call import SingleCall
from agent_app.tools.definition import definition
from agent_app.tools.toolbox import parameters_schema

_SHOWN_SIDE = 1280
_FACTS = {"status", "basis", "value", "range", "fields", "files", "boxes", "images", "run_id"}


class Service:
    def __init__(self, agent: Agent, folders: Sequence[Path]) -> None:
        self._agent, self._folders = agent, [folder.resolve() for folder in folders]
        # Nobody is there to approve a side effect.
        self._tools = {name: each for name, each in agent.tools.items() if not definition(each).side_effects}
        self._path = {
            "type": "string",
            "description": f"The path of a picture, PDF or video in {', '.join(map(str, self._folders))}.",
        }

    def listing(self) -> list[types.Tool]:
        arguments = {"question": {"type": "string"}, "images": {"type": "array", "items": self._path}}
        ask = types.Tool(
            name="ask",
            description="Answer a question about pictures, PDFs, videos or a whole folder, with its evidence.",
            input_schema={"type": "object", "properties": arguments, "required": ["question"]},
        )
        return [ask, *map(self._described, self._tools.values())]

    def _described(self, tool: BaseTool) -> types.Tool:
        schema = parameters_schema(tool)
        schema["properties"] |= {each.name: self._path for each in tool.inputs if each.type is ImageIO}
        return types.Tool(name=tool.name, description=tool.toolmeta.description, input_schema=schema)

    def call(self, name: str, arguments: dict[str, Any], cancelled: threading.Event) -> types.CallToolResult:
        try:
            agent, question, album = self._prepared(name, dict(arguments))
        except InputError as error:
            return types.CallToolResult(content=[types.TextContent(type="text", text=str(error))], is_error=True)
        result = agent.run(agent.task(question, album), lambda event: None, cancelled)
        pictures, facts = _pictures(result, album), result.model_dump_json(include=_FACTS)
        # Some clients read only `content`, and others drop it if there is structured content, pictures and all.
        return types.CallToolResult(
            content=[*(types.TextContent(type="text", text=each) for each in (result.answer, facts)), *pictures],
            structured_content=None if pictures else result.model_dump(mode="json"),
            is_error=result.status == "error" or (name != "ask" and result.status != "answered"),
        )

    def _prepared(self, name: str, arguments: dict[str, Any]) -> tuple[Agent, str, Album]:
        if name == "ask":
            paths = arguments.get("images") or []
            files = [self._allowed(path) for path in (paths if isinstance(paths, list) else [paths])]
            # A link inside a folder may lead out of those that are allowed.
            for entry in (entry for each in files if each.is_dir() for entry in list_images(each).entries):
                self._allowed(entry.path)
            return self._agent, *read_question(arguments.get("question", ""), files, attach_paths=False)
        if name not in self._tools:
            raise InputError(f"there is no tool named {name!r}")
        album = Album()
        for each in self._tools[name].inputs:
            if each.type is ImageIO and (each.name in arguments or not each.optional):
                arguments[each.name] = album.add(load_picture(self._allowed(arguments.get(each.name))))
        return self._agent.changed(planners=[SingleCall(Call(name, arguments))]), f"{name} {arguments}", album

    def _allowed(self, path: object) -> Path:
        """Links are followed first, and a file outside gets the same answer whether or not it exists."""
        if isinstance(path, str) and "\0" not in path:
            files = [(folder / path).resolve() for folder in self._folders]
            inside = [file for file in files if any(map(file.is_relative_to, self._folders))]
            if inside:
                return next((file for file in inside if file.exists()), inside[0])
        raise InputError(f"{path}: not in the folders that this server may read")


def _pictures(result: Result, album: Album) -> list[types.ImageContent]:
    """The pictures that tools made or, if they made none, each picture with its boxes."""
    shown = [as_jpeg(load_picture(path), [], _SHOWN_SIDE) for path in result.images]
    shown += [as_jpeg(album[handle], boxes, _SHOWN_SIDE) for handle, boxes in result.boxes_to_show().items()]
    return [
        types.ImageContent(type="image", data=base64.b64encode(each).decode(), mime_type="image/jpeg") for each in shown
    ]


async def serve(service: Service) -> None:
    async def list_tools(context: Any, parameters: Any) -> types.ListToolsResult:
        return types.ListToolsResult(tools=service.listing())

    async def call_tool(context: Any, parameters: types.CallToolRequestParams) -> types.CallToolResult:
        cancelled = threading.Event()
        work = functools.partial(service.call, parameters.name, parameters.arguments or {}, cancelled)
        try:
            return await anyio.to_thread.run_sync(work, abandon_on_cancel=True)
        finally:
            cancelled.set()

    server = Server("agent-app", on_list_tools=list_tools, on_call_tool=call_tool)
    async with stdio_server() as (incoming, outgoing):
        await server.run(incoming, outgoing, server.create_initialization_options())
