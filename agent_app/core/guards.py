"""Checks of the user's own on a question or an answer."""

from collections.abc import Callable, Sequence
from typing import Literal

from agent_app.core.errors import one_line
from agent_app.core.events import Event, GuardChecked

# None or True lets the text pass. Anything else blocks it, and a string is the reason.
Guard = Callable[[str], str | bool | None]


def first_objection(
    guards: Sequence[Guard], subject: Literal["question", "answer"], text: str, emit: Callable[[Event], None]
) -> str | None:
    for guard in guards:
        name = getattr(guard, "__name__", type(guard).__name__)
        try:
            verdict = guard(text)
        except Exception as error:
            # Text that could not be checked has not passed.
            verdict = f"{name} failed ({one_line(error)})"
        reason = None if verdict is None or verdict is True else str(verdict or name)
        emit(GuardChecked(guard=name, subject=subject, reason=reason))
        if reason:
            return reason
    return None
