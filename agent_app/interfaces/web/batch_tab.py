"""One question for many uploaded pictures."""

import os
import secrets
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

import gradio as gr

from agent_app.batch.job import Job
from agent_app.batch.rows import Row
from agent_app.core.errors import InputError
from agent_app.interfaces.web.chat_tab import PICTURE_TYPES
from agent_app.interfaces.web.downloads import link
from agent_app.interfaces.web.messages import Texts, badge, text
from agent_app.interfaces.web.service import WebService, texts_for, told_to_visitor
from agent_app.interfaces.web.visitors import owner_of
from agent_app.media.drawing import as_jpeg
from agent_app.media.listing import list_images
from agent_app.media.picture import load_picture

_COLUMNS = ["file", "value", "answer", "status", "basis"]
_THUMBNAIL_SIDE = 480


class BatchTab:
    def __init__(self, service: WebService, say: gr.I18n) -> None:
        self._service = service
        with gr.Row(equal_height=True):
            self._files = gr.File(
                label=say("pictures"), file_count="multiple", file_types=PICTURE_TYPES, height=190, elem_id="files"
            )
            with gr.Column():
                self._question = gr.Textbox(label=say("question"), elem_id="batch-question")
                with gr.Row():
                    self._start, self._stop = gr.Button(say("start"), variant="primary"), gr.Button(say("stop"))
        self._progress = gr.HTML(elem_id="progress")
        self._table = gr.Dataframe(
            headers=_COLUMNS,
            interactive=False,
            wrap=True,
            column_widths=["20%", "20%", "36%", "12%", "12%"],
            visible=False,
            elem_id="table",
        )
        self._gallery = gr.HTML(elem_id="gallery")

    def connect(self, settings: list[Any]) -> None:
        gr.on(
            [self._start.click, self._question.submit],
            self.run,
            [self._files, self._question, *settings],
            [self._progress, self._table, self._gallery],
            show_progress="hidden",
            concurrency_limit=4,
        )
        self._stop.click(self.stop, queue=False)

    def stop(self, request: gr.Request) -> None:
        self._service.stop(request, "batch")

    def run(
        self, uploads: list[str] | None, question: str, tools: list[str], turns: int, request: gr.Request
    ) -> Iterator[tuple[Any, ...]]:
        service, texts = self._service, texts_for(request)
        with told_to_visitor(), service.stoppable(request, "batch") as cancelled:
            if not uploads:
                raise InputError(texts["needs_files"])
            out = service.files.folder / secrets.token_hex(16) / "answers.csv"
            service.files.add(out, owner_of(request))
            folder = _gathered(uploads, out.parent / "in")
            cards: dict[str, tuple[Row, str]] = {}
            with Job(
                service.agent_with(tools, turns), folder, list_images(folder), question, out, uses_index=False
            ) as job:
                total, shown_at = len(job.pending), 0.0
                yield _view(cards, total, "")
                with closing(job.work(cancelled=cancelled)) as rows:
                    for row in rows:
                        service.files.add(out, owner_of(request))
                        cards[row.file] = row, _card(row, folder, texts, job.is_hiding)
                        if time.monotonic() - shown_at > 0.5:
                            shown_at = time.monotonic()
                            yield _view(cards, total, "")
            yield _view(cards, total, f'<a href="{text(link("saved", path=out))}" download>{texts["csv"]}</a>')


def _gathered(uploads: list[str], folder: Path) -> Path:
    """Two uploads may have one name, and a name that starts with a dot would be passed over."""
    folder.mkdir(parents=True)
    for number, upload in enumerate(map(Path, uploads), 1):
        target = folder / upload.name.lstrip(".")
        os.link(upload, target.with_stem(f"{target.stem} ({number})") if target.exists() else target)
    return folder


def _card(row: Row, folder: Path, texts: Texts, is_hiding: bool) -> str:
    picture = ""
    if row.size and (to_show := row.picture_to_show(folder / row.file, is_hiding)):
        thumbnail = folder.parent / f"{secrets.token_hex(8)}.jpg"
        shown, boxes = to_show
        thumbnail.write_bytes(as_jpeg(load_picture(shown), boxes, _THUMBNAIL_SIDE))
        picture = f'<img loading="lazy" src="{text(link("saved", path=thumbnail))}" alt="">'
    caption = f"<b>{text(row.file)}</b><span>{text(row.answer[:200])}</span>{badge(row, texts)}"
    return f"<figure>{picture}<figcaption>{caption}</figcaption></figure>"


def _view(cards: dict[str, tuple[Row, str]], total: int, download: str) -> tuple[Any, ...]:
    ordered = [cards[file] for file in sorted(cards)]
    progress = f'<progress max="{total}" value="{len(cards)}"></progress><span>{len(cards)} / {total}</span>{download}'
    table = [
        [row.file, "" if row.value is None else str(row.value), row.answer, row.status, row.basis] for row, _ in ordered
    ]
    gallery = "".join(card for _, card in ordered)
    return (
        f'<div class="facts">{progress}</div>',
        gr.update(value=table, visible=bool(table)),
        f'<div class="cards">{gallery}</div>',
    )
