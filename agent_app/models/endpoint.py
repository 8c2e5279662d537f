"""A client for an OpenAI-compatible server: which key it gets, when to retry, and what its errors mean."""

import email.utils
import random
import re
import time
from collections.abc import Callable, Generator
from typing import Any
from urllib.parse import urlsplit

import openai

from agent_app.config.providers import Provider, providers
from agent_app.config.settings import GENERAL_KEY, secret
from agent_app.core.context import CallContext
from agent_app.core.errors import Cancelled, DeadlinePassed, Message, PlannerError, one_line
from agent_app.core.trace import redact

_MOST_CHUNKS = 200_000
_FIRST_WAIT, _LONGEST_WAIT = 0.5, 90.0
# Rate limits are by the minute, and three waits that double from this outlast one.
_FIRST_WAIT_AT_LIMIT = 12.0
_WHOLE = ("stop", "tool_calls", "function_call", "eos", "eos_token", "end_turn", "stop_sequence")
CUT = ("length", "content_filter")


class BrokenStream(Exception):
    """The reply stopped before its end."""


class Endpoint:
    def __init__(self, service: Provider, timeout: float, retries: int, may_use_general_key: bool = False) -> None:
        self.service, self.base_url, self.timeout, self._retries = service, service.base_url, timeout, retries
        self._key_variables = [*filter(None, [service.key_variable]), *[GENERAL_KEY] * may_use_general_key]
        self.key = next(filter(None, map(secret, self._key_variables)), None)
        self.shown_url = redact(self.base_url, self.key)
        """For messages, since some gateways take the key in the URL."""
        is_openai = self.base_url == providers()["openai"].base_url
        # The SDK takes these from OPENAI_* variables, and they are no other server's business.
        private = {} if is_openai else dict.fromkeys(("OpenAI-Organization", "OpenAI-Project"), openai.omit)
        self.client = openai.OpenAI(
            base_url=self.base_url,
            api_key=self.key or "none",
            timeout=openai.Timeout(timeout, connect=min(timeout, 10)),
            max_retries=0,
            default_headers=private,  # type: ignore[arg-type]
        )

    def request(
        self,
        model: str,
        messages: list[dict[str, Any]],
        temperature: float | None = None,
        max_tokens: int | None = None,
    ) -> dict[str, Any]:
        """No `stop` and no `tool_choice`: some servers refuse them, and others drop them silently."""
        service = self.service
        request = {"model": model, "messages": messages, "stream": True, "extra_body": dict(service.extra_body)}
        optional = {
            "stream_options": {"include_usage": True} if service.asks_for_usage else None,
            "temperature": service.temperature if temperature is None else temperature,
            service.token_limit_field: max_tokens,
        }
        return request | {name: value for name, value in optional.items() if value is not None}

    def chunks(self, context: CallContext, request: dict[str, Any]) -> Generator[Any, None, None]:
        """The reply as it comes, in bounded time. Closing the generator hangs up."""
        deadline, has_ended = time.monotonic() + self.timeout, False
        with self.client.chat.completions.create(**request) as stream:
            if "html" in stream.response.headers.get("content-type", ""):
                raise PlannerError(Message("{} answered with a web page.", self.shown_url).then(self.path_hint()))
            try:
                for number, chunk in enumerate(stream):
                    context.check()
                    if time.monotonic() > deadline or number > _MOST_CHUNKS:
                        raise PlannerError(
                            Message(
                                "The reply from {} did not end. Set `max_tokens`, or raise `timeout`.", self.shown_url
                            )
                        )
                    for reason in filter(None, (choice.finish_reason for choice in chunk.choices or ())):
                        self._check_ending(reason)
                        has_ended = True
                    yield chunk
            except (openai.OpenAIError, PlannerError, BrokenStream, Cancelled, DeadlinePassed):
                raise
            except Exception as error:
                # Transport errors in mid-stream, and chunks of the wrong shape, come unwrapped.
                raise BrokenStream(one_line(error)) from error
        if not has_ended:
            raise BrokenStream("the stream ended with no finish reason")

    def _check_ending(self, reason: str) -> None:
        """With any other reason, the text is cut short or is the server's own error message."""
        if reason == "sensitive":
            raise PlannerError(Message("{} withheld its reply as sensitive.", self.shown_url))
        if reason not in (*_WHOLE, *CUT):
            raise BrokenStream(f"its finish reason is {reason}")

    def _has_no_balance(self, error: Exception) -> bool:
        code = self.service.no_balance_code
        return isinstance(error, openai.APIStatusError) and (
            error.status_code == 402 or (code is not None and str(error.code) == str(code))
        )

    def attempt[T](self, context: CallContext, request: Callable[[], T], model: str | None = None) -> T:
        """Retry here and not in the SDK, which cannot be cancelled and does not see a stream break."""
        for tries in range(1, self._retries + 2):
            try:
                return request()
            except (openai.OpenAIError, BrokenStream) as error:
                wait = None if self._has_no_balance(error) else _seconds_to_wait(error, tries)
                if wait is None or tries > self._retries:
                    cause = self._explain(error, model)
                    raise PlannerError(cause.then(Message("Tried {} times.", tries)) if tries > 1 else cause) from None
                context.stopped.wait(wait)
                context.check()
        raise AssertionError("the last try raises")

    def models(self) -> list[str]:
        """What the server says it has; nothing if it does not say."""
        try:
            return [model.id for model in self.client.models.list(timeout=min(self.timeout, 10)).data]
        except (openai.OpenAIError, AttributeError, TypeError, ValueError):
            return []

    def path_hint(self) -> Message:
        if re.search(r"/v\d", urlsplit(self.base_url).path):
            return Message("Check the base URL.")
        return Message("The base URL usually ends in a version path: try {}/v1.", self.shown_url)

    def _explain(self, error: Exception, model: str | None) -> Message:
        url = self.shown_url
        if isinstance(error, openai.APITimeoutError):
            return Message("{} did not answer within {:g} s. Raise `timeout` if the model is slow.", url, self.timeout)
        if isinstance(error, openai.APIConnectionError):
            return Message("{} cannot be reached. Check the base URL, and that the server is running.", url)
        if not isinstance(error, openai.APIStatusError):
            return Message("The reply from {} broke off ({}).", url, self._brief(error))
        said = self._brief(error.body.get("message", error.body) if isinstance(error.body, dict) else error.body or "")
        if said:
            start = Message("{} answered {} ({}).", url, error.status_code, said)
        else:
            start = Message("{} answered {}.", url, error.status_code)
        advice = self._advice(error, said, model)
        return start.then(advice) if advice else start

    def _advice(self, error: openai.APIStatusError, said: str, model: str | None) -> Message | None:
        if error.status_code in (401, 403):
            names = " or ".join(self._key_variables) or Message("a variable, named by `key_variable`,")
            if self.key:
                return Message("The key was refused: check {} in the environment or in .env.", names)
            return Message("No key was sent: set {} in the environment or in .env.", names)
        if self._has_no_balance(error):
            return Message("The account has no balance left.")
        if error.status_code == 429:
            return Message("That is a rate limit. Lower `concurrency`, or raise `retries`.")
        if re.search(r"context|too long|maximum.*tokens", said, re.IGNORECASE):
            return Message("Give the server a longer context, or set `context_tokens` to what it has.")
        if re.search(
            r"model.*(not.*(found|exist)|unknown|invalid)|(unknown|invalid) model|模型不存在", said, re.IGNORECASE
        ):
            if offered := ", ".join(self.models()[:20]):
                return Message("It does not know the model {!r}; set --model to one of {}.", model, offered)
            return Message("It does not know the model {!r}; set --model.", model)
        return self.path_hint() if error.status_code in (404, 405) else None

    def _brief(self, said: object) -> str:
        """Proxies send whole HTML pages, and some servers repeat the key."""
        return " ".join(re.sub("<[^>]*>", " ", redact(str(said), self.key)[:5000]).split())[:300]


def _seconds_to_wait(error: Exception, tries: int) -> float | None:
    """How long to wait before another try, or None if one cannot help."""
    backoff = min(_FIRST_WAIT * 2 ** (tries - 1), 8) * random.uniform(0.75, 1)
    if not isinstance(error, openai.APIStatusError):
        return None if isinstance(error, openai.APITimeoutError) else backoff
    if error.status_code not in (408, 409, 429) and error.status_code < 500:
        return None
    if error.status_code == 429 and "retry-after" not in error.response.headers:
        return min(_FIRST_WAIT_AT_LIMIT * 2 ** (tries - 1), 60) * random.uniform(0.75, 1)
    wait = _seconds_until(error.response.headers.get("retry-after", ""))
    return max(wait, backoff) if wait <= _LONGEST_WAIT else None


def _seconds_until(retry_after: str) -> float:
    """The header is a number of seconds, or a date."""
    if re.fullmatch(r"\d+(\.\d+)?", retry_after):
        return float(retry_after)
    date = email.utils.parsedate_tz(retry_after)
    return email.utils.mktime_tz(date) - time.time() if date else 0
