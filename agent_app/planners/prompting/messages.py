"""The chat that an LLM planner reads: one system message, then alternating roles."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from agent_app.config.settings import Settings
from agent_app.core.text import Language
from agent_app.planners.prompting.history import PastTurn, Recaller, estimate_tokens
from agent_app.planners.prompting.library import Library
from agent_app.planners.prompting.parsing import Decision
from agent_app.planners.prompting.recipes import Recipe
from agent_app.planners.prompting.relevance import Relevance
from agent_app.planners.prompting.router import Router
from agent_app.planners.prompting.templates import Templates
from agent_app.tools.toolbox import Toolbox, describe

Message = dict[str, Any]
_REPLY_TOKENS, _STEPS_TOKENS = 400, 400


@dataclass(frozen=True)
class Exchange:
    """A planner's turn, and what it was told of each call, or of its failure to make one."""

    decision: Decision
    feedback: Sequence[str]


class Prompter:
    def __init__(self, library: Library, router: Router, settings: Settings) -> None:
        self._library = library
        self._relevance = Relevance(library, router)
        self._most_tools = settings.shown_tools
        self._examples = settings.examples
        self._context_tokens = settings.context_tokens
        self._recaller = Recaller(router.meanings)

    def check(self, tools: Toolbox) -> None:
        """Render every template now, so that a broken one is reported before any question."""
        for templates in self._library.templates.values():
            for flag in (False, True):
                templates.render(
                    "system", tools=[describe(tool) for tool in tools.values()], examples=[""], native=flag
                )
                templates.render("finish", native=flag)
                templates.render("question", question="", images=["image_1"] * flag, spelt_out="a" * flag)
                templates.render("earlier", recalled=[PastTurn("a", "b")] * flag, summary=["a"] * flag, left_out=1)
                feedback(templates, "", error="e" * flag, doubt="d" * flag, repeated=flag)

    def opening(
        self,
        question: str,
        spelt_out: str | None,
        language: Language,
        handles: Sequence[str],
        tools: Toolbox,
        native: bool,
    ) -> list[Message]:
        templates = self._library.templates[language]
        recipes = self._nearest(spelt_out or question, tools, len(handles))
        # The nearest goes last, where a small model copies from.
        examples = [_transcript(recipe, templates) for recipe in reversed(recipes)]
        described = [describe(tool) for tool in tools.values()]
        return [
            {
                "role": "system",
                "content": templates.render("system", tools=described, examples=examples, native=native),
            },
            {
                "role": "user",
                "content": templates.render("question", question=question, images=handles, spelt_out=spelt_out),
            },
        ]

    def with_history(
        self, messages: list[Message], question: str, history: Sequence[PastTurn], templates: Templates
    ) -> list[Message]:
        """Earlier turns get the room that the system prompt, the question and this run's steps leave."""
        if not history:
            return messages
        system, *current = messages
        # Room for the steps is set aside from the start, so that the prompt's beginning seldom changes within a run.
        steps = max(_STEPS_TOKENS, sum(estimate_tokens(str(message)) for message in current[1:]))
        room = self._context_tokens - _REPLY_TOKENS - steps - estimate_tokens(system["content"] + current[0]["content"])
        earlier, recent = self._recaller.fit(question, history, room, templates)
        chat: list[Message] = []
        for turn in recent:
            asked = templates.render("question", question=turn.question, images=turn.given, spelt_out=None)
            chat += [{"role": "user", "content": asked}, {"role": "assistant", "content": turn.as_reply()}]
        first, *rest = chat + current
        return [system, {**first, "content": f"{earlier}\n\n{first['content']}".lstrip()}, *rest]

    def shown_tools(self, question: str, tools: Toolbox, has_pictures: bool) -> Toolbox:
        return self._relevance.tools(question, tools, has_pictures, self._most_tools)

    def _nearest(self, question: str, tools: Toolbox, pictures: int) -> list[Recipe]:
        return [
            recipe
            for recipe in (self._relevance.recipes(question) if self._examples else ())
            if recipe.example and recipe.images <= pictures and all(tools.find(step.action) for step in recipe.steps)
        ][: self._examples]


def feedback(
    templates: Templates,
    observation: str | None,
    error: str | None = None,
    doubt: str | None = None,
    repeated: bool = False,
) -> str:
    return templates.render("observation", observation=observation, error=error, doubt=doubt, repeated=repeated)


def _transcript(recipe: Recipe, templates: Templates) -> str:
    example = recipe.worked_example(templates.language)
    lines = [templates.render("question", question=example.question, images=example.handles, spelt_out=None)]
    for decision, observation in example.turns:
        lines += [decision.as_text(), feedback(templates, observation)]
    return "\n".join([*lines, Decision(templates.say("can_answer"), answer=example.answer).as_text()])


def continued(
    opening: list[Message], exchanges: Sequence[Exchange], closing: str | None, native: bool
) -> list[Message]:
    """Earlier replies appear as they were understood, so an observation that a model invented is never shown again."""
    messages = list(opening)
    for exchange in exchanges:
        decision = exchange.decision
        if native and decision.calls:
            calls = [
                {
                    "id": call.id,
                    "type": "function",
                    "function": {"name": call.name, "arguments": json.dumps(call.input or {}, ensure_ascii=False)},
                }
                for call in decision.calls
            ]
            messages.append({"role": "assistant", "content": decision.thought, "tool_calls": calls})
            for call, text in zip(decision.calls, exchange.feedback, strict=True):
                messages.append({"role": "tool", "tool_call_id": call.id, "content": text})
        else:
            messages.append({"role": "assistant", "content": decision.as_text() or "..."})
            messages.append({"role": "user", "content": "\n".join(exchange.feedback)})
    if closing:
        messages[-1] = {**messages[-1], "content": f"{messages[-1]['content']}\n\n{closing}"}
    return messages
