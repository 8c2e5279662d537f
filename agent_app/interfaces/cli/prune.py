"""`agent-app prune`"""

from typing import Annotated

import typer


def prune(
    days: Annotated[float, typer.Option("--older-than", min=0, metavar="DAYS", help="0 removes them all.")] = 30,
) -> None:
    """Delete old traces, and the pictures that their tools made. Conversations keep their own pictures."""
    from agent_app.core.trace import delete_run, runs_older_than

    old = runs_older_than(days * 86400)
    for run_id in old:
        delete_run(run_id)
    typer.echo(f"Deleted {len(old)} runs.")
