"""Each visitor's batch: its files, and the rows of each question asked of them. It goes on when the page is closed."""

import filecmp
import hashlib
import json
import logging
import shutil
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path, PurePosixPath
from typing import Literal

from pydantic import BaseModel

from agent_app.agent import Agent
from agent_app.batch.job import Job
from agent_app.batch.journal import Journal
from agent_app.core.errors import AgentAppError, StoreError, one_line
from agent_app.core.events import Event
from agent_app.core.locations import data_home, private_folder, replacing
from agent_app.core.trace import delete_run
from agent_app.media.listing import Listing, list_images
from agent_app.media.naming import unused

FORMAT_VERSION = 1
KEPT_HOURS = 24
AgentWith = Callable[[Sequence[str], int], Agent]
log = logging.getLogger(__name__)


class Asked(BaseModel):
    question: str
    tools: list[str]
    max_turn: int
    state: Literal["running", "done", "stopped", "failed"] = "running"
    reason: str = ""
    starts: int = 0


class _Record(BaseModel):
    version: int = FORMAT_VERSION
    asked: dict[str, Asked] = {}
    shown: str = ""


class Batch:
    def __init__(self, folder: Path, agent_with: AgentWith) -> None:
        self._folder, self.files, self._agent_with = folder, folder / "files", agent_with
        self._lock, self._cancelled = threading.RLock(), threading.Event()
        self._thread: threading.Thread | None = None
        self._job: Job | None = None
        self._listing: Listing | None = None
        self._size: tuple[int, int] | None = None
        path = folder / "batch.json"
        self.record = _Record.model_validate_json(path.read_bytes()) if path.exists() else _Record()
        if self.record.version > FORMAT_VERSION:
            raise StoreError(f"{path} was written by a newer agent-app; upgrade to open it")

    @property
    def is_running(self) -> bool:
        return self._thread is not None

    @property
    def shown(self) -> Asked | None:
        return self.record.asked.get(self.record.shown)

    def listing(self) -> Listing:
        """The content of a file decides whether it can be read, and one that cannot gets a row that says why."""
        with self._lock:
            if self._listing is None:
                self._listing = list_images(self.files, any_extension=True) if self.files.exists() else Listing()
            return self._listing

    def size(self) -> tuple[int, int]:
        """Files and bytes, kept as a count so that an upload need not list the files before it."""
        with self._lock:
            self._size = self._size or (len(self.listing().entries), sum(x.size for x in self.listing().entries))
            return self._size

    def scratch(self) -> Path:
        """A folder for uploads and downloads in progress."""
        return private_folder(self._folder / "scratch")

    def add(self, name: PurePosixPath, received: Path) -> None:
        """A file that is here already is not added again. Another of the same name is numbered."""

        def is_other(each: PurePosixPath) -> bool:
            return (self.files / each).exists() and not filecmp.cmp(self.files / each, received, shallow=False)

        with self._lock:
            (count, size), target = self.size(), self.files / unused(name, is_other)
            if not target.exists():
                private_folder(target.parent)
                self._size, self._listing = (count + 1, size + received.stat().st_size), None
                received.rename(target)

    def start(self, question: str, tools: Sequence[str], max_turn: int) -> None:
        """A question that was asked before with these settings goes on where it stopped."""
        identity = [question, sorted(tools), self._agent_with(tools, max_turn).identity()]
        key = hashlib.sha256(json.dumps(identity, default=str).encode()).hexdigest()[:16]
        with self._lock, ExitStack() as stack:
            if self.is_running:
                return
            asked = self.record.asked.get(key) or Asked(question=question, tools=list(tools), max_turn=max_turn)
            self._job = job = stack.enter_context(self._new_job(key, asked))
            asked.state, asked.reason, asked.starts = "running", "", asked.starts + 1
            self.record.asked[key], self.record.shown, self._cancelled = asked, key, threading.Event()
            self._save()
            self._thread = threading.Thread(target=self._run, args=(job, asked, stack.pop_all()), daemon=True)
            self._thread.start()

    def _run(self, job: Job, asked: Asked, entered: ExitStack) -> None:
        try:
            with (self._folder / "runs.txt").open("a", buffering=1) as runs:

                def note(event: Event) -> None:
                    # Noted first, so that even a run that never became a row is deleted with its batch.
                    if event.type == "run_started":
                        runs.write(f"{event.run_id}\n")

                done = sum(1 for _ in job.work(listener=note, cancelled=self._cancelled))
            asked.state = "done" if done == len(job.pending) else "stopped"
        except Exception as error:
            log.log(logging.INFO if isinstance(error, AgentAppError) else logging.ERROR, "No batch", exc_info=True)
            asked.state, asked.reason = "failed", job.last_fault or one_line(error)
        with self._lock:
            self._thread = None
            entered.close()
            self._save()

    def stop(self) -> None:
        self._cancelled.set()
        if thread := self._thread:
            thread.join()

    def show(self, key: str) -> None:
        with self._lock:
            if key in self.record.asked and not self.is_running:
                self.record.shown, self._job = key, None
                self._save()

    @contextmanager
    def opened(self) -> Iterator[tuple[Job, Journal]]:
        """The rows that are shown. Raises LookupError if there are none."""
        with self._lock:
            key, asked = self.record.shown, self.record.asked[self.record.shown]
            if self.is_running and self._job:
                yield self._job, self._job.journal
                return
            if self._job is None or self._job.listing is not self.listing():
                self._job = self._new_job(key, asked)
            with closing(Journal(self._out(key))) as journal:
                yield self._job, journal

    def visited(self) -> None:
        if self._folder.exists():
            self._folder.touch()

    def delete(self) -> None:
        """Delete the batch with its traces, and the pictures that its tools made."""
        self.stop()
        with self._lock:
            _delete_with_runs(self._folder)
            self.record, self._job, self._listing, self._size = _Record(), None, None, None

    def _new_job(self, key: str, asked: Asked) -> Job:
        agent = self._agent_with(asked.tools, asked.max_turn)
        return Job(
            agent, self.files, self.listing(), asked.question, self._out(key), needs_pictures=True, is_private=True
        )

    def _out(self, key: str) -> Path:
        return self._folder / f"{key}.jsonl"

    def _save(self) -> None:
        with replacing(self._folder / "batch.json") as file:
            file.write(self.record.model_dump_json().encode())


class Batches:
    def __init__(self, agent_with: AgentWith) -> None:
        self._agent_with, self._root = agent_with, data_home() / "web" / "batches"
        self._open: dict[str, Batch] = {}
        self._lock = threading.Lock()

    def of(self, owner: str) -> Batch:
        with self._lock:
            if owner not in self._open:
                self._open[owner] = Batch(self._root / owner, self._agent_with)
            return self._open[owner]

    def sweep(self, age: float = KEPT_HOURS * 3600) -> None:
        for folder in self._root.glob("*"):
            try:
                if time.time() - folder.stat().st_mtime >= age:
                    self._expire(folder)
            except OSError:
                log.warning("%s could not be deleted", folder, exc_info=True)

    def _expire(self, folder: Path) -> None:
        """A batch that is not open is deleted unread, so that even a damaged one goes."""
        with self._lock:
            if (batch := self._open.get(folder.name)) is None:
                return _delete_with_runs(folder)
        if not batch.is_running:
            batch.delete()


def _delete_with_runs(folder: Path) -> None:
    if (runs := folder / "runs.txt").exists():
        for run_id in runs.read_text().split():
            delete_run(run_id)
    shutil.rmtree(folder, ignore_errors=True)
