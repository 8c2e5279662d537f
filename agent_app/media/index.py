"""What models found in the files of folders, kept on disk by content and model, so that only a first question is slow.

It holds the text of people's documents, so it is private, and what is deleted from it is overwritten.
"""

import functools
import itertools
import os
import sqlite3
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from agent_app.core.errors import StoreError
from agent_app.core.locations import data_home, owner_only_file, private_folder

FORMAT_VERSION = 1
_SCHEMA = f"""
create table if not exists folders (id integer primary key autoincrement, path blob unique, used real);
create table if not exists files (
    folder integer, name text, size integer, modified integer, digest text, width integer, height integer, form text,
    primary key (folder, name)
) without rowid;
create table if not exists results (kind text, digest text, value blob, unique (digest, kind));
pragma user_version = {FORMAT_VERSION};
"""
_DIGEST_LENGTH, _CHUNK, _SECONDS_A_GROUP = 64, 4096, 0.5


class Kept[T](NamedTuple):
    """One kind of result, with the model that gave it, and its form on disk."""

    kind: str
    dump: Callable[[T], bytes]
    load: Callable[[bytes], T]
    is_exact: bool = False


def kept_as_json(kind: str, form: Any) -> Kept[Any]:
    adapter = _adapter(form)
    return Kept(kind, functools.partial(adapter.dump_json, exclude_defaults=True), adapter.validate_json, True)


_adapter = functools.cache(TypeAdapter)


class FileRecord(NamedTuple):
    name: str
    size: int
    modified: int
    digest: str
    width: int
    height: int
    form: str
    """picture, document or video."""


class NotIndexed(Exception):
    """A model would have to run."""


class Index:
    def __init__(self, path: Path) -> None:
        self._lock = threading.RLock()
        self._unwritten: list[tuple[str, tuple[object, ...]]] = []
        self._groupers, self._written_at = 0, 0.0
        try:
            self._db = sqlite3.connect(owner_only_file(path), timeout=60, isolation_level=None, check_same_thread=False)
            if self._rows("pragma user_version")[0][0] > FORMAT_VERSION:
                raise StoreError(f"{path} was written by a newer agent-app; upgrade, or delete it")
            self._db.executescript(
                f"pragma journal_mode=wal; pragma synchronous=normal; pragma secure_delete=on; {_SCHEMA}"
            )
        except sqlite3.DatabaseError as error:
            raise StoreError(f"The index {path} cannot be opened ({error}). It is safe to delete.") from error

    def _rows(self, query: str, *values: object) -> list[Any]:
        with self._lock:
            self._flush()
            return self._db.execute(query, values).fetchall()

    def _write(self, query: str, *values: object) -> None:
        with self._lock:
            self._unwritten.append((query, values))
            if not self._groupers or time.monotonic() - self._written_at > _SECONDS_A_GROUP:
                self._flush()

    def _flush(self) -> None:
        if self._unwritten:
            writes, self._unwritten, self._written_at = sorted(self._unwritten, key=itemgetter(0)), [], time.monotonic()
            with self._db:
                self._db.execute("begin immediate")
                for query, alike in itertools.groupby(writes, itemgetter(0)):
                    self._db.executemany(query, map(itemgetter(1), alike))

    @contextmanager
    def grouping(self) -> Iterator[None]:
        """In this block, writes share transactions. A kill loses the last few, which are only worked out again."""
        with self._lock:
            self._groupers += 1
        try:
            yield
        finally:
            with self._lock:
                self._groupers -= 1
                self._flush()

    def folder(self, path: Path) -> int:
        """The folder's number in the index. This also marks the folder as used now."""
        query = (
            "insert into folders (path, used) values (?, ?) on conflict do update set used = excluded.used returning id"
        )
        return int(self._rows(query, _key(path), time.time())[0][0])

    def files(self, folder: int) -> dict[str, tuple[Any, ...]]:
        """The folder's known files by name, each as the fields of a FileRecord."""
        query = "select name, size, modified, digest, width, height, form from files where folder = ?"
        return {row[0]: row for row in self._rows(query, folder)}

    def add_file(self, folder: int, record: FileRecord) -> None:
        self._write("replace into files values (?, ?, ?, ?, ?, ?, ?, ?)", folder, *record)

    def drop_files(self, folder: int, names: Iterable[str]) -> None:
        for name in names:
            self._rows("delete from files where folder = ? and name = ?", folder, name)

    def recall[T](self, digest: str, kept: Kept[T], compute: Callable[[], T] | None) -> T:
        """`digest` may go on to name a page or a region."""
        key = kept.kind + digest[_DIGEST_LENGTH:], digest[:_DIGEST_LENGTH]
        with self._lock:
            found = self._db.execute("select value from results where kind = ? and digest = ?", key).fetchone()
        if found:
            return kept.load(found[0])
        if compute is None:
            raise NotIndexed
        content = kept.dump(result := compute())
        self._write("replace into results values (?, ?, ?)", *key, content)
        # As it is stored, so that a second question gets the first one's answer.
        return result if kept.is_exact else kept.load(content)

    def in_chunks(self, kind: str) -> Iterator[list[tuple[int, str, bytes]]]:
        """Every digest with its result of this kind, after a number that is of no use."""
        query, done = "select rowid, digest, value from results not indexed where rowid > ? and kind = ? limit ?", 0
        while chunk := self._rows(query, done, kind, _CHUNK):
            done = chunk[-1][0]
            yield chunk

    def results_of(self, digest: str) -> list[tuple[str, str, bytes]]:
        return self._rows("select kind, digest, value from results where digest = ?", digest)

    def add_results(self, results: Sequence[tuple[str, str, bytes]]) -> None:
        for each in results:
            self._write("replace into results values (?, ?, ?)", *each)

    def forget(self, folders: Iterable[Path] = (), unused_since: float = 0) -> None:
        """Delete these folders, and every result whose content no other folder has."""
        with self._lock:
            self._flush()
            self._db.executemany("delete from folders where path = ?", [[_key(each)] for each in folders])
            self._rows("delete from folders where used <= ?", unused_since)
            self._db.executescript(
                "delete from files where folder not in (select id from folders);"
                "delete from results where digest not in (select digest from files); pragma wal_checkpoint(truncate)"
            )


def _key(folder: Path) -> bytes:
    return os.fsencode(folder.resolve())


def index_path() -> Path:
    return data_home() / "index" / "index.sqlite"


def open_index() -> Index:
    private_folder(index_path().parent)
    return _opened(index_path())


_opened = functools.cache(Index)
