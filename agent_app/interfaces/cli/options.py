"""The options of every command that runs the agent."""

import functools
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

from typer import Option

# The exit status after Ctrl-C, which is also the one that Typer gives.
INTERRUPTED = 130
AgentOptions = dict[str, Any]
AsJson = Annotated[bool, Option("--json", help="Print JSON, alone on stdout.")]

_OPTIONS = {
    "planner": Annotated[
        str | None,
        Option(metavar="recipes|local|api", help="What decides the steps. Several, as recipes,api, are tried in turn."),
    ],
    "model": Annotated[str | None, Option(help="The planner's LLM: its name at the endpoint, a hub id or a folder.")],
    "base_url": Annotated[str | None, Option(help="An OpenAI-compatible endpoint, such as http://localhost:8000/v1.")],
    "provider": Annotated[str | None, Option(help="A known service, such as openai, deepseek, ollama or llama.cpp.")],
    "max_turn": Annotated[int | None, Option(help="The most turns in which tools may be called.  [default: 6]")],
    "profile": Annotated[str | None, Option(metavar="compact|full|FILE", help="Which tools and weights.")],
    "device": Annotated[str | None, Option(metavar="cpu|cuda[:N]", help="Where models run.")],
    "date_order": Annotated[str | None, Option(metavar="dmy|mdy|ymd", help="How to read a date such as 05/01/26.")],
    "prompts": Annotated[Path | None, Option(metavar="FOLDER", help="Your own templates and recipes.")],
    "config": Annotated[Path | None, Option(metavar="FILE", envvar="AGENT_APP_CONFIG", help="Settings, as YAML.")],
}


def with_agent_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give the command these options, and pass them to it together as `options`."""

    @functools.wraps(command)
    def wrapper(**arguments: Any) -> None:
        command(options={name: arguments.pop(name) for name in _OPTIONS}, **arguments)

    own = [parameter for parameter in inspect.signature(command).parameters.values() if parameter.name != "options"]
    shared = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation)
        for name, annotation in _OPTIONS.items()
    ]
    wrapper.__signature__ = inspect.Signature([*own, *shared])  # type: ignore[attr-defined]
    wrapper.__annotations__ = {parameter.name: parameter.annotation for parameter in [*own, *shared]}
    return wrapper
