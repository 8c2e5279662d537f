"""Find the user's recipes and tools in a question, and leave the rest of it to the reader."""

import itertools
import logging
import random
import re

from agent_app.core.context import CallContext
from agent_app.core.errors import ModelUnavailable
from agent_app.core.text import language_of
from agent_app.language.clauses import clauses
from agent_app.language.phrasings import Slot, split_words
from agent_app.language.reader.reading import Reading, read_request
from agent_app.language.vocabulary import vocabulary
from agent_app.language.wording import wording_of
from agent_app.models.encoder import meanings
from agent_app.planners.custom.library import Library
from agent_app.planners.custom.matching import Matcher
from agent_app.planners.custom.named_tools import call_in
from agent_app.planners.custom.recipes import Recipe
from agent_app.planners.custom.running import CallTool, FollowRecipe
from agent_app.program.tree import Node, nodes_of
from agent_app.tools.base import Tool
from agent_app.tools.toolbox import Toolbox

_MOST_WORDS, _LONGEST_FILLER, _SAMPLES = 100, 8, 8
# "How many seats are taken?" is still 0.85 like "How many seats are free?".
_LEAST_LIKENESS = 0.92
log = logging.getLogger(__name__)


class CustomReader:
    def __init__(self, library: Library, encoder: str) -> None:
        self._library, self._encoder = library, encoder

    def read(self, context: CallContext, question: str, tools: Toolbox) -> Reading:
        own = Toolbox(tool for tool in tools.values() if not isinstance(tool, Tool))
        if not (own or self._library.recipes) or len(split_words(question)) > _MOST_WORDS:
            return read_request(question)
        if recipe := self._spelt(question):
            return Reading((_node(question, recipe),), 1.0)
        parts = clauses(question)
        nodes: dict[tuple[int, int], Node] = {}
        free = set(range(len(parts)))
        # A tool's arguments may be joined by "and" or by commas, so its call may take several clauses.
        runs = sorted(itertools.combinations_with_replacement(range(len(parts)), 2), key=lambda run: run[1] - run[0])
        for first, last in runs:
            text, covered = question[parts[first][0] : parts[last][1]], set(range(first, last + 1))
            if covered <= free and (
                found := self._procedure(context, text, own) if first == last else self._named(text, own)
            ):
                nodes[parts[first][0], parts[last][1]], free = _node(text, found), free - covered
        if not nodes:
            return read_request(question)
        nodes = dict(sorted(nodes.items()))
        return _composed(question, nodes) if free else Reading(tuple(nodes.values()), 1.0)

    def _procedure(self, context: CallContext, text: str, tools: Toolbox) -> FollowRecipe | CallTool | None:
        return self._spelt(text) or self._named(text, tools) or self._meant(context, text)

    def _spelt(self, text: str) -> FollowRecipe | None:
        """The phrasing that spells out most of the text."""
        library, language = self._library, language_of(text)
        if not library.recipes:
            return None
        matcher = Matcher(text, split_words(text), library.fragments[language], library.could_be)
        found = [
            FollowRecipe(recipe, tuple(slots.items()))
            for recipe in library.recipes.values()
            for phrasing in library.phrasings[recipe.name, language]
            for slots in matcher.matches(phrasing, recipe.slots)
        ]
        return min(found, key=lambda each: sum(len(words) for _, words in each.slots), default=None)

    def _named(self, text: str, tools: Toolbox) -> CallTool | None:
        """A name that is an ordinary word, as in "Is there a mirror?", counts only where the reader can do nothing."""
        for call in filter(None, (call_in(tool, text) for tool in tools.values())):
            is_identifier = re.search("_|[a-z][A-Z]", call.name)
            reading = read_request(text)
            if (
                is_identifier
                or not reading.is_understood
                or any(each.op in ("other", "instead") for each in reading.program)
            ):
                return call
        return None

    def _meant(self, context: CallContext, text: str) -> FollowRecipe | None:
        """The recipe with a phrasing that means the same, unless the tools can measure what the text asks."""
        if not self._library.recipes or _is_measurable(read_request(text)):
            return None
        samples = [pair for recipe in self._library.recipes.values() for pair in self._samples(recipe, text)]
        try:
            asked, *others = meanings(context, self._encoder, [_bare(text), *(sample for _, sample in samples)])
        except ModelUnavailable as error:
            log.warning("Recipes are matched by their phrasings alone: %s", error)
            return None
        scored = [(float(asked @ vector), procedure) for (procedure, _), vector in zip(samples, others, strict=True)]
        likeness, procedure = max(scored, key=lambda pair: pair[0], default=(0, None))
        return procedure if likeness >= _LEAST_LIKENESS else None

    def _samples(self, recipe: Recipe, text: str) -> list[tuple[FollowRecipe, str]]:
        """Its phrasings, filled with known words of the text. There are none if a number of the text is left over."""
        slots, rest = {}, text
        for name, kind in recipe.slots.items():
            words = split_words(rest)
            pairs = itertools.combinations_with_replacement(range(len(words)), 2)
            runs = [
                rest[words[first].start : words[last].end] for first, last in pairs if last - first < _LONGEST_FILLER
            ]
            if not (known := [run for run in runs if self._library.is_known(kind, run)]):
                return []
            slots[name] = max(known, key=len)
            rest = rest.replace(slots[name], " ", 1)
        if re.search(r"\d", rest):
            return []
        chance, procedure = random.Random(0), FollowRecipe(recipe, tuple(slots.items()))
        phrasings = [each for language in recipe.ask for each in self._library.phrasings[recipe.name, language]]
        drawn = (
            "".join(slots[x.name] if isinstance(x, Slot) else x for x in each.sample(chance))
            for each in phrasings * _SAMPLES
        )
        return [(procedure, sample) for sample in dict.fromkeys(map(_bare, drawn))]


def _bare(text: str) -> str:
    return " ".join(text.lower().split()).strip(" ?.!？。！")


def _node(words: str, procedure: FollowRecipe | CallTool) -> Node:
    return Node("custom", (words.strip(), procedure))


def _is_measurable(reading: Reading) -> bool:
    nodes = list(nodes_of(reading.program))
    is_known = all(vocabulary().knows(node.args[0]) for node in nodes if node.op == "find")
    return (
        reading.is_understood
        and is_known
        and not any(node.op in ("look", "other", "filter", "filter_out", "scene", "label") for node in nodes)
    )


def _composed(question: str, nodes: dict[tuple[int, int], Node]) -> Reading:
    """The reader sees a sum in the place of each recipe, which then takes that place in the program."""
    text, stand_ins = question, {}
    for number, ((start, end), node) in enumerate(reversed(nodes.items())):
        expression = f"{701 + number}+909"
        stand_ins[Node("calc", (expression,))] = node
        text = text[:start] + wording_of(language_of(question)).say("placeholder", expression=expression) + text[end:]
    reading = read_request(text)
    if not set(stand_ins) <= set(nodes_of(reading.program)):
        return Reading(tuple(nodes.values()), 0.0)
    return reading._replace(
        program=tuple(each.mapped(lambda node: stand_ins.get(node, node)) for each in reading.program)
    )
