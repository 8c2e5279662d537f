"""Failures with a message that is written for the user."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self


class Message:
    """An English sentence that keeps its parts apart from its words, so that it can be translated."""

    def __init__(self, template: str, *parts: object) -> None:
        self.template, self.parts = template, parts

    def __str__(self) -> str:
        return self.template.format(*self.parts) if self.parts else self.template

    def then(self, sentence: "Message | str") -> "Message":
        return Message("{} {}", self, Message(sentence) if isinstance(sentence, str) else sentence)


class AgentAppError(Exception):
    """Base of every error that agent-app raises on purpose."""

    def __init__(self, message: Message | str = "") -> None:
        super().__init__(str(message))
        self.message = message if isinstance(message, Message) else Message(str(message))

    for_llm: str | None = None
    """The message for an LLM planner, where the usual one has advice that only a person can follow."""

    def telling_llm(self, message: str) -> Self:
        self.for_llm = message
        return self


class InputError(AgentAppError, ValueError):
    """A question, picture, setting or file cannot be used. The command line exits with status 2."""


class ModelUnavailable(AgentAppError):
    """A model's weights could not be fetched or loaded."""


class ToolRefusal(AgentAppError):
    """A tool works, but cannot do what was asked of it."""


class NothingFound(ToolRefusal):
    """A tool looked, and there is nothing to work on."""


class PlannerError(AgentAppError):
    """The planner gave no reply."""


class Cancelled(AgentAppError):
    """The caller no longer wants the result."""


class DeadlinePassed(Exception):
    """A tool took longer than it may."""


class BatchStopped(AgentAppError):
    """A batch could not go on. Its finished rows are kept, and running it again resumes."""


class StoreError(AgentAppError):
    """The database of conversations cannot be read or written."""


@contextmanager
def missing_extra(extra: str) -> Iterator[None]:
    """Around the imports of a package that is installed only on request."""
    try:
        yield
    except ModuleNotFoundError as error:
        cure = f"pip install '.[{extra}]' in the agent-app folder"
        raise InputError(f"{error.name} is not installed; run {cure}") from error


def unusable_file(name: object, cause: str, *parts: object) -> InputError:
    return InputError(Message("{}: {}", name, Message(cause, *parts)))


def one_line(error: BaseException) -> str:
    """The first line of an error, with its type unless the message was written for users."""
    message = next(iter(str(error).strip().splitlines()), "")
    return message if isinstance(error, AgentAppError) else f"{type(error).__name__}: {message}"
