"""Requests of several parts, such as "count the people, then blur them"."""

from typing import NamedTuple

from agent_app.core.results import Value
from agent_app.planners.prompting.clauses import clauses, with_number, with_thing
from agent_app.planners.prompting.router import Route, Router

_MOST_PARTS = 6


class Link(NamedTuple):
    question: str
    route: Route | None
    """None for arithmetic on the last result, which is not known until then."""

    def resolved(self, last: Value, router: Router) -> tuple[str, Route | None]:
        if self.route or type(last) not in (int, float):
            return self.question, self.route
        question = with_number(self.question, last) or ""
        return question, router.route(question)


def read_chain(question: str, router: Router) -> list[Link] | None:
    """None unless a recipe covers every part, so that no part is ever dropped."""
    parts = clauses(question)
    if not 1 < len(parts) <= _MOST_PARTS:
        return None
    chain: list[Link] = []
    for part in parts:
        link = _link(part, chain, router)
        if link is None:
            return None
        chain.append(link)
    return chain


def _link(part: str, earlier: list[Link], router: Router) -> Link | None:
    if earlier and (arithmetic := with_number(part, 1)):
        return None if router.route(arithmetic).recipe.is_fallback else Link(part, None)
    routes = [link.route for link in earlier if link.route]
    things = [route.slots[name] for route in routes for name, kind in route.recipe.slots.items() if kind == "thing"]
    for question in (*(with_thing(part, things[-1]) if things else ()), part):
        route = router.route(question)
        # In "count the cats and the dogs", the second half is no request of its own.
        if route.recipe.steps and not route.recipe.is_fallback:
            return Link(question, route)
    return None
