"""Check a language model's final answer against what the tools observed."""

import re

from agent_app.language.replies import numbers_in, typed_value
from agent_app.media.handles import HANDLE
from agent_app.planners.base import Task, Verdict
from agent_app.react.executor import MAX_OBSERVATION
from agent_app.tools.base import Observation

_GIVES_UP = re.compile(
    r"(?:sorry\W+)?i(?: am|'m)? (?:not sure|unsure|unable|can ?not|can't|could ?n[o']t|do ?n[o']t know)"
    r"\b(?! (?:see|find) a)"
    r"|(?:抱歉\W*)?我?(?:无法|不确定|不知道)",
    re.IGNORECASE,
)


def judge(task: Task, answer: str) -> Verdict:
    """`measured` only when the tools bear the answer out. A claim about a picture that was never made is `unsure`."""
    observations = [outcome.observation for outcome in task.outcomes if outcome.observation is not None]
    names_missing_picture = any(task.album.resolve(mention[0]) is None for mention in HANDLE.finditer(answer))
    if not observations and any(outcome.is_fault for outcome in task.outcomes):
        return Verdict("error")
    if names_missing_picture or _GIVES_UP.match(answer) or (task.outcomes and not observations):
        return Verdict("unsure")
    value = typed_value(task.question, answer)
    is_measured = {each.basis for each in observations} - {None} == {"measured"} and _borne_out(
        task.question, answer, value, observations
    )
    return Verdict("answered", value, "measured" if is_measured else "model")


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
