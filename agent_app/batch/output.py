"""Keep the output file in step with the journal."""

import hashlib
import logging
import shutil
from datetime import datetime
from pathlib import Path

from agent_app.batch.journal import Journal
from agent_app.batch.rows import Row
from agent_app.batch.tables import Table
from agent_app.core.locations import replacing

log = logging.getLogger(__name__)


def file_digest(path: str | Path) -> str:
    with Path(path).open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


class Output:
    def __init__(self, path: Path, table: Table, journal: Journal) -> None:
        self.path, self._table, self._journal = path, table, journal

    def save_edits(self) -> Path | None:
        """Copy the file aside if someone changed it after the last run, since it is about to be written again."""
        known = self._journal.fact("output")
        if not known or not self.path.exists() or known == file_digest(self.path):
            return None
        copy = self.path.with_stem(f"{self.path.stem}.edited-{datetime.now():%Y%m%d-%H%M%S}")
        log.warning("%s was edited; that version is kept as %s", self.path, copy)
        return Path(shutil.copy2(self.path, copy))

    def rewrite(self, is_final: bool) -> None:
        """All rows, by file name. This also drops a line that a crash cut short."""
        self._journal.set_fact("output", None)
        with replacing(self.path) as file:
            self._table.write(file, self._journal.lines)
        if is_final:
            self._journal.set_fact("output", file_digest(self.path))

    def append(self, row: Row) -> None:
        with self.path.open("ab") as file:
            file.write(self._table.addition(row.model_dump_json()))
