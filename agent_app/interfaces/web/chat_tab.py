"""The chat, with the list of past conversations beside it."""

import secrets
import weakref
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

import gradio as gr

from agent_app.conversations.store import open_store
from agent_app.core.approvals import Approvals
from agent_app.core.events import Event
from agent_app.core.locations import ASSETS
from agent_app.core.results import Step
from agent_app.interfaces.web.downloads import link
from agent_app.interfaces.web.messages import Message, question_message, step_message, turn_messages, waiting_message
from agent_app.interfaces.web.service import UNQUEUED, WebService, texts_for, told_to_visitor
from agent_app.interfaces.web.texts import EXAMPLES
from agent_app.interfaces.web.visitors import owner_of
from agent_app.media.inputs import MAX_QUESTION_LENGTH, check_count, check_question
from agent_app.media.picture import Picture, read_image_file

PICTURE_TYPES = ["image", ".heic", ".heif", ".hif", ".avif", ".webp", ".jfif", ".pdf", "video"]
_SHOWN_TURNS = 100
Updates = dict[Any, Any]


class ChatTab:
    def __init__(self, service: WebService, say: gr.I18n) -> None:
        self._service, self._say = service, say
        self._name = gr.State(None)
        self._waiting: weakref.WeakValueDictionary[tuple[str, str], Approvals] = weakref.WeakValueDictionary()

    def lay_out_list(self) -> None:
        self._new = gr.Button(self._say("new"), variant="primary", size="md")
        self._past = gr.Radio([], label=self._say("past"), elem_id="past")
        self._delete = gr.Button(self._say("delete"), size="sm")

    def lay_out(self) -> None:
        self._chat = gr.Chatbot(
            elem_id="chat",
            show_label=False,
            height="calc(100dvh - 250px)",
            min_height=300,
            placeholder=self._say("tagline"),
            examples=[{"text": question, "files": [str(ASSETS / file)]} for question, file in EXAMPLES],
            latex_delimiters=[],
            buttons=[],
            feedback_options=None,
            allow_tags=False,
        )
        with gr.Row(visible=False) as self._approval:
            self._approve, self._deny = gr.Button(self._say("approve"), variant="stop"), gr.Button(self._say("deny"))
        self._request = gr.Textbox(visible="hidden")
        self._box = gr.MultimodalTextbox(
            elem_id="question",
            show_label=False,
            placeholder=self._say("ask"),
            file_count="multiple",
            file_types=PICTURE_TYPES,
            max_plain_text_length=MAX_QUESTION_LENGTH * 10,
            autofocus=True,
        )
        with gr.Accordion(self._say("webcam"), open=False):
            mirror = gr.WebcamOptions(mirror=False)
            self._webcam = gr.Image(
                sources=["webcam"],
                elem_id="webcam",
                type="filepath",
                image_mode=None,
                show_label=False,
                height=280,
                webcam_options=mirror,
            )

    def connect(self, page: gr.Blocks, settings: list[Any]) -> None:
        outputs = [self._name, self._chat, self._box, self._webcam, self._past, self._approval, self._request]
        common = {"outputs": outputs, "show_progress": "hidden"}
        for turn in (
            self._box.submit(self.send, [self._name, self._box, self._webcam, *settings], api_name="chat", **common),
            self._chat.example_select(self.send_example, [self._name, *settings], **common),
        ):
            # Gradio ignores a question until the last one's event has ended, so the button waits for that.
            turn.then(self.make_ready, outputs=[self._box, self._approval], **UNQUEUED)
        self._box.stop(self.stop, queue=False)
        self._approve.click(self.approve, self._request, queue=False)
        self._deny.click(self.deny, self._request, queue=False)
        self._past.input(self.reopen, self._past, **common)
        self._delete.click(self.delete, self._name, **common)
        self._new.click(self.start_new, **common)
        # The visitor's first question may arrive before this does, so it leaves the chat alone.
        page.load(self.list_past, outputs=self._past, **UNQUEUED)

    def send(
        self, name: str | None, typed: Any, snapshot: str | None, tools: list[str], turns: int, request: gr.Request
    ) -> Iterator[Updates]:
        paths = [Path(path) for path in (*typed["files"], snapshot) if path]
        question = typed["text"].strip() or (texts_for(request)["describe"] if paths else "")
        if question:
            yield from self._answer(name, question, paths, tools, turns, request)

    def send_example(
        self, name: str | None, tools: list[str], turns: int, chosen: gr.SelectData, request: gr.Request
    ) -> Iterator[Updates]:
        question, file = EXAMPLES[chosen.index]
        yield from self._answer(name, question, [ASSETS / file], tools, turns, request)

    def _answer(
        self, name: str | None, question: str, paths: list[Path], tools: list[str], turns: int, request: gr.Request
    ) -> Iterator[Updates]:
        service, texts, name = self._service, texts_for(request), name or secrets.token_hex(8)
        with told_to_visitor(), service.stoppable(request, "chat") as cancelled:
            # Refused before the box is cleared, so that the visitor can mend what they typed.
            check_question(question)
            check_count(paths)
            pictures = [Picture(read_image_file(path), path.name) for path in paths]
            approvals = Approvals()
            conversation = (
                service.agent_with(tools, turns).approved_by(approvals).conversation(name, owner=owner_of(request))
            )
            previews = [link("preview", path=path) for path in paths]
            shown = [*self._messages(name, request), question_message(question, previews)]
            yield {
                self._name: name,
                self._chat: [*shown, waiting_message(texts["working"])],
                self._box: gr.update(value=None, submit_btn=False, stop_btn=True),
                self._webcam: None,
            }
            try:
                with closing(
                    conversation.stream(question, pictures, attach_paths=False, cancelled=cancelled)
                ) as events:
                    yield from self._follow(events, shown, approvals, request)
            except Exception:
                yield {self._chat: shown}
                raise
        # The visitor may have opened another conversation, which also stopped this turn.
        yield gr.skip() if cancelled in service.left else self._opened(name, request)

    def make_ready(self) -> Updates:
        return {self._box: gr.update(submit_btn=True, stop_btn=False), self._approval: gr.update(visible=False)}

    def _follow(
        self, events: Iterable[Event], shown: list[Message], approvals: Approvals, request: gr.Request
    ) -> Iterator[Updates]:
        texts = texts_for(request)
        running: list[Message] = []
        for event in events:
            waiting: list[Message] = []
            updates: Updates = {}
            if event.type == "model_loading":
                share = "" if event.progress is None else f" {event.progress:.0%}"
                waiting = [waiting_message(f"{texts['loading']} {event.model}{share}")]
            elif event.type == "approval_needed":
                self._waiting[owner_of(request), event.request] = approvals
                waiting = [waiting_message(texts["needs_approval"])]
                updates = {self._approval: gr.update(visible=True), self._request: event.request}
            elif event.type == "step_started":
                running = [step_message(Step(**event.model_dump(exclude={"type"})), texts, is_running=True)]
            elif event.type == "step_finished":
                shown, running = [*shown, step_message(event.step, texts)], []
                updates = {self._approval: gr.update(visible=False)}
            else:
                continue
            yield {self._chat: shown + (running + waiting or [waiting_message(texts["working"])])} | updates

    def approve(self, asked: str, request: gr.Request, is_approved: bool = True) -> None:
        if approvals := self._waiting.pop((owner_of(request), asked), None):
            approvals.decide(asked, is_approved)

    def deny(self, asked: str, request: gr.Request) -> None:
        self.approve(asked, request, is_approved=False)

    def stop(self, request: gr.Request) -> None:
        self._service.stop(request, "chat")

    def reopen(self, name: str | None, request: gr.Request) -> Updates:
        self._service.stop(request, "chat", is_leaving=True)
        with told_to_visitor():
            return self._opened(name, request)

    def start_new(self, request: gr.Request) -> Updates:
        return self.reopen(None, request)

    def delete(self, name: str | None, request: gr.Request) -> Updates:
        self._service.stop(request, "chat", is_leaving=True)
        if name:
            with told_to_visitor():
                self._service.agent.conversation(name, owner=owner_of(request)).delete()
        return self.start_new(request)

    def list_past(self, request: gr.Request) -> Updates:
        with told_to_visitor():
            titles = open_store(self._service.agent.settings.database).titles(owner_of(request))
        return gr.update(choices=[(title[:60], key) for key, title in titles], visible=bool(titles))

    def _opened(self, name: str | None, request: gr.Request) -> Updates:
        past = self.list_past(request) | {"value": name}
        return {self._name: name, self._chat: self._messages(name, request) if name else [], self._past: past}

    def _messages(self, name: str, request: gr.Request) -> list[Message]:
        turns = self._service.agent.conversation(name, owner=owner_of(request)).turns()
        sizes = {picture.handle: picture.size for turn in turns for picture in turn.pictures}
        return [
            message
            for turn in turns[-_SHOWN_TURNS:]
            for message in turn_messages(name, turn, sizes, texts_for(request))
        ]
