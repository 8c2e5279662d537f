"""All recipes, word lists and templates: the shipped ones, then those of the user's folder."""

import functools
import hashlib
import itertools
import re
from collections import defaultdict
from pathlib import Path

from pydantic import Field

from agent_app.config.yaml_files import Strict, YamlFile
from agent_app.core.errors import InputError
from agent_app.core.locations import PROMPTS
from agent_app.core.text import LANGUAGES, Language
from agent_app.planners.prompting.phrasings import PUNCTUATION, Phrasing, any_of, parse_phrasing
from agent_app.planners.prompting.recipes import FALLBACK, Recipe, Translated
from agent_app.planners.prompting.templates import Templates
from agent_app.tools.vocabulary import vocabulary


class _RecipeFile(Strict):
    version: int = Field(1, ge=1, le=1)
    fragments: dict[str, Translated[list[str]]] = Field(default_factory=dict)
    slot_examples: dict[str, Translated[list[str]]] = Field(default_factory=dict)
    slot_patterns: dict[str, re.Pattern[str]] = Field(default_factory=dict)
    closed_slots: list[str] = Field(default_factory=list)
    recipes: list[Recipe] = Field(default_factory=list)


class Library:
    def __init__(self, folder: Path | None = None, check_shipped: bool = False) -> None:
        if folder and not any((folder / part).is_dir() for part in ("recipes", *LANGUAGES)):
            raise InputError(f"{folder}: a prompts folder must hold a folder named recipes, en or zh")
        self.templates = {language: Templates(language, folder) for language in LANGUAGES}
        self.user_digest = _digest(folder) if folder else None
        self.recipes: dict[str, Recipe] = {}
        self.slot_patterns: dict[str, re.Pattern[str]] = {}
        self.closed_slots: set[str] = set()
        self.phrasings = functools.cache(self._phrasings)
        self.words = functools.cache(self._words)
        self.fragments: dict[Language, dict[str, Phrasing]] = {language: {} for language in LANGUAGES}
        self.slot_examples: dict[str, dict[Language, list[str]]] = defaultdict(lambda: defaultdict(list))
        self.slot_examples["thing"].update({language: vocabulary().words(language) for language in LANGUAGES})

        files = [(file, file.parse(_RecipeFile)) for root in (PROMPTS, folder) if root for file in _files(root)]
        for file, content in files:
            self._add_words(file, content)
        for file, content in files:
            for index, recipe in enumerate(content.recipes):
                recipe.place(file, ["recipes", index])
                self._add_recipe(recipe)
                # The tests check the shipped ones, which saves compiling their templates at every start.
                if check_shipped or not file.path.is_relative_to(PROMPTS):
                    for language in LANGUAGES:
                        self._check_slots(recipe, language)
                        recipe.worked_example(language)

    @property
    def fallback(self) -> Recipe:
        return self.recipes[FALLBACK]

    @functools.cached_property
    def idle_words(self) -> set[str]:
        """Those that no recipe has to account for."""
        return self._fragment_words("opening", "closing", "filler") | self.omissible_words

    @functools.cached_property
    def omissible_words(self) -> set[str]:
        """Those of a phrasing that a question may leave out."""
        return self._fragment_words("omissible") | PUNCTUATION

    @functools.cached_property
    def joining_words(self) -> set[str]:
        return self._fragment_words("joining")

    @functools.cached_property
    def frame_words(self) -> set[str]:
        return self.idle_words.union(*(self.words(each) for each in self.recipes.values() if not each.is_fallback))

    @functools.cached_property
    def known_words(self) -> set[str]:
        return self.frame_words | self.words(self.fallback)

    def is_example(self, kind: str, text: str) -> bool:
        return text.lower() in itertools.chain(*self.slot_examples[kind].values())

    def _fragment_words(self, *names: str) -> set[str]:
        return {word for fragments in self.fragments.values() for name in names for word in fragments[name].words()}

    def _words(self, recipe: Recipe) -> set[str]:
        return {word for each in self.phrasings(recipe).values() for phrasing in each for word in phrasing.words()}

    def fingerprint(self) -> str:
        """Changes whenever anything that the router learns from does."""
        recipes = [(recipe.name, recipe.slots, recipe.ask) for recipe in self.recipes.values()]
        examples = {kind: dict(lists) for kind, lists in self.slot_examples.items()}
        return hashlib.sha256(repr((recipes, self.fragments, examples)).encode()).hexdigest()

    def _add_words(self, file: YamlFile, content: _RecipeFile) -> None:
        self.slot_patterns |= content.slot_patterns
        self.closed_slots |= set(content.closed_slots)
        for kind, examples in content.slot_examples.items():
            for language, words in examples.items():
                self.slot_examples[kind][language] += words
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
                if not any(self.slot_examples.get(kind, {}).values()):
                    raise ValueError(f"slot_examples has no list named {kind}")
        self.recipes[recipe.name] = recipe

    def _phrasings(self, recipe: Recipe) -> dict[Language, list[Phrasing]]:
        parsed: dict[Language, list[Phrasing]] = defaultdict(list)
        for language, texts in recipe.ask.items():
            for index, text in enumerate(texts):
                with recipe.blamed("ask", language, index):
                    parsed[language].append(parse_phrasing(text, self.fragments[language]))
        return dict(parsed)

    def _check_slots(self, recipe: Recipe, language: Language) -> None:
        """The heads tell two slots of one kind apart only by their order."""
        by_kind = functools.partial(sorted, key=lambda name: recipe.slots.get(name, ""))
        for index, phrasing in enumerate(self.phrasings(recipe).get(language, ())):
            with recipe.blamed("ask", language, index):
                for order in phrasing.slot_orders():
                    if not (
                        set(order) <= set(recipe.slots)
                        if recipe.is_fallback
                        else by_kind(order) == by_kind(recipe.slots)
                    ):
                        expected = " ".join(f"{{{name}}}" for name in recipe.slots) or "none"
                        raise ValueError(f"a phrasing must have the recipe's slots, once each and in order: {expected}")


def _files(root: Path) -> list[YamlFile]:
    paths = sorted((root / "recipes").glob("[!.]*"))
    return [YamlFile(path) for path in paths if path.suffix.lower() in (".yaml", ".yml")]


def _digest(folder: Path) -> str:
    paths = sorted(path for part in ("recipes", *LANGUAGES) for path in (folder / part).glob("[!.]*") if path.is_file())
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()[:12]
