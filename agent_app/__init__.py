"""Ask a question about a picture, and get an answer that you can check."""

import importlib
import logging
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from agent_app.agent import Agent, build_agent
    from agent_app.batch.rows import Row
    from agent_app.core.errors import AgentAppError, BatchStopped, InputError, ToolRefusal
    from agent_app.core.results import Box, Result, Step
    from agent_app.tools.functions import tool

__all__ = [
    "Agent",
    "AgentAppError",
    "BatchStopped",
    "Box",
    "InputError",
    "Result",
    "Row",
    "Step",
    "ToolRefusal",
    "build_agent",
    "tool",
]

logging.getLogger(__name__).addHandler(logging.NullHandler())


def __getattr__(name: str) -> Any:
    """Import on first use, since the agent brings PyTorch and `agent-app --help` should not wait for it."""
    if name in __all__:
        for module in ("core.errors", "core.results", "batch.rows", "tools.functions", "agent"):
            if found := getattr(importlib.import_module(f"{__name__}.{module}"), name, None):
                return found
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
