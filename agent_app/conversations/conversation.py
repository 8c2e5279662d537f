"""A named chat, whose questions, answers and pictures outlive the process."""

import hashlib
import shutil
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from filelock import FileLock

from agent_app.conversations.records import PictureRecord, TurnRecord
from agent_app.conversations.store import MAX_NAME_LENGTH, open_store
from agent_app.core.errors import InputError, StoreError
from agent_app.core.events import Event, RunFinished
from agent_app.core.locations import data_home, private_folder, replacing
from agent_app.core.results import Result
from agent_app.core.text import well_formed
from agent_app.core.trace import delete_run, pictures_folder, trace_path
from agent_app.media.folder import Folder
from agent_app.media.handles import Album, Origin
from agent_app.media.index import open_index
from agent_app.media.inputs import Images, read_question
from agent_app.media.picture import StoredPicture
from agent_app.planners.base import Task
from agent_app.planners.prompting.history import PastTurn
from agent_app.runner import Events, Listener, Runner, result_of, streamed


class Conversation:
    def __init__(self, runner: Runner, name: str, owner: str = "") -> None:
        self.name, self._owner = name.strip(), owner
        if not 0 < len(self.name) <= MAX_NAME_LENGTH or len(owner) > 64 or self.name != well_formed(self.name):
            raise InputError(f"a conversation's name is 1 to {MAX_NAME_LENGTH} characters, and an owner's at most 64")
        self._runner = runner
        self._store = open_store(runner.settings.database)

    def chat(self, question: str, images: Images = None, *, attach_paths: bool = True) -> Result:
        """As `Agent.chat`. A question without pictures is about those of the last turn."""
        return result_of(self.stream(question, images, attach_paths=attach_paths))

    def stream(
        self,
        question: str,
        images: Images = None,
        *,
        attach_paths: bool = True,
        cancelled: threading.Event | None = None,
    ) -> Events:
        """As `Agent.stream`. The turn is saved before its last event. Setting `cancelled` stops it from elsewhere."""

        def run(listener: Listener, stop: threading.Event) -> None:
            with self._locked():
                turns = self.turns()
                task = self._task(turns, question, images, attach_paths)
                key = self._key() or self._store.create(self._owner, self.name)
                result = self._take_turn(key, turns, task, listener, stop)
            listener(RunFinished(result=result))

        return streamed(run, cancelled)

    def turns(self) -> list[TurnRecord]:
        key = self._key()
        if key is None:
            return []
        turns = self._store.turns(key)
        for turn in turns:
            # The data folder may have moved since.
            turn.result.images = [_folder(key) / path.name for path in turn.result.images]
            trace = trace_path(turn.result.run_id or "")
            turn.result.trace = trace if trace.exists() else None
        return turns

    def pictures(self, turns: list[TurnRecord] | None = None) -> Album:
        """Every picture so far, by its handle."""
        folder = _folder(self._key() or "")
        records = [picture for turn in (self.turns() if turns is None else turns) for picture in turn.pictures]
        album = Album()
        for each in records:
            album.add(
                Folder(Path(each.folder), each.name)
                if each.folder
                else StoredPicture(folder / each.file, each.name, each.digest, each.size),
                each.origin and Origin(*each.origin),
            )
        return album

    def new_folder(self) -> Path:
        """A place for files to ask about as a folder. It is deleted with the conversation."""
        with self._locked():
            key = self._key() or self._store.create(self._owner, self.name)
            return Path(tempfile.mkdtemp(prefix="folder-", dir=private_folder(_folder(key))))

    def delete(self) -> None:
        """With its pictures, traces and index. Those go first, so that a delete that is cut short can be repeated."""
        with self._locked():
            if key := self._key():
                if folders := [each.path for each in self.pictures().values() if isinstance(each, Folder)]:
                    open_index().forget(folders)
                for marker in _folder(key).glob("*.run"):
                    delete_run(marker.stem)
                if _folder(key).exists():
                    shutil.rmtree(_folder(key))
                self._store.delete(key)

    def _key(self) -> str | None:
        return self._store.find(self._owner, self.name)

    @contextmanager
    def _locked(self) -> Iterator[None]:
        """One turn at a time, across processes, or two would give the same handle to different pictures."""
        name = hashlib.sha256(repr((self._owner, self.name)).encode()).hexdigest()[:32]
        try:
            with FileLock(private_folder(data_home() / "locks") / name):
                yield
        except OSError as error:
            raise StoreError(f"The conversation cannot be saved in {data_home()}: {error.strerror}") from error

    def _task(self, turns: list[TurnRecord], question: str, images: Images, attach_paths: bool) -> Task:
        album = self.pictures(turns)
        question, new = read_question(question, images, attach_paths, earlier_images=len(album))
        attached = [album.add(picture) for picture in new.values()] or (turns[-1].about if turns else [])
        # What a guard stopped must not reach a planner as history.
        history = [
            PastTurn(
                turn.question,
                turn.result.answer,
                turn.given(),
                turn.result.value,
                turn.result.basis,
                len(turn.about) > 1 or any(isinstance(album[each], Folder) for each in turn.about),
                turn.result.files,
            )
            for turn in turns
            if not turn.result.blocked
        ]
        return replace(self._runner.task(question, album), attached=attached, history=history)

    def _take_turn(
        self, key: str, turns: list[TurnRecord], task: Task, listener: Listener, stop: threading.Event
    ) -> Result:
        folder = private_folder(_folder(key))

        def relay(event: Event) -> None:
            if event.type == "run_started":
                # Noted first, so that even the trace of a turn that crashed goes with its conversation.
                (folder / f"{event.run_id}.run").touch()
            if event.type != "run_finished":
                listener(event)

        before = len(task.album)
        result = self._runner.run(task, relay, stop)
        album = task.album
        files = {path.stem: path for path in pictures_folder(result.run_id or "").glob("*")}
        new = list(album)[sum(len(turn.pictures) for turn in turns) :]
        pictures = [_keep(folder, handle, album, files.get(handle)) for handle in new]
        inputs = [step.action_input for step in result.steps if isinstance(step.action_input, dict)]
        # An edit stands for its original, so that a later question sees all of the picture.
        used = {
            album.lineage(handle)[-1]
            for handle in list(album)[:before]
            if any(handle in each.values() for each in inputs)
        }
        about = list(task.attached) if used <= set(task.attached) else [handle for handle in album if handle in used]
        turn = TurnRecord(question=task.question, pictures=pictures, about=about, result=result)
        self._store.add_turn(key, len(turns) + 1, turn)
        return result


def _folder(key: str) -> Path:
    return private_folder(data_home() / "conversations") / key


def _keep(folder: Path, handle: str, album: Album, made: Path | None) -> PictureRecord:
    """A copy of its own, since the original may move."""
    picture = album[handle]
    if isinstance(picture, Folder):
        facts = {"digest": picture.digest, "size": picture.size, "folder": well_formed(str(picture.path))}
        return PictureRecord.model_validate(
            {"handle": handle, "name": picture.name, "file": "", "is_made": False, **facts}
        )
    name = made.name if made else handle
    content = made.read_bytes() if made else picture.encoded
    digest = hashlib.sha256(content).hexdigest() if made and content else picture.digest
    with replacing(folder / name) as file:
        if content:
            file.write(content)
        else:
            picture.full().save(file, "PNG", compress_level=1)
    return PictureRecord(
        handle=handle,
        name=picture.name,
        file=name,
        digest=digest,
        size=picture.size,
        is_made=made is not None,
        origin=album.origins.get(handle),
    )
