"""What the page's tabs share: the agent as one visitor has set it, their language, and their Stop buttons."""

import threading
import weakref
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import gradio as gr

from agent_app.agent import Agent
from agent_app.core.errors import AgentAppError, InputError, one_line
from agent_app.interfaces.web.messages import Texts, text
from agent_app.interfaces.web.texts import TEXTS
from agent_app.interfaces.web.visitors import TemporaryFiles
from agent_app.tools.toolbox import Toolbox

# For what the page asks by itself. Gradio closes a page's stream when its queued events end, and a question that joins
# at that moment never gets its reply.
UNQUEUED: dict[str, Any] = {"queue": False, "show_progress": "hidden"}


class WebService:
    def __init__(self, agent: Agent, files: TemporaryFiles) -> None:
        self.agent, self.files = agent, files
        self.most_turns = max(12, agent.settings.max_turn)
        self._running: dict[threading.Event, tuple[str, str]] = {}
        self.left: weakref.WeakSet[threading.Event] = weakref.WeakSet()
        """Runs that were stopped because their visitor turned to something else."""

    def agent_with(self, tools: Sequence[str], max_turn: int) -> Agent:
        settings, turns = self.agent.settings, min(max(int(max_turn), 1), self.most_turns)
        settings = settings if turns == settings.max_turn else settings.model_copy(update={"max_turn": turns})
        chosen = Toolbox(tool for name, tool in self.agent.tools.items() if name in tools)
        return self.agent.changed(tools=chosen, settings=settings)

    @contextmanager
    def stoppable(self, request: gr.Request, tab: str) -> Iterator[threading.Event]:
        cancelled = threading.Event()
        self._running[cancelled] = (request.session_hash, tab)
        try:
            yield cancelled
        finally:
            del self._running[cancelled]

    def stop(self, request: gr.Request, *tabs: str, is_leaving: bool = False) -> None:
        for cancelled, (session, tab) in list(self._running.items()):
            if session == request.session_hash and tab in tabs:
                if is_leaving:
                    self.left.add(cancelled)
                cancelled.set()


def texts_for(request: gr.Request) -> Texts:
    return TEXTS["zh" if dict(request.headers).get("accept-language", "").lower().startswith("zh") else "en"]


@contextmanager
def told_to_visitor() -> Iterator[None]:
    """Gradio shows an error's message as HTML."""
    try:
        yield
    except AgentAppError as error:
        raise gr.Error(text(one_line(error)), print_exception=not isinstance(error, InputError)) from error
