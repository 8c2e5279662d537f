"""Cases as JSON Lines, JSON or YAML, or as GTA's `dataset.json`."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from agent_app.config.yaml_files import Strict, YamlFile, explain, read_text
from agent_app.core.errors import InputError
from agent_app.media.inputs import check_question


def _listed(value: Any) -> Any:
    return value if isinstance(value, list) else [value]


def _date_as_text(value: Any) -> Any:
    return str(value) if hasattr(value, "isoformat") else value


def _as_text(value: Any) -> Any:
    """YAML reads a bare yes or 2024-05-21 as something other than text."""
    return ("yes" if value else "no") if isinstance(value, bool) else _date_as_text(value)


_Texts = Annotated[list[Annotated[str, BeforeValidator(_as_text)]], BeforeValidator(_listed)]


class ExpectedCall(Strict):
    tool: str
    arguments: dict[str, Any] = Field(default_factory=dict)

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, value: Any) -> Any:
        return {"tool": value} if isinstance(value, str) else value


class Case(Strict):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    question: Annotated[str, BeforeValidator(check_question)]
    images: _Texts = Field(default_factory=list)
    id: str = ""
    group: str = "all"
    value: Annotated[Any, BeforeValidator(_date_as_text)] = None
    accept: _Texts = Field(default_factory=list)
    require: list[_Texts] = Field(default_factory=list)
    forbid: _Texts = Field(default_factory=list)
    votes: _Texts = Field(default_factory=list)
    like: _Texts = Field(default_factory=list)
    box: tuple[float, float, float, float] | None = None
    tools: Annotated[list[ExpectedCall] | None, BeforeValidator(_listed)] = None


class _File(Strict):
    version: int = Field(1, ge=1, le=1)
    cases: list[Case]


def read_cases(path: Path) -> list[Case]:
    """Image paths are relative to the file."""
    cases = _from_lines(path) if path.suffix.lower() == ".jsonl" else _from_document(path)
    if not cases:
        raise InputError(f"{path} has no cases")
    placed = []
    for number, case in enumerate(cases, 1):
        images = [path.parent / Path(image).expanduser() for image in case.images]
        if missing := [image for image in images if not image.is_file()]:
            raise InputError(f"{path}: case {case.id or number}: {missing[0]}: no such file")
        placed.append(case.model_copy(update={"id": case.id or str(number), "images": list(map(str, images))}))
    return placed


def _from_lines(path: Path) -> list[Case]:
    cases = []
    for number, line in enumerate(read_text(path).split("\n"), 1):
        try:
            cases += [Case.model_validate_json(line)] if line.strip() else []
        except ValidationError as error:
            raise InputError(f"{path}:{number}: {explain(error)[1]}") from error
    return cases


def _from_document(path: Path) -> list[Case]:
    file = YamlFile(path)
    if isinstance(file.data, list):
        return file.parse(list[Case])
    if isinstance(file.data, dict) and all(isinstance(each, dict) and "dialogs" in each for each in file.data.values()):
        try:
            return [_from_gta(key, task) for key, task in file.data.items()]
        except (LookupError, TypeError, ValueError, StopIteration) as error:
            raise InputError(f"{path}: not laid out as GTA's dataset.json ({error!r})") from error
    return file.parse(_File).cases


def _from_gta(key: str, task: dict[str, Any]) -> Case:
    """GTA's answer is lists of required and forbidden words, or reference texts, or nothing for a picture."""
    truth = task["gt_answer"]
    words = truth if isinstance(truth, dict) else {}
    calls = [call["function"]["name"] for message in task["dialogs"] for call in message.get("tool_calls") or ()]
    return Case(
        id=key,
        group="objective" if words else "subjective" if truth else "picture",
        question=next(message["content"] for message in task["dialogs"] if message["role"] == "user"),
        images=[file["path"] for file in task["files"]],
        require=words.get("whitelist") or [],
        forbid=[word for aliases in words.get("blacklist") or () for word in aliases],
        like=truth if isinstance(truth, list) else [],
        tools=calls,
    )
