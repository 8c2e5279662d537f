"""One HTML file that shows a whole batch, and needs no other file and no network."""

import base64
import io
import itertools
import os
import secrets
from collections.abc import Iterable, Iterator
from typing import Any

import jinja2

from agent_app.batch.job import Job
from agent_app.batch.rows import Row
from agent_app.batch.viewer import VIEWER, heads_of, shown_row, viewer_file
from agent_app.batch.workbook import WorkbookTable
from agent_app.core.errors import InputError
from agent_app.core.overlapping import overlapped
from agent_app.language.page_texts import Texts, page_texts
from agent_app.media.drawing import as_shown
from agent_app.media.picture import load_picture

# The pictures share this many pixels, about 20 MB, so that a report of any batch can be opened and mailed.
_ALL_PIXELS, _SMALLEST_SIDE, _LARGEST_SIDE = 200_000_000, 220, 1400


def report_parts(job: Job, rows: Iterable[Row]) -> Iterator[str]:
    template = jinja2.Template((VIEWER / "report.html").read_text(encoding="utf-8"), autoescape=True)
    table, texts = WorkbookTable(job.fields), page_texts(job.locale)
    return template.generate(
        questions=job.questions,
        heads=heads_of(table, texts),
        rows=_with_pictures(job, table, rows, texts),
        texts=texts,
        file=viewer_file,
        nonce=secrets.token_urlsafe(),
    )


def _with_pictures(job: Job, table: WorkbookTable, rows: Iterable[Row], texts: Texts) -> Iterator[dict[str, Any]]:
    side = min(max(round((_ALL_PIXELS / max(1, len(job.paths))) ** 0.5), _SMALLEST_SIDE), _LARGEST_SIDE)
    for group in itertools.batched(rows, 64):
        made = overlapped(lambda row: _embedded(job, row, side), group, min(16, os.cpu_count() or 1))
        pictures = {row.file: picture for row, picture in made}
        yield from (shown_row(table, row, texts) | {"picture": pictures[row.file]} for row in group)


def _embedded(job: Job, row: Row, side: int) -> str | None:
    if not (shown := job.picture_of(row)):
        return None
    try:
        image = as_shown(load_picture(shown[0]), shown[1], side, side)
    except InputError:
        return None
    image.save(buffer := io.BytesIO(), "WEBP", quality=60, method=2)
    return f"data:image/webp;base64,{base64.b64encode(buffer.getvalue()).decode()}"
