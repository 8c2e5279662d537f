"""`agent-app ask`"""

import functools
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from agent_app.core.errors import InputError
from agent_app.interfaces.cli.options import AgentOptions, AsJson, with_agent_options
from agent_app.interfaces.cli.starting import start_agent


@with_agent_options
def ask(
    options: AgentOptions,
    question: Annotated[str, typer.Argument(help="In English or Chinese. An image path inside it is attached.")],
    images: Annotated[
        list[str] | None, typer.Argument(metavar="[FILE]...", help="Pictures, PDFs, videos or a folder.")
    ] = None,
    as_json: AsJson = False,
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Save result pictures, tables or copies of the matching files here."),
    ] = None,
    ray: Annotated[str | None, typer.Option(metavar="[ADDRESS]", help="Index a folder on Ray first.")] = None,
) -> None:
    """Answer one question, showing the steps on stderr."""
    from agent_app.interfaces.cli.display import StepPrinter, make_console, printable, terminal_approvals
    from agent_app.media.folder import Folder
    from agent_app.media.inputs import read_question

    # Bad input is refused before the seconds that importing the agent takes.
    text, album = read_question(question, images)
    if out:
        try:
            out.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"--out {out}: {error.strerror}") from error

    printer, approvals = StepPrinter(make_console(stderr=True)), terminal_approvals()
    agent = start_agent(**options, approve=approvals)

    from agent_app.runner import streamed

    for folder in (each.path for each in album.values() if ray and isinstance(each, Folder)):
        agent.index(folder, text, ray=ray)
    # The run adds the pictures that its tools make to this album.
    with closing(streamed(functools.partial(agent.run, agent.task(text, album)))) as events:
        result = printer.follow(events, approvals)
    if out:
        from agent_app.interfaces.cli.evidence import save_evidence

        try:
            result.images = save_evidence(text, result, album, out)
        except OSError as error:
            raise InputError(f"--out {out}: {error.strerror}") from error
    printer.summary(result)
    typer.echo(result.model_dump_json() if as_json else printable(result.answer))
    raise typer.Exit(0 if result.status == "answered" else 1)
