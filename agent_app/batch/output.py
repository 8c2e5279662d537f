"""Keep the output file in step with the journal, and keep whatever else someone has put in it."""

import hashlib
import io
import logging
import shutil
from collections.abc import Mapping, Sequence
from datetime import datetime
from pathlib import Path

from agent_app.batch.corrections import corrected_rows
from agent_app.batch.journal import Journal
from agent_app.batch.tables import CsvTable, ParquetTable, Table
from agent_app.batch.workbook import WorkbookTable
from agent_app.core.errors import InputError
from agent_app.core.locations import replacing

log = logging.getLogger(__name__)


def file_digest(path: str | Path) -> str:
    with Path(path).open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def table_for(out: Path, fields: Mapping[str, Sequence[str]]) -> Table:
    kinds = {".jsonl": Table, ".csv": CsvTable, ".parquet": ParquetTable, ".xlsx": WorkbookTable}
    if out.suffix.lower() not in kinds:
        raise InputError(f"{out}: the output must end in .jsonl, .csv, .parquet or .xlsx")
    return kinds[out.suffix.lower()](fields)


class Output:
    def __init__(self, path: Path, table: Table, journal: Journal) -> None:
        self.path, self._table, self._journal = path, table, journal
        self._written = hashlib.sha256()
        self._saved_digest: str | None = None

    def save_edits(self) -> Path | None:
        """If someone changed the file, keep their corrections, and a copy, since it is about to be written again."""
        if not self.path.exists():
            return None
        digest = file_digest(self.path)
        is_as_written = digest in (self._journal.fact("output"), self._written.hexdigest(), self._saved_digest)
        if is_as_written or (not self._journal.fact("ended") and self._has_only_rows()):
            return None
        copy = self.path.with_stem(f"{self.path.stem}.edited-{datetime.now():%Y%m%d-%H%M%S}-{digest[:4]}")
        log.warning("%s was edited; that version is kept as %s", self.path, copy)
        self._saved_digest = digest
        self._journal.correct(corrected_rows(self.path, self._table, self._journal.of_file))
        return Path(shutil.copy2(self.path, copy))

    def _has_only_rows(self) -> bool:
        """Whether the file holds nothing but saved rows. A kill may have cut its last line short."""
        expected = io.BytesIO()
        self._table.write(expected, self._journal.all_lines)
        known, (*lines, last) = set(expected.getvalue().split(b"\n")), self.path.read_bytes().split(b"\n")
        return known.issuperset(lines) and any(line.startswith(last) for line in known)

    def rewrite(self, is_final: bool) -> None:
        """Write all rows again, by file name. This also drops a line that a crash cut short."""
        self._journal.set_fact("ended", False)
        with replacing(self.path) as file:
            self._table.write(file, self._journal.lines)
        with self.path.open("rb") as file:
            self._written = hashlib.file_digest(file, "sha256")
        self._journal.set_fact("output", self._written.hexdigest())
        self._journal.set_fact("ended", is_final)

    def append(self, lines: Sequence[str]) -> None:
        addition = b"".join(map(self._table.addition, lines))
        with self.path.open("ab") as file:
            file.write(addition)
        self._written.update(addition)
