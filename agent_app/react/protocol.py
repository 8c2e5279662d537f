"""Lagent's second seam: what the planner is shown, and what its reply means."""

from typing import Any

from lagent.actions import ActionExecutor
from lagent.agents.react import ReActProtocol
from lagent.schema import ActionReturn

from agent_app.planners.base import Reply, Turn
from agent_app.planners.prompting.messages import Exchange, Prompter, continued
from agent_app.planners.prompting.parsing import Message
from agent_app.react.state import RunState
from agent_app.tools.toolbox import Toolbox


class Protocol(ReActProtocol):
    def __init__(self, prompter: Prompter, state: RunState, context_tokens: int) -> None:
        super().__init__()
        self._prompter, self._context_tokens = prompter, context_tokens
        self._state = state
        self._opening: list[Message] = []
        self._shown: Toolbox | None = None

    def format(
        self, chat_history: list[Any], inner_step: list[Any], action_executor: ActionExecutor, force_stop: bool = False
    ) -> Turn:
        state, task = self._state, self._state.task
        state.forced_by = "loop" if state.loops.is_looping else "max_turn" if force_stop else None
        replies, responses = inner_step[1::2], inner_step[2::2]
        exchanges = [
            Exchange(reply["content"].decision, response["content"])
            for reply, response in zip(replies, responses, strict=True)
        ]

        context = state.new_context()

        def tools() -> Toolbox:
            self._shown = self._shown or self._prompter.shown_tools(context, task, self._context_tokens)
            return self._shown

        def messages(native: bool) -> list[Message]:
            self._opening = self._opening or self._prompter.opening(task, tools(), native)
            closing = task.templates.render("finish", native=native) if state.forced_by else None
            return self._prompter.with_history(
                context, continued(self._opening, exchanges, closing, native), task, self._context_tokens
            )

        return Turn(task, context, state.outcomes, messages, tools, must_finish=state.forced_by is not None)

    def parse(self, message: Reply, action_executor: ActionExecutor) -> tuple[str, str, Reply]:
        decision = message.decision
        if decision.answer is not None or self._state.forced_by:
            return decision.thought, action_executor.finish_action.name, message
        return decision.thought, action_executor.no_action.name if not decision.calls else "calls", message

    def format_response(self, action_return: ActionReturn) -> dict[str, Any]:
        return {"role": "user", "content": [item["content"] for item in action_return.result]}
