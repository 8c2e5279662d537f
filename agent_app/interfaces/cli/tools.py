"""`agent-app tools`"""

import json

import typer

from agent_app.interfaces.cli.options import AgentOptions, AsJson, with_agent_options
from agent_app.interfaces.cli.starting import start_agent


@with_agent_options
def tools(options: AgentOptions, as_json: AsJson = False) -> None:
    """List the tools that are on."""
    from agent_app.tools.toolbox import describe

    described = [describe(tool) for tool in start_agent(**options).tools.values()]
    if as_json:
        typer.echo(json.dumps(described, ensure_ascii=False))
        return
    for tool in described:
        schema = tool["parameters"]
        arguments = ", ".join(name if name in schema["required"] else f"[{name}]" for name in schema["properties"])
        typer.echo(f"{typer.style(tool['name'], bold=True)}({arguments})\n    {tool['description']}")
