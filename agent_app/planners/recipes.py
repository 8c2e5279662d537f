"""The planner that needs no LLM: it follows the recipe that the router picks."""

from collections.abc import Generator
from dataclasses import dataclass, replace
from typing import Any

from agent_app.core.results import Basis, Status, Value
from agent_app.planners.base import Outcome, Reply, Task, Turn, Verdict
from agent_app.planners.chains import Link, read_chain
from agent_app.planners.prompting.library import Library
from agent_app.planners.prompting.parsing import Decision
from agent_app.planners.prompting.recipes import Recipe, Seen, recipe_context
from agent_app.planners.prompting.router import Route, Router
from agent_app.planners.references import resolve_references
from agent_app.tools.describing import LookingTool


@dataclass(frozen=True)
class _Finding:
    answer: str
    verdict: Verdict


# A plan yields each decision, is sent the outcomes of its calls, and returns what it found.
_Plan = Generator[Decision, list[Outcome], _Finding]


class RecipePlanner:
    name = "recipes"
    uses_endpoint = False

    def __init__(self, library: Library, router: Router, encoder: str, is_last: bool = True) -> None:
        self.model = encoder
        # With an LLM to hand over to, the vision model's guess is not the best that is left.
        self._may_look = is_last
        self._library = library
        self._router = router

    def reply(self, turn: Turn) -> Reply:
        task = turn.task
        plan, done = task.notes.get("plan") or (self._plan(task), None)
        task.notes["plan"] = (plan, len(task.outcomes))
        try:
            decision = next(plan) if done is None else plan.send(task.outcomes[done:])
        except StopIteration as stop:
            decision = Decision(task.templates.say("can_answer"), answer=stop.value.answer)
            return Reply(decision.as_text(), decision, verdict=stop.value.verdict)
        return Reply(decision.as_text(), decision)

    def _plan(self, task: Task) -> _Plan:
        # "The first picture" is one of several that came together, or else one of the conversation's.
        given = [handle for turn in task.history for handle in turn.given]
        in_order = task.attached if len(task.attached) > 1 else list(dict.fromkeys(given + task.attached))
        question, named = resolve_references(task.spelt_out or task.question, in_order, task.templates.language)
        # A path with no words asks what the picture shows.
        route = self._router.route(question if question not in ("", "the picture") else "Describe the picture.")
        handles = named or task.attached
        if route.recipe.is_fallback and len(named) < 2 and (chain := read_chain(question, self._router)):
            return (yield from self._follow_chain(task, chain, handles))
        if route.recipe.images == 2 and len(handles) == 1 and len(in_order) > 1:
            handles = in_order[-2:]
        return (yield from self._follow_for_each(task, route, question, handles))

    def _follow_chain(self, task: Task, chain: list[Link], handles: list[str]) -> _Plan:
        findings: list[_Finding] = []
        value, edited = None, handles
        for link in chain:
            question, route = link.resolved(value, self._router)
            if route is None:
                findings.append(_unsure(task, "not_covered"))
                break
            made = len(task.outcomes)
            finding = yield from self._follow_for_each(task, route, question, edited if route.recipe.makes else handles)
            findings.append(finding)
            if finding.verdict.status != "answered":
                break
            pictures = [outcome.images[-1] for outcome in task.outcomes[made:] if outcome.images]
            # The number of regions that were drawn or hidden is a value only for want of any other.
            if finding.verdict.value is not None and (value is None or not route.recipe.makes):
                value = finding.verdict.value
            if len(pictures) == len(handles):
                edited, handles = pictures, pictures if route.recipe.makes == "view" else handles
            elif route.recipe.makes == "view" and link is not chain[-1]:
                # The later parts were about the crop, and the whole picture is no stand-in for it.
                findings[-1] = replace(finding, verdict=Verdict("unsure"))
                break
        return _together([finding.answer for finding in findings], [finding.verdict for finding in findings], value)

    def _follow_for_each(self, task: Task, route: Route, question: str, handles: list[str]) -> _Plan:
        recipe = route.recipe
        if recipe.images == 0:
            return (yield from self._follow(task, route, question, []))
        if not task.attached:
            return _unsure(task, "not_covered_without_picture" if recipe.is_fallback else "needs_picture")
        if missing := [handle for handle in handles if handle not in task.album]:
            return _unsure(task, "no_such_picture", missing[0])
        if len(handles) == recipe.images:
            return (yield from self._follow(task, route, question, handles))
        if recipe.images > 1:
            return _unsure(task, "needs_pictures", recipe.images)
        findings = yield from _side_by_side([self._follow(task, route, question, [each]) for each in handles])
        return self._combined(task, recipe, dict(zip(handles, findings, strict=True)))

    def _follow(self, task: Task, route: Route, question: str, handles: list[str]) -> _Plan:
        """Follow the recipe. Where it cannot be followed and allows this, ask the vision model."""
        recipe, fallback = route.recipe, self._library.fallback
        context = recipe_context(question, task.templates.language, handles, route.slots)
        looker = task.tools.find(fallback.steps[0].action) if fallback.steps else None
        is_read = (
            context["language"] == "en" or not isinstance(looker, LookingTool) or looker.reads(context["language"])
        )
        context["vision_question"] = question if is_read else recipe.english_question(context) or question
        if recipe.is_fallback and (not self._may_look or self._router.asks_for_edit(question)):
            return _unsure(task, "not_covered")
        finding = yield from _run(task, recipe, context)
        if finding.verdict.status == "answered" or not (recipe.or_look and looker and self._may_look):
            return finding
        guess = yield from _run(task, fallback, context | {"steps": []})
        if (recipe.value or recipe.or_look == "unsure") and guess.verdict.status == "answered":
            verdict = Verdict("unsure") if recipe.or_look == "unsure" else guess.verdict
            return _Finding(f"{guess.answer} {task.templates.say('estimated')}", verdict)
        return finding if finding.verdict.status == guess.verdict.status == "error" else guess

    def _combined(self, task: Task, recipe: Recipe, findings: dict[str, _Finding]) -> _Finding:
        lines = [f"{handle}: {finding.answer}" for handle, finding in findings.items()]
        verdicts = [finding.verdict for finding in findings.values()]
        value = recipe.combined([each.value for each in verdicts])
        if recipe.is_fallback:
            verdicts.append(Verdict("unsure"))
            lines.append(task.templates.say("each_picture_alone"))
        return _together(lines, verdicts, value)


