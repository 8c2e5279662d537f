"""Run one question with the tools and planner that the settings ask for. Chats, batches and conversations use this."""

import copy
import functools
import queue
import threading
import time
from collections.abc import Callable, Generator, Sequence
from datetime import UTC, datetime
from typing import Any, Self

from agent_app.config.device import choose_device
from agent_app.config.profiles import Profile, choose_profile
from agent_app.config.settings import Settings, Stage, secrets_in_use
from agent_app.core.approvals import Approvals, Approve
from agent_app.core.context import CallContext
from agent_app.core.errors import InputError
from agent_app.core.events import Event, HandedOver, ImageInfo, QuestionRead, RunFinished, RunStarted
from agent_app.core.guards import Guard, first_objection
from agent_app.core.results import Result, Tokens
from agent_app.core.text import language_of
from agent_app.core.trace import TraceWriter, new_run_id, pictures_folder
from agent_app.language.wording import wording_of
from agent_app.media.handles import Album
from agent_app.planners.base import Planner, Task
from agent_app.planners.choice import make_planners
from agent_app.planners.custom.choosing import CustomReader
from agent_app.planners.custom.library import Library
from agent_app.planners.folders.asking import with_ask_all
from agent_app.planners.handing_over import with_run_program
from agent_app.planners.prompting.messages import Prompter
from agent_app.planners.single_call import SingleCall
from agent_app.planners.understanding import hides, understood
from agent_app.program.notation import write_program
from agent_app.program.tree import Program
from agent_app.react.run import run_react
from agent_app.react.state import RunState, reporting_context
from agent_app.tools.sources import load_toolbox
from agent_app.tools.toolbox import Toolbox

Listener = Callable[[Event], None]
Events = Generator[Event, None, None]
_BEAR_ON_ANSWERS = {"provider", "base_url", "model", "vision", "max_turn", "examples", "native_tools"}
_BEAR_ON_ANSWERS |= {"temperature", "max_tokens", "extra_body", "date_order"}


