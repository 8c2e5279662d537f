"""What a user would do instead: ask the vision model, or give the same tools and local LLM to a stock agent."""

import contextlib
import functools
from collections.abc import Sequence
from typing import Any

from agentlego.tools import BaseTool
from agentlego.types import ImageIO

from agent_app.core.context import CallContext
from agent_app.core.errors import InputError, missing_extra, one_line
from agent_app.core.results import Result, Step, Tokens
from agent_app.evaluation.trial import System
from agent_app.language.replies import typed_value
from agent_app.media.picture import load_picture
from agent_app.models.loading import shared
from agent_app.models.pytorch.chat import ChatWeights
from agent_app.models.vision_language import VisionLanguageModel
from agent_app.react.stock import ask_stock_lagent
from agent_app.runner import Runner
from agent_app.tools.toolbox import parameters_schema

_MAX_TOKENS = 256


def baseline(name: str, runner: Runner) -> System:
    systems = {"vlm": _ask_vision_model, "lagent": _ask_lagent, "smolagents": _ask_smolagents}
    if name not in systems:
        raise InputError(f"a baseline is {', '.join(systems)}")
    if name == "smolagents":
        with missing_extra("baselines"):
            import smolagents  # noqa: F401
    return functools.partial(systems[name], runner)


def _ask_vision_model(runner: Runner, question: str, images: Sequence[str]) -> Result:
    """Ask the unconverted vision model about the first picture."""
    if not images:
        return Result(answer="No picture was given.", status="unsure")
    config = runner.profile.vision_language
    model = shared(CallContext(), VisionLanguageModel, config.model, runner.device, config.longest_side, False)
    answer = model.ask(CallContext(), load_picture(images[0]), question, 80).text
    return Result(answer=answer, value=typed_value(question, answer), status="answered")


class _PlainModel:
    """The local planner's weights, with ordinary greedy generation."""

    def __init__(self, runner: Runner) -> None:
        name = runner.planner.model if runner.planner.name == "local" else runner.profile.llm
        self._weights = shared(CallContext(), ChatWeights, name, runner.device)
        self._max_tokens, self.tokens = runner.settings.max_tokens or _MAX_TOKENS, Tokens()

    def __call__(self, messages: list[dict[str, Any]], stops: Sequence[str]) -> str:
        weights, tokenizer = self._weights, self._weights.tokenizer
        inputs = tokenizer(weights.prompt(messages), add_special_tokens=False, return_tensors="pt")
        stopping = {"stop_strings": list(stops), "tokenizer": tokenizer} if stops else {}
        with weights.resident:
            options = {"max_new_tokens": self._max_tokens, "do_sample": False, **stopping}
            [output] = weights.model.generate(**inputs.to(weights.model.device), **options)
        length = inputs["input_ids"].shape[1]
        self.tokens += Tokens(prompt=length, completion=len(output) - length)
        text = tokenizer.decode(output[length:], skip_special_tokens=True)
        return functools.reduce(lambda text, stop: text.partition(stop)[0], stops, text)


def _with_paths(question: str, images: Sequence[str]) -> str:
    return "\n".join([question, *(f"Image file: {image}" for image in images)])


def _ask_lagent(runner: Runner, question: str, images: Sequence[str]) -> Result:
    model = _PlainModel(runner)
    result = ask_stock_lagent(model, runner.tools.values(), _with_paths(question, images), runner.settings.max_turn + 1)
    return result.model_copy(update={"value": typed_value(question, result.answer), "tokens": model.tokens})


def _ask_smolagents(runner: Runner, question: str, images: Sequence[str]) -> Result:
    import smolagents

    plain, steps = _PlainModel(runner), []

    class Model(smolagents.Model):
        def generate(self, messages: Any, stop_sequences: Any = None, **unused: Any) -> Any:
            roles = smolagents.models.tool_role_conversions
            chat = smolagents.models.get_clean_message_list(messages, roles, flatten_messages_as_text=True)
            chat = [{"role": smolagents.MessageRole(each["role"]).value, "content": each["content"]} for each in chat]
            return smolagents.ChatMessage(role="assistant", content=plain(chat, stop_sequences or ()))

    class Wrapped(smolagents.Tool):
        output_type, skip_forward_signature_validation = "string", True

        def __init__(self, tool: BaseTool) -> None:
            self._tool, self.name, self.description = tool, tool.name, tool.toolmeta.description
            types = parameters_schema(tool)["properties"]
            self.inputs = {
                each.name: {
                    "type": types[each.name].get("type", "any"),
                    "description": "The path of an image." if each.type is ImageIO else each.description or each.name,
                    "nullable": each.optional,
                }
                for each in tool.inputs
            }
            super().__init__()

        def forward(self, *values: Any, **arguments: Any) -> str:
            return str(self._tool(*values, **arguments))

    tools = [Wrapped(tool) for tool in runner.tools.values()]
    agent = smolagents.ToolCallingAgent(tools, Model(), max_steps=runner.settings.max_turn, verbosity_level=-1)
    answer, status = "", "error"
    with contextlib.suppress(smolagents.AgentError):
        run = agent.run(_with_paths(question, images), return_full_result=True)
        answer, status = str(run.output), "answered" if run.state == "success" else "max_turn"
    for step in agent.memory.steps[1 : 1 + runner.settings.max_turn]:
        call = (step.tool_calls or [None])[0]
        if not step.is_final_answer:
            error = step.error and one_line(step.error)
            steps.append(
                Step(action=call and call.name, action_input=call and call.arguments, error=error, invalid=bool(error))
            )
    return Result(answer=answer, value=typed_value(question, answer), status=status, steps=steps, tokens=plain.tokens)  # type: ignore[arg-type]
