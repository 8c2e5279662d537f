"""A planner for a caller who has already chosen the call, and wants its checks, deadline and trace."""

from agent_app.planners.base import Policy, Reply, Task, Turn, Verdict
from agent_app.planners.prompting.parsing import Call, Decision


class SingleCall:
    name, model = "caller", ""
    is_llm, uses_endpoint, context_tokens = False, False, 0

    def __init__(self, call: Call) -> None:
        self._call = call

    def begin(self, task: Task) -> Policy:
        return self.reply

    def reply(self, turn: Turn) -> Reply:
        if not turn.outcomes:
            return Reply("", Decision(calls=(self._call,)))
        [outcome] = turn.outcomes
        seen = outcome.observation
        if seen is None:
            return Reply(
                "",
                Decision(answer=outcome.step.error),
                verdict=Verdict("error" if outcome.failure == "fault" else "unsure"),
            )
        if seen.doubt:
            answer = f"{outcome.step.observation} {turn.task.templates.say(seen.doubt)}"
            return Reply("", Decision(answer=answer), verdict=Verdict("unsure"))
        verdict = Verdict("answered", seen.value, seen.basis or "measured", seen.range)
        return Reply("", Decision(answer=outcome.step.observation), verdict=verdict)
