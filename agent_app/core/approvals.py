"""Asking a person before a tool with side effects runs."""

import queue
from collections.abc import Callable
from typing import Any

from agent_app.core.context import CallContext

# Given the tool's name and its arguments. Only True lets the call run.
Approve = Callable[[str, dict[str, Any]], bool]


class Approvals:
    """For an interface that sees `approval_needed` in the stream, and answers from its own thread."""

    def __init__(self) -> None:
        self._decisions: queue.SimpleQueue[tuple[str, bool]] = queue.SimpleQueue()
        self._asked = ""

    def expect(self, request: str) -> None:
        self._asked = request

    def decide(self, request: str, is_approved: bool) -> None:
        self._decisions.put((request, is_approved))

    def wait(self, context: CallContext) -> bool:
        while True:
            context.check()
            try:
                request, is_approved = self._decisions.get(timeout=0.1)
            except queue.Empty:
                continue
            # A second click on the last request's button must not approve this one.
            if request == self._asked:
                self._asked = ""
                return is_approved
