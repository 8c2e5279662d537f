"""`agent-app trace`"""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from agent_app.core.errors import InputError
from agent_app.interfaces.cli.options import AsJson


def trace(
    run: Annotated[str | None, typer.Argument(help="A run id or part of one, `last`, or a trace file.")] = None,
    limit: Annotated[int, typer.Option(min=1, help="How many runs to list.")] = 20,
    file: Annotated[str | None, typer.Option(help="Of a run on a folder, show this file's own steps.")] = None,
    as_json: AsJson = False,
) -> None:
    """List past runs, newest first, or show one."""
    from agent_app.core.trace import find_trace, read_trace, saved_traces
    from agent_app.interfaces.cli.display import printable

    if run and file:
        finished = (event for event in read_trace(find_trace(run)) if event.type == "step_finished")
        if not (steps := [event.by_file[file] for event in finished if file in event.by_file]):
            raise InputError(f"that run has no steps for {file}")
        typer.echo(printable("\n".join(steps)))
    elif run and as_json:
        typer.echo(json.dumps([event.model_dump(mode="json") for event in read_trace(find_trace(run))]))
    elif run:
        _show(find_trace(run))
    elif as_json:
        typer.echo(json.dumps([_summary(path) for path in saved_traces()[:limit]]))
    else:
        rows = [_summary(path) for path in saved_traces()[:limit]]
        lines = [f"{row['run_id']}  {row['status']:<10}  {' '.join(row['question'].split())[:70]}" for row in rows]
        typer.echo(printable("\n".join(lines)) or "No runs are saved yet.")


def _summary(path: Path) -> dict[str, Any]:
    from agent_app.core.trace import read_trace

    row = {"run_id": path.stem, "question": "", "status": "unfinished", "answer": None}
    try:
        for event in read_trace(path):
            if event.type == "run_started":
                row["question"] = event.question
            elif event.type == "run_finished":
                row |= {"status": event.result.status, "answer": event.result.answer}
    except InputError:
        row["status"] = "unreadable"
    return row


def _show(path: Path) -> None:
    from agent_app.core.trace import read_trace
    from agent_app.interfaces.cli.display import StepPrinter, make_console

    printer = StepPrinter(make_console(), whole=True)
    for event in read_trace(path):
        printer.show(event)
        if event.type == "run_started":
            printer.line("Question", event.question)
            printer.line(
                "Started", f"{event.time.astimezone():%Y-%m-%d %H:%M:%S}, {event.planner} planner, {event.model}"
            )
            for image in event.images:
                printer.line(image.handle, f"{image.name} ({image.width}x{image.height})")
        elif event.type == "run_finished":
            printer.line("Answer", event.result.answer)
            printer.summary(event.result)
            return
    printer.line("Status", "unfinished: the run is still going, or its process died", "yellow")
