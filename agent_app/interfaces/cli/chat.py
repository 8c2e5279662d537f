"""`agent-app chat`"""

import sys
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from agent_app.core.errors import InputError
from agent_app.interfaces.cli.options import AgentOptions, with_agent_options
from agent_app.interfaces.cli.starting import start_agent

if TYPE_CHECKING:
    from agent_app.agent import Agent
    from agent_app.core.approvals import Approvals
    from agent_app.media.picture import Picture

_COMMANDS = {
    "/image": "PATH  attach a picture to the next question",
    "/new": "[NAME]  start a conversation",
    "/list": " list conversations",
    "/switch": "NAME  go on with a conversation",
    "/delete": "NAME  delete one, with its pictures and traces",
    "/exit": " leave",
}


@with_agent_options
def chat(
    options: AgentOptions,
    name: Annotated[str | None, typer.Argument(help="The conversation to start or go on with.")] = None,
) -> None:
    """Talk in the terminal. Conversations are remembered."""
    from agent_app.interfaces.cli.display import terminal_approvals

    approvals = terminal_approvals()
    terminal = _Terminal(start_agent(**options, approve=approvals), approvals, name)
    for line in _lines():
        try:
            if line.lower() in ("/exit", "/quit"):
                return
            terminal.handle(line)
        except InputError as error:
            terminal.printer.line("Error", str(error), "red")
        except KeyboardInterrupt:
            terminal.printer.line("Stopped", "", "yellow")


def _lines() -> Iterator[str]:
    if not sys.stdin.isatty():
        yield from filter(None, map(str.strip, sys.stdin))
        return
    from prompt_toolkit import PromptSession
    from prompt_toolkit.completion import NestedCompleter, PathCompleter

    completions = dict.fromkeys(_COMMANDS) | {"/image": PathCompleter(expanduser=True)}
    session: PromptSession[str] = PromptSession(
        completer=NestedCompleter.from_nested_dict(completions), complete_while_typing=False
    )
    while True:
        try:
            if line := session.prompt("> ").strip():
                yield line
        except KeyboardInterrupt:
            continue
        except EOFError:
            return


class _Terminal:
    def __init__(self, agent: "Agent", approvals: "Approvals | None", name: str | None) -> None:
        from agent_app.interfaces.cli.display import StepPrinter, make_console

        self._agent, self.printer = agent, StepPrinter(make_console(stderr=True))
        self._approvals = approvals
        self._attached: list[Picture] = []
        self._open(name)

    def handle(self, line: str) -> None:
        from agent_app.interfaces.cli.display import printable
        from agent_app.media.picture import load_picture

        command, argument = [*line.split(maxsplit=1), ""][:2]
        command, names = command.lower(), self._agent.conversations
        # A dragged-in file also starts with a slash.
        if not (command.startswith("/") and command[1:].isalpha() and command.isascii()):
            self._ask(line)
        elif command == "/image" and argument:
            path = argument if Path(argument).exists() else argument.strip("'\"").replace("\\ ", " ")
            self._attached.append(load_picture(path))
            self.printer.line("Attached", path)
        elif command == "/list":
            for name in names():
                typer.echo(printable(f"{'*' if name == self._conversation.name else ' '} {name}"))
        elif command == "/new":
            if argument in names():
                raise InputError(f"{argument} exists; /switch goes on with it")
            self._open(argument)
        elif command in ("/switch", "/delete") and argument not in names():
            raise InputError(f"there is no conversation named {argument!r}; /list shows them")
        elif command == "/switch":
            self._open(argument)
        elif command == "/delete":
            self._agent.conversation(argument).delete()
            self.printer.line("Deleted", argument)
        else:
            for known, meaning in _COMMANDS.items():
                self.printer.line(known, meaning.strip())

    def _open(self, name: str | None) -> None:
        self._conversation = self._agent.conversation(name or f"{datetime.now():%Y-%m-%d %H:%M:%S.%f}"[:-3])
        self._attached = []
        self.printer.line("Conversation", f"{self._conversation.name}  (/help lists the commands)")
        for turn in self._conversation.turns()[-3:]:
            self.printer.line("Earlier", f"{turn.question} → {turn.result.answer}", "dim")

    def _ask(self, question: str) -> None:
        from agent_app.interfaces.cli.display import printable

        with closing(self._conversation.stream(question, self._attached)) as events:
            result = self.printer.follow(events, self._approvals)
        self._attached = []
        self.printer.summary(result)
        typer.echo(printable(result.answer))
