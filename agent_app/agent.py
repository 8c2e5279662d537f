"""The agent: settings in, a stream of events out."""

import os
import queue
import threading
import time
from collections.abc import Callable, Generator, Sequence
from datetime import UTC, datetime
from typing import Any

from agentlego.tools import BaseTool

from agent_app.events import Event, ImageInfo, RunFinished, RunStarted
from agent_app.language import language_of
from agent_app.models.device import choose_device
from agent_app.planners.base import Task
from agent_app.planners.choice import make_planner
from agent_app.profiles import choose_profile
from agent_app.prompting.library import Library
from agent_app.prompting.messages import Prompter
from agent_app.prompting.router import Router
from agent_app.question import Images, read_question
from agent_app.react.run import run_react
from agent_app.react.state import RunState
from agent_app.results import Result
from agent_app.settings import Settings, load_settings, secret
from agent_app.tools.toolbox import load_toolbox
from agent_app.trace import TraceWriter, new_run_id, pictures_folder


class Agent:
    """Safe to share between threads: each question is a run with state of its own."""

    def __init__(self, settings: Settings, tools: Sequence[str | BaseTool] | None = None) -> None:
        self.settings = settings
        self.device = choose_device(settings.device)
        self.profile = choose_profile(settings.profile, self.device)
        wanted = next(each for each in (tools, settings.tools, self.profile.tools) if each is not None)
        self.tools = load_toolbox(wanted, self.profile, self.device)
        self._library = Library(settings.prompts.expanduser() if settings.prompts else None)
        router = Router(self._library, self.profile.encoder)
        self._prompter = Prompter(self._library, router, settings.examples)
        if settings.prompts:
            self._prompter.check(self.tools)
        self.planner = make_planner(settings, self.profile, self.device, self._library, router)
        self._secrets = [secret("AGENT_APP_API_KEY"), secret("OPENAI_API_KEY")]

    def chat(self, question: str, images: Images = None, *, attach_paths: bool = True) -> Result:
        """Answer a question. Input that cannot be used raises InputError; any later failure is the result's status.

        Pass `attach_paths=False` when the question is someone else's, so that it cannot name a file on this machine.
        """
        *_, last = self.stream(question, images, attach_paths=attach_paths)
        assert isinstance(last, RunFinished)
        return last.result

    def stream(
        self, question: str, images: Images = None, *, attach_paths: bool = True
    ) -> Generator[Event, None, None]:
        """The run as events, the last of which holds the result. Closing the generator cancels the run."""
        question, album = read_question(question, images, attach_paths)
        task = Task(question, self._library.templates[language_of(question)], self.tools, album, attached=list(album))
        return _streamed(lambda emit, cancelled: self._run(task, emit, cancelled))

    def _run(self, task: Task, listener: Callable[[Event], None], cancelled: threading.Event) -> Result:
        started, run_id = time.perf_counter(), new_run_id()
        trace = TraceWriter(run_id, self._secrets)

        def emit(event: Event) -> None:
            trace.write(event)
            listener(event)

        images = [
            ImageInfo(handle=handle, name=each.name, width=each.size[0], height=each.size[1], digest=each.digest)
            for handle, each in task.album.items()
        ]
        planner = self.planner
        emit(
            RunStarted(
                run_id=run_id,
                time=datetime.now(UTC),
                question=task.question,
                images=images,
                planner=planner.name,
                model=planner.model,
            )
        )
        result = run_react(
            RunState(task, pictures_folder(run_id), emit, cancelled), planner, self._prompter, self.settings
        )
        result.run_id, result.trace, result.seconds = run_id, trace.path, round(time.perf_counter() - started, 3)
        emit(RunFinished(result=result))
        return result


def _streamed(run: Callable[[Callable[[Event], None], threading.Event], object]) -> Generator[Event, None, None]:
    """Lagent's loop returns only at its end, so it runs on a thread while its events are yielded."""
    events: queue.SimpleQueue[Event | BaseException] = queue.SimpleQueue()
    cancelled = threading.Event()

    def target() -> None:
        try:
            run(events.put, cancelled)
        except BaseException as error:
            events.put(error)

    thread = threading.Thread(target=target, name="agent-app-run", daemon=True)
    thread.start()
    try:
        while True:
            event = events.get()
            if isinstance(event, BaseException):
                raise event
            yield event
            if isinstance(event, RunFinished):
                return
    finally:
        cancelled.set()
        thread.join(timeout=5)


def build_agent(
    config: str | os.PathLike[str] | None = None,
    *,
    planner: str | None = None,
    model: str | None = None,
    base_url: str | None = None,
    tools: Sequence[str | BaseTool] | None = None,
    max_turn: int | None = None,
    profile: str | os.PathLike[str] | None = None,
    device: str | None = None,
    **settings: Any,
) -> Agent:
    """An agent that is ready to ask. Models load on first use. Any other setting can be given by name."""
    if isinstance(tools, str):
        tools = [tools]
    loaded = load_settings(
        config,
        planner=planner,
        model=model,
        base_url=base_url,
        max_turn=max_turn,
        profile=profile and os.fspath(profile),
        device=device,
        **settings,
    )
    return Agent(loaded, tools)
