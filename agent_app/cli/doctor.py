"""`agent-app doctor`"""

import importlib.metadata
import platform
import tempfile
from collections.abc import Iterator
from typing import Literal

import typer

from agent_app.cli.options import AgentOptions, with_agent_options
from agent_app.errors import one_line

Finding = tuple[Literal["ok", "note", "FAIL"], str]


@with_agent_options
def doctor(options: AgentOptions) -> None:
    """Check the set-up: libraries, device, folders, weights and endpoint."""
    from agent_app.cli.display import StepPrinter, make_console

    printer, is_healthy = StepPrinter(make_console()), True
    for level, text in _findings(options):
        printer.line(level, text, {"ok": "green", "note": "yellow", "FAIL": "red"}[level])
        is_healthy &= level != "FAIL"
    raise typer.Exit(0 if is_healthy else 1)


def _findings(options: AgentOptions) -> Iterator[Finding]:
    names = ("agent-app", "lagent", "agentlego", "torch", "transformers")
    versions = ", ".join(f"{name} {importlib.metadata.version(name)}" for name in names)
    yield "ok", f"Python {platform.python_version()}, {versions}"
    try:
        import torchvision  # noqa: F401

        from agent_app.agent import build_agent
    except Exception as error:
        # griffelib overwrites the griffe that Lagent needs, and `pip check` does not notice.
        is_griffe = isinstance(error, IndexError) or "griffe" in str(error)
        cure = (
            "pip install --force-reinstall --no-deps griffe==0.49.0" if is_griffe else "reinstall in a new environment"
        )
        yield "FAIL", f"The libraries do not import ({one_line(error)}). Cure: {cure}"
        return

    agent = build_agent(**options)
    yield "ok", f"Device {agent.device}, profile {agent.profile.name}, planner {agent.planner.name}"
    yield from _folders()

    from agent_app.models.loading import on_disk

    for model in dict.fromkeys(agent.profile.models() + [agent.planner.model] * (agent.planner.name == "local")):
        yield ("ok", f"{model} is on disk") if on_disk(model) else ("note", f"{model} will be fetched on first use")
    if agent.planner.name == "api":
        result = build_agent(**options, tools=[], examples=0, retries=0).chat("Hello!")
        yield ("FAIL", result.answer) if result.status == "error" else ("ok", "The endpoint answers")


def _folders() -> Iterator[Finding]:
    from agent_app.locations import cache_home, data_home, private_folder

    for folder, variable in ((data_home(), "AGENT_APP_HOME"), (cache_home(), "AGENT_APP_CACHE")):
        try:
            tempfile.TemporaryFile(dir=private_folder(folder)).close()
            yield "ok", f"{folder} can be written"
        except OSError as error:
            yield "FAIL", f"{folder} cannot be written ({error.strerror}). Set {variable} to another folder."
