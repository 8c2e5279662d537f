"""`agent-app mcp`"""

from pathlib import Path
from typing import Annotated

import typer

from agent_app.core.errors import missing_extra
from agent_app.interfaces.cli.options import AgentOptions, with_agent_options
from agent_app.interfaces.cli.starting import start_agent


@with_agent_options
def mcp(
    options: AgentOptions,
    folders: Annotated[list[Path], typer.Argument(exists=True, file_okay=False, help="All that it may read.")],
) -> None:
    """Serve the agent and its tools to an MCP client, over stdio."""
    import anyio

    with missing_extra("mcp"):
        from agent_app.interfaces.mcp_server import Service, serve

    anyio.run(serve, Service(start_agent(**options), folders))
