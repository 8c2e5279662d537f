"""Run every system on every case, interleaved, and sum the results up."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from agent_app.core.errors import AgentAppError
from agent_app.core.results import Result
from agent_app.evaluation.cases import Case
from agent_app.evaluation.scoring import answer_score, tool_score
from agent_app.media.memory import forget
from agent_app.tools.toolbox import Toolbox

System = Callable[[str, Sequence[str]], Result]
_Z = 1.96


class Attempt(NamedTuple):
    system: str
    case: Case
    result: Result
    seconds: float
    answer: float | None
    tools: float | None

    @property
    def has_failed(self) -> bool:
        return any(score is not None and score < 0.5 for score in (self.answer, self.tools))


def attempts(cases: Sequence[Case], systems: Mapping[str, System], tools: Toolbox) -> Iterator[Attempt]:
    for case in cases:
        for name, system in systems.items():
            # Or the second system would be timed on the first one's work.
            forget()
            started = time.perf_counter()
            try:
                result = system(case.question, case.images)
            except AgentAppError as error:
                result = Result(answer=str(error), status="error")
            seconds = time.perf_counter() - started
            yield Attempt(name, case, result, seconds, answer_score(case, result), tool_score(case, result, tools))


def rate(scores: Sequence[float | None]) -> dict[str, float] | None:
    """A share, with Wilson's 95% interval."""
    known = [float(score) for score in scores if score is not None]
    if not known:
        return None
    count, mean = len(known), float(np.mean(known))
    spread = _Z * (mean * (1 - mean) / count + _Z**2 / 4 / count**2) ** 0.5
    low, high = ((mean + _Z**2 / 2 / count + side * spread) / (1 + _Z**2 / count) for side in (-1, 1))
    return {"rate": mean, "low": max(0.0, low), "high": min(1.0, high), "of": count}


def _difference(own: Sequence[Attempt], first: Sequence[Attempt]) -> dict[str, float] | None:
    """The difference in answer accuracy, paired by case, with a bootstrap's 95% interval."""
    gaps = [
        one.answer - other.answer
        for one, other in zip(own, first, strict=True)
        if one.answer is not None and other.answer is not None
    ]
    if not gaps or own is first:
        return None
    chance = np.random.default_rng(0)
    low, high = np.percentile([chance.choice(gaps, len(gaps)).mean() for _ in range(2000)], [2.5, 97.5]).tolist()
    return {"rate": float(np.mean(gaps)), "low": low, "high": high, "of": len(gaps)}


def summarise(done: Sequence[Attempt]) -> dict[str, dict[str, dict[str, Any]]]:
    """Measures by group and system."""
    groups: dict[str, dict[str, list[Attempt]]] = {}
    for attempt in done:
        groups.setdefault(attempt.case.group, {}).setdefault(attempt.system, []).append(attempt)
    return {
        group: {name: _measures(own, next(iter(systems.values()))) for name, own in systems.items()}
        for group, systems in groups.items()
    }


def _is_answered(attempt: Attempt, basis: str) -> bool:
    return (attempt.result.status, attempt.result.basis) == ("answered", basis)


def _range_holds(attempt: Attempt) -> bool | None:
    truth, extent = attempt.case.value, attempt.result.range
    return extent[0] <= truth <= extent[1] if extent and type(truth) in (int, float) else None


def _measures(own: Sequence[Attempt], first: Sequence[Attempt]) -> dict[str, Any]:
    wrong = [each.result if each.answer < 0.5 else None for each in own if each.answer is not None]
    confident = [result if result and result.status == "answered" else None for result in wrong]
    p50, p95 = np.percentile([each.seconds for each in own], [50, 95]).tolist()
    return {
        "answer_accuracy": rate([each.answer for each in own]),
        "difference_from_first": _difference(own, first),
        "tool_call_accuracy": rate([each.tools for each in own]),
        "valid_calls": rate([not step.invalid for each in own for step in each.result.steps]),
        "completion": rate([each.result.status == "answered" for each in own]),
        "measured": rate([_is_answered(each, "measured") for each in own]),
        "right_when_measured": rate([each.answer for each in own if _is_answered(each, "measured")]),
        "right_when_a_model_says": rate([each.answer for each in own if _is_answered(each, "model")]),
        "range_holds": rate(list(map(_range_holds, own))),
        "wrong_but_confident": rate([result is not None for result in confident]),
        "p50_seconds": p50,
        "p95_seconds": p95,
        "tokens_a_case": float(np.mean([each.result.tokens.prompt + each.result.tokens.completion for each in own])),
    }
