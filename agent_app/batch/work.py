"""The work for one picture, and running it for many at once. Threads and Ray actors share this code."""

import threading
from collections.abc import Callable, Generator, Iterable, Mapping
from contextlib import closing, nullcontext
from dataclasses import replace
from pathlib import Path

from agent_app.batch.rows import Row, make_row
from agent_app.config.device import pictures_at_once
from agent_app.core.errors import InputError
from agent_app.core.events import Event
from agent_app.core.overlapping import overlapped_in_groups
from agent_app.core.results import Result
from agent_app.core.text import language_of
from agent_app.language.errors import explained_in
from agent_app.language.reader.reading import Reading
from agent_app.media.folder import indexed
from agent_app.media.handles import Album
from agent_app.media.index import open_index
from agent_app.media.listing import Entry
from agent_app.media.picture import load_picture
from agent_app.planners.openings import SharedOpenings
from agent_app.runner import Runner

# Rows that finished at about one time.
Finished = Generator[list[tuple[Entry, Row]], None, None]


class Work:
    def __init__(
        self,
        runner: Runner,
        questions: Mapping[str, str],
        jobs: int | None = None,
        listener: Callable[[Event], None] = lambda event: None,
        folder: Path | None = None,
    ) -> None:
        """With `folder`, what models find is kept in the index under it."""
        self._index = open_index() if folder else None
        self._folder = self._index.folder(folder) if self._index and folder else 0
        # A batch shares, retries and resumes runs, none of which a side effect can bear.
        self._runner = runner.approved_by(None).changed(
            planners=[SharedOpenings(each) if each.is_llm else each for each in runner.planners]
        )
        self._questions, self._listener = questions, listener
        self._language = language_of(" ".join(questions.values()))
        self._readings: dict[str, Reading] = {}
        self.jobs = jobs or max(
            pictures_at_once(runner.device),
            runner.settings.concurrency if any(each.uses_endpoint for each in runner.planners) else 0,
        )

    def row(self, entry: Entry, cancelled: threading.Event) -> Row:
        try:
            picture = indexed(self._index, self._folder, entry)[0] if self._index else load_picture(entry.path)
        except InputError as error:
            failure = Result(answer=explained_in(self._language, error).replace(entry.path, entry.file), status="error")
            return make_row(entry.file, dict.fromkeys(self._questions, failure))
        picture.name = entry.file
        # The columns share an album, so that an edit in one builds on the edits of those before.
        album, results = Album([picture]), {}
        for name, question in self._questions.items():
            task = self._runner.task(question, album)
            if reading := self._readings.get(name):
                task = replace(task, reading=reading, is_in_bulk=True)
            results[name] = self._runner.run(task, self._listener, cancelled)
            # Until a run has loaded the models, each is watched by a thread, so that a download can be left.
            if not (reading or results[name].blocked):
                self._readings[name] = self._runner.read(task, self._listener).reading
        pages = picture.page_count if picture.is_document else None
        return make_row(
            entry.file, results, size=picture.size, pages=pages, is_video=picture.is_video, digest=picture.digest
        )

    def rows(self, entries: Iterable[Entry], cancelled: threading.Event | None = None) -> Finished:
        """As they finish. Closing the generator, or setting `cancelled`, stops the runs in progress."""
        cancelled = cancelled or threading.Event()
        groups = overlapped_in_groups(lambda entry: self.row(entry, cancelled), entries, self.jobs, cancelled.set)
        with closing(groups), self._index.grouping() if self._index else nullcontext():
            for group in groups:
                yield [(entry, row) for entry, row in group if row.status != "cancelled"]
                if cancelled.is_set():
                    return
