"""Spread a batch over a Ray cluster. Actors hold the models; the driver alone writes the output."""

import base64
import logging
import os
import pickle
import socket
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from agent_app.batch.rows import Row
from agent_app.batch.work import Finished, Work
from agent_app.core.errors import BatchStopped, InputError, missing_extra, one_line
from agent_app.media.index import FileRecord, open_index
from agent_app.media.listing import Entry
from agent_app.runner import Runner

LOCAL = "local"
_CPUS_AN_ACTOR = 4


class _Actor:
    def __init__(
        self, build: Callable[[], Runner], questions: Mapping[str, str], jobs: int | None, folder: Path
    ) -> None:
        self._arguments = build, questions, jobs, folder
        self._work: Work | None = None

    def __call__(self, block: dict[str, Any]) -> dict[str, list[Any]]:
        # Built here, because Ray restarts for ever an actor whose constructor fails.
        build, questions, jobs, folder = self._arguments
        self._work = self._work or Work(build(), questions, jobs, folder=folder)
        fields = zip(block["file"], block["path"], block["size"], block["modified"], strict=True)
        entries = (
            Entry(str(file), os.fsdecode(path), int(size), int(modified)) for file, path, size, modified in fields
        )
        rows = [row for group in self._work.rows(entries) for _, row in group]
        # The driver may be on another machine, with an index of its own.
        found = [base64.b64encode(pickle.dumps(open_index().results_of(row.digest or ""))).decode() for row in rows]
        return {"row": [row.model_dump_json() for row in rows], "found": found}


def rows_on_ray(
    runner: Runner, questions: Mapping[str, str], jobs: int | None, entries: Sequence[Entry], address: str, folder: Path
) -> Finished:
    if not entries:
        return
    by_file = {entry.file: entry for entry in entries}
    with _connected(address) as ray:
        resources = ray.cluster_resources()
        gpus = 0 if runner.settings.device == "cpu" else int(resources.get("GPU", 0))
        nodes = [int(node["Resources"]["CPU"]) for node in ray.nodes() if node["Alive"] and "CPU" in node["Resources"]]
        cpus = min([_CPUS_AN_ACTOR, *nodes])
        actors = gpus or max(1, sum(node // cpus for node in nodes))
        # Rows reach the journal a block at a time, so a block is what a crash can cost.
        block = 64 if gpus else 4
        items = [entry._asdict() | {"path": os.fsencode(entry.path)} for entry in entries]
        dataset = ray.data.from_items(items, override_num_blocks=-(-len(items) // block)).map_batches(
            _Actor,
            fn_constructor_args=(runner.rebuilder(), dict(questions), jobs, folder.absolute()),
            batch_size=block,
            compute=ray.data.ActorPoolStrategy(size=actors),
            **{"num_gpus": 1} if gpus else {"num_cpus": cpus},
        )
        try:
            for batch in dataset.iter_batches(batch_size=None, prefetch_batches=0):
                finished = []
                for row, found in zip(map(Row.model_validate_json, batch["row"]), batch["found"], strict=True):
                    if entry := by_file.pop(row.file, None):
                        _keep(folder, entry, row, pickle.loads(base64.b64decode(found)))
                        finished.append((entry, row))
                yield finished
        except ray.exceptions.RayError as error:
            raise BatchStopped(f"A Ray worker failed: {one_line(getattr(error, 'cause', error))}.") from error


def _keep(folder: Path, entry: Entry, row: Row, results: list[tuple[str, str, bytes]]) -> None:
    if row.digest and row.size:
        index, form = open_index(), "video" if row.is_video else "document" if row.pages else "picture"
        index.add_file(
            index.folder(folder), FileRecord(entry.file, entry.size, entry.modified, row.digest, *row.size, form)
        )
        index.add_results(results)


@contextmanager
def _connected(address: str) -> Iterator[Any]:
    """A connection that the caller's program already has is used, and left open."""
    os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    if address == LOCAL:
        # Despite its name, this is what keeps Ray's open ports on loopback, on Linux too.
        os.environ.setdefault("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
    with missing_extra("ray"):
        import ray.data

    is_ours = not ray.is_initialized()
    if is_ours:
        own_cluster = {"include_dashboard": False} if address == LOCAL else {}
        _check_reachable(address)
        try:
            ray.init(address, logging_level=logging.ERROR, log_to_driver=False, **own_cluster)
        except (ConnectionError, ValueError) as error:
            raise InputError(f"the Ray cluster at {address} cannot be joined ({one_line(error)})") from error
        ray.data.DataContext.get_current().enable_progress_bars = False
        logging.getLogger("ray.data").setLevel(logging.ERROR)
    try:
        yield ray
    finally:
        if is_ours:
            ray.shutdown()


def _check_reachable(address: str) -> None:
    """Ray itself goes on trying a wrong address for many minutes."""
    host, _, port = address.rpartition("/")[2].rpartition(":")
    if port.isdigit():
        try:
            socket.create_connection((host.strip("[]"), int(port)), timeout=10).close()
        except (OSError, OverflowError) as error:
            raise InputError(f"no Ray cluster answers at {address}") from error
