"""Follow a user's recipe, or call a user's tool, as one operator of a program."""

from dataclasses import dataclass, replace
from typing import Any

from agent_app.core.results import Observation, weakest
from agent_app.planners.custom.recipes import Recipe, StepResult, recipe_context
from agent_app.planners.evaluating import RunScope
from agent_app.program.operators.pictures import for_each
from agent_app.program.scope import Failed, Finding, Unsure
from agent_app.program.tree import Program, nodes_of


def _checked(scope: RunScope, answer: str, value: Any, observations: list[Observation]) -> Finding:
    if doubt := next((each.doubt for each in observations if each.doubt), None):
        raise Unsure(f"{answer} {scope.say(doubt)}")
    bases = [each.basis for each in observations if each.basis]
    return Finding(value, weakest(*bases) if bases else "model", text=answer)


@dataclass(frozen=True)
class FollowRecipe:
    recipe: Recipe
    slots: tuple[tuple[str, str], ...]

    def __str__(self) -> str:
        return self.recipe.name + "".join(f", {name}: {text}" for name, text in self.slots)

    async def __call__(self, scope: RunScope) -> Finding:
        recipe = self.recipe
        if recipe.images == 1 and len(scope.pictures) > 1:
            findings = (await for_each(scope, scope.path[-1])).values()
            value, text = recipe.combined([each.value for each in findings]), "\n".join(each.text for each in findings)
            return Finding(value, weakest(*(each.basis for each in findings)), text=text)
        if recipe.images == 2 and len(scope.pictures) != 2:
            raise Unsure(scope.say("needs_pictures", detail=2))
        pictures = (
            [scope.canvas()[0] if recipe.makes else scope.picture]
            if recipe.images == 1
            else scope.pictures[: recipe.images]
        )
        context = recipe_context(
            scope.path[-1].args[0], scope.task.templates.language, list(pictures), dict(self.slots)
        )
        try:
            return await self._steps(scope, context)
        except Unsure as unsure:
            if not recipe.or_look or isinstance(unsure, Failed):
                raise
        is_english = context["language"] == "en"
        guess = await scope.ask(
            context["question"] if is_english else recipe.english_question(context) or context["question"]
        )
        if recipe.or_look == "unsure":
            raise Unsure(guess.text)
        return guess

    async def _steps(self, scope: RunScope, context: dict[str, Any]) -> Finding:
        recipe, observations = self.recipe, []
        if recipe.answer is None or not recipe.applies(context):
            raise Unsure(scope.say("not_covered"))
        for index, step in enumerate(recipe.steps):
            result = None
            try:
                if recipe.is_due(index, context):
                    decision = recipe.decide(index, context)
                    outcome = await scope.outcome(decision.thought, step.action, decision.calls[0].input)
                    seen = outcome.observation
                    assert seen is not None
                    observations.append(seen)
                    result = StepResult(str(seen), seen.value, seen.boxes, list(outcome.images))
            except Unsure:
                if not step.optional:
                    raise
            context["steps"].append(result)
        return _checked(scope, *recipe.conclude(context), observations)


def recipes_in(program: Program) -> list[Recipe]:
    procedures = [node.args[1] for node in nodes_of(program) if node.op == "custom"]
    return [each.recipe for each in procedures if isinstance(each, FollowRecipe)]


@dataclass(frozen=True)
class CallTool:
    name: str
    arguments: tuple[tuple[str, str], ...]
    pictures: tuple[str, ...]
    """The names of its parameters that take one."""

    def __str__(self) -> str:
        return f"{self.name}({', '.join(f'{name}={text}' for name, text in self.arguments)})"

    async def __call__(self, scope: RunScope) -> Finding:
        if len(self.pictures) == 1 and len(scope.pictures) > 1:
            findings = await for_each(scope, scope.path[-1])
            first, text = next(iter(findings.values())), "\n".join(each.text for each in findings.values())
            return replace(first, value={name: each.value for name, each in findings.items()}, text=text)
        if len(self.pictures) > len(scope.pictures):
            raise Unsure(scope.say("needs_pictures" if scope.pictures else "needs_picture", detail=len(self.pictures)))
        arguments = dict(self.arguments) | dict(zip(self.pictures, scope.pictures, strict=False))
        outcome = await scope.outcome(scope.say("next_step", node=scope.path[-1]), self.name, arguments)
        seen = outcome.observation
        assert seen is not None
        return _checked(scope, outcome.step.observation or "", seen.value, [seen])
