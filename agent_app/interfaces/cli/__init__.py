"""The `agent-app` command. Each command imports the agent only when it runs, which keeps --help quick."""

import io
import os
import sys
import warnings

import typer

from agent_app.core.errors import AgentAppError, InputError
from agent_app.interfaces.cli.ask import ask
from agent_app.interfaces.cli.batch import RayCommand, batch, review
from agent_app.interfaces.cli.chat import chat
from agent_app.interfaces.cli.doctor import doctor
from agent_app.interfaces.cli.evaluate import evaluate
from agent_app.interfaces.cli.mcp import mcp
from agent_app.interfaces.cli.options import INTERRUPTED
from agent_app.interfaces.cli.prune import prune
from agent_app.interfaces.cli.tools import tools
from agent_app.interfaces.cli.trace import trace
from agent_app.interfaces.cli.web import web

app = typer.Typer(
    help="Ask a question about a picture, and get an answer that you can check.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (ask, batch, review, web, chat, tools, trace, prune, evaluate, doctor, mcp):
    app.command("eval" if command is evaluate else None, cls=RayCommand if command in (ask, batch) else None)(command)


def main() -> None:
    # Pillow warns of oddities in files that are then read or refused with a line of our own.
    warnings.filterwarnings("ignore", module="PIL")
    warnings.formatwarning = lambda message, *place: f"agent-app: {message}\n"
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Chinese in a pipe whose encoding lacks it is escaped, and does not end the command.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="agent-app")
    except SystemExit as stop:
        if stop.code != INTERRUPTED:
            raise
        # Python's own exit would first wait for the hub's threads to finish a download.
        sys.stdout.flush()
        os._exit(INTERRUPTED)
    except AgentAppError as error:
        from agent_app.interfaces.cli.display import printable

        typer.echo(f"agent-app: {printable(' '.join(str(error).splitlines()))}", err=True)
        sys.exit(2 if isinstance(error, InputError) else 1)
