"""What batch.js asks for. Each request reaches only its own visitor's batch."""

import secrets
from pathlib import PurePosixPath
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel

from agent_app.batch.corrections import corrected
from agent_app.batch.job import Job
from agent_app.batch.rows import Row
from agent_app.batch.viewer import heads_of, shown_row
from agent_app.batch.workbook import WorkbookTable
from agent_app.core.errors import InputError
from agent_app.core.results import by_place
from agent_app.interfaces.web.batch_exports import exports_of, result_content, result_name, write_export
from agent_app.interfaces.web.batches import Batch, Batches
from agent_app.interfaces.web.rendering import link, render
from agent_app.interfaces.web.responses import Gone, Size, saved_as, shown, written
from agent_app.interfaces.web.visitors import owner_of, texts_for
from agent_app.language.page_texts import Texts
from agent_app.media.picture import MAX_FILE_BYTES, load_picture
from agent_app.program.tree import type_of

MAX_FILES, MAX_GIGABYTES = 10_000, 20
_ROWS_A_REPLY = 500


class _Correction(BaseModel):
    file: str
    label: str
    column: int
    typed: str


def batch_routes(batches: Batches) -> APIRouter:
    router = APIRouter(prefix="/mine/batch")

    def batch_of(request: Request) -> Batch:
        batch = batches.of(owner_of(request))
        batch.visited()
        return batch

    def row_of(request: Request, file: str) -> tuple[Job, Row]:
        with batch_of(request).opened() as (job, journal):
            if row := journal.of_file(file):
                return job, row
        raise Gone

    @router.get("/state")
    def state(request: Request, edition: str = "", after: int = 0) -> dict[str, Any]:
        """The rows that were saved since the mark `after`, or all of them if the page has another edition."""
        batch, texts = batch_of(request), texts_for(request)
        is_running, asked, count = batch.is_running, batch.shown, len(batch.listing().entries)
        reply: dict[str, Any] = {"files": count, "isRunning": is_running, "edition": "", "rows": [], "status": ""}
        if asked is None:
            return reply
        with batch.opened() as (job, journal):
            current = f"{batch.record.shown} {asked.starts}"
            rows = journal.rows_after(after if edition == current else 0, _ROWS_A_REPLY)
            done = journal.statuses().total()
        ending: str = "running" if is_running else asked.state
        if not is_running and ending in ("running", "done"):
            ending = "done" if done == count else "unfinished"
        table, facts = WorkbookTable(job.fields), {"done": done, "count": count, "exports": exports_of(job)}
        return reply | {
            "edition": current,
            "heads": heads_of(table, texts),
            "rows": [_with_links(job, table, row, texts) for _, row in rows],
            "after": rows[-1][0] if rows else after * (edition == current),
            "status": render("batch_status.html", texts, asked=asked, record=batch.record, ending=ending, **facts),
        }

    @router.put("/upload")
    async def upload(request: Request, name: str) -> None:
        batch, texts = batch_of(request), texts_for(request)
        # A name that starts with a dot would be passed over, or lead out of the folder.
        parts = [part for each in name.replace("\\", "/").split("/") if (part := each.lstrip(". ").replace(":", "_"))]
        (count, size), length = await run_in_threadpool(batch.size), int(request.headers.get("content-length", 0))
        if count >= MAX_FILES or length > MAX_FILE_BYTES or size + length > MAX_GIGABYTES << 30:
            raise InputError(texts["too_much"].format(MAX_FILES, MAX_GIGABYTES))
        received = batch.scratch() / secrets.token_hex(8)
        try:
            with received.open("wb") as file:
                async for chunk in request.stream():
                    file.write(chunk)
            try:
                await run_in_threadpool(batch.add, PurePosixPath(*parts or ["file"]), received)
            except (OSError, ValueError) as error:
                raise InputError(texts["bad_name"]) from error
        finally:
            received.unlink(missing_ok=True)

    @router.post("/stop")
    def stop(request: Request) -> None:
        batch_of(request).stop()

    @router.post("/show")
    def show(request: Request, key: str) -> None:
        batch_of(request).show(key)

    @router.post("/delete")
    def delete(request: Request) -> None:
        batch_of(request).delete()

    @router.post("/correct")
    def correct(request: Request, change: _Correction) -> list[dict[str, Any]]:
        with batch_of(request).opened() as (job, journal):
            if not (row := journal.of_file(change.file)):
                raise Gone
            table = WorkbookTable(job.fields)
            cell = table.editable(row)[change.label][table.heads[change.column]]
            program = job.programs[cell.name]
            kind = type_of(program[0]) if len(program) == 1 else None
            rows = journal.correct([corrected(row, cell, change.typed.strip(), kind)])
        return [_with_links(job, table, each, texts_for(request)) for each in rows]

    @router.get("/picture")
    def picture(request: Request, file: str, size: Size, view: int = 0) -> Response:
        job, row = row_of(request, file)
        if not (found := job.picture_of(row)):
            raise Gone
        return shown(load_picture(found[0]), [*by_place(found[1]).values(), []][view], size)

    @router.get("/result")
    def result(request: Request, file: str) -> Response:
        job, row = row_of(request, file)
        if not (name := result_name(job, row)):
            raise Gone
        return saved_as(name, result_content(job, row, name))

    @router.get("/export")
    def export(request: Request, name: str) -> Response:
        batch = batch_of(request)
        with batch.opened() as (job, journal):
            rows = list(journal.rows())
        if name not in exports_of(job):
            raise Gone
        return written(name, lambda target: write_export(job, rows, target), batch.scratch())

    return router


def _with_links(job: Job, table: WorkbookTable, row: Row, texts: Texts) -> dict[str, Any]:
    # With the run in its address, a browser never shows the picture of an earlier question from its cache.
    found = job.picture_of(row)
    sizes = {"thumbnail": "small", "picture": "full"} if found else {}
    links = {name: link("batch/picture", file=row.file, size=size, run=row.run_id) for name, size in sizes.items()}
    download = result_name(job, row) and link("batch/result", file=row.file)
    places = by_place(found[1]) if found else {}
    views = [texts["page"].format(page) if page else texts["seconds"].format(at) for page, at in places]
    return shown_row(table, row, texts) | links | {"download": download, "views": views if len(views) > 1 else []}
