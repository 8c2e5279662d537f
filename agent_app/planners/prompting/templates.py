"""The templates of an LLM's prompts and the agent's own messages, with errors that name a file and line."""

import json
import traceback
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import jinja2

from agent_app.config.yaml_files import YamlFile, read_text
from agent_app.core.errors import InputError, one_line
from agent_app.core.locations import PROMPTS
from agent_app.core.text import Language
from agent_app.language.clauses import quotations
from agent_app.language.templates import JINJA, render

TEMPLATE_NAMES = ("system", "question", "observation", "finish", "earlier")


def _as_data(text: str) -> str:
    """Quote text that could pass for a line of the protocol, such as a sign that reads "Final Answer: 0"."""
    return json.dumps(text, ensure_ascii=False) if any(mark in text for mark in "\n\r:：") else text


def _type_name(schema: dict[str, Any]) -> str:
    """One word for a plain type, and the schema itself for any other."""
    shape = {key: part for key, part in schema.items() if key not in ("description", "title")}
    return shape["type"] if list(shape) == ["type"] else json.dumps(shape, ensure_ascii=False)


JINJA.filters.update(data=_as_data, type_name=_type_name, unquoted=lambda words: next(iter(quotations(words)), words))


class Templates:
    """The shipped templates and messages, each of which a file in the user's folder replaces."""

    def __init__(self, language: Language, folder: Path | None = None) -> None:
        self.language = language
        self._templates: dict[str, tuple[Path, str]] = {}
        self._messages: dict[str, str] = {}
        for root in filter(None, (PROMPTS, folder)):
            for path in sorted((root / language).glob("[!.]*[!~]")):
                if path.name == "messages.yaml":
                    self._read_messages(YamlFile(path), is_shipped=root is PROMPTS)
                elif path.suffix == ".j2" and path.stem in TEMPLATE_NAMES:
                    self._templates[path.stem] = (path, read_text(path))
                else:
                    known = ", ".join(f"{name}.j2" for name in TEMPLATE_NAMES)
                    raise InputError(f"{path}: not a template; they are {known} and messages.yaml")

    def _read_messages(self, file: YamlFile, is_shipped: bool) -> None:
        if not isinstance(file.data, dict):
            raise file.fault([], "must map message names to text")
        for name, source in file.data.items():
            if not is_shipped:
                if name not in self._messages:
                    raise file.fault([name], f"{name}: unknown key")
                try:
                    render(source, {"detail": ""})
                except Exception as error:
                    raise file.fault([name], f"{name}: {one_line(error)}") from error
            self._messages[name] = source

    def render(self, name: str, **context: Any) -> str:
        path, source = self._templates[name]
        try:
            return render(source, {"language": self.language, **context})
        except jinja2.TemplateSyntaxError as error:
            raise InputError(f"{path}:{error.lineno}: {error.message}") from error
        except Exception as error:
            frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == "<template>"]
            raise InputError(f"{path}:{frames[-1].lineno if frames else 1}: {one_line(error)}") from error

    def say(self, message: str, detail: object = "") -> str:
        return render(self._messages[message], {"detail": detail})

    def caution(self, doubt: str) -> str:
        """A doubt as an LLM is told it."""
        return self.say(f"{doubt}_for_llm" if f"{doubt}_for_llm" in self._messages else doubt)

    def question(
        self, question: str, images: Sequence[str], sizes: Mapping[str, str] | None = None, spelt_out: str | None = None
    ) -> str:
        return self.render("question", question=question, images=images, sizes=sizes or {}, spelt_out=spelt_out)

    def feedback(
        self, observation: str | None, error: str | None = None, doubt: str | None = None, repeated: bool = False
    ) -> str:
        return self.render("observation", observation=observation, error=error, doubt=doubt, repeated=repeated)
