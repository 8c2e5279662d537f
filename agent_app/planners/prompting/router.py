"""Pick the recipe for a question and mark its slots.

A recipe is used only if it accounts for every word, which keeps "How many people have beards?" from becoming a count.
"""

import functools
import itertools
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from agent_app.core.text import Language, language_of
from agent_app.planners.prompting.clauses import clauses
from agent_app.planners.prompting.library import Library
from agent_app.planners.prompting.matching import Matcher
from agent_app.planners.prompting.phrasings import PUNCTUATION, split_words
from agent_app.planners.prompting.reader import Reader
from agent_app.planners.prompting.recipes import FALLBACK, Recipe, in_language
from agent_app.planners.prompting.rewording import rewordings
from agent_app.planners.prompting.samples import Span
from agent_app.tools.phrases import parse_phrase
from agent_app.tools.vocabulary import vocabulary

_SLOT = "{}"
_MOST_WORDS = 100
_LEAST_ODDS = 0.2
_LONGEST_NAME = 4
# In "Is the blender plugged in?" and "Is it snowing?", this is no part of a thing's name.
_PARTICIPLE = re.compile(r"\b[a-z]{3,}(?:ing|[^e]ed)$", re.IGNORECASE)
_ARTICLE = re.compile(r"(?:the|an?|of|every|each) ", re.IGNORECASE)
_JOINED_ON = re.compile(r" (?:and|or) (?!(?:the|an?|any|some|how|more) )", re.IGNORECASE)


@dataclass(frozen=True)
class Route:
    recipe: Recipe
    slots: dict[str, str]
    spans: list[Span]
    """Where the question names things, whether or not a recipe covers it."""


