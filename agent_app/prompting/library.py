"""All recipes, word lists and templates: the shipped ones, then those of the user's folder."""

import hashlib
from collections import defaultdict
from pathlib import Path

from pydantic import Field

from agent_app.errors import InputError
from agent_app.language import LANGUAGES, Language
from agent_app.locations import PROMPTS
from agent_app.prompting.phrasings import Phrasing, any_of, parse_phrasing
from agent_app.prompting.recipes import FALLBACK, Recipe, Translated
from agent_app.prompting.templates import Templates
from agent_app.tools.vocabulary import vocabulary
from agent_app.yaml_files import Strict, YamlFile


class _RecipeFile(Strict):
    version: int = Field(1, ge=1, le=1)
    fragments: dict[str, Translated[list[str]]] = Field(default_factory=dict)
    slot_examples: dict[str, Translated[list[str]]] = Field(default_factory=dict)
    recipes: list[Recipe] = Field(default_factory=list)


class Library:
    def __init__(self, folder: Path | None = None) -> None:
        if folder and not any((folder / part).is_dir() for part in ("recipes", *LANGUAGES)):
            raise InputError(f"{folder}: a prompts folder must hold a folder named recipes, en or zh")
        self.templates = {language: Templates(language, folder) for language in LANGUAGES}
        self.user_digest = _digest(folder) if folder else None
        self.recipes: dict[str, Recipe] = {}
        self.phrasings: dict[str, dict[Language, list[Phrasing]]] = {}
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
                # The tests play the shipped ones, which saves compiling their templates at every start.
                if not file.path.is_relative_to(PROMPTS):
                    for language in LANGUAGES:
                        recipe.worked_example(language)

    @property
    def fallback(self) -> Recipe:
        return self.recipes[FALLBACK]

    def fingerprint(self) -> str:
        """Changes whenever anything that the router learns from does."""
        recipes = [(recipe.name, recipe.slots, recipe.ask) for recipe in self.recipes.values()]
        examples = {kind: dict(lists) for kind, lists in self.slot_examples.items()}
        return hashlib.sha256(repr((recipes, self.fragments, examples)).encode()).hexdigest()

    def _add_words(self, file: YamlFile, content: _RecipeFile) -> None:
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
        self.phrasings[recipe.name] = {
            language: [self._phrasing(recipe, language, index) for index in range(len(texts))]
            for language, texts in recipe.ask.items()
        }

    def _phrasing(self, recipe: Recipe, language: Language, index: int) -> Phrasing:
        with recipe.blamed("ask", language, index):
            phrasing = parse_phrasing(recipe.ask[language][index], self.fragments[language])
            for order in phrasing.slot_orders():
                fits = set(order) <= set(recipe.slots) if recipe.name == FALLBACK else order == tuple(recipe.slots)
                if not fits:
                    expected = " ".join(f"{{{name}}}" for name in recipe.slots) or "none"
                    raise ValueError(f"a phrasing must have the recipe's slots, once each and in order: {expected}")
            return phrasing


def _files(root: Path) -> list[YamlFile]:
    paths = sorted((root / "recipes").glob("[!.]*"))
    return [YamlFile(path) for path in paths if path.suffix.lower() in (".yaml", ".yml")]


def _digest(folder: Path) -> str:
    paths = sorted(path for part in ("recipes", *LANGUAGES) for path in (folder / part).glob("[!.]*") if path.is_file())
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()[:12]
