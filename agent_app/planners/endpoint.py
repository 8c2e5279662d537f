"""A client for an OpenAI-compatible server: which key it gets, when to retry, and what its errors mean."""

import email.utils
import random
import re
import time
from collections.abc import Callable
from typing import TypeVar
from urllib.parse import urlsplit

import openai

from agent_app.activity import current_activity
from agent_app.errors import PlannerError
from agent_app.settings import secret
from agent_app.trace import redact

T = TypeVar("T")
OPENAI_URL = "https://api.openai.com/v1"
_FIRST_WAIT, _LONGEST_WAIT = 0.5, 30.0
# OpenAI and Zhipu report an empty balance as a 429, which no waiting cures.
_NO_BALANCE = {"insufficient_quota", "1113"}


class BrokenStream(Exception):
    """The reply stopped before its end."""


class Endpoint:
    def __init__(self, base_url: str, timeout: float, retries: int) -> None:
        self.base_url, self.timeout, self._retries = base_url, timeout, retries
        self.is_openai = base_url == OPENAI_URL
        self.key = secret("AGENT_APP_API_KEY") or (secret("OPENAI_API_KEY") if self.is_openai else None)
        # The SDK takes these from OPENAI_* variables, and they are no other server's business.
        private = {} if self.is_openai else dict.fromkeys(("OpenAI-Organization", "OpenAI-Project"), openai.omit)
        self.client = openai.OpenAI(
            base_url=base_url,
            api_key=self.key or "none",
            timeout=openai.Timeout(timeout, connect=min(timeout, 10)),
            max_retries=0,
            default_headers=private,  # type: ignore[arg-type]
        )

    def attempt(self, request: Callable[[], T], model: str | None = None) -> T:
        """Retry here and not in the SDK, which cannot be cancelled and does not see a stream break."""
        activity = current_activity()
        for tries in range(1, self._retries + 2):
            try:
                return request()
            except (openai.OpenAIError, BrokenStream) as error:
                wait = _seconds_to_wait(error, tries)
                if wait is None or tries > self._retries:
                    cause = self._explain(error, model) + (f" Tried {tries} times." if tries > 1 else "")
                    raise PlannerError(redact(cause, self.key)) from None
                activity.stopped.wait(wait)
                activity.check()
        raise AssertionError("the last try raises")

    def models(self) -> list[str]:
        """What the server says it has; nothing if it does not say."""
        try:
            return [model.id for model in self.client.models.list(timeout=min(self.timeout, 10)).data]
        except (openai.OpenAIError, AttributeError, TypeError, ValueError):
            return []

    def path_hint(self) -> str:
        if re.search(r"/v\d", urlsplit(self.base_url).path):
            return "Check the base URL."
        return f"The base URL usually ends in a version path: try {self.base_url}/v1."

    def _explain(self, error: Exception, model: str | None) -> str:
        if isinstance(error, openai.APITimeoutError):
            return f"{self.base_url} did not answer within {self.timeout:g} s. Raise `timeout` if the model is slow."
        if isinstance(error, openai.APIConnectionError):
            return f"{self.base_url} cannot be reached. Check the base URL, and that the server is running."
        if not isinstance(error, openai.APIStatusError):
            return f"The reply from {self.base_url} broke off ({_brief(str(error))})."
        said = _brief(str(error.body.get("message", error.body) if isinstance(error.body, dict) else error.body or ""))
        start = f"{self.base_url} answered {error.status_code}" + (f" ({said})." if said else ".")
        if error.status_code in (401, 403):
            problem = "The key was refused: check" if self.key else "No key was sent: set"
            names = "OPENAI_API_KEY or AGENT_APP_API_KEY" if self.is_openai else "AGENT_APP_API_KEY"
            return f"{start} {problem} {names} in the environment or in .env."
        if error.status_code == 402 or str(error.code) in _NO_BALANCE:
            return f"{start} The account has no balance left."
        if re.search(r"context|too long|maximum.*tokens", said, re.IGNORECASE):
            return f"{start} Give the server a longer context, or lower `examples`."
        if re.search(
            r"model.*(not.*(found|exist)|unknown|invalid)|(unknown|invalid) model|模型不存在", said, re.IGNORECASE
        ):
            offered = ", ".join(self.models()[:20])
            return f"{start} It does not know the model {model!r}; set --model" + (
                f" to one of {offered}." if offered else "."
            )
        return f"{start} {self.path_hint()}" if error.status_code in (404, 405) else start


def _brief(text: str) -> str:
    """Proxies send whole HTML pages."""
    return " ".join(re.sub("<[^>]*>", " ", text[:5000]).split())[:300]


def _seconds_to_wait(error: Exception, tries: int) -> float | None:
    """None when another try cannot help."""
    backoff = min(_FIRST_WAIT * 2 ** (tries - 1), 8) * random.uniform(0.75, 1)
    if not isinstance(error, openai.APIStatusError):
        return None if isinstance(error, openai.APITimeoutError) else backoff
    if (error.status_code not in (408, 409, 429) and error.status_code < 500) or str(error.code) in _NO_BALANCE:
        return None
    asked = error.response.headers.get("retry-after", "")
    date = email.utils.parsedate_tz(asked)
    wait = (
        float(asked)
        if re.fullmatch(r"\d+(\.\d+)?", asked)
        else email.utils.mktime_tz(date) - time.time()
        if date
        else 0
    )
    return max(wait, backoff) if wait <= _LONGEST_WAIT else None
