"""Which tools and examples an LLM planner is shown. Small models choose badly among more than about six tools."""

import logging
from collections.abc import Sequence

from agent_app.core.errors import ModelUnavailable
from agent_app.planners.prompting.clauses import clauses
from agent_app.planners.prompting.library import Library
from agent_app.planners.prompting.recipes import Recipe
from agent_app.planners.prompting.router import Router
from agent_app.tools.base import Tool
from agent_app.tools.toolbox import Toolbox, needs_image

# What a question that no recipe covers is most likely to need.
_GENERAL = ("VQA", "OCR", "Calculator", "CountGivenObject", "TextToBbox", "ImageCaption")
_LEAST_LIKENESS = 0.45
log = logging.getLogger(__name__)


class Relevance:
    def __init__(self, library: Library, router: Router) -> None:
        self._library, self._router = library, router

    def recipes(self, question: str) -> list[Recipe]:
        """The nearest first."""
        try:
            return self._router.nearest(question)
        except ModelUnavailable as error:
            log.warning("Examples are not chosen by nearness: %s", error)
            return list(self._library.recipes.values())

    def tools(self, question: str, tools: Toolbox, has_pictures: bool, most: int) -> Toolbox:
        """Ours are cut down to `most`. Of the user's own, up to `most` are always shown."""
        usable = Toolbox(tool for tool in tools.values() if has_pictures or not needs_image(tool))
        if len(usable) <= most:
            return usable
        try:
            needed = [self._router.route(each).recipe for each in (question, *clauses(question)[:most])]
            likeness = self._likeness(question, usable)
        except ModelUnavailable:
            return usable
        by_likeness = sorted(usable, key=likeness.__getitem__, reverse=True)
        own = [name for name in by_likeness if not isinstance(usable[name], Tool)][:most]
        certain = _tools_of([recipe for recipe in needed if not recipe.is_fallback])
        alike = [name for name in by_likeness[:1] if likeness[name] >= _LEAST_LIKENESS and not certain]
        ranked = [*certain, *own, _GENERAL[0], *_tools_of(self.recipes(question)[:2]), *alike, *_GENERAL, *by_likeness]
        found = dict.fromkeys(filter(None, map(usable.find, ranked)))
        return Toolbox(list(found)[: max(most, len({*certain, *own}) + 2 * bool(own))])

    def _likeness(self, question: str, tools: Toolbox) -> dict[str, float]:
        asked, *described = self._router.meanings([question, *(tool.toolmeta.description for tool in tools.values())])
        return {name: float(vector @ asked) for name, vector in zip(tools, described, strict=True)}


def _tools_of(recipes: Sequence[Recipe]) -> list[str]:
    return [step.action for recipe in recipes for step in recipe.steps]
