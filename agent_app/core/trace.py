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
from typing import Any

from pydantic import TypeAdapter

from agent_app.core.errors import InputError
from agent_app.core.events import Event
from agent_app.core.locations import data_home, private_folder

FORMAT_VERSION = 2
_EVENT: TypeAdapter[Event] = TypeAdapter(Event)
log = logging.getLogger(__name__)


def new_run_id() -> str:
    """Unique, and in order of time when sorted."""
    return f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}-{secrets.token_hex(4)}"


def trace_path(run_id: str) -> Path:
    return data_home() / "traces" / f"{run_id}.jsonl"


def pictures_folder(run_id: str) -> Path:
    return data_home() / "pictures" / run_id


def delete_run(run_id: str) -> None:
    """Its trace, and the pictures that its tools made."""
    trace_path(run_id).unlink(missing_ok=True)
    if pictures_folder(run_id).exists():
        shutil.rmtree(pictures_folder(run_id))


class TraceWriter:
    """`path` becomes None when the disk refuses a line: the answer is still worth having."""

    def __init__(self, run_id: str, keys: Sequence[str | None] = ()) -> None:
        self.path: Path | None = trace_path(run_id)
        self._keys = keys

    def write(self, event: Event) -> None:
        if self.path is None or event.type == "progress":
            return
        record = {"version": FORMAT_VERSION, **self._redact(event.model_dump(mode="json"))}
        try:
            private_folder(self.path.parent)
            with open(self.path, "a", encoding="utf-8", errors="replace", opener=_owner_only) as file:
                file.write(json.dumps(record, ensure_ascii=False) + "\n")
        except OSError as error:
            log.warning("The trace %s cannot be saved: %s", self.path, error.strerror)
            self.path = None

    def _redact(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {key: self._redact(item) for key, item in value.items()}
        if isinstance(value, list):
            return [self._redact(item) for item in value]
        return redact(value, *self._keys) if isinstance(value, str) else value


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
    """Newest first."""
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
