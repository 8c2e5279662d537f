"""Plan a question's opening calls once for a whole batch."""

import functools
import threading
from dataclasses import replace

from agent_app.core.errors import ToolRefusal
from agent_app.planners.base import Planner, Policy, Reply, Task, Turn
from agent_app.planners.prompting.parsing import Call
from agent_app.tools.arguments import check_arguments


class SharedOpenings:
    """An LLM cannot see the picture, so its first reply depends on the question alone. Later ones are never shared."""

    def __init__(self, planner: Planner) -> None:
        self._planner = planner
        self.name, self.uses_endpoint = planner.name, planner.uses_endpoint
        self._openings: dict[str, Reply] = {}
        self._lock = threading.Lock()

    @property
    def model(self) -> str:
        return self._planner.model

    def begin(self, task: Task) -> Policy:
        policy = self._planner.begin(task)
        return policy if self.name == "recipes" else functools.partial(self._reply, policy)

    def _reply(self, policy: Policy, turn: Turn) -> Reply:
        task = turn.task
        if turn.outcomes:
            return policy(turn)
        with self._lock:
            if task.question not in self._openings:
                reply = policy(turn)
                # One bad reply must not be played to every picture.
                is_sound = reply.decision.calls and all(_is_valid(call, task) for call in reply.decision.calls)
                if is_sound:
                    self._openings[task.question] = replace(reply, tokens=None)
                return reply
        return self._openings[task.question]


def _is_valid(call: Call, task: Task) -> bool:
    tool = task.tools.find(call.name)
    if tool is None:
        return False
    try:
        check_arguments(tool, call.input, task.album)
    except ToolRefusal:
        return False
    return True
