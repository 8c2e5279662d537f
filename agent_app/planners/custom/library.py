"""The prompt templates, and the recipes of the user's folder."""

import hashlib
import re
from collections import defaultdict
from pathlib import Path

from pydantic import Field

from agent_app.config.yaml_files import Strict, YamlFile
from agent_app.core.errors import InputError, ToolRefusal
from agent_app.core.text import LANGUAGES, Language
from agent_app.language.arithmetic import as_python
from agent_app.language.clauses import clauses, quotations
from agent_app.language.numbers import number_in
from agent_app.language.phrasings import Phrasing, any_of, parse_phrasing, split_words
from agent_app.language.vocabulary import vocabulary
from agent_app.language.wording import wording_of
from agent_app.planners.custom.recipes import Recipe, Translated
from agent_app.planners.prompting.templates import Templates

_LONGEST_NAME = 4


class _RecipeFile(Strict):
    version: int = Field(1, ge=1, le=1)
    fragments: dict[str, Translated[list[str]]] = Field(default_factory=dict)
    slot_examples: dict[str, Translated[list[str]]] = Field(default_factory=dict)
    slot_patterns: dict[str, re.Pattern[str]] = Field(default_factory=dict)
    closed_slots: list[str] = Field(default_factory=list)
    recipes: list[Recipe] = Field(default_factory=list)


def _is_expression(text: str) -> bool:
    try:
        return bool(re.fullmatch(r"(?=.*\d)(?:[-\d\s.,+*/%()]|sqrt|round|log|sin|cos|tan|pi)+", as_python(text)))
    except ToolRefusal:
        return False


_TESTS = {
    "number": lambda text: number_in(text) is not None,
    "quote": lambda text: quotations(text) == [text[1:-1]],
    "expression": _is_expression,
}


class Library:
    def __init__(self, folder: Path | None = None) -> None:
        if folder and not any((folder / part).is_dir() for part in ("recipes", *LANGUAGES)):
            raise InputError(f"{folder}: a prompts folder must hold a folder named recipes, en or zh")
        self.templates = {language: Templates(language, folder) for language in LANGUAGES}
        self.user_digest = _digest(folder) if folder else None
        self.recipes: dict[str, Recipe] = {}
        self.phrasings: dict[tuple[str, Language], list[Phrasing]] = {}
        self.fragments: dict[Language, dict[str, Phrasing]] = {}
        self._patterns: dict[str, re.Pattern[str]] = {}
        self._closed = {"bound"}
        self._examples: dict[str, set[str]] = defaultdict(set)
        paths = sorted((folder / "recipes").glob("[!.]*")) if folder else []
        if files := [YamlFile(path) for path in paths if path.suffix.lower() in (".yaml", ".yml")]:
            self._read([(file, file.parse(_RecipeFile)) for file in files])

    def is_known(self, kind: str, text: str) -> bool:
        if pattern := self._patterns.get(kind):
            return bool(pattern.fullmatch(text))
        if kind in _TESTS:
            return _TESTS[kind](text)
        return text.lower() in self._examples[kind] or (kind == "thing" and vocabulary().knows(text))

    def could_be(self, kind: str, text: str) -> bool:
        """A name that was never seen is short, and within one clause."""
        if self.is_known(kind, text) or kind in {*self._patterns, *self._closed, *_TESTS}:
            return self.is_known(kind, text)
        words = split_words(text)
        is_short = len(words) <= _LONGEST_NAME * (1 if text.isascii() else 2)
        return is_short and len(clauses(text)) == 1 and all(word.text.isalnum() or word.text == "-" for word in words)

    def _read(self, files: list[tuple[YamlFile, _RecipeFile]]) -> None:
        for language in LANGUAGES:
            self.fragments[language] = dict(wording_of(language).fragments)
            for kind, examples in wording_of(language).file.slots.items():
                self._examples[kind].update(map(str.lower, examples))
        for file, content in files:
            self._add_words(file, content)
        for file, content in files:
            for index, recipe in enumerate(content.recipes):
                recipe.place(file, ["recipes", index])
                self._add_recipe(recipe)

    def _add_words(self, file: YamlFile, content: _RecipeFile) -> None:
        self._patterns |= content.slot_patterns
        self._closed |= set(content.closed_slots)
        for kind, examples in content.slot_examples.items():
            self._examples[kind].update(word.lower() for words in examples.values() for word in words)
        for name, lists in content.fragments.items():
            for language, texts in lists.items():
                known = self.fragments[language]
                try:
                    known[name] = any_of([parse_phrasing(text, known) for text in texts])
                except ValueError as error:
                    raise file.fault(["fragments", name, language], str(error)) from error

    def _add_recipe(self, recipe: Recipe) -> None:
        for name, kind in recipe.slots.items():
            with recipe.blamed("slots", name):
                if kind != "thing" and not self._examples.get(kind):
                    raise ValueError(f"slot_examples has no list named {kind}")
        for language in LANGUAGES:
            parsed = self.phrasings[recipe.name, language] = []
            for index, text in enumerate(recipe.ask.get(language, ())):
                with recipe.blamed("ask", language, index):
                    parsed.append(parse_phrasing(text, self.fragments[language]))
                    if any(sorted(order) != sorted(recipe.slots) for order in parsed[-1].slot_orders()):
                        expected = " ".join(f"{{{name}}}" for name in recipe.slots) or "none"
                        raise ValueError(f"a phrasing must have the recipe's slots, once each: {expected}")
            recipe.worked_example(language)
        self.recipes[recipe.name] = recipe


def _digest(folder: Path) -> str:
    paths = sorted(path for part in ("recipes", *LANGUAGES) for path in (folder / part).glob("[!.]*") if path.is_file())
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()[:12]
