"""Lagent's third seam: check each call, run it once, under a deadline, and record what happened."""

import copy
import json
import logging
import secrets
import time
from collections.abc import Hashable
from dataclasses import replace
from functools import partial
from typing import Any, Literal

from agentlego.tools import BaseTool
from lagent.actions import ActionExecutor
from lagent.schema import ActionReturn

from agent_app.core.approvals import Approvals, Approve
from agent_app.core.context import CallContext
from agent_app.core.errors import (
    AgentAppError,
    Cancelled,
    DeadlinePassed,
    Message,
    ModelUnavailable,
    NothingFound,
    ToolRefusal,
    one_line,
)
from agent_app.core.events import ApprovalNeeded, StepFinished, StepStarted
from agent_app.core.results import Step
from agent_app.core.text import well_formed
from agent_app.language.errors import explained_in
from agent_app.media.folder import Folder
from agent_app.media.picture import Picture
from agent_app.media.video import MAX_SECONDS
from agent_app.planners.base import Outcome, Reply
from agent_app.planners.folders.asking import AskAll
from agent_app.planners.prompting.parsing import Call
from agent_app.program.tree import nodes_of
from agent_app.react.deadlines import inline, supervised
from agent_app.react.loops import call_key
from agent_app.react.outputs import observe, pictures_in, placed
from agent_app.react.state import RunState
from agent_app.tools.arguments import check_arguments
from agent_app.tools.base import Tool
from agent_app.tools.definition import definition
from agent_app.tools.pages import PictureIO
from agent_app.tools.toolbox import set_up_once

MAX_OBSERVATION = 4000
_FIRST_WAIT, _LONGEST_WAIT = 0.25, 8
log = logging.getLogger(__name__)


