"""Plan a question's opening calls once for a whole batch."""

import functools
import threading
from collections.abc import Hashable
from dataclasses import replace

from agent_app.core.errors import ToolRefusal
from agent_app.planners.base import Planner, Policy, Reply, Task, Turn
from agent_app.planners.handing_over import RunProgram, handed_over
from agent_app.planners.prompting.parsing import Call
from agent_app.tools.arguments import check_arguments
from agent_app.tools.regions import has_boxes


class SharedOpenings:
    """An LLM's first reply depends on the question and the kind of file. Later ones are never shared."""

    is_llm = True

    def __init__(self, planner: Planner) -> None:
        self._planner = planner
        self.name, self.uses_endpoint, self.context_tokens = planner.name, planner.uses_endpoint, planner.context_tokens
        self._openings: dict[Hashable, Reply] = {}
        self._lock = threading.Lock()

    @property
    def model(self) -> str:
        return self._planner.model

    def begin(self, task: Task) -> Policy:
        return functools.partial(self._reply, self._planner.begin(task))

    def _reply(self, policy: Policy, turn: Turn) -> Reply:
        task = turn.task
        if turn.outcomes:
            return policy(turn)
        picture = task.album[task.attached[0]]
        kind = task.question, picture.is_video, picture.page_count > 1
        with self._lock:
            if kind not in self._openings:
                reply = policy(turn)
                # One bad reply must not be played to every picture.
                is_sound = reply.decision.calls and all(_is_valid(call, task) for call in reply.decision.calls)
                if is_sound:
                    self._openings[kind] = replace(reply, tokens=None)
                return reply
        return self._openings[kind]


def _is_valid(call: Call, task: Task) -> bool:
    tool = task.tools.find(call.name)
    if tool is None:
        return False
    try:
        arguments = check_arguments(tool, call.input, task.album)
    except ToolRefusal:
        return False
    # A box was worked out from one picture's size.
    has_box = any(isinstance(each, str) and has_boxes(each) for each in arguments.values())
    return bool(handed_over(call, task)) if isinstance(tool, RunProgram) else not has_box
