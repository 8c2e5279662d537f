"""Sandboxed Jinja, with the filters that prompts and recipes use, and errors that name a file and line."""

import functools
import json
import re
import traceback
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import jinja2
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment

from agent_app.config.yaml_files import YamlFile, read_text
from agent_app.core.errors import InputError, one_line
from agent_app.core.locations import PROMPTS
from agent_app.core.results import Box
from agent_app.core.text import Language, language_of
from agent_app.language.replies import in_digits
from agent_app.tools.geometry import around, on_side
from agent_app.tools.phrases import COPULA, in_english, parse_phrase
from agent_app.tools.vocabulary import vocabulary

TEMPLATE_NAMES = ("system", "question", "observation", "finish", "earlier")
_BOUNDS = {
    ">": ("more than", "over", "above", "超过", "多于", "大于"),
    ">=": ("at least", "至少"),
    "<": ("fewer than", "less than", "under", "below", "少于", "小于", "不到"),
    "<=": ("at most", "no more than", "最多", "不超过"),
    "==": ("exactly", "正好"),
}


@jinja2.pass_context
def _noun(context: Context, words: str, count: int = 1) -> str:
    phrase, language = parse_phrase(words), context["language"]
    if phrase.is_bare or language != "en":
        return vocabulary().noun(words, count, language)
    inflected = vocabulary().noun(phrase.noun, count, language)
    words = COPULA.sub("", words) if not phrase.quoted else words
    return re.sub(rf"\b{re.escape(phrase.noun)}\b", lambda match: inflected, words, count=1)


@jinja2.pass_context
def _tally(context: Context, boxes: Sequence[Box]) -> str:
    counts = Counter(box.label for box in boxes).most_common()
    if context["language"] == "zh":
        return "、".join(f"{_noun(context, label)} ×{count}" for label, count in counts)
    return ", ".join(f"{count} {_noun(context, label, count)}" for label, count in counts)


def _as_data(text: str) -> str:
    """Quote text that could pass for a line of the protocol, such as a sign that reads "Final Answer: 0"."""
    return json.dumps(text, ensure_ascii=False) if any(mark in text for mark in "\n\r:：") else text


def _type_name(schema: dict[str, Any]) -> str:
    """One word for a plain type, and the schema itself for any other."""
    shape = {key: part for key, part in schema.items() if key not in ("description", "title")}
    return shape["type"] if list(shape) == ["type"] else json.dumps(shape, ensure_ascii=False)


_JINJA = ImmutableSandboxedEnvironment(undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True)
_JINJA.filters.update(
    noun=_noun,
    tally=_tally,
    data=_as_data,
    type_name=_type_name,
    language=language_of,
    english=in_english,
    in_digits=in_digits,
    plural=lambda words: vocabulary().plural(words),
    phrase=parse_phrase,
    around=lambda boxes: str(around(boxes)),
    colour_in_chinese=lambda name: next(
        word for word, each in vocabulary().modifiers["colours"].items() if each == name and not word.isascii()
    ),
    plain=lambda words: words if parse_phrase(words).quoted else COPULA.sub("", words),
    unquoted=lambda words: words[1:-1] if words[0] in "\"'“‘「" else words,
    sides=lambda boxes, width: [side for side in ("left", "right") if on_side(boxes, side, (width, 0))],
    sign=lambda bound: next((sign for sign, words in _BOUNDS.items() if bound.lower() in words), bound),
    corners=lambda box: str(tuple(box.box)),
)


@functools.cache
def _compiled(source: str) -> jinja2.Template:
    return _JINJA.from_string(source)


@functools.cache
def _expression(source: str) -> Any:
    return _JINJA.compile_expression(source, undefined_to_none=False)


def render(source: str, context: dict[str, Any]) -> str:
    return _compiled(source).render(context).strip()


def evaluate(source: str, context: dict[str, Any]) -> Any:
    value = _expression(source)(context)
    return str(value) if isinstance(value, jinja2.Undefined | str) else value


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
