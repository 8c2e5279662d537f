"""One question, through one `lagent.ReAct`."""

import logging
from collections.abc import Sequence
from dataclasses import replace

from lagent import ReAct

from agent_app.config.settings import Settings
from agent_app.core.errors import AgentAppError, Cancelled
from agent_app.core.results import Result, weakest
from agent_app.language.errors import explained_in
from agent_app.language.wording import wording_of
from agent_app.planners.base import Planner, Verdict
from agent_app.planners.prompting.messages import Prompter
from agent_app.react.executor import Executor
from agent_app.react.exposure import is_hiding, pictures_to_show
from agent_app.react.figures import sums_in
from agent_app.react.llm import PlannerModel
from agent_app.react.protocol import Protocol
from agent_app.react.state import RunState
from agent_app.react.verdicts import judge, lasting_doubt, unfounded

_LONGEST_FINDING, _LONGEST_PROGRAM = 300, 100
log = logging.getLogger(__name__)


def run_react(state: RunState, planner: Planner, prompter: Prompter, settings: Settings) -> Result:
    """Every run ends in a result with a named status, whatever fails."""
    task = state.task
    # A program always ends, so only a limit that the user chose holds for it.
    is_free = not planner.is_llm and "max_turn" not in settings.model_fields_set
    # Lagent spends its last turn on the forced answer, so it gets one more than may call tools.
    loop = ReAct(
        llm=PlannerModel(planner, state),
        action_executor=Executor(state, settings.tool_timeout),
        protocol=Protocol(prompter, state, planner.context_tokens),
        max_turn=(_LONGEST_PROGRAM if is_free else settings.max_turn) + 1,
    )
    try:
        answer, verdict = _concluded(state, loop.chat(task.question).response, planner.is_llm)
    except Cancelled:
        answer, verdict = task.templates.say("cancelled"), Verdict("cancelled")
    except Exception as error:
        log.log(logging.DEBUG if isinstance(error, AgentAppError) else logging.ERROR, "The run failed", exc_info=True)
        answer, verdict = (
            task.templates.say("could_not", explained_in(task.templates.language, error)),
            Verdict("error"),
        )
    images = pictures_to_show(state, verdict.status == "answered")
    if verdict.status == "answered" and is_hiding(state) and not images:
        answer, verdict = f"{answer} {task.templates.say('not_hidden')}", Verdict("unsure")
    if verdict.status == "answered" and verdict.basis == "model" and _has_unmarked_guess(state, answer):
        answer = f"{answer} {task.templates.say('estimated')}"
    boxes = {box.identity: box for each in state.outcomes if each.observation for box in each.observation.boxes}
    return Result(
        answer=answer,
        value=verdict.value,
        status=verdict.status,
        basis=verdict.basis,
        range=list(verdict.range) if verdict.range else None,
        fields=dict(verdict.fields),
        files=list(verdict.files or _files_named(state, verdict)),
        boxes=list(boxes.values()),
        tokens=state.tokens,
        images=images,
        withheld=is_hiding(state),
        steps=[outcome.step for outcome in state.outcomes],
    )


def _files_named(state: RunState, verdict: Verdict) -> Sequence[str]:
    """The files behind an LLM's answer: those of the last question that it asked of a folder."""
    named = [each.observation.details.get("files") for each in state.outcomes if each.observation]
    return next((each for each in reversed(named) if each is not None), ()) if verdict.status == "answered" else ()


def _has_unmarked_guess(state: RunState, answer: str) -> bool:
    mark = wording_of(state.task.templates.language).say("model_says", said="", value=None)
    return mark.lower() not in answer.lower() and any(
        each.observation and each.observation.details.get("is_guess") for each in state.outcomes
    )


def _concluded(state: RunState, answer: str, is_llm: bool) -> tuple[str, Verdict]:
    if own := state.last_reply and state.last_reply.verdict:
        return _checked_program(state, answer, own) if is_llm else (answer, own)
    verdict = judge(state.task, state.outcomes, answer)
    if verdict.status == "error":
        cause = next(outcome.step.error for outcome in state.outcomes if outcome.failure == "fault")
        return state.task.templates.say("could_not", cause), verdict
    if not answer:
        return _known_so_far(state), Verdict(state.forced_by or "unsure")
    if doubt := lasting_doubt(state.outcomes) or unfounded(state.task, state.outcomes, answer):
        return _doubted(state, answer, doubt)
    return answer, replace(verdict, status=state.forced_by or verdict.status)


def _checked_program(state: RunState, answer: str, verdict: Verdict) -> tuple[str, Verdict]:
    """A program that an LLM wrote may hold a figure that it made up, or leave out an edit that was asked for."""
    if doubt := unfounded(state.task, state.outcomes, answer):
        return _doubted(state, answer, doubt)
    bases = [basis for _, basis in sums_in(state.task.question, state.outcomes)]
    return answer, replace(verdict, basis=weakest(verdict.basis, *bases))


def _doubted(state: RunState, answer: str, doubt: str) -> tuple[str, Verdict]:
    return f"{answer} {state.task.templates.say(doubt)}", Verdict(state.forced_by or "unsure")


def _known_so_far(state: RunState) -> str:
    """The findings as an answer, for a planner that was told to answer and did not."""
    say = state.task.templates.say
    steps = [outcome.step for outcome in state.outcomes if outcome.observation and not outcome.step.cached]
    findings = [
        f"{step.action}({', '.join(map(str, step.action_input.values()))}) → {step.observation}"[:_LONGEST_FINDING]
        for step in steps
    ]
    return f"{say('stopped')} {say('known_so_far', '; '.join(findings))}" if findings else say("stopped")
