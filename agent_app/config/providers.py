"""Where a request goes, with which key, and what that service needs."""

import functools
from typing import Annotated, Any
from urllib.parse import urlsplit

from pydantic import AfterValidator, Field

from agent_app.config.yaml_files import Strict, YamlFile
from agent_app.core.locations import TOOL_CONFIGS


class Provider(Strict):
    base_url: str
    key_variable: str | None = None
    is_self_hosted: bool = False
    token_limit_field: str = "max_tokens"
    temperature: float | None = None
    highest_temperature: float = 2
    asks_for_usage: bool = True
    truncates_silently: bool = False
    context_tokens: int = 16_384
    no_balance_code: str | None = None
    extra_body: dict[str, Any] = Field(default_factory=dict)


@functools.cache
def providers() -> dict[str, Provider]:
    return YamlFile(TOOL_CONFIGS / "providers.yaml").parse(dict[str, Provider])


def _known_provider(name: str) -> str:
    spellings = {known.replace(".", ""): known for known in providers()} | {"glm": "zhipu"}
    if not (known := spellings.get("".join(filter(str.isalnum, name.lower())))):
        raise ValueError(f"must be one of {', '.join(providers())}")
    return known


def _plain_http_url(url: str) -> str:
    parts = urlsplit(url.strip())
    if parts.scheme not in ("http", "https") or not parts.hostname:
        raise ValueError("must start with http:// or https://, as in http://localhost:8000/v1")
    if parts.username or parts.password or parts.query:
        raise ValueError("must hold no credentials or query; put the key in AGENT_APP_API_KEY")
    return parts.geturl().rstrip("/").removesuffix("/chat/completions")


class Address(Strict):
    """A model at an endpoint, as the user names it."""

    provider: Annotated[str, AfterValidator(_known_provider)] | None = None
    base_url: Annotated[str, AfterValidator(_plain_http_url)] | None = None
    model: str | None = None
    key_variable: str | None = Field(None, pattern=r"^[A-Z][A-Z0-9_]*$")

    @property
    def is_endpoint(self) -> bool:
        return bool(self.provider or self.base_url)

    def service(self) -> Provider:
        """A hosted provider's key is for its own address, and does not follow a base URL elsewhere."""
        at_url = next((name for name, each in providers().items() if each.base_url == self.base_url), None)
        # Any server may be on a self-hosted provider's usual port.
        name = self.provider or (at_url if at_url and not providers()[at_url].is_self_hosted else None)
        known = providers()[name] if name else Provider(base_url=self.base_url or "")
        url = self.base_url or known.base_url
        own_key = known.key_variable if url == known.base_url or known.is_self_hosted else None
        return known.model_copy(update={"base_url": url, "key_variable": self.key_variable or own_key})
