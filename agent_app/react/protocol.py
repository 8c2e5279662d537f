"""Lagent's second seam: what the planner is shown, and what its reply means."""

import functools
from typing import Any

from lagent.actions import ActionExecutor
from lagent.agents.react import ReActProtocol
from lagent.schema import ActionReturn

from agent_app.planners.base import Reply, Turn
from agent_app.planners.prompting.messages import Exchange, Message, Prompter, continued
from agent_app.react.state import RunState


class Protocol(ReActProtocol):
    def __init__(self, prompter: Prompter, state: RunState) -> None:
        super().__init__()
        self._prompter = prompter
        self._state = state
        self._opening: list[Message] = []
        task = state.task
        self._tools = functools.cache(
            lambda: prompter.shown_tools(task.spelt_out or task.question, task.tools, bool(task.album))
        )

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

        def messages(native: bool) -> list[Message]:
            language = task.templates.language
            self._opening = self._opening or self._prompter.opening(
                task.question, task.spelt_out, language, task.attached, self._tools(), native
            )
            closing = task.templates.render("finish", native=native) if state.forced_by else None
            chat = continued(self._opening, exchanges, closing, native)
            return self._prompter.with_history(chat, task.question, task.history, task.templates)

        return Turn(task, messages, self._tools, must_finish=state.forced_by is not None)

    def parse(self, message: Reply, action_executor: ActionExecutor) -> tuple[str, str, Reply]:
        decision = message.decision
        if decision.answer is not None or self._state.forced_by:
            return decision.thought, action_executor.finish_action.name, message
        return decision.thought, action_executor.no_action.name if not decision.calls else "calls", message

    def format_response(self, action_return: ActionReturn) -> dict[str, Any]:
        return {"role": "user", "content": [item["content"] for item in action_return.result]}