class Runner:
    """Safe to share between threads: each question is a run with state of its own."""

    def __init__(
        self,
        settings: Settings,
        tools: Sequence[Any] | None = None,
        profile: Profile | None = None,
        approve: Approve | Approvals | None = None,
        question_guards: Sequence[Guard] = (),
        answer_guards: Sequence[Guard] = (),
    ) -> None:
        self.settings = settings
        self.device = choose_device(settings.device)
        self.profile = profile or choose_profile(settings.profile, self.device)
        if settings.vision:
            if not (settings.vision.is_endpoint and settings.vision.model):
                raise InputError("vision needs a model, and a provider or base_url")
            self.profile = self.profile.model_copy(update={"vision": settings.vision})
        if settings.date_order:
            self.profile = self.profile.model_copy(update={"date_order": settings.date_order})
        self.approve, self._guards = approve, (question_guards, answer_guards)
        self._chosen_tools = settings.tools if tools is None else tools
        wanted = self.profile.tools if self._chosen_tools is None else self._chosen_tools
        self.tools = load_toolbox(wanted, self.profile, self.device)
        self.library = Library(settings.prompts.expanduser() if settings.prompts else None)
        self._reader = CustomReader(self.library, self.profile.encoder)
        self._prompter = Prompter(self.library, self.profile.encoder, settings)
        if settings.prompts:
            self._prompter.check(self.tools)
        self.planners = make_planners(settings, self.profile, self.device)
        self._secrets = secrets_in_use(settings)

    @property
    def planner(self) -> Planner:
        """The one that is asked first."""
        return self.planners[0]

    def changed(
        self, *, planners: list[Planner] | None = None, tools: Toolbox | None = None, settings: Settings | None = None
    ) -> Self:
        """A twin that shares everything else, loaded models included."""
        twin = copy.copy(self)
        twin.planners, twin.settings = planners or self.planners, settings or self.settings
        twin.tools = self.tools if tools is None else tools
        return twin

    def approved_by(self, approve: Approve | Approvals | None) -> Self:
        twin = copy.copy(self)
        twin.approve = approve
        return twin

    def hides(self, question: str) -> bool:
        """Whether it asks for something to be hidden."""
        return hides(self._reader.read(CallContext(), question, self.tools), self.tools)

    def program_of(self, question: str) -> Program:
        """The question's program, which is empty if it is not understood."""
        reading = self._reader.read(CallContext(), question, self.tools)
        return reading.program if reading.is_understood else ()

    def rebuilder(self) -> Callable[[], "Runner"]:
        """A function that can be pickled, and builds the same runner on another machine's device."""
        settings = self.settings.model_copy(
            update={
                "planner": self.settings.planner or [Stage.model_validate({"planner": x.name}) for x in self.planners]
            }
        )
        return functools.partial(Runner, settings, self._chosen_tools, self.profile, None, *self._guards)

    def identity(self) -> dict[str, Any]:
        """The user's choices that bear on the answers. A batch resumes only if they are unchanged."""
        stages = [" ".join(filter(None, stage.model_dump().values())) for stage in self.settings.planner or ()]
        return self.settings.model_dump(include=_BEAR_ON_ANSWERS) | {
            # Stored batches hold 6 for a number that was not chosen.
            "shown_tools": self.settings.shown_tools or 6,
            "planner": ", ".join(stages or [each.name for each in self.planners]),
            "profile": self.profile.identity,
            "set of tools": None if self._chosen_tools is None else sorted(self.tools),
            "prompts folder": self.library.user_digest,
        }

    def task(self, question: str, album: Album) -> Task:
        given = [handle for handle in album if handle not in album.origins]
        return Task(question, self.library.templates[language_of(question)], self.tools, album, attached=given)

    def run(self, task: Task, listener: Listener, cancelled: threading.Event) -> Result:
        started, run_id = time.perf_counter(), new_run_id()
        trace = TraceWriter(run_id, self._secrets, is_live=not task.is_in_bulk)

        def emit(event: Event) -> None:
            trace.write(event)
            # A planner's raw reply holds the answer, which its guards have not seen yet.
            if not (self._guards[1] and event.type == "planner_replied"):
                listener(event)

        images = [
            ImageInfo(handle=handle, name=each.name, width=each.size[0], height=each.size[1], digest=each.digest)
            for handle, each in task.album.items()
        ]
        planner, now = self.planner, datetime.now(UTC)
        emit(
            RunStarted(
                run_id=run_id,
                time=now,
                question=task.question,
                images=images,
                planner=planner.name,
                model=planner.model,
            )
        )
        objection = first_objection(self._guards[0], "question", task.question, emit)
        if not objection:
            task = task if planner.name == SingleCall.name else self._prepared(task, emit)
            result = self._plan_in_turn(task, run_id, emit, cancelled)
            objection = first_objection(self._guards[1], "answer", result.answer, emit)
        if objection:
            result = Result(
                answer=task.templates.say("blocked", objection), status="error", blocked=True, withheld=True
            )
        result.run_id, result.trace, result.seconds = run_id, trace.path, round(time.perf_counter() - started, 3)
        emit(RunFinished(result=result))
        return result

    def read(self, task: Task, listener: Listener) -> Task:
        return understood(reporting_context(listener), task, self._reader)

    def _prepared(self, task: Task, emit: Listener) -> Task:
        task = with_ask_all(task if task.is_in_bulk else self.read(task, emit), self.profile, self.device)
        program, confidence = task.reading.program, round(task.reading.confidence, 3)
        words, notation = wording_of(task.templates.language).reading(program), write_program(program)
        emit(
            QuestionRead(
                reading=words, program=notation, confidence=confidence, is_understood=task.reading.is_understood
            )
        )
        return task

    def _plan_in_turn(self, task: Task, run_id: str, emit: Listener, cancelled: threading.Event) -> Result:
        """A planner that does not answer hands over to the next, which starts afresh. All their steps are kept."""
        results: list[Result] = []
        for planner in self.planners:
            if results:
                emit(HandedOver(planner=planner.name, model=planner.model, reason=results[-1].answer))
            state = RunState(
                with_run_program(task) if planner.is_llm else task,
                pictures_folder(run_id),
                emit,
                cancelled,
                self.approve,
            )
            results.append(run_react(state, planner, self._prompter, self.settings))
            # The next planner would not know of a side effect, and might cause it again.
            if results[-1].status in ("answered", "cancelled") or state.side_effects:
                break
        steps = [step for result in results for step in result.steps]
        # A request that was not understood may have been one to hide something.
        is_unknown = not task.reading.is_understood or any(each.op == "other" for each in task.reading.program)
        is_hiding = any(each.withheld for each in results)
        return results[-1].model_copy(
            update={
                "steps": steps,
                "tokens": sum((each.tokens for each in results), Tokens()),
                "images": [path for each in results[-1 if is_hiding else 0 :] for path in each.images],
                "withheld": is_hiding or (is_unknown and not _has_findings(results[-1])),
            }
        )


def _has_findings(result: Result) -> bool:
    """Whether it has a value or boxes, which shows that the request was a question and not an edit."""
    return result.status == "answered" and (result.value is not None or bool(result.boxes))


def streamed(run: Callable[[Listener, threading.Event], object], cancelled: threading.Event | None = None) -> Events:
    """Lagent's loop returns only at its end, so it runs on a thread while its events are yielded."""
    events: queue.SimpleQueue[Event | BaseException] = queue.SimpleQueue()
    stop = cancelled or threading.Event()

    def target() -> None:
        try:
            run(events.put, stop)
        except BaseException as error:
            events.put(error)

    thread = threading.Thread(target=target, name="agent-app-run", daemon=True)
    thread.start()
    is_finished = False
    try:
        while not is_finished:
            event = events.get()
            if isinstance(event, BaseException):
                raise event
            is_finished = isinstance(event, RunFinished)
            yield event
    finally:
        if not is_finished:
            stop.set()
        thread.join(timeout=5)


def result_of(events: Events) -> Result:
    *_, last = events
    assert isinstance(last, RunFinished)
    return last.result
