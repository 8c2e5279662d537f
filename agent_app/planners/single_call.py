"""A planner for a caller who has already chosen the call, and wants its checks, deadline and trace."""

from agent_app.planners.base import Reply, Turn, Verdict
from agent_app.planners.prompting.parsing import Call, Decision


class SingleCall:
    name, model, uses_endpoint = "caller", "", False

    def __init__(self, call: Call) -> None:
        self._call = call

    def reply(self, turn: Turn) -> Reply:
        if not turn.task.outcomes:
            return Reply("", Decision(calls=(self._call,)))
        [outcome] = turn.task.outcomes
        seen = outcome.observation
        if seen is None:
            return Reply(
                "", Decision(answer=outcome.step.error), verdict=Verdict("error" if outcome.is_fault else "unsure")
            )
        verdict = Verdict("unsure" if seen.doubt else "answered", seen.value, seen.basis or "measured")
        return Reply("", Decision(answer=outcome.step.observation), verdict=verdict)
