"""A transformers chat model that can write only valid steps."""

import json
import re
from typing import Any

from agentlego.tools import BaseTool

from agent_app.config.device import is_cuda
from agent_app.core.results import Tokens
from agent_app.models.loading import shared
from agent_app.planners.base import Policy, Reply, Task, Turn
from agent_app.planners.handing_over import RunProgram, program_grammar
from agent_app.planners.prompting.parsing import RUN_ON, Call, Decision
from agent_app.tools.definition import definition
from agent_app.tools.toolbox import parameters_schema

_MAX_TOKENS = 1024
_JSON_STYLE = {"whitespace_flexible": False, "item_separator": ", ", "key_separator": ": "}
_LONGEST_THOUGHT, _LONGEST_ARGUMENT, _LONGEST_ANSWER = 200, 600, 1000
_AFTER_ANSWER = re.compile(rf"{RUN_ON.pattern}|\n(Thought|Observation):")


class LocalPlanner:
    name = "local"
    is_llm, uses_endpoint = True, False

    def __init__(
        self, model: str, device: str, max_tokens: int | None = None, context_tokens: int | None = None
    ) -> None:
        self.model = model
        # A CPU takes seconds for each thousand tokens of a prompt.
        self.context_tokens = context_tokens or (16_384 if is_cuda(device) else 4096)
        self._device = device
        self._max_tokens = max_tokens or _MAX_TOKENS

    def begin(self, task: Task) -> Policy:
        return self.reply

    def reply(self, turn: Turn) -> Reply:
        from agent_app.models.pytorch.constrained import ConstrainedModel

        model = shared(turn.context, ConstrainedModel, self.model, self._device)
        # An answer may quote such a line from a picture, and must then not end at it.
        is_quoted = any(_AFTER_ANSWER.search(f"\n{each.step.observation}") for each in turn.outcomes)
        stop = None if is_quoted else _AFTER_ANSWER
        completion = model.complete(turn.context, turn.messages(False), _grammar(turn), self._max_tokens, stop)
        tokens = Tokens(prompt=completion.prompt_tokens, completion=completion.new_tokens)
        decision = None if completion.new_tokens >= self._max_tokens else _read(completion.text, stop)
        return Reply(completion.text, decision or Decision(), tokens, is_cut=decision is None)


def _grammar(turn: Turn) -> str:
    """In llguidance's Lark syntax. It names only the tools and images that exist at this turn."""
    handles = list(turn.task.album)
    tools = [] if turn.must_finish else list(turn.tools().values())
    choices = ["answer", *(f"call_{index}" for index in range(len(tools)))]
    rules = [
        f'start: "Thought:" THOUGHT "\\n" ({" | ".join(choices)})',
        rf"THOUGHT: / [^\n]{{1,{_LONGEST_THOUGHT}}}/",
        'answer: "Final Answer:" ANSWER',
        rf"ANSWER: / \S(?s:.){{0,{_LONGEST_ANSWER - 1}}}/",
    ]
    for index, tool in enumerate(tools):
        heading = json.dumps(f"Action: {tool.name}\nAction Input: ")
        rules.append(f"call_{index}: {heading} input_{index}")
        if isinstance(tool, RunProgram):
            rules += [rf'input_{index}: "{{\"program\": \"" program "\"}}"', program_grammar()]
        else:
            rules.append(f"input_{index}: %json {json.dumps(_bounded(tool, handles))}")
    return "\n".join(rules)


def _bounded(tool: BaseTool, handles: list[str]) -> dict[str, Any]:
    """Without a limit, a small model can repeat itself inside a string until its tokens run out."""
    schema, patterns = parameters_schema(tool, handles), definition(tool).patterns
    for name, argument in schema["properties"].items():
        if name in patterns:
            argument["pattern"] = f"^{patterns[name]}$"
        elif argument.get("type") == "string" and not {"enum", "format"} & set(argument):
            argument.update(minLength=1, maxLength=_LONGEST_ARGUMENT)
    return schema | {"x-guidance": _JSON_STYLE}


def _read(text: str, stop: re.Pattern[str] | None = _AFTER_ANSWER) -> Decision | None:
    """None if the grammar had to end an answer or an argument at its limit.

    The grammar fixes the lines, so a label that the model writes inside its thought stays part of the thought.
    """
    thought, _, choice = text.removeprefix("Thought:").partition("\n")
    if (answer := choice.removeprefix("Final Answer: ")) != choice:
        whole = (stop.split(answer)[0] if stop else answer).strip()
        return Decision(thought.strip(), answer=whole) if len(answer) < _LONGEST_ANSWER else None
    name, _, written = choice.removeprefix("Action: ").partition("\nAction Input: ")
    arguments = json.loads(written)
    is_cut = any(isinstance(each, str) and len(each) == _LONGEST_ARGUMENT for each in arguments.values())
    return None if is_cut else Decision(thought.strip(), (Call(name, arguments),))