class Router:
    def __init__(self, library: Library, encoder: str) -> None:
        self._library = library
        self._reader = Reader(library, encoder)
        self.meanings = self._reader.meanings
        self.route = functools.lru_cache(maxsize=256)(self._route)
        self._read = functools.lru_cache(maxsize=256)(self._reader.read)

    def nearest(self, question: str) -> list[Recipe]:
        """All recipes, the most like the question first."""
        chosen = self.route(question).recipe
        # Questions of one kind get the same examples, so that a model's cache of the prompt serves them all.
        if chosen.example and not chosen.is_fallback:
            question = in_language(chosen.example.question, language_of(question))
        names = [*[chosen.name] * (not chosen.is_fallback), *self._read(question).odds]
        return [self._library.recipes[name] for name in dict.fromkeys(names)]

    def asks_for_edit(self, question: str) -> bool:
        """Whether a part of it orders a changed picture, be there a recipe for that or not."""
        for part in clauses(question):
            words, fragments = split_words(part), self._library.fragments[language_of(part)]
            matcher = Matcher(part, words[:_MOST_WORDS], fragments, lambda kind, text: True)
            if any(True for _ in matcher.matches(fragments["edit_request"], {"rest": "anything"})):
                return True
        return False

    def _route(self, question: str) -> Route:
        if len(split_words(question)) > _MOST_WORDS:
            return Route(self._library.fallback, {}, [])
        sound = (
            (recipe, spans)
            for recipe, spans in self._candidates(question)
            if recipe.is_fallback or not any(_is_adjective(question, span) for span in spans.values())
        )
        recipe, spans = next(sound, (self._library.fallback, {}))
        if recipe.is_fallback:
            return Route(recipe, {}, list(spans.values()) or self._read(question).spans)
        slots = {name: question[spans[name].start : spans[name].end] for name in recipe.slots}
        return Route(recipe, slots, list(spans.values()))

    def _candidates(self, question: str) -> Iterator[tuple[Recipe, dict[str, Span]]]:
        """The surest first: a phrasing with known fillers, a phrasing with new names, and what the heads read."""
        yield from self._spelt(question, self._is_known, with_fallback=False)
        for wording in rewordings(question, self._library):
            spelt = self._spelt(wording.text, self._could_be, with_fallback=True)
            for recipe, found in itertools.chain(spelt, self._learnt(wording.text)):
                spans = {name: wording.original(span) for name, span in found.items()}
                holds_phrases = all(
                    any(span.start <= each.start < span.end for span in spans.values()) for each in wording.phrases
                )
                if holds_phrases and all(
                    self._could_be(span.kind, question[span.start : span.end]) for span in spans.values()
                ):
                    yield recipe, spans

    def _spelt(
        self, question: str, may_fill: Callable[[str, str], bool], with_fallback: bool
    ) -> Iterator[tuple[Recipe, dict[str, Span]]]:
        """The phrasing that spells out most of the question. Of equals, the user's recipe, which comes later."""
        library, language = self._library, language_of(question)
        matcher = Matcher(question, split_words(question), library.fragments[language], may_fill)
        found = [
            (recipe, spans)
            for recipe in reversed(library.recipes.values())
            if with_fallback or not recipe.is_fallback
            for phrasing in library.phrasings(recipe).get(language, ())
            for spans in matcher.matches(phrasing, recipe.slots)
        ]
        if found:
            yield min(found, key=lambda pair: sum(span.end - span.start for span in pair[1].values()))

    def _learnt(self, question: str) -> Iterator[tuple[Recipe, dict[str, Span]]]:
        reading = self._read(question)
        reading = reading._replace(spans=[_whole_name(question, span) for span in reading.spans])
        if not all(self._could_be(span.kind, question[span.start : span.end]) for span in reading.spans):
            return
        words = [
            word.text if not any(span.start <= word.start < span.end for span in reading.spans) else _SLOT
            for word in split_words(question)
        ]
        for name, odds in reading.odds.items():
            if name == FALLBACK or odds < _LEAST_ODDS:
                return
            recipe = self._library.recipes[name]
            names, spans = sorted(recipe.slots, key=recipe.slots.__getitem__), sorted(reading.spans)
            if [recipe.slots[name] for name in names] == [span.kind for span in spans] and self._accounts_for(
                recipe, words, language_of(question)
            ):
                yield recipe, dict(zip(names, spans, strict=True))

    def _accounts_for(self, recipe: Recipe, words: list[str], language: Language) -> bool:
        """Each word outside the slots is the recipe's own or asks for nothing, and a phrasing's key words are there."""
        library, said = self._library, [word for word in words if word not in PUNCTUATION]
        if not set(said) - {_SLOT} <= library.words(recipe) | library.idle_words:
            return False
        available = set(said) | library.omissible_words
        if not any(phrasing.is_within(available) for phrasing in library.phrasings(recipe).get(language, ())):
            return False
        if len(recipe.slots) < 2 and sum(word in ("what", "how", "where") for word in said) > 1:
            return False
        # The "on" of "Is the TV on?" and the "no" of "Are there no dogs?" are not idle at all.
        pairs = zip(["", *said], [*said, ""], strict=True)
        return not any(
            (word in ("no", "not") and before != "or")
            or (word == "" and before in ("on", "in", "of", "at", "out", "up"))
            for before, word in pairs
        )

    def _is_known(self, kind: str, text: str) -> bool:
        if kind == "thing":
            # Phrasings spell out their own articles: "the number of the bus" is no count.
            return parse_phrase(text).is_understood and (bool(parse_phrase(text).quoted) or not _ARTICLE.match(text))
        pattern = self._library.slot_patterns.get(kind)
        return bool(pattern.fullmatch(text)) if pattern else self._library.is_example(kind, text)

    def _could_be(self, kind: str, text: str) -> bool:
        """A name that was never seen is short, and has none of the small words that join a sentence."""
        if self._is_known(kind, text) or self._library.is_example(kind, text):
            return True
        if kind in self._library.slot_patterns or kind in self._library.closed_slots:
            return False
        words = split_words(text)
        if kind == "thing" and _PARTICIPLE.search(text) and not vocabulary().knows(words[-1].text):
            return False
        is_short = len(words) <= _LONGEST_NAME * (1 if text.isascii() else 2)
        return (
            is_short
            and all(word.text.isalnum() or word.text == "-" for word in words)
            and self._library.joining_words.isdisjoint(word.text for word in words)
        )


def _is_adjective(question: str, span: Span) -> bool:
    """The first word of "orange and white cats" or "big or small dogs" names no thing of its own."""
    word, known = question[span.start : span.end].lower(), vocabulary()
    is_name = word not in known.modifiers["colours"] and (known.knows(word) or known.is_plural(word))
    return span.kind == "thing" and word.isalpha() and not is_name and bool(_JOINED_ON.match(question, span.end))


def _whole_name(question: str, span: Span) -> Span:
    """The tagger may stop short, as at the "trash" of "trash can"."""
    longer = next((word.end for word in split_words(question) if word.end > span.end), span.end)
    return (
        span._replace(end=longer)
        if vocabulary().knows(question[span.start : longer]) and question[longer - 1].isalpha()
        else span
    )
