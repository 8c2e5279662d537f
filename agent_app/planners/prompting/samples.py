"""Labelled questions for the router to learn from, drawn from the recipes' phrasings."""

import random
from collections.abc import Iterator
from typing import NamedTuple

from agent_app.core.text import Language
from agent_app.planners.prompting.library import Library
from agent_app.planners.prompting.phrasings import Phrasing, Slot
from agent_app.planners.prompting.recipes import FALLBACK, Recipe

_PER_PHRASING = 5
_LEAST_PER_RECIPE = 24
_ENDINGS = {"en": ("?", "?", ".", "", ""), "zh": ("？", "？", "。", "?", "", "")}


class Span(NamedTuple):
    kind: str
    start: int
    end: int


class Sample(NamedTuple):
    text: str
    recipe: str
    spans: list[Span]


def draw_samples(library: Library) -> Iterator[Sample]:
    for name, recipe in library.recipes.items():
        # A seed for each recipe, so that adding one leaves the others' samples as they were.
        chance = random.Random(name)
        for language, phrasings in library.phrasings(recipe).items():
            each = max(_PER_PHRASING - (name == FALLBACK), -(-_LEAST_PER_RECIPE // max(1, len(phrasings))))
            for phrasing in phrasings * each:
                yield _sample(library, recipe, phrasing, language, chance)


def _sample(library: Library, recipe: Recipe, phrasing: Phrasing, language: Language, chance: random.Random) -> Sample:
    fragments = library.fragments[language]
    parts = list(phrasing.sample(chance))
    if chance.random() < 0.25:
        parts = [*fragments["opening"].sample(chance), " " if language == "en" else "", *parts]
    if chance.random() < 0.15:
        parts += [" " if language == "en" else "", *fragments["closing"].sample(chance)]
    text, spans = "", []
    for part in parts:
        if isinstance(part, Slot):
            kind = recipe.slots[part.name]
            examples = library.slot_examples[kind]
            filler = chance.choice(examples.get(language) or next(filter(None, examples.values())))
            spans.append(Span(kind, len(text), len(text) + len(filler)))
            text += filler
        else:
            for character in part:
                text += "" if character == " " and text[-1:] in ("", " ") else character
    text = text.rstrip() + chance.choice(_ENDINGS[language])
    return Sample(text[0].upper() + text[1:] if chance.random() < 0.6 else text, recipe.name, spans)
