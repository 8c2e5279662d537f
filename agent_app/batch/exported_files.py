"""Write a batch's exports so that only its own files are ever replaced or removed."""

import errno
import logging
import os
from collections.abc import Callable, Iterable
from pathlib import Path

from agent_app.batch.journal import Journal
from agent_app.core.errors import InputError, one_line
from agent_app.core.locations import clear_partials, replacing

# These would fail every later file too.
_FATAL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS)
log = logging.getLogger(__name__)


def is_ours(journal: Journal, path: Path) -> bool:
    """Whether this batch wrote it, and nobody has changed it since."""
    # Unlike Path, lexists takes a name that is too long for a file.
    return os.path.lexists(path) and path.exists() and (journal.fact(_fact(path)) or [])[:2] == _stamp(path)


def is_made_for(journal: Journal, path: Path, questions: object) -> bool:
    """Whether it is ours, and was made for these questions."""
    return is_ours(journal, path) and journal.fact(_fact(path))[3:] == [questions]


def _fact(path: Path) -> str:
    return f"file {path.resolve()}"


def _stamp(path: Path) -> list[int]:
    status = path.stat()
    return [status.st_size, status.st_mtime_ns]


class ExportedFiles:
    def __init__(self, journal: Journal, questions: object, overwrite: bool) -> None:
        self._journal, self._questions, self._overwrite = journal, questions, overwrite
        self._claimed: set[Path] = set()
        self._folders: set[Path] = set()
        self._outdated: list[Path] = []
        self.kept: list[Path] = []
        """Left alone, because someone else made or changed them."""
        self.failed: dict[Path, str] = {}

    def save(self, path: Path, content: Callable[[], Iterable[str | bytes]], source: str | None = None) -> None:
        """One that was made from the same `source` needs no new writing. One that fails does not stop the others."""
        try:
            self._save(path, content, source)
        except (OSError, ValueError, InputError) as error:
            if isinstance(error, OSError) and error.errno in _FATAL:
                raise
            self.failed[path] = one_line(error)
            log.warning("%s was not written: %s", path, one_line(error))

    def _save(self, path: Path, content: Callable[[], Iterable[str | bytes]], source: str | None) -> None:
        is_own = is_ours(self._journal, path)
        # a.jpg and a.png would share a.txt.
        if path in self._claimed or (path.exists() and not is_own and not self._overwrite):
            log.warning("%s exists and was left as it is", path)
            self.kept.append(path)
            return
        self._claimed.add(path)
        if path.parent not in self._folders:
            self._folders.add(path.parent)
            path.parent.mkdir(parents=True, exist_ok=True)
            clear_partials(path.parent)
        if not (is_own and source and self._journal.fact(_fact(path))[2:] == [source, self._questions]):
            with replacing(path) as file:
                file.writelines(part.encode() if isinstance(part, str) else part for part in content())
            self._journal.set_fact(_fact(path), [*_stamp(path), source, self._questions])

    def withdraw(self, path: Path) -> None:
        """Mark a file of an earlier run for deletion, unless this run writes it again."""
        self._outdated.append(path)

    def finish(self) -> None:
        for path in self._outdated:
            if path not in self._claimed and is_ours(self._journal, path):
                path.unlink()
