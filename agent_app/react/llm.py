"""Lagent's first seam: any planner, as its language model."""

import time
from typing import Any

from lagent.llms import BaseModel

from agent_app.core.events import PlannerReplied
from agent_app.core.results import Tokens
from agent_app.planners.base import Planner, Reply, Turn
from agent_app.planners.handing_over import taking_programs
from agent_app.react.deadlines import inline, supervised
from agent_app.react.state import RunState


class PlannerModel(BaseModel):
    def __init__(self, planner: Planner, state: RunState) -> None:
        super().__init__(path=planner.model)
        policy = planner.begin(state.task)
        self._policy = taking_programs(policy, state.task) if planner.is_llm else policy
        self._state, self._call = state, supervised if planner.is_llm else inline

    def chat(self, inputs: Turn, **gen_params: Any) -> Reply:
        started, state = time.perf_counter(), self._state
        reply = state.last_reply = self._call(lambda: self._policy(inputs), inputs.context, state.cancelled, None)
        state.tokens += reply.tokens or Tokens()
        seconds = round(time.perf_counter() - started, 3)
        state.emit(PlannerReplied(reply=reply.text, tokens=reply.tokens, models=inputs.context.models, seconds=seconds))
        return reply
