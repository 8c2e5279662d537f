"""Read YAML that people type, and report each fault with its file and line."""

import contextlib
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import yaml
from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError

from agent_app.core.errors import InputError

MAX_VALUES, MAX_BYTES = 1_000_000, 64 << 20
Location = Sequence[str | int]


class Strict(BaseModel):
    """A mapping in which a misspelt key is an error."""

    model_config = ConfigDict(extra="forbid", frozen=True)


class _Loader(yaml.CSafeLoader):
    def construct_document(self, node: yaml.Node) -> Any:
        """A few lines of aliases can stand for billions of values, or for themselves."""
        waiting = [node]
        for _ in range(MAX_VALUES):
            if not waiting:
                return super().construct_document(node)
            part = waiting.pop()
            if isinstance(part, yaml.CollectionNode):
                waiting += [
                    each for item in part.value[:MAX_VALUES] for each in (item if isinstance(item, tuple) else [item])
                ]
            if len(waiting) > MAX_VALUES:
                break
        problem = f"with its aliases spelt out, it has more than the limit of {MAX_VALUES} values"
        raise yaml.MarkedYAMLError(problem=problem, problem_mark=node.start_mark)

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                if key.value in seen:
                    raise yaml.MarkedYAMLError(problem=f"{key.value!r} is given twice", problem_mark=key.start_mark)
                seen.add(key.value)
        return super().construct_mapping(node, deep)


def read_text(path: Path) -> str:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"{path}: larger than the limit of {MAX_BYTES >> 20} MiB")
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{path}: not UTF-8 text; save it as UTF-8") from error


def explain(error: ValidationError) -> tuple[Location, str]:
    """The most telling fault. A misspelt key also makes one go missing, so it comes first."""
    fault = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
    cause = "unknown key" if fault["type"] == "extra_forbidden" else fault["msg"].removeprefix("Value error, ")
    name = ".".join(str(part) for part in fault["loc"])
    return fault["loc"], f"{name}: {cause}" if name else cause


class YamlFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._text = read_text(path)
        try:
            # YAML parsers refuse the surrogate pairs in which JSON writers spell emoji.
            self.data = (
                json.loads(self._text) if path.suffix.lower() == ".json" else yaml.load(self._text, _Loader)
            ) or {}
        except json.JSONDecodeError as error:
            raise InputError(f"{path}:{error.lineno}: {error.msg}") from error
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else 1
            raise InputError(f"{path}:{line}: {error.problem}") from error
        except (yaml.YAMLError, ValueError, RecursionError) as error:
            raise InputError(f"{path}: {str(error).splitlines()[0]}") from error

    def parse[Schema](self, schema: type[Schema]) -> Schema:
        try:
            return TypeAdapter(schema).validate_python(self.data)
        except ValidationError as error:
            raise self.fault(*explain(error)) from error

    def fault(self, location: Location, cause: str) -> InputError:
        """An error that points at the deepest part of `location` that the file has."""
        node, line = None, 0
        with contextlib.suppress(yaml.YAMLError):
            node = yaml.compose(self._text, _Loader)
        for part in location:
            if isinstance(node, yaml.MappingNode):
                for key, value in node.value:
                    if key.value == part:
                        node, line = value, key.start_mark.line
            elif isinstance(node, yaml.SequenceNode) and isinstance(part, int) and part < len(node.value):
                node = node.value[part]
                line = node.start_mark.line
        return InputError(f"{self.path}:{line + 1}: {cause}")
