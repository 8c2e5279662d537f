"""The chat that an LLM planner reads: one system message, then alternating roles."""

import functools
import itertools
import json
from collections.abc import Sequence
from dataclasses import dataclass

from agent_app.config.settings import Settings
from agent_app.core.context import CallContext
from agent_app.media.folder import Folder
from agent_app.media.picture import Picture
from agent_app.models.encoder import meanings
from agent_app.planners.base import Task
from agent_app.planners.custom.library import Library
from agent_app.planners.custom.recipes import WorkedExample
from agent_app.planners.prompting.history import PastTurn, Recaller, estimate_tokens
from agent_app.planners.prompting.lessons import shipped_lessons
from agent_app.planners.prompting.parsing import Decision, Message
from agent_app.planners.prompting.relevance import nearest_examples, shown_tools, usable_tools
from agent_app.planners.prompting.templates import Templates
from agent_app.tools.toolbox import Toolbox, describe

_REPLY_TOKENS, _STEPS_TOKENS = 400, 400
# Small models choose badly among more.
_FEW_TOOLS = 6


@dataclass(frozen=True)
class Exchange:
    """A planner's turn, and what it was told of each call, or of its failure to make one."""

    decision: Decision
    feedback: Sequence[str]


class Prompter:
    def __init__(self, library: Library, encoder: str, settings: Settings) -> None:
        self._library, self._encoder = library, encoder
        self._most_tools = settings.shown_tools
        self._examples = settings.examples

    def check(self, tools: Toolbox) -> None:
        """Render every template now, so that a broken one is reported before any question."""
        for templates in self._library.templates.values():
            for flag in (False, True):
                templates.render(
                    "system", tools=[describe(tool) for tool in tools.values()], examples=[""], native=flag
                )
                templates.render("finish", native=flag)
                templates.question("", ["image_1"] * flag, {"image_1": "1x1"}, "a" * flag)
                templates.render("earlier", recalled=[PastTurn("a", "b")] * flag, summary=["a"] * flag, left_out=1)
                templates.feedback("", error="e" * flag, doubt="d" * flag, repeated=flag)

    def opening(self, task: Task, tools: Toolbox, native: bool) -> list[Message]:
        templates, is_roomy = task.templates, len(tools) == len(usable_tools(task))
        nearest = list(itertools.islice(nearest_examples(task, self._library, tools), self._examples))
        lessons = [x for x in shipped_lessons() if self._examples and all(tools.find(y.action) for y in x.steps)]
        if not is_roomy:
            # The nearest examples are worth little when the question could not be placed.
            lessons = lessons[: 0 if task.reading.is_understood else self._examples // 2]
            nearest = nearest[: self._examples - len(lessons)]
        # The nearest goes last, where a small model copies from.
        examples = [
            *(x.transcript(templates) for x in lessons),
            *(_transcript(x, templates) for x in reversed(nearest)),
        ]
        described, sizes = list(map(describe, tools.values())), {x: _size_of(task.album[x]) for x in task.attached}
        return [
            {
                "role": "system",
                "content": templates.render("system", tools=described, examples=examples, native=native),
            },
            {"role": "user", "content": templates.question(task.question, task.attached, sizes, task.spelt_out)},
        ]

    def with_history(
        self, context: CallContext, messages: list[Message], task: Task, context_tokens: int
    ) -> list[Message]:
        """Earlier turns get the room that the system prompt, the question and this run's steps leave."""
        history, templates = task.history, task.templates
        if not history:
            return messages
        system, *current = messages
        # Room for the steps is set aside from the start, so that the prompt's beginning seldom changes within a run.
        steps = max(_STEPS_TOKENS, sum(estimate_tokens(str(message)) for message in current[1:]))
        room = context_tokens - _REPLY_TOKENS - steps - estimate_tokens(system["content"] + current[0]["content"])
        earlier, recent = Recaller(functools.partial(meanings, context, self._encoder)).fit(
            task.question, history, room, templates
        )
        chat: list[Message] = []
        for turn in recent:
            asked = templates.question(turn.question, turn.given)
            chat += [{"role": "user", "content": asked}, {"role": "assistant", "content": turn.as_reply()}]
        first, *rest = chat + current
        return [system, {**first, "content": f"{earlier}\n\n{first['content']}".lstrip()}, *rest]

    def shown_tools(self, context: CallContext, task: Task, context_tokens: int) -> Toolbox:
        """All of them, if they leave half of the context free, unless the user has set a number."""
        usable = usable_tools(task)
        needed = sum(estimate_tokens(json.dumps(describe(tool), ensure_ascii=False)) for tool in usable.values())
        most = self._most_tools or (len(usable) if needed <= context_tokens / 2 else _FEW_TOOLS)
        return shown_tools(context, task, self._encoder, most)


def _size_of(picture: Picture) -> str:
    if isinstance(picture, Folder):
        return "a folder"
    form = ", a video" if picture.is_video else f", {picture.page_count} pages" if picture.page_count > 1 else ""
    return "{}x{}".format(*picture.size) + form


def _transcript(example: WorkedExample, templates: Templates) -> str:
    lines = [templates.question(example.question, example.handles)]
    for decision, observation in example.turns:
        lines += [decision.as_text(), templates.feedback(observation)]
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
