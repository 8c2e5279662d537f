"""Lagent's ReAct as it comes, for comparison."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from agentlego.tools import BaseTool
from lagent import ReAct
from lagent.actions import ActionExecutor
from lagent.llms import BaseModel

from agent_app.core.errors import one_line
from agent_app.core.results import Result, Step
from agent_app.tools.definition import definition

Generate = Callable[[list[dict[str, Any]], Sequence[str]], str]


class _Model(BaseModel):
    def __init__(self, generate: Generate) -> None:
        super().__init__(path="")
        self._generate = generate

    def chat(self, inputs: list[dict[str, Any]], **gen_params: Any) -> str:
        return self._generate(inputs, ["Response:"])


def ask_stock_lagent(generate: Generate, tools: Iterable[BaseTool], question: str, max_turn: int) -> Result:
    executor = ActionExecutor([tool.to_lagent() for tool in tools if not definition(tool).side_effects])
    try:
        done = ReAct(llm=_Model(generate), action_executor=executor, max_turn=max_turn).chat(question)
    except Exception as error:
        return Result(answer=one_line(error), status="error")
    steps = [
        Step(action=each.type, action_input=each.args, error=each.errmsg, invalid=not each.result)
        for each in done.actions
        if each.type != executor.finish_action.name
    ]
    return Result(
        answer=done.response or "", status="answered" if len(steps) < len(done.actions) else "max_turn", steps=steps
    )
