"""Check a language model's final answer against what the tools observed."""

import re
from collections.abc import Sequence

from agent_app.core.results import Basis, Observation, Value
from agent_app.language.replies import asks_for_number, gives_up, numbers_in, typed_value
from agent_app.media.handles import HANDLE
from agent_app.media.mentions import EXTENSIONS
from agent_app.planners.base import Outcome, Task, Verdict
from agent_app.program.tree import nodes_of
from agent_app.react.executor import MAX_OBSERVATION
from agent_app.react.figures import sums_in

_FILE_NAME = re.compile(rf"[\w-]{{1,80}}\.(?:{'|'.join(EXTENSIONS)})\b", re.ASCII | re.IGNORECASE)


def judge(task: Task, outcomes: Sequence[Outcome], answer: str) -> Verdict:
    """`measured` only when the tools bear the answer out. A claim about a picture that was never made is `unsure`."""
    observations = [outcome.observation for outcome in outcomes if outcome.observation is not None]
    names_missing_picture = any(task.album.resolve(mention[0]) is None for mention in HANDLE.finditer(answer))
    if not observations and any(outcome.failure == "fault" for outcome in outcomes):
        return Verdict("error")
    if names_missing_picture or gives_up(answer) or (outcomes and not observations):
        return Verdict("unsure")
    value = typed_value(task.question, answer)
    if result := _sum_stated(task.question, outcomes, answer, value):
        return Verdict("answered", *result)
    bases = {each.basis for each in observations} - {None}
    if not bases or "model" in bases or not _borne_out(task.question, answer, value, observations):
        return Verdict("answered", value, "model")
    source = next((each for each in reversed(observations) if each.range and each.value == value), None)
    is_number = type(value) in (int, float)
    return Verdict(
        "answered",
        value,
        "estimated" if "estimated" in bases else "measured",
        source.range if source and is_number else None,
    )


def _sum_stated(question: str, outcomes: Sequence[Outcome], answer: str, value: Value) -> tuple[Value, Basis] | None:
    """The value and basis of an answer that gives a result of the Calculator, perhaps rounded to cents."""
    sums = sums_in(question, outcomes)
    # An answer that shows its working has several numbers, and ends on the last result.
    stated = [value] if value is not None else numbers_in(answer)[-1:] if asks_for_number(question) else []
    for number in (each for each in stated if isinstance(each, int | float) and not isinstance(each, bool)):
        for result, basis in reversed(sums if value is not None else sums[-1:]):
            if number in (result, round(result, 2)):
                return number, basis
    return None


def unfounded(task: Task, outcomes: Sequence[Outcome], answer: str) -> str | None:
    """The message for an answer that claims a look or an edit which no tool made."""
    nodes, is_understood = list(nodes_of(task.reading.program)), task.reading.is_understood
    seen = [each.observation for each in outcomes if each.observation is not None]
    known = " ".join([task.question, *seen, *(x.name for x in task.album.values()), *(x.answer for x in task.history)])
    names_new_file = any(name.lower() not in known.lower() for name in _FILE_NAME.findall(answer))
    is_edit = task.attached and is_understood and any(node.operator.edit for node in nodes)
    if (
        not any(each.images for each in outcomes)
        and not gives_up(answer)
        and (is_edit or (names_new_file and task.album))
    ):
        return "not_made"
    # An LLM is told a picture's size, and nothing else of it.
    needs_look = not is_understood or any(x.operator.pictures not in (None, "none") and x.op != "size" for x in nodes)
    return "not_looked" if task.attached and needs_look and not (outcomes or task.history or gives_up(answer)) else None


def lasting_doubt(outcomes: Sequence[Outcome]) -> str | None:
    """A doubt that no later call of the same tool has settled. None can settle a page that was not read."""
    seen = [(outcome.step.action, outcome.observation.doubt) for outcome in outcomes if outcome.observation is not None]
    return (
        "more_frames"
        if any(doubt == "more_frames" for _, doubt in seen)
        else next(filter(None, dict(seen).values()), None)
    )


def _borne_out(question: str, answer: str, value: object, observations: list[Observation]) -> bool:
    # No more of a text can have led to the answer than the planner was shown.
    values = [each.value[:MAX_OBSERVATION] if isinstance(each.value, str) else each.value for each in observations]
    if isinstance(value, bool):
        return any(each is value for each in values)
    figures = [each for each in values if type(each) in (int, float)]
    figures += [count for each in values if isinstance(each, dict) for count in each.values()]
    # The digits of text that was read are evidence. The coordinates in a list of boxes are no evidence for a count.
    figures += [number for each in values if isinstance(each, str) for number in numbers_in(each)]
    if isinstance(value, int | float):
        return value in figures
    if any(isinstance(each, str) and " ".join(each.split()) in " ".join(answer.split()) for each in values):
        return True
    stated = set(numbers_in(answer)) - set(numbers_in(question))
    corners = [edge for each in observations for box in each.boxes for edge in box.box]
    return bool(stated) and stated <= {*figures, *(corners if len(stated) > 2 else ())}
