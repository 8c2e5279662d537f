"""Put programs and their results into words, from a language's `operators.yaml`."""

import functools
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import jinja2
from jinja2.runtime import Context
from pydantic import Field

from agent_app.config.yaml_files import Strict, YamlFile
from agent_app.core.results import Box
from agent_app.core.text import Language
from agent_app.language.phrasings import Phrasing, any_of, parse_phrasing
from agent_app.language.templates import JINJA, render
from agent_app.language.vocabulary import vocabulary
from agent_app.program.scope import Finding
from agent_app.program.tree import Node, Program

_MOST_NAMES = 30


class _Entry(Strict):
    reads: str
    says: str = ""
    look: str | None = None
    asked: dict[str, list[str]] = Field(default_factory=dict)
    things: dict[str, list[str]] = Field(default_factory=dict)
    amounts: dict[str, list[str]] = Field(default_factory=dict)


class _File(Strict):
    operators: dict[str, _Entry]
    messages: dict[str, str]
    tools: dict[str, str]
    choices: dict[str, dict[str, list[str]]]
    slots: dict[str, list[str]]
    fragments: dict[str, list[str]]


class Wording:
    def __init__(self, language: Language) -> None:
        self.language = language
        self.file = YamlFile(Path(__file__).with_name(language) / "operators.yaml").parse(_File)
        groups = reversed(self.file.choices.values())
        # A batch says the same few things for each of its rows.
        self.words = functools.lru_cache(4096)(self._words)
        self.about = functools.lru_cache(4096)(lambda message, node: self.say(message, node=node))
        self.opening = functools.lru_cache(4096)(self._opening)
        self.choices = {choice: words[0] for group in groups for choice, words in group.items()}

    @functools.cached_property
    def fragments(self) -> dict[str, Phrasing]:
        parsed: dict[str, Phrasing] = {}
        for name, texts in self.file.fragments.items():
            parsed[name] = any_of([parse_phrasing(text, parsed) for text in texts])
        return parsed

    def say(self, message: str, **facts: Any) -> str:
        return render(self.file.messages[message], {"language": self.language, "tools": self.file.tools, **facts})

    def _opening(self, program: Program, is_understood: bool) -> str:
        return self.say("read_as" if is_understood else "nearest", reading=self.reading(program))

    def reading(self, program: Program) -> str:
        return "; ".join(map(self.words, program))

    def _words(self, node: Node, count: int | None = None) -> str:
        """What a node means. The noun of a thing agrees with `count`."""
        return render(self.file.operators[node.op].reads, self._context(node, count))

    def sentence(self, node: Node, finding: Finding) -> str:
        amount = f"{finding.value:.2f}" if finding.is_money and _has_only_cents(finding.value) else finding.value
        number = self.say("number", amount=amount, range=finding.range)
        facts = {"value": finding.value, "basis": finding.basis, "range": finding.range, **finding.facts}
        # A Chinese sentence has a space before its digits.
        spaced = f" {number}" if self.language == "zh" and number[:1].isascii() else number
        return render(self.file.operators[node.op].says, self._context(node) | facts | {"number": spaced})

    def _context(self, node: Node, count: int | None = None) -> dict[str, Any]:
        worded = [
            self.words(arg, None if index else count)
            if isinstance(arg, Node)
            else arg
            if kind == "span"
            else self.choices[arg]
            for index, (arg, kind) in enumerate(zip(node.args, node.operator.parameters, strict=False))
        ]
        return dict(zip("abc", worded, strict=False)) | {"language": self.language, "args": node.args, "count": count}


def _has_only_cents(value: Any) -> bool:
    return bool(round(value, 2) == value)


wording_of = functools.cache(Wording)


def english_question(node: Node) -> str | None:
    """The node as a question for a vision model. None if it has no such form, or a word cannot be translated."""
    english = wording_of("en")
    spans = [arg for each in node.walk() for arg in each.args if isinstance(arg, str) and not arg.isascii()]
    translations = {span: vocabulary().translated(span) for span in spans}
    template = english.file.operators[node.op].look
    if template is None or None in translations.values():
        return None
    translated = node.mapped(lambda each: Node(each.op, tuple(translations.get(arg, arg) for arg in each.args)))
    return render(template, english._context(translated))


def question_about_crop(noun: str, description: str) -> str:
    """A question for a vision model that a yes answers. Both arguments are in English."""
    known = vocabulary()
    had = re.sub("^(?:with|has|have) ", "", description)
    if had != description or known.knows(had):
        return f"Does the {noun} have {had}?"
    return f"Is the {noun} {description}?"


@jinja2.pass_context
def _noun(context: Context, words: str, count: int | None = 1) -> str:
    return vocabulary().noun(words, count, context["language"])


@jinja2.pass_context
def _tally(context: Context, boxes: Sequence[Box]) -> str:
    counts = Counter(box.category for box in boxes).most_common()
    if context["language"] == "zh":
        return "、".join(f"{_noun(context, label)} ×{count}" for label, count in counts)
    return ", ".join(f"{count} {_noun(context, label, count)}" for label, count in counts)


@jinja2.pass_context
def _listed(context: Context, names: Sequence[str]) -> str:
    shown, more = names[:_MOST_NAMES], max(0, len(names) - _MOST_NAMES)
    return wording_of(context["language"]).say("listed", names=shown, more=more)


JINJA.filters.update(
    listed=_listed,
    noun=_noun,
    tally=_tally,
    words=jinja2.pass_context(lambda context, node, count=None: wording_of(context["language"]).words(node, count)),
    choice=jinja2.pass_context(lambda context, choice: wording_of(context["language"]).choices[choice]),
    colour=lambda name: vocabulary().chinese_colour(name),
    chinese=lambda answer: vocabulary().in_chinese(answer) or answer,
    corners=lambda box: str(tuple(box.box)),
)
