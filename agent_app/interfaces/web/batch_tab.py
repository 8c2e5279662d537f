"""One question for many files: a row for each, or one answer about them all. batch.js uploads and shows the rows."""

import os
import shutil
from typing import Any

import gradio as gr

from agent_app.core.errors import AgentAppError, InputError
from agent_app.interfaces.web.batches import KEPT_HOURS, Batch
from agent_app.interfaces.web.parts import UNQUEUED, notice, part
from agent_app.interfaces.web.rendering import render
from agent_app.interfaces.web.service import WebService, explained
from agent_app.interfaces.web.visitors import owner_of
from agent_app.language.page_texts import Texts
from agent_app.media.folder import Folder
from agent_app.media.inputs import check_question


class BatchTab:
    def __init__(self, service: WebService, texts: Texts) -> None:
        self._service, self._texts = service, texts
        with gr.Row():
            part("files", render("files.html", texts, hours=KEPT_HOURS), "batch.mountFiles(element)")
            with gr.Column(min_width=300):
                self.question = gr.Textbox(
                    label=texts["question"], placeholder=texts["batch_hint"], max_lines=1, elem_id="batch-question"
                )
                with gr.Row():
                    self._start = gr.Button(texts["start"], variant="primary", size="md", elem_id="start")
                    self._ask_all = gr.Button(texts["ask_all"], size="md")
        self._notice = part("batch-notice")
        part("rows", '<div class="status"></div><div class="rows"></div>', "batch.mountRows(element)")

    def connect(self, settings: list[Any], conversation: gr.Textbox) -> None:
        started = gr.on(
            [self._start.click, self.question.submit],
            self.start,
            [self.question, *settings],
            self._notice,
            js="(...inputs) => batch.uploaded.then(() => inputs)",
            **UNQUEUED,
        )
        started.then(None, js="() => batch.follow()")
        asked = self._ask_all.click(
            self.ask_all,
            [conversation, self.question, *settings],
            self._notice,
            js="(name, ...rest) => batch.uploaded.then(() => [batch.conversation = newName(), ...rest])",
            **UNQUEUED,
        )
        asked.success(None, self._notice, js="(notice) => { if (!notice) chat.open(batch.conversation) }")

    def start(self, question: str, tools: list[str], turns: int, request: gr.Request) -> str:
        try:
            batch = self._filled(request)
            if batch.is_running:
                raise InputError(self._texts["is_running"])
            batch.start(check_question(question), tools, turns)
        except AgentAppError as error:
            return notice(explained(error, self._texts))
        return ""

    def ask_all(self, name: str, question: str, tools: list[str], turns: int, request: gr.Request) -> str:
        """A new conversation gets the files as a folder of its own, which outlives the batch."""
        service, owner = self._service, owner_of(request)
        try:
            batch, question = self._filled(request), check_question(question)
            if obstacle := service.turns.obstacle(owner, name):
                raise InputError(self._texts[obstacle])
            folder = service.agent.conversation(name, owner=owner).new_folder()
            shutil.copytree(batch.files, folder, copy_function=os.link, dirs_exist_ok=True)
            files = Folder(folder, self._texts["upload_folder"].format(batch.size()[0]))
            service.turns.start(service.agent_with(tools, turns), owner, name, question, [files])
        except AgentAppError as error:
            return notice(explained(error, self._texts))
        return ""

    def _filled(self, request: gr.Request) -> Batch:
        batch = self._service.batches.of(owner_of(request))
        if not batch.listing().entries:
            raise InputError(self._texts["needs_files"])
        return batch
