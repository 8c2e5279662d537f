"""Spell a follow-up out as a whole question, for any planner."""

from collections.abc import Sequence

from agent_app.core.errors import ModelUnavailable
from agent_app.core.text import language_of
from agent_app.media.handles import HANDLE
from agent_app.planners.prompting.clauses import with_thing
from agent_app.planners.prompting.router import Route, Router
from agent_app.planners.references import resolve_references
from agent_app.tools.phrases import in_english, parse_phrase


def spell_out(question: str, earlier: Sequence[str], router: Router) -> str | None:
    """`earlier` holds the whole questions before this one. None means that the question stands alone."""
    if not earlier:
        return None
    try:
        wording, named = resolve_references(question, [], language_of(question))
        route = router.route(wording)
        if route.recipe.follows or not wording:
            return _repeated(route, named, earlier, router)
        if not route.slots and (thing := _last_thing(earlier, router)):
            # "Is it raining?" has a pronoun too, so a thing takes its place only where a recipe then fits.
            filled = with_thing(question, thing)
            return next((each for each in filled if not _route(each, router).recipe.is_fallback), None)
    except ModelUnavailable:
        pass
    return None


def _route(question: str, router: Router) -> Route:
    return router.route(resolve_references(question, [], language_of(question))[0])


def _repeated(route: Route, named: Sequence[str], earlier: Sequence[str], router: Router) -> str | None:
    """The last question about a picture, without the picture that it named."""
    for asked in reversed(earlier):
        last = resolve_references(asked, [], language_of(asked))[0]
        before = router.route(last)
        if before.recipe.images and not before.recipe.follows:
            break
    else:
        return None
    if route.slots:
        things = [span for span in before.spans if span.kind == "thing"]
        if not things:
            return None
        [thing] = route.slots.values()
        start, end = min(span.start for span in things), max(span.end for span in things)
        places = {_place(last[span.start : span.end]) for span in things} - {None}
        place = places.pop() if len(places) == 1 and not parse_phrase(thing).is_placed else None
        last = last[:start] + thing.join(place or ("", "")) + last[end:]
        if len(things) > 1:
            # One thing can stand for "cups and bowls", but not for "more cups than bowls".
            recipe = router.route(last).recipe
            if before.recipe.is_fallback or recipe.is_fallback or recipe.follows:
                return None
    return " ".join([last, *filter(HANDLE.fullmatch, named)])


def _place(words: str) -> tuple[str, str] | None:
    """The words before and after a thing that say where it is: "桌子上的" comes before, "on the table" after."""
    if not parse_phrase(words).is_placed:
        return None
    anywhere = parse_phrase(words)._replace(relation=None, side=None)
    for index, letter in enumerate(words):
        if letter == " " and parse_phrase(words[:index]) == anywhere:
            return "", words[index:]
        if letter == "的" and parse_phrase(in_english(words[index + 1 :])) == anywhere:
            return words[: index + 1], ""
    return None


def _last_thing(earlier: Sequence[str], router: Router) -> str | None:
    """Only from a question that a recipe covers: "people" is not what "people with hats" were about."""
    for asked in reversed(earlier[-3:]):
        route = _route(asked, router)
        things = [route.slots[name] for name, kind in route.recipe.slots.items() if kind == "thing" and route.slots]
        if things or (route.recipe.is_fallback and route.spans):
            return things[0] if len(things) == 1 else None
    return None
