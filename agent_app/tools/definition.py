"""The options of any tool, ours or another's, as typed fields."""

import functools
from collections.abc import Callable
from typing import Any

from agentlego.tools import BaseTool
from agentlego.types import ImageIO
from pydantic import BaseModel, ConfigDict

from agent_app.core.results import Basis, Edit


class ToolDefinition(BaseModel):
    """Each is read from the tool's attribute of that name, if it has one."""

    model_config = ConfigDict(from_attributes=True, frozen=True)

    timeout: float | None = None
    retries: int = 0
    volatile: bool = False
    """Whether the same call can give another result, as a clock does."""
    side_effects: bool = False
    basis: Basis | None = None
    """What its results rest on, where the user has said."""
    makes_pictures: bool = False
    edit: Edit = "view"
    names_regions: bool = False
    """Whether its boxes get a handle, such as regions_1, by which a later call can take them."""
    patterns: dict[str, str] = {}
    adapters: dict[str, Any] = {}
    """For arguments whose types AgentLego has no name for."""
    canonical: Callable[[str, str], str] = lambda name, text: text.strip()


@functools.lru_cache(256)
def definition(tool: BaseTool) -> ToolDefinition:
    options = ToolDefinition.model_validate(tool)
    declares_picture = any(output.type is ImageIO for output in tool.outputs or ())
    return options.model_copy(update={"makes_pictures": True}) if declares_picture else options
