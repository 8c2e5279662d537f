"""The work for one picture, and running it for many at once. Threads and Ray actors share this code."""

import threading
from collections.abc import Callable, Generator, Iterable, Mapping
from contextlib import closing
from pathlib import Path

from agent_app.batch.rows import Row, make_row
from agent_app.config.device import pictures_at_once
from agent_app.core.errors import InputError
from agent_app.core.events import Event
from agent_app.core.faults import explained_in
from agent_app.core.overlapping import overlapped
from agent_app.core.results import Result
from agent_app.core.text import language_of
from agent_app.media.folder import indexed
from agent_app.media.handles import Album
from agent_app.media.index import open_index
from agent_app.media.listing import Entry
from agent_app.media.picture import load_picture
from agent_app.planners.openings import SharedOpenings
from agent_app.runner import Runner

Finished = Generator[tuple[Entry, Row], None, None]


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
        self._folder = open_index().folder(folder) if folder else None
        # A batch shares, retries and resumes runs, none of which a side effect can bear.
        self._runner = runner.approved_by(None).changed(
            planners=[SharedOpenings(planner) for planner in runner.planners]
        )
        self._questions, self._listener = questions, listener
        self._language = language_of(" ".join(questions.values()))
        self.jobs = jobs or max(
            pictures_at_once(runner.device),
            runner.settings.concurrency if any(each.uses_endpoint for each in runner.planners) else 0,
        )

    def row(self, entry: Entry, cancelled: threading.Event) -> Row:
        try:
            picture = (
                load_picture(entry.path) if self._folder is None else indexed(open_index(), self._folder, entry)[0]
            )
        except InputError as error:
            failure = Result(answer=explained_in(self._language, error).replace(entry.path, entry.file), status="error")
            return make_row(entry.file, dict.fromkeys(self._questions, failure))
        picture.name = entry.file
        # The columns share an album, so that an edit in one builds on the edits of those before.
        album, results = Album([picture]), {}
        for name, question in self._questions.items():
            results[name] = self._runner.run(self._runner.task(question, album), self._listener, cancelled)
        pages = picture.page_count if picture.is_document else None
        return make_row(
            entry.file, results, size=picture.size, pages=pages, is_video=picture.is_video, digest=picture.digest
        )

    def rows(self, entries: Iterable[Entry], cancelled: threading.Event | None = None) -> Finished:
        """As they finish. Closing the generator, or setting `cancelled`, stops the runs in progress."""
        cancelled = cancelled or threading.Event()
        with closing(overlapped(lambda entry: self.row(entry, cancelled), entries, self.jobs, cancelled.set)) as rows:
            for entry, row in rows:
                if row.status == "cancelled":
                    return
                yield entry, row
