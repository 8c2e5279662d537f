"""Runs on disk: JSON Lines, one event a line, written as it happens."""

import json
import logging
import os
import secrets
import shutil
import time
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path

from pydantic import TypeAdapter

from agent_app.core.errors import InputError
from agent_app.core.events import Event
from agent_app.core.locations import data_home, private_folder

FORMAT_VERSION = 2
_EVENT: TypeAdapter[Event] = TypeAdapter(Event)
log = logging.getLogger(__name__)


def new_run_id() -> str:
    """A unique id. Sorting ids puts their runs in order of time."""
    return f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}-{secrets.token_hex(4)}"


def trace_path(run_id: str) -> Path:
    return data_home() / f"traces/{run_id}.jsonl"


def pictures_folder(run_id: str) -> Path:
    return data_home() / f"pictures/{run_id}"


def delete_run(run_id: str) -> None:
    """Delete a run's trace, and the pictures that its tools made."""
    trace_path(run_id).unlink(missing_ok=True)
    if pictures_folder(run_id).exists():
        shutil.rmtree(pictures_folder(run_id))


class TraceWriter:
    """`path` becomes None when the disk refuses a line: the answer is still worth having."""

    def __init__(self, run_id: str, keys: Sequence[str | None] = (), is_live: bool = True) -> None:
        """Unless it `is_live`, the whole trace is written when the run finishes."""
        self.path: Path | None = trace_path(run_id)
        self._keys, self._is_live = [json.dumps(key, ensure_ascii=False)[1:-1] for key in keys if key], is_live
        self._lines: list[str] = []

    def write(self, event: Event) -> None:
        if self.path is None or event.type == "progress":
            return
        self._lines.append(f'{{"version":{FORMAT_VERSION},{event.model_dump_json()[1:]}\n')
        if self._is_live or event.type == "run_finished":
            lines, self._lines = self._lines, []
            try:
                _append(self.path, redact("".join(lines), *self._keys).encode())
            except OSError as error:
                log.warning("The trace %s cannot be saved: %s", self.path, error.strerror)
                self.path = None


def _append(path: Path, content: bytes) -> None:
    try:
        with open(path, "ab", opener=_owner_only) as file:
            file.write(content)
    except FileNotFoundError:
        private_folder(path.parent)
        _append(path, content)


def redact(text: str, *keys: str | None) -> str:
    # Local servers are given placeholders such as "x" or "none", which also occur in ordinary text.
    for key in keys:
        if key and len(key) >= 8:
            text = text.replace(key, "[key]")
    return text


def _owner_only(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


def read_trace(path: Path) -> Iterator[Event]:
    """The events of a run. A last line that a crash cut short is left out."""
    with path.open("rb") as file:
        for number, line in enumerate(file, 1):
            if not line.endswith(b"\n"):
                return
            try:
                record = json.loads(line)
                if record["version"] > FORMAT_VERSION:
                    raise InputError(f"{path} was written by a newer agent-app; upgrade to read it")
                yield _EVENT.validate_python(record)
            except InputError:
                raise
            except (ValueError, KeyError, TypeError) as error:
                raise InputError(f"{path}:{number}: not a line of a trace") from error


def saved_traces() -> list[Path]:
    """The paths of all traces, the newest first."""
    return sorted((data_home() / "traces").glob("*.jsonl"), reverse=True)


def find_trace(reference: str) -> Path:
    """A trace by its file, by `last`, or by any part of its run id that is unique."""
    if Path(reference).is_file():
        return Path(reference)
    traces = saved_traces()
    matches = traces[:1] if reference == "last" else [path for path in traces if reference in path.stem]
    if len(matches) != 1:
        raise InputError(f"{len(matches) or 'no'} saved runs match {reference!r}; `agent-app trace` lists them")
    return matches[0]


def runs_older_than(seconds: float) -> list[str]:
    paths = [*saved_traces(), *(data_home() / "pictures").glob("*")]
    return sorted({path.stem for path in paths if time.time() - path.stat().st_mtime >= seconds})
