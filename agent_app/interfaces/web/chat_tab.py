"""The chat's box and webcam. What is sent starts a turn, which chat.js then follows."""

import shutil
from pathlib import Path, PurePosixPath
from typing import Any

import gradio as gr

from agent_app.core.errors import AgentAppError, InputError
from agent_app.core.locations import ASSETS
from agent_app.interfaces.web.parts import UNQUEUED, notice, part
from agent_app.interfaces.web.rendering import render
from agent_app.interfaces.web.service import WebService, explained
from agent_app.interfaces.web.visitors import owner_of
from agent_app.language.page_texts import Texts
from agent_app.media.folder import Folder
from agent_app.media.inputs import MAX_IMAGES, MAX_QUESTION_LENGTH, check_question
from agent_app.media.naming import unused
from agent_app.media.picture import Picture, read_image_file

# The open conversation is the page's to know, so that nothing depends on a session that a restart would end.
_WITH_NAME = "(name, ...rest) => [chat.name, ...rest]"


class ChatTab:
    def __init__(self, service: WebService, texts: Texts) -> None:
        self._service, self._texts = service, texts
        part("chat", render("chat.html", texts), "chat.mount(element)")
        self._notice = part("chat-notice")
        self.box = gr.MultimodalTextbox(
            elem_id="question",
            label=texts["question"],
            show_label=False,
            placeholder=texts["ask"],
            file_count="multiple",
            max_plain_text_length=MAX_QUESTION_LENGTH * 10,
        )
        with gr.Accordion(texts["webcam"], open=False, elem_id="webcam-panel"):
            self._webcam = gr.Image(
                sources=["webcam"],
                elem_id="webcam",
                type="filepath",
                image_mode=None,
                show_label=False,
                height=280,
                webcam_options=gr.WebcamOptions(mirror=False),
            )
        self.name, self._sample = gr.Textbox(visible=False), gr.Number(visible=False)
        self._try_sample = gr.Button(visible="hidden", elem_id="try-sample")

    def connect(self, settings: list[Any]) -> None:
        inputs, outputs = [self.name, self.box, self._webcam, *settings], [self.box, self._webcam, self._notice]
        sent = self.box.submit(self.send, inputs, outputs, js=_WITH_NAME, api_name="chat", **UNQUEUED)
        sent.then(None, self.box, js="(box) => chat.sent(box)")
        tried = self._try_sample.click(
            self.send_sample,
            [self.name, self._sample, *settings],
            self._notice,
            js="(name, sample, ...rest) => [chat.name, chat.sample, ...rest]",
            **UNQUEUED,
        )
        tried.then(None, js="() => chat.follow()")

    def send(
        self, name: str, typed: Any, snapshot: str | None, tools: list[str], turns: int, request: gr.Request
    ) -> tuple[Any, ...]:
        """Whatever is refused, the typed text and the files that can be used stay in the box."""
        texts, paths = self._texts, [Path(path) for path in (*typed["files"], snapshot) if path]
        pictures, faults = self._loaded(paths)
        if faults:
            kept = [path for path in typed["files"] if Path(path) in pictures]
            return {"text": typed["text"], "files": kept}, None, notice(*dict.fromkeys(faults), texts["removed_files"])
        question = typed["text"].strip() or (texts["describe"] if paths else "")
        refusal = question and self._start(name, question, paths, pictures, tools, turns, owner_of(request))
        if refusal:
            return gr.skip(), gr.skip(), notice(refusal)
        for path in paths:
            self._service.uploads.release(path, owner_of(request))
        return None, None, ""

    def send_sample(self, name: str, number: int, tools: list[str], turns: int, request: gr.Request) -> str:
        sample = self._texts["samples"][int(number)]
        paths = [ASSETS / file for file in sample["files"]]
        return notice(
            self._start(name, sample["question"], paths, self._loaded(paths)[0], tools, turns, owner_of(request))
        )

    def _loaded(self, paths: list[Path]) -> tuple[dict[Path, Picture | None], list[str]]:
        """Many files are asked about as a folder, whose answer names those that cannot be read."""
        pictures, faults = dict[Path, Picture | None](), []
        for path in paths:
            try:
                if path.name == self._service.uploads.placeholder.name:
                    raise InputError(self._texts["expired_upload"])
                pictures[path] = Picture(read_image_file(path), path.name) if len(paths) <= MAX_IMAGES else None
            except InputError as error:
                faults.append(explained(error, self._texts))
        return pictures, faults

    def _start(
        self,
        name: str,
        question: str,
        paths: list[Path],
        pictures: dict[Path, Picture | None],
        tools: list[str],
        turns: int,
        owner: str,
    ) -> str:
        """Start a turn. Returns why it cannot be started, or an empty text."""
        service = self._service
        if obstacle := service.turns.obstacle(owner, name):
            return str(self._texts[obstacle])
        try:
            check_question(question)
            attached = [each for path in paths if (each := pictures[path])]
            if len(paths) > MAX_IMAGES:
                folder = service.agent.conversation(name, owner=owner).new_folder()
                for path in paths:
                    own = PurePosixPath(path.name.lstrip(".") or "file")
                    shutil.copy(path, folder / unused(own, lambda each: (folder / each).exists()))
                attached = [Folder(folder, self._texts["upload_folder"].format(len(paths)))]
            service.turns.start(service.agent_with(tools, turns), owner, name, question, attached)
        except AgentAppError as error:
            return explained(error, self._texts)
        return ""
