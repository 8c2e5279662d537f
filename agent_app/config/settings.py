"""Settings: arguments win over the environment, that over `.env`, and that over the YAML file."""

import io
import os
from pathlib import Path
from typing import Annotated, Any, Literal

from dotenv import dotenv_values
from dotenv.parser import parse_stream
from pydantic import BeforeValidator, Field, ValidationError
from pydantic_settings import BaseSettings, DotEnvSettingsSource, EnvSettingsSource, NoDecode, SettingsConfigDict

from agent_app.config.profiles import DateOrder, ToolSource, placed
from agent_app.config.providers import Address, providers
from agent_app.config.yaml_files import YamlFile, explain, read_text
from agent_app.core.errors import InputError

_AnyCase = BeforeValidator(lambda value: value.strip().lower() if isinstance(value, str) else value)
GENERAL_KEY = "AGENT_APP_API_KEY"
_DOTENV_ENCODING = "utf-8-sig"


class Stage(Address):
    """One of the planners that are tried in turn. What it leaves out comes from the settings."""

    planner: Annotated[Literal["recipes", "local", "api"], _AnyCase]


def _stages(value: Any) -> Any:
    stages = value.split(",") if isinstance(value, str) else value
    return (
        [{"planner": each} if isinstance(each, str) else each for each in stages]
        if isinstance(stages, list | tuple)
        else value
    )


class Settings(Address):
    planner: Annotated[list[Stage] | None, BeforeValidator(_stages), NoDecode] = Field(None, min_length=1)
    max_turn: int = Field(6, ge=1, le=100)
    profile: str | None = None
    device: Annotated[str | None, _AnyCase] = Field(None, pattern=r"^(auto|cpu|cuda(:\d+)?)$")
    tools: list[ToolSource] | None = None
    vision: Address | None = None
    date_order: Annotated[DateOrder | None, _AnyCase] = None
    prompts: Path | None = None
    examples: int = Field(4, ge=0, le=20)
    shown_tools: int | None = Field(None, ge=1)
    tool_timeout: float = Field(300, gt=0)
    timeout: float = Field(120, gt=0)
    retries: int = Field(3, ge=0, le=10)
    concurrency: int = Field(8, ge=1, le=256)
    context_tokens: int | None = Field(None, ge=1024)
    database: str | None = None
    native_tools: bool = False
    temperature: float | None = Field(None, ge=0)
    max_tokens: int | None = Field(None, ge=1)
    extra_body: dict[str, Any] = Field(default_factory=dict)


class _Environment(BaseSettings, Settings):
    model_config = SettingsConfigDict(env_prefix="AGENT_APP_", env_ignore_empty=True, extra="ignore")


def load_settings(config: str | os.PathLike[str] | None = None, **arguments: Any) -> Settings:
    values = _from_file(Path(config).expanduser()) if config else {}
    try:
        values |= DotEnvSettingsSource(_Environment, env_file=".env", env_file_encoding=_DOTENV_ENCODING)()
        values |= EnvSettingsSource(_Environment)()
    except ValueError as error:
        raise InputError(f"the environment or .env cannot be read: {error}") from error
    places = _dotenv_places()
    # `.env` also holds keys, and other programs' variables.
    values = {name: value for name, value in values.items() if name in Settings.model_fields}
    values |= {name: value for name, value in arguments.items() if value is not None}
    try:
        return Settings.model_validate(values)
    except ValidationError as error:
        location, cause = explain(error)
        variable = f"AGENT_APP_{location[0]}".upper()
        is_from_dotenv = variable in places and not os.environ.get(variable) and arguments.get(str(location[0])) is None
        raise InputError(f"{places[variable]}: {cause}" if is_from_dotenv else cause) from error


def _dotenv_places() -> dict[str, str]:
    """The line of each variable in `.env`. A misspelt one is refused, or its setting would silently be the default."""
    known = {f"AGENT_APP_{name.upper()}" for name in (*Settings.model_fields, "api_key", "password")}
    shell_only = {"AGENT_APP_HOME", "AGENT_APP_CACHE", "AGENT_APP_CONFIG"}
    places = {}
    if Path(".env").is_file():
        for entry in parse_stream(io.StringIO(read_text(Path(".env")))):
            text, name = entry.original.string, (entry.key or "").upper()
            place = places[name] = f".env:{entry.original.line + text[: len(text) - len(text.lstrip())].count(chr(10))}"
            if name in shell_only:
                raise InputError(f"{place}: {name} is read only from the environment")
            if entry.error and "AGENT_APP_" in text.upper():
                raise InputError(f"{place}: write NAME=value")
            if name.startswith("AGENT_APP_") and name not in known:
                raise InputError(f"{place}: {name} is not a setting")
    return places


def _from_file(path: Path) -> dict[str, Any]:
    file = YamlFile(path)
    if isinstance(file.data, dict) and "api_key" in file.data:
        raise file.fault(["api_key"], "keys do not belong in this file; set AGENT_APP_API_KEY")
    values = file.parse(Settings).model_dump(exclude_unset=True)
    if values.get("tools"):
        values["tools"] = [placed(source, path.parent) for source in values["tools"]]
    if values.get("prompts"):
        values["prompts"] = path.parent / values["prompts"].expanduser()
    if (values.get("profile") or "").endswith((".yaml", ".yml")):
        values["profile"] = str(path.parent / Path(values["profile"]).expanduser())
    return values


def secret(name: str) -> str | None:
    """A key from the environment or `.env`, the only places that keys come from."""
    typed = {key.upper(): text for key, text in dotenv_values(".env", encoding=_DOTENV_ENCODING).items()}
    value = os.environ.get(name) or typed.get(name)
    return value.strip() if value else None


def secrets_in_use(settings: Settings) -> list[str | None]:
    """Everything that a trace must never hold."""
    places = [settings, settings.vision, *(settings.planner or ()), *providers().values()]
    return [secret(name) for name in {GENERAL_KEY, *(place.key_variable for place in places if place)} if name]
