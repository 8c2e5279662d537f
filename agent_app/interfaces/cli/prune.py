"""`agent-app prune`"""

import time
from typing import Annotated

import typer


def prune(
    days: Annotated[float, typer.Option("--older-than", min=0, metavar="DAYS", help="0 removes them all.")] = 30,
) -> None:
    """Delete old traces, the pictures that their tools made, and the index of folders not asked about since.

    Conversations keep their own pictures.
    """
    from agent_app.core.trace import delete_run, runs_older_than
    from agent_app.media.index import index_path, open_index

    old = runs_older_than(days * 86400)
    for run_id in old:
        delete_run(run_id)
    if index_path().exists():
        open_index().forget(unused_since=time.time() - days * 86400)
    typer.echo(f"Deleted {len(old)} runs.")
