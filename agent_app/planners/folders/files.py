"""Go through the files of a question: at once where the index has the result, and on threads where a model must run."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from typing import Any

from agent_app.core.context import CallContext
from agent_app.core.errors import InputError
from agent_app.core.overlapping import overlapped
from agent_app.media.folder import Folder, IndexedPicture, Member, indexed, members_of
from agent_app.media.index import FileRecord, NotIndexed, open_index
from agent_app.media.picture import Picture
from agent_app.planners.base import Task
from agent_app.program.tree import Node


class Files:
    def __init__(self, task: Task, context: CallContext, jobs: int) -> None:
        self._context, self._jobs, self.index = context, jobs, open_index()
        self.members, self.passed_over = members_of(task.album, task.attached)
        self.unreadable: dict[str, str] = {}
        self.unsure: dict[str, str] = {}
        self.doubtful: dict[str, None] = {}
        self.partly_seen: set[str] = set()
        self.repeated: list[str] = []
        self.steps: dict[str, str] = defaultdict(str)
        self.phrases: dict[Node, str] = {}
        folders = [each for handle in task.attached if isinstance(each := task.album[handle], Folder)]
        self._numbers: dict[Picture, int] = {folder: self.index.folder(folder.path) for folder in folders}
        self._records: dict[str, tuple[Any, ...]] = {}
        for folder, number in self._numbers.items():
            known = self.index.files(number)
            for member in self.members.values():
                if member.source is folder and member.entry:
                    record = known.pop(member.entry.file, None)
                    if record and record[1:3] == member.entry[2:]:
                        self._records[member.name] = record
            self.index.drop_files(number, known)

    def digest(self, name: str) -> str | None:
        """None for a file that is new or has changed, and for a picture that is in no folder."""
        record = self._records.get(name)
        return record[3] if record else None

    def has_more(self, name: str) -> bool:
        """Whether it is a document or a video."""
        if record := self._records.get(name):
            return bool(record[-1] != "picture")
        return self.members[name].source.is_video or self.members[name].source.page_count > 1

    def picture(self, name: str, may_compute: bool = True) -> Picture:
        member: Member = self.members[name]
        if member.entry is None:
            return member.source
        if record := self._records.get(name):
            return IndexedPicture(self.index, member.entry, FileRecord(*record), may_compute)
        if not may_compute:
            raise NotIndexed
        picture, self._records[name] = indexed(self.index, self._numbers[member.source], member.entry)
        return picture

    def survey[T](self, names: Iterable[str], work: Callable[[str, Picture], T]) -> Iterator[tuple[str, T]]:
        """Each file's name with its result, in no order. A file that cannot be read is noted and left out."""

        def attempt(name: str, may_compute: bool = True) -> list[T]:
            self._context.check()
            try:
                return [work(name, self.picture(name, may_compute))]
            except InputError as error:
                self.unreadable[name] = self.steps[name] = str(error).replace(self.members[name].path, name)
                return []

        waiting = []
        for name in names:
            try:
                yield from ((name, result) for result in attempt(name, may_compute=False))
            except NotIndexed:
                waiting.append(name)
        with closing(overlapped(attempt, waiting, self._jobs)) as finished:
            for done, (name, results) in enumerate(finished, 1):
                self._context.on_progress(done, len(waiting))
                yield from ((name, result) for result in results)