def _together(lines: list[str], verdicts: list[Verdict], value: Value) -> _Finding:
    statuses = {verdict.status for verdict in verdicts}
    status: Status = "error" if "error" in statuses else "unsure" if "unsure" in statuses else "answered"
    basis: Basis = "measured" if all(verdict.basis == "measured" for verdict in verdicts) else "model"
    return _Finding("\n".join(lines), Verdict(status, value if status == "answered" else None, basis))


def _run(task: Task, recipe: Recipe, context: dict[str, Any]) -> _Plan:
    has_tools = all(step.optional or task.tools.find(step.action) for step in recipe.steps)
    if recipe.answer is None or not has_tools or not recipe.applies(context):
        return _unsure(task, "not_covered")
    observations = []
    for index, step in enumerate(recipe.steps):
        seen = None
        if task.tools.find(step.action) and recipe.is_due(index, context):
            [outcome] = yield recipe.decide(index, context)
            if (observation := outcome.observation) is not None:
                observations.append(observation)
                seen = Seen(str(observation), observation.value, observation.boxes, list(outcome.images))
            elif not step.optional:
                answer = task.templates.say("could_not", outcome.step.error)
                return _Finding(answer, Verdict("error" if outcome.is_fault else "unsure"))
        context["steps"].append(seen)
    answer, value = recipe.conclude(context)
    if doubt := next((each.doubt for each in observations if each.doubt), None):
        return _Finding(f"{answer} {task.templates.say('doubted', doubt)}", Verdict("unsure"))
    bases = {observation.basis for observation in observations}
    return _Finding(answer, Verdict("answered", value, "measured" if bases - {None} == {"measured"} else "model"))


def _side_by_side(plans: list[_Plan]) -> Generator[Decision, list[Outcome], list[_Finding]]:
    """Advance the plans together, a call of each in one turn, so that more pictures take no more turns."""
    findings: dict[int, _Finding] = {}
    outcomes: dict[int, Outcome] = {}
    while True:
        decisions = {}
        for index, plan in enumerate(plans):
            if index not in findings:
                try:
                    decisions[index] = plan.send([outcomes[index]]) if outcomes else next(plan)
                except StopIteration as stop:
                    findings[index] = stop.value
        if not decisions:
            return [findings[index] for index in range(len(plans))]
        calls = tuple(decision.calls[0] for decision in decisions.values())
        results = yield Decision(next(iter(decisions.values())).thought, calls)
        outcomes = dict(zip(decisions, results, strict=True))


def _unsure(task: Task, message: str, detail: object = "") -> _Finding:
    return _Finding(task.templates.say(message, detail), Verdict("unsure"))
