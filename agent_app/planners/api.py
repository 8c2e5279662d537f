"""A model behind an OpenAI-compatible endpoint, writing text ReAct or native tool calls."""

import math
import threading
import time
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any

import openai

from agent_app.config.settings import Settings
from agent_app.core.context import CallContext
from agent_app.core.errors import InputError, Message, PlannerError
from agent_app.core.results import Tokens
from agent_app.core.text import well_formed
from agent_app.core.trace import redact
from agent_app.models.endpoint import CUT, Endpoint
from agent_app.planners.base import Policy, Reply, Task, Turn
from agent_app.planners.prompting.history import estimate_tokens
from agent_app.planners.prompting.parsing import Call, Decision, is_react, parse_reply, read_value, without_reasoning
from agent_app.tools.toolbox import describe

# How long a first reply is read past its action, in case that was only a draft. Some models never stop by themselves.
_SECONDS_FOR_SECOND_THOUGHTS = 20


@dataclass
class _Received:
    text: str = ""
    calls: list[dict[str, Any]] = field(default_factory=list)
    chunks: int = 0
    finish_reason: str | None = None
    tokens: Tokens | None = None

    def add_call(self, part: Any) -> None:
        """Parts of parallel calls are told apart by index, or by id on servers that give every call index 0."""
        same = [call for call in self.calls if call["index"] == part.index and part.id in (None, "", call["id"])]
        if not same:
            self.calls.append({"index": part.index, "id": part.id, "name": "", "arguments": ""})
        call = (same or self.calls)[-1]
        if part.function:
            call["name"] = call["name"] or part.function.name or ""
            call["arguments"] += part.function.arguments or ""


