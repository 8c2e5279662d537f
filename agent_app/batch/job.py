"""A batch from start to end: what is left to do, doing it, and when to stop."""

import functools
import os
import re
import sqlite3
import threading
from collections import Counter, defaultdict
from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any, Self

from agent_app.batch.cluster import rows_on_ray
from agent_app.batch.journal import Journal, journal_path
from agent_app.batch.output import Output, file_digest, table_for
from agent_app.batch.rows import ONLY, Row
from agent_app.batch.work import Finished, Work
from agent_app.core.errors import BatchStopped, InputError
from agent_app.core.events import Event
from agent_app.core.locations import clear_partials
from agent_app.core.results import Box
from agent_app.core.text import locale_of
from agent_app.language.vocabulary import labelled_in
from agent_app.media.inputs import check_question
from agent_app.media.listing import Entry, Listing
from agent_app.program.operators.reading import field_names
from agent_app.runner import Runner

MAX_FAILURES_IN_A_ROW = 5
_MOST_EARLY_ROWS = 1000
Questions = str | Mapping[str, str]


class Job:
    """Entering it locks the output and works out what is left. Leaving it writes the output whole."""

    def __init__(
        self,
        runner: Runner,
        folder: Path,
        listing: Listing,
        questions: Questions,
        out: Path | None = None,
        overwrite: bool = False,
        needs_pictures: bool = False,
        is_private: bool = False,
    ) -> None:
        """A private batch leaves nothing in the index, and its rows are kept only in its journal."""
        self.folder, self.listing, self.questions = folder, listing, _named(questions)
        self._runner, self._out, self._overwrite = runner, out, overwrite
        self.programs = {name: runner.program_of(question) for name, question in self.questions.items()}
        self.fields = fields = {name: field_names(program) for name, program in self.programs.items()}
        self._table = table_for(out, fields) if out else None
        self._output: Output | None = None
        self._needs_pictures, self._is_private = needs_pictures, is_private
        self.edited_copy: Path | None = None
        self.last_fault = ""
        """The answer of the row at which too many had failed."""
        self.is_hiding = any(map(runner.hides, self.questions.values()))
        self.locale = locale_of(" ".join(self.questions.values()))
        self._listed = {entry.file for entry in listing.entries}

    def __enter__(self) -> Self:
        out = self._out
        if out and out.is_dir():
            raise InputError(f"{out} is a folder; name a file")
        if out and out.exists() and out.stat().st_size and not (journal_path(out).exists() or self._overwrite):
            raise InputError(f"{out} exists, with no record of a batch beside it; choose another name or --overwrite")
        with writing(), ExitStack() as stack:
            if out:
                out.parent.mkdir(parents=True, exist_ok=True)
                clear_partials(out.parent)
            self.journal = stack.enter_context(closing(Journal(out)))
            self._match_job()
            if out and self._table and not self._is_private:
                self._output = Output(out, self._table, self.journal)
                self.edited_copy = None if self._overwrite else self._output.save_edits()
            self.pending = self._find_pending()
            self._has_lost_files = not self._listed.issuperset(self.journal.files())
            self.journal.set_fact("passed over", self.listing.passed_over)
            if self._output and (self.pending or self._overwrite):
                self._output.rewrite(is_final=False)
            stack.pop_all()
        return self

    def __exit__(self, *error: object) -> None:
        with writing(), closing(self.journal):
            if self._output:
                self.edited_copy = self._output.save_edits() or self.edited_copy
                self._output.rewrite(is_final=True)

    @functools.cached_property
    def paths(self) -> dict[str, Path]:
        return {entry.file: Path(entry.path) for entry in self.listing.entries}

    def picture_of(self, row: Row) -> tuple[Path, list[Box]] | None:
        """What may be shown for a row, with its boxes in the question's language."""
        shown = row.size and row.file in self.paths and row.picture_to_show(self.paths[row.file], self.is_hiding)
        return (shown[0], labelled_in(self.locale, shown[1])) if shown else None

    def _match_job(self) -> None:
        job = {"question": self.questions, **self._runner.identity()}
        # Either spelling of the folder will do, so that it can move together with its output, or stay as that moves.
        folder = self.folder.resolve()
        places = [str(folder), os.path.relpath(folder, self._out.resolve().parent) if self._out else ""]
        known = self.journal.fact("job")
        if known is None or self._overwrite or (self._out and not self._is_private and not self._out.exists()):
            self.journal.start_again(job | {"folder": places})
            return
        changed = [name for name, value in job.items() if known.get(name, value) != value]
        changed += ["folder"] * set(places).isdisjoint(known["folder"])
        if changed:
            question = known["question"]
            shown = (known | {"folder": known["folder"][0], "question": question.get(ONLY, question)})[changed[0]]
            raise InputError(
                f"{self._out} was made with a different {changed[0]} ({shown}); "
                "choose another --out, or give --overwrite to start again"
            )

    def _find_pending(self) -> list[Entry]:
        stamps = self.journal.stamps()
        pending, failed = [], []
        pruned = (
            {row.file for row in self.journal.with_pictures() if row.lacks_pictures} if self._needs_pictures else ()
        )
        for file, (_, _, ending) in stamps.items():
            if ending == "error" and self._is_gone(file):
                self.journal.drop(file)
        for entry in self.listing.entries:
            size, modified, status = stamps.get(entry.file, (None, None, None))
            if (size, modified) != (entry.size, entry.modified) or entry.file in pruned:
                pending.append(entry)
            elif status == "error":
                failed.append(entry)
        self.journal.mark_stale(entry for entry in pending + failed if entry.file in stamps)
        # Failures go last, so that five pictures that always fail cannot keep the others from their turn.
        return pending + failed

    def gone(self) -> list[str]:
        """The files that still have a row, though they are no longer in the folder."""
        return sorted(filter(self._is_gone, self.journal.files()))

    def _is_gone(self, file: str) -> bool:
        return file not in self._listed and not os.path.lexists(self.folder / file)

    def work(
        self,
        jobs: int | None = None,
        ray: str | None = None,
        listener: Callable[[Event], None] = lambda event: None,
        cancelled: threading.Event | None = None,
    ) -> Generator[Row, None, None]:
        """The rows that were missing, as they are finished and saved."""
        originals, twins, copies = self._without_duplicates()
        yield from self._save(copies)
        finished: Finished
        if ray:
            finished = rows_on_ray(self._runner, self.questions, jobs, originals, ray, self.folder)
        else:
            finished = Work(
                self._runner, self.questions, jobs, listener, None if self._is_private else self.folder
            ).rows(originals, cancelled)
        failures = 0
        with closing(finished):
            for group in finished:
                yield from self._save([(each, row) for entry, row in group for each in (entry, *twins.pop(entry, ()))])
                for _, row in group:
                    failures = failures + 1 if row.is_fault else 0 if row.size else failures
                    if failures >= MAX_FAILURES_IN_A_ROW:
                        self.last_fault = row.answer
                        raise BatchStopped(f"{failures} pictures in a row failed. The last: {row.answer}")

    def in_order(self, **options: Any) -> Generator[Row, None, None]:
        """A row for every listed picture, those of earlier runs included."""
        with closing(self.work(**options)) as fresh:
            pending, early = {entry.file for entry in self.pending}, dict[str, Row]()
            for entry in self.listing.entries:
                while entry.file in pending:
                    row = next(fresh)
                    pending.discard(row.file)
                    # Rows that wait for a slow one before them are read back later, to keep memory flat.
                    if len(early) < _MOST_EARLY_ROWS:
                        early[row.file] = row
                saved = early.pop(entry.file, None) or self.journal.of_file(entry.file)
                assert saved
                yield saved

    def _without_duplicates(self) -> tuple[list[Entry], dict[Entry, list[Entry]], list[tuple[Entry, Row]]]:
        """Files to work out, the twins of those, and files whose content has a row. Only equal sizes are compared."""
        sizes, known_sizes = Counter(entry.size for entry in self.pending), self.journal.sizes()
        originals, twins, copies = [], defaultdict(list), []
        first: dict[str, Entry] = {}
        for entry in self.pending:
            digest = None
            if entry.size and (sizes[entry.size] > 1 or entry.size in known_sizes):
                with suppress(OSError):
                    digest = file_digest(entry.path)
            if digest and (row := self.journal.of_content(digest)):
                copies.append((entry, row))
            elif digest and first.setdefault(digest, entry) is not entry:
                twins[first[digest]].append(entry)
            else:
                originals.append(entry)
        return originals, twins, copies

    def _save(self, finished: list[tuple[Entry, Row]]) -> list[Row]:
        """A row is reported only after its group is on disk, so a kill loses none that was."""
        rows, lines = [], []
        with writing():
            with self.journal.transaction():
                for entry, found in finished:
                    rows.append(row := self._renamed(entry, found))
                    lines.append(self.journal.add(entry, row))
            if self._output and lines:
                self._output.append(lines)
        return rows

    def _renamed(self, entry: Entry, row: Row) -> Row:
        """The row under the entry's name. A file that is gone, and had the same content, was renamed to it."""
        known = self.journal.files_with(row.digest) if self._has_lost_files else []
        gone = [file for file in known if file != entry.file and self._is_gone(file)]
        for file in gone:
            self.journal.drop(file)
            self.journal.set_fact(f"renamed {file}", file)
        twin = row.same_as or row.file
        return (
            row if row.file == entry.file else row.for_copy(entry.file, None if twin in (*gone, entry.file) else twin)
        )


@contextmanager
def writing() -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.OperationalError) as error:
        raise BatchStopped(f"The output cannot be written: {error}.") from error


def _named(questions: Questions) -> dict[str, str]:
    if isinstance(questions, str):
        return {ONLY: check_question(questions)}
    if not questions or not all(isinstance(name, str) and re.fullmatch(r"\w[\w -]*", name) for name in questions):
        raise InputError("each question needs a name of letters, digits, spaces or hyphens")
    return {name: check_question(question) for name, question in questions.items()}