class Executor(ActionExecutor):
    def __init__(self, state: RunState, tool_timeout: float) -> None:
        super().__init__(actions=[])
        self._state, self._task = state, state.task
        self._tool_timeout = tool_timeout

    def __call__(self, name: str, command: Reply) -> ActionReturn:
        decision = command.decision
        if name == self.finish_action.name:
            return self.finish_action.run(decision.answer or "")
        results: list[tuple[Outcome, Hashable | None]]
        if name == self.no_action.name:
            error = self._task.templates.say("cut_reply" if command.is_cut else "unreadable_reply")
            results = [(self._record(Outcome(Step(thought=decision.thought, error=error, invalid=True))), None)]
        else:
            results = [self._attempt(decision.thought, call) for call in decision.calls]
        self._state.loops.end_turn(
            repeated={key for _, key in results if key},
            found_news=any(outcome.observation is not None and not key for outcome, key in results),
            all_failed=all(outcome.observation is None for outcome, _ in results),
        )
        told = [self._feedback(outcome, is_repeat=key is not None) for outcome, key in results]
        return ActionReturn(type=name, result=[{"type": "text", "content": text} for text in told])

    def _attempt(self, thought: str, call: Call) -> tuple[Outcome, Hashable | None]:
        """The outcome, and the call's key if it only repeated an earlier one."""
        tools, loops = self._task.tools, self._state.loops
        tool = tools.find(call.name)
        step = Step(thought=thought, action=tool.name if tool else call.name, action_input=call.input)
        try:
            if tool is None:
                raise ToolRefusal(f"There is no tool named {call.name!r}. The tools are: {', '.join(tools) or 'none'}.")
            arguments = self._on_latest_edit(tool, check_arguments(tool, call.input, self._task.album))
            step.action_input = {name: str(each) if isinstance(each, str) else each for name, each in arguments.items()}
            arguments = self._resolved(tool, arguments)
        except ToolRefusal as refusal:
            step.error, step.invalid = _bounded(str(refusal)), True
            key: Hashable = json.dumps([step.action, call.input], sort_keys=True)
            outcome = self._record(Outcome(step))
            return outcome, key if loops.remember(key, outcome) else None

        key = call_key(tool, step.action_input, self._task.album)
        self._state.emit(StepStarted(thought=thought, action=tool.name, action_input=step.action_input))
        options = definition(tool)
        if options.side_effects:
            return self._attempt_once(tool, step, arguments, key)
        known = None if options.volatile else loops.recall(key)
        if known:
            seen = known.observation and placed(self._state, tool, step.action_input, known.observation)
            step.observation, step.error, step.cached = seen and _bounded(seen), known.step.error, True
            return self._record(replace(known, step=step, observation=seen)), key
        outcome = self._run(tool, step, arguments, options.retries)
        return outcome, key if loops.remember(key, outcome) else None

    def _on_latest_edit(self, tool: BaseTool, arguments: dict[str, Any]) -> dict[str, Any]:
        """With any planner, an edit builds on the latest one, and never on a picture that has since been hidden."""
        album, options = self._task.album, definition(tool)
        if not options.makes_pictures or any(node.op == "original" for node in nodes_of(self._task.reading.program)):
            return arguments

        def base(handle: str) -> str:
            if album.is_exposed(handle):
                return album.latest(album.original(handle))
            latest = album.latest(handle)
            return (
                latest
                if options.edit in ("mark", "hide") and album.unmarked(latest) == album.unmarked(handle)
                else handle
            )

        return arguments | {name: base(handle) for name, handle in pictures_in(tool, arguments).items()}

    def _resolved(self, tool: BaseTool, arguments: dict[str, Any]) -> dict[str, Any]:
        """The arguments with pictures and regions in place of their handles."""
        album, pictures = self._task.album, pictures_in(tool, arguments)
        if any(isinstance(album[handle], Folder) for handle in pictures.values()):
            raise ToolRefusal(f"That is a folder. {AskAll.__name__} answers questions about it.")
        regions = {
            name: self._state.regions[each]
            for name, each in arguments.items()
            if isinstance(each, str) and each in self._state.regions
        }
        views = {album.unmarked(handle) for handle in pictures.values()}
        if any(album.unmarked(each.boxes[0].image or "") not in views for each in regions.values() if views):
            raise ToolRefusal(
                f"Those regions were found in another picture. Look for them in {', '.join(pictures.values())}."
            )
        return arguments | regions | {name: PictureIO(album[handle]) for name, handle in pictures.items()}

    def _attempt_once(
        self, tool: BaseTool, step: Step, arguments: dict[str, Any], key: Hashable
    ) -> tuple[Outcome, Hashable | None]:
        """A call with side effects needs approval, and is neither made twice nor answered from memory."""
        state, say = self._state, self._task.templates.say
        is_repeat = key in state.side_effects
        state.side_effects.add(key)
        if is_repeat or state.approve is None or not self._is_approved(state.approve, step):
            step.error = say(
                "not_repeated" if is_repeat else "not_approved" if state.approve else "nobody_to_ask", tool.name
            )
            return self._record(Outcome(step)), key if is_repeat else None
        state.loops.forget()
        return self._run(tool, step, arguments, retries=0), None

    def _is_approved(self, approve: Approve | Approvals, step: Step) -> bool:
        name, request = step.action or "", secrets.token_hex(8)
        if isinstance(approve, Approvals):
            approve.expect(request)
        self._state.emit(ApprovalNeeded(request=request, action=name, action_input=step.action_input))
        arguments = copy.deepcopy(step.action_input)
        context = self._state.new_context()
        ask = partial(approve.wait, context) if isinstance(approve, Approvals) else partial(approve, name, arguments)
        return supervised(ask, context, self._state.cancelled, None) is True

    def _run(self, tool: BaseTool, step: Step, arguments: dict[str, Any], retries: int) -> Outcome:
        def work(context: CallContext) -> Any:
            set_up_once(context, tool)
            return tool.within(context).run(arguments) if isinstance(tool, Tool) else tool.apply(**arguments)

        state, started, seconds = self._state, time.perf_counter(), definition(tool).timeout or self._tool_timeout
        seconds *= max(
            (_length_of(each.picture) for each in arguments.values() if isinstance(each, PictureIO)), default=1
        )
        call = inline if state.task.is_in_bulk and isinstance(tool, Tool) else supervised
        for tries in range(retries + 1):
            if tries:
                state.cancelled.wait(min(_FIRST_WAIT * (2**tries - 1), _LONGEST_WAIT))
            context = state.new_context()
            try:
                output = call(partial(work, context), context, state.cancelled, seconds)
                observation, images = observe(state, tool, step.action_input, output)
                observation = placed(state, tool, step.action_input, observation)
                step.observation, step.error = _bounded(observation), None
                outcome = Outcome(step, observation, images)
            except Cancelled:
                raise
            except Exception as error:
                log.debug("%s failed", tool.name, exc_info=True)
                late = AgentAppError(Message("{} gave no result within {:g} s.", tool.name, seconds))
                said = explained_in(self._task.templates.language, late if isinstance(error, DeadlinePassed) else error)
                step.error = _bounded(well_formed(said))
                outcome = Outcome(step, failure=_kind_of(error), error_for_llm=_for_llm(tool, error))
            if outcome.failure != "fault":
                break
        step.seconds = round(time.perf_counter() - started, 3)
        return self._record(outcome, context.models)

    def _record(self, outcome: Outcome, models: list[str] | None = None) -> Outcome:
        self._state.outcomes.append(outcome)
        seen = outcome.observation
        whole, by_file = (
            None if seen == outcome.step.observation else str(seen),
            seen.details.get("steps", {}) if seen else {},
        )
        self._state.emit(StepFinished(step=outcome.step, models=models or [], full_observation=whole, by_file=by_file))
        return outcome

    def _feedback(self, outcome: Outcome, is_repeat: bool) -> str:
        templates, doubt = self._task.templates, outcome.observation and outcome.observation.doubt
        error = outcome.error_for_llm or outcome.step.error
        return templates.feedback(outcome.step.observation, error, doubt and templates.caution(doubt), is_repeat)


def _kind_of(error: Exception) -> Literal["refused", "nothing_found", "fault"]:
    return (
        "nothing_found" if isinstance(error, NothingFound) else "refused" if isinstance(error, ToolRefusal) else "fault"
    )


def _for_llm(tool: BaseTool, error: Exception) -> str | None:
    if isinstance(error, ModelUnavailable):
        return f"{tool.name} cannot run, because its model is missing. Use another tool, or say that you cannot tell."
    return (error.for_llm or _bounded(well_formed(one_line(error)))) if isinstance(error, AgentAppError) else None


def _length_of(picture: Picture) -> int:
    """A deadline is for one picture."""
    return MAX_SECONDS // 60 if picture.is_video else picture.page_count


def _bounded(text: str) -> str:
    left_out = len(text) - MAX_OBSERVATION
    return f"{text[:MAX_OBSERVATION]} [{left_out} more characters left out]" if left_out > 0 else str(text)
