"""How right one result is."""

import contextlib
import math
import re

from agent_app.core.context import CallContext
from agent_app.core.results import Box, Result, Step
from agent_app.evaluation.cases import Case, ExpectedCall
from agent_app.language.numbers import in_digits
from agent_app.models.encoder import meanings
from agent_app.tools.definition import definition
from agent_app.tools.toolbox import Toolbox

# The encoder with which GTA scores its subjective questions.
LIKENESS_MODEL = "sentence-transformers/all-mpnet-base-v2"


def answer_score(case: Case, result: Result) -> float | None:
    """From 0 to 1; None if the case expects no answer. The lowest of all that the case asks for counts."""
    text, scores = result.answer, []
    if case.value is not None or case.accept:
        is_accepted = any(_mentions(text, each) for each in case.accept)
        scores.append(float(is_accepted or (case.value is not None and _same(result.value, case.value))))
    if case.require:
        scores.append(float(all(any(_mentions(text, each) for each in aliases) for aliases in case.require)))
    if case.forbid:
        scores.append(float(not any(_mentions(text, each) for each in case.forbid)))
    if case.votes:
        # VQAv2's measure, with the typed value standing for the sentence where there is one.
        said = {True: "yes", False: "no"}[result.value] if isinstance(result.value, bool) else result.value
        spoken = f"{text} {in_digits(text.lower())}" if said is None else str(said)
        scores.append(min(1.0, sum(_mentions(spoken, vote) for vote in case.votes) / 3))
    if case.like:
        answer, *references = meanings(CallContext(), LIKENESS_MODEL, [text, *case.like])
        scores.append(max(0.0, *(float(answer @ each) for each in references)))
    if case.box:
        truth = Box(label="", score=1, box=[round(edge) for edge in case.box])
        scores.append(float(bool(result.boxes) and result.boxes[0].iou(truth) >= 0.5))
    # An error's message may quote the very words that were expected.
    return None if not scores else 0.0 if result.status in ("error", "cancelled") else min(scores)


def _mentions(text: str, words: str) -> bool:
    """Whether a text holds this whole word or number: 2 is not in 12 or 2.5. Chinese matches anywhere."""
    return bool(
        re.search(rf"(?<![A-Za-z0-9_])(?<!\d\.){re.escape(words)}(?![A-Za-z0-9_]|\.0*[1-9])", text, re.IGNORECASE)
    )


def _same(value: object, expected: object) -> bool:
    if isinstance(value, bool) or isinstance(expected, bool):
        return value is expected
    # A spreadsheet's export may hold 4.90 as text.
    if isinstance(value, int | float) and isinstance(expected, int | float | str):
        with contextlib.suppress(ValueError):
            return math.isclose(value, float(expected), abs_tol=1e-6)
    return value == expected or (
        value is not None and str(value).casefold().split() == str(expected).casefold().split()
    )


def tool_score(case: Case, result: Result, tools: Toolbox) -> float | None:
    """1 if the expected calls were made, in order, with others allowed between. An empty list expects none."""
    if case.tools is None:
        return None
    steps = iter(result.steps)
    in_order = all(any(_is_call(step, call, tools) for step in steps) for call in case.tools)
    return float(in_order if case.tools else not result.steps)


def _is_call(step: Step, call: ExpectedCall, tools: Toolbox) -> bool:
    tool = tools.find(call.tool)
    if tool is None or step.invalid or tools.find(step.action or "") is not tool:
        return False
    spelt = definition(tool).canonical
    given = step.action_input if isinstance(step.action_input, dict) else {}
    return all(spelt(name, str(given.get(name))) == spelt(name, str(value)) for name, value in call.arguments.items())
