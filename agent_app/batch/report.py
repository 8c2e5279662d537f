"""One HTML file that shows a whole batch, and needs no other file and no network."""

import base64
import io
import itertools
import os
import secrets
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import jinja2

from agent_app.batch.job import Job
from agent_app.batch.rows import Row
from agent_app.core.errors import InputError
from agent_app.core.overlapping import overlapped
from agent_app.core.results import Box
from agent_app.media.drawing import as_shown
from agent_app.media.picture import load_picture

_THUMBNAIL_SIDE = 220
_LONGEST_OBSERVATION = 600


def report_parts(job: Job) -> Iterator[str]:
    template = jinja2.Template(Path(__file__).with_name("report.html").read_text(encoding="utf-8"), autoescape=True)
    return template.generate(questions=job.questions, rows=_cards(job), nonce=secrets.token_urlsafe())


def _cards(job: Job) -> Iterator[dict[str, Any]]:
    paths, rows = {entry.file: entry.path for entry in job.listing.entries}, job.journal.rows()
    while group := list(itertools.islice(rows, 64)):
        made = overlapped(
            lambda row: _card(row, paths.get(row.file), job.is_hiding), group, min(16, os.cpu_count() or 1)
        )
        cards = {row.file: card for row, card in made}
        yield from (cards[row.file] for row in group)


def _card(row: Row, path: str | None, is_hiding: bool) -> dict[str, Any]:
    results = []
    for name, result in row.results().items():
        steps = [
            [
                step.thought,
                step.action,
                step.action_input,
                (step.error or step.observation or "")[:_LONGEST_OBSERVATION],
            ]
            for step in result.steps
        ]
        results.append({"name": name, "steps": steps} | result.model_dump(include={"answer", "value", "basis"}))
    to_show = path and row.picture_to_show(Path(path), is_hiding)
    picture = _thumbnail(*to_show) if to_show else None
    return {"file": row.file, "status": row.status, "results": results, "picture": picture}


def _thumbnail(path: Path, boxes: list[Box]) -> str | None:
    try:
        image = as_shown(load_picture(path), boxes, _THUMBNAIL_SIDE)
    except InputError:
        return None
    buffer = io.BytesIO()
    image.save(buffer, "WEBP", quality=55, method=2)
    return base64.b64encode(buffer.getvalue()).decode()
