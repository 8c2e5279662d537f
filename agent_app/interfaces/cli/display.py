"""Events and results in a terminal. Text from users, pictures and models is never markup."""

import json
import re
import sys
from collections.abc import Iterable
from typing import NoReturn

from rich.console import Console
from rich.prompt import Confirm
from rich.text import Text
from tqdm import tqdm

from agent_app.core.approvals import Approvals
from agent_app.core.context import CONVERTING
from agent_app.core.events import Event, ModelLoading, StepFinished, StepStarted
from agent_app.core.results import Result

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_LIVE_OBSERVATION = 300


def printable(text: str) -> str:
    """The text without the escape sequences that would let it command the terminal."""
    return _CONTROL.sub("\N{REPLACEMENT CHARACTER}", text)


def terminal_approvals() -> Approvals | None:
    """Piped input is no person."""
    return Approvals() if sys.stdin.isatty() else None


def make_console(stderr: bool = False) -> Console:
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False, soft_wrap=True)


class StepPrinter:
    def __init__(self, console: Console, whole: bool = False) -> None:
        self._console = console
        self._whole = whole
        self._is_open = False
        self._bar: tqdm[NoReturn] | None = None

    def line(self, label: str, text: str, style: str = "cyan") -> None:
        body = printable(text).replace("\n", "\n" + " " * 13)
        self._console.print(Text.assemble((f"{label:<12} ", style), body))

    def show(self, event: Event) -> None:
        if isinstance(event, ModelLoading):
            self._loading(event)
        elif event.type == "question_read" and self._whole:
            self.line("Read as" if event.is_understood else "Nearest", f"{event.reading}  ({event.program})")
        elif event.type == "progress":
            self._bar = self._bar or tqdm(total=event.total, unit=" files", smoothing=0.05, leave=False)
            self._bar.update(event.done - self._bar.n)
            if event.done == event.total:
                self._bar.close()
                self._bar = None
        elif event.type == "guard_checked":
            self.line("Guard", f"{event.guard}, on the {event.subject}: {event.reason or 'passed'}")
        elif event.type == "handed_over":
            self.line("Handed over", f"to the {event.planner} planner. {event.reason}", "yellow")
        elif isinstance(event, StepStarted):
            self._open(event.thought, event.action, event.action_input)
        elif isinstance(event, StepFinished):
            step = event.step
            if not self._is_open:
                self._open(step.thought, step.action, step.action_input)
            self._is_open = False
            text = step.error or event.full_observation or step.observation or ""
            if not self._whole and len(text) > _LIVE_OBSERVATION:
                text = text[:_LIVE_OBSERVATION] + "…"
            cost = "from memory" if step.cached else f"{step.seconds:.2f} s"
            self.line(*("Error", f"{text}  ({cost})", "red") if step.error else ("Observation", f"{text}  ({cost})"))

    def _loading(self, event: ModelLoading) -> None:
        if event.progress is None:
            self.line("Loading", event.model, "dim")
        # A download has the hub's own bar.
        elif event.model.endswith(CONVERTING):
            self.line("", f"{event.progress:.0%}", "dim")

    def follow(self, events: Iterable[Event], approvals: Approvals | None) -> Result:
        for event in events:
            self.show(event)
            if approvals and event.type == "approval_needed":
                question = printable(f"{event.action} has side effects. Run it as shown above?")
                approvals.decide(event.request, Confirm.ask(Text(question), console=self._console, default=False))
        assert event.type == "run_finished"
        return event.result

    def _open(self, thought: str, action: str | None, arguments: object) -> None:
        self._is_open = True
        if thought:
            self.line("Thought", thought)
        if action:
            self.line("Action", f"{action} {json.dumps(arguments, ensure_ascii=False)}")

    def summary(self, result: Result) -> None:
        for path in result.images:
            self.line("Picture", str(path))
        style = "green" if result.status == "answered" else "yellow"
        self.line("Status", f"{result.status}, {result.basis}, {result.seconds:.2f} s, run {result.run_id}", style)
