"""The record that a batch resumes from: an SQLite file beside the output, which one run at a time can open."""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from agent_app.batch.rows import Row
from agent_app.core.errors import InputError
from agent_app.core.locations import owner_only_file
from agent_app.media.listing import Entry

FORMAT_VERSION = 2
_SCHEMA = f"""
begin;
create table facts (name text primary key, value text not null);
create table rows (
    file text primary key, size integer, modified integer, digest text, status text, is_stale integer, row text
);
create index rows_by_digest on rows (digest);
pragma user_version = {FORMAT_VERSION};
commit;
"""
# The row's own basis, or that of any column.
_TO_REVIEW = """(status != 'answered' or instr(row, '"basis":"estimated"') or instr(row, '"range":['))"""


def journal_path(out: Path) -> Path:
    return out.with_name(f".{out.name}.resume")


class Journal:
    """With no output it is a temporary file, which still keeps the rows of a large batch out of memory."""

    def __init__(self, out: Path | None) -> None:
        path = owner_only_file(journal_path(out)) if out else ""
        self._db = sqlite3.connect(path, timeout=0, isolation_level=None, check_same_thread=False)
        try:
            # The exclusive lock is the operating system's, so it ends with the process however that dies.
            self._db.executescript("pragma locking_mode=exclusive; pragma journal_mode=wal; pragma synchronous=normal")
            [version] = self._db.execute("pragma user_version").fetchone()
            if version > FORMAT_VERSION:
                raise InputError(f"{out} was written by a newer agent-app; upgrade to resume it")
            # Version 1 has the same tables, and its rows lack only fields that have defaults.
            self._db.executescript(f"pragma user_version = {FORMAT_VERSION}" if version else _SCHEMA)
        except Exception as error:
            self._db.close()
            code = getattr(error, "sqlite_errorname", "")
            if code == "SQLITE_BUSY":
                raise InputError(f"another run is writing {out}") from error
            if code in ("SQLITE_NOTADB", "SQLITE_CORRUPT"):
                raise InputError(f"{path} is damaged; delete it and give --overwrite to start again") from error
            raise

    def close(self) -> None:
        self._db.close()

    def fact(self, name: str) -> Any:
        found = self._db.execute("select value from facts where name = ?", [json.dumps(name)]).fetchone()
        return json.loads(found[0]) if found else None

    def renamed(self) -> list[str]:
        """The old names of pictures that now have new ones."""
        return [
            json.loads(value)
            for [value] in self._db.execute("""select value from facts where name like '"renamed %'""")
        ]

    def set_fact(self, name: str, value: Any) -> None:
        self._db.execute("replace into facts values (?, ?)", [json.dumps(name), json.dumps(value)])

    def start_again(self, job: dict[str, Any]) -> None:
        with self.transaction():
            self._db.execute("delete from rows")
            self.set_fact("job", job)

    def stamps(self) -> dict[str, tuple[int, int, str]]:
        """The size, time of change and status for each file that has a current row."""
        rows = self._db.execute("select file, size, modified, status from rows where not is_stale")
        return {row[0]: row[1:] for row in rows}

    def sizes(self) -> set[int]:
        return {size for [size] in self._db.execute("select size from rows where status != 'error'")}

    def mark_stale(self, entries: Iterable[Entry]) -> None:
        """Take these files' rows out of the output. A file with the same content can still reuse one."""
        with self.transaction():
            self._db.executemany("update rows set is_stale = 1 where file = ?", ([each.file] for each in entries))

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self._db:
            self._db.execute("begin")
            yield

    def add(self, entry: Entry, row: Row) -> str:
        """Save a row, and return it as JSON."""
        values = [entry.file, entry.size, entry.modified, row.digest, row.status, line := row.model_dump_json()]
        self._db.execute("replace into rows values (?, ?, ?, ?, ?, 0, ?)", values)
        return line

    def files(self) -> list[str]:
        return [file for [file] in self._db.execute("select file from rows")]

    def correct(self, rows: Iterable[Row]) -> list[Row]:
        """Gives the rows that changed. A file's copies change with it, or a repeated bill would count twice."""
        changed = {row.file: row for row in rows}
        for row in list(changed.values()):
            for copy in self._rows("digest = ?", row.digest or ""):
                changed.setdefault(copy.file, row.for_copy(copy.file, copy.same_as))
        values = ([row.status, row.model_dump_json(), row.file] for row in changed.values())
        with self.transaction():
            self._db.executemany("update rows set status = ?, row = ? where file = ?", values)
        return list(changed.values())

    def drop(self, file: str) -> None:
        self._db.execute("delete from rows where file = ?", [file])

    def files_with(self, digest: str | None) -> list[str]:
        return [file for [file] in self._db.execute("select file from rows where digest = ?", [digest])]

    def with_pictures(self) -> Iterator[Row]:
        return self._rows("json_array_length(row, '$.images') and not is_stale")

    def of_file(self, file: str) -> Row | None:
        return next(self._rows("file = ? and not is_stale", file), None)

    def of_content(self, digest: str) -> Row | None:
        rows = self._rows("digest = ? and status != 'error' limit 1", digest)
        return next((row for row in rows if not row.lacks_pictures), None)

    def lines(self) -> Iterator[str]:
        """The current rows as JSON, by file name."""
        return (line for [line] in self._db.execute("select row from rows where not is_stale order by file"))

    def all_lines(self) -> Iterator[str]:
        return (line for [line] in self._db.execute("select row from rows"))

    def rows(self) -> Iterator[Row]:
        return map(Row.model_validate_json, self.lines())

    def rows_after(self, mark: int, most: int) -> list[tuple[int, Row]]:
        """The rows saved since `mark`, in order, each with its own mark."""
        query = "select rowid, row from rows where rowid > ? and not is_stale order by rowid limit ?"
        return [(at, Row.model_validate_json(line)) for at, line in self._db.execute(query, [mark, most]).fetchall()]

    def to_review(self) -> Iterator[Row]:
        return self._rows(f"{_TO_REVIEW} and not is_stale order by file")

    def count_to_review(self) -> int:
        return int(self._db.execute(f"select count(*) from rows where {_TO_REVIEW} and not is_stale").fetchone()[0])

    def statuses(self) -> Counter[str]:
        return Counter(dict(self._db.execute("select status, count(*) from rows where not is_stale group by 1")))

    def _rows(self, condition: str, *values: str) -> Iterator[Row]:
        found = self._db.execute(f"select row from rows where {condition}", values).fetchall()
        return (Row.model_validate_json(line) for [line] in found)