class ApiPlanner:
    name = "api"
    is_llm, uses_endpoint = True, True

    def __init__(self, settings: Settings, may_use_general_key: bool) -> None:
        self._settings = settings
        self.endpoint = Endpoint(settings.service(), settings.timeout, settings.retries, may_use_general_key)
        if (settings.temperature or 0) > (highest := self.endpoint.service.highest_temperature):
            raise InputError(f"temperature: {self.endpoint.shown_url} takes at most {highest:g}")
        self.model = settings.model or ""
        self.context_tokens = settings.context_tokens or self.endpoint.service.context_tokens
        self._slots = threading.Semaphore(settings.concurrency)
        self._thinks_inline: bool | None = None
        """Whether its replies start with reasoning whose <think> is in the prompt. Unknown until one has ended."""
        self._for_tools: dict[str, Any] = {}

    def begin(self, task: Task) -> Policy:
        return self.reply

    def reply(self, turn: Turn) -> Reply:
        self.model = self.model or self._only_model()
        turn.context.used(self.model)
        request = self._request(turn)
        with self._slots:
            turn.context.check()
            received = self.endpoint.attempt(turn.context, lambda: self._receive(turn.context, request), self.model)
        text = redact(well_formed(received.text), self.endpoint.key)
        decision = _native_decision(text, received, turn) if self._settings.native_tools else parse_reply(text)
        is_cut = received.finish_reason in CUT and not (decision.is_closed and self._is_past_reasoning(text))
        # A stream that was left early never reports its usage; servers send about one token a chunk.
        tokens = received.tokens or Tokens(completion=received.chunks)
        raw = "\n".join([text, *(f"{call['name']}({call['arguments']})" for call in received.calls)]).strip()
        return Reply(well_formed(raw), Decision(decision.thought) if is_cut else decision, tokens, is_cut)

    def _only_model(self) -> str:
        models = self.endpoint.models()
        if len(models) != 1:
            asked = Message("Name the model to use at {} with --model.", self.endpoint.shown_url)
            if models:
                raise PlannerError(asked.then(Message("It has {}.", ", ".join(models[:20]))))
            raise PlannerError(asked.then("It lists none.").then(self.endpoint.path_hint()))
        return models[0]

    def _request(self, turn: Turn) -> dict[str, Any]:
        settings = self._settings
        request = self.endpoint.request(
            self.model, turn.messages(settings.native_tools), settings.temperature, settings.max_tokens
        )
        request["extra_body"] |= settings.extra_body
        if settings.native_tools and turn.tools():
            functions = [describe(tool, list(turn.task.album)) for tool in turn.tools().values()]
            request["tools"] = [{"type": "function", "function": function} for function in functions]
        length = sum(estimate_tokens(message["content"]) for message in request["messages"])
        if self.endpoint.service.truncates_silently and length > self.context_tokens:
            limit = Message(
                "The prompt, of about {} tokens, may not fit, and this server would drop the question from it.", length
            )
            raise PlannerError(limit.then("Give the server a longer context, and set `context_tokens` to match."))
        return request

    def _receive(self, context: CallContext, request: dict[str, Any]) -> _Received:
        try:
            with closing(self.endpoint.chunks(context, (sent := self._for_tools) | request)) as chunks:
                return self._read(chunks)
        except openai.BadRequestError as error:
            # OpenAI's newer models take tools only with this, and its older ones refuse it.
            if sent or "tools" not in request or "reasoning_effort" not in str(error):
                raise
            self._for_tools = {"reasoning_effort": "none"}
            return self._receive(context, request)

    def _is_past_reasoning(self, text: str) -> bool:
        """Whether an action in it is meant, and is not a draft that the model may still reject."""
        return self._thinks_inline is False or "</think>" in text or (self._thinks_inline is None and is_react(text))

    def _read(self, chunks: Iterable[Any]) -> _Received:
        received, may_act, patience = _Received(), not self._settings.native_tools, math.inf
        for chunk in chunks:
            if chunk.usage:
                usage = chunk.usage
                received.tokens = Tokens(prompt=usage.prompt_tokens or 0, completion=usage.completion_tokens or 0)
            for choice in chunk.choices or ():
                received.finish_reason = choice.finish_reason or received.finish_reason
                for part in getattr(choice.delta, "tool_calls", None) or ():
                    received.add_call(part)
                # Reasoning that comes in a field of its own is never read.
                piece = getattr(choice.delta, "content", None) or ""
                received.text += piece
                received.chunks += bool(piece)
                if "</think>" in received.text[-len(piece) - 8 :] and piece:
                    may_act, patience = not self._settings.native_tools, math.inf
                if may_act and set(piece) & set("}]\n"):
                    decision = parse_reply(received.text)
                    is_direct = self._thinks_inline is False and is_react(received.text)
                    if decision.is_closed and (is_direct or "</think>" in received.text):
                        return received
                    if decision.is_closed and self._is_past_reasoning(received.text):
                        patience = time.monotonic() + _SECONDS_FOR_SECOND_THOUGHTS
                    # An answer is read to its end, and parsing it again at each line would take quadratic time.
                    may_act = decision.answer is None and not decision.is_closed
            if time.monotonic() > patience:
                self._thinks_inline = False
                return received
        if received.finish_reason not in CUT:
            self._thinks_inline = bool(self._thinks_inline) or "</think>" in received.text
        return received


def _native_decision(text: str, received: _Received, turn: Turn) -> Decision:
    said = without_reasoning(text).strip()
    first = len(turn.outcomes)
    calls = [Call(call["name"], read_value(call["arguments"].strip()), call["id"] or "") for call in received.calls]
    # A model may copy the examples' text form even when it was offered functions.
    decision = Decision(said, tuple(calls)) if calls else parse_reply(text)
    if not decision.calls:
        # A server with no parser for the model's calls passes them on as text.
        meant_to_call = received.finish_reason == "tool_calls" or "<tool_call>" in said
        is_step = is_react(said) and (decision.thought or "Action" in said)
        return Decision(answer=None if meant_to_call else decision.answer or (None if is_step else said))
    numbered = enumerate(decision.calls, first)
    return Decision(
        decision.thought, tuple(call._replace(id=call.id or f"call{number:05}") for number, call in numbered)
    )
