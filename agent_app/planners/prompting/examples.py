"""Few-shot examples: the programs of `prompts/examples.yaml`, run by the interpreter on sample observations."""

import functools

from PIL import Image
from pydantic import Field

from agent_app.config.yaml_files import Strict, YamlFile
from agent_app.core.context import CallContext
from agent_app.core.locations import PROMPTS
from agent_app.core.results import Basis, Box, Observation, Step, Value
from agent_app.language.reader.reading import Reading
from agent_app.media.handles import Album
from agent_app.media.picture import Picture
from agent_app.planners.base import Outcome, Task, Turn
from agent_app.planners.custom.recipes import Translated, WorkedExample
from agent_app.planners.interpreter import Interpreter
from agent_app.planners.prompting.parsing import Decision
from agent_app.planners.prompting.templates import Templates
from agent_app.program.notation import parse_program
from agent_app.program.tree import nodes_of
from agent_app.tools.toolbox import Toolbox


class _Sample(Strict):
    tool: str
    text: str
    value: Value = None
    basis: Basis = "measured"
    range: list[int] | None = None
    boxes: dict[str, list[int]] = Field(default_factory=dict)
    details: dict[str, str | bool | dict[str, float]] = Field(default_factory=dict)

    def observation(self) -> Observation:
        boxes = [Box(label=label, score=1, box=box) for label, box in self.boxes.items()]
        return Observation(
            self.text, basis=self.basis, value=self.value, boxes=boxes, range=self.range, details=self.details
        )


class Example(Strict):
    question: Translated[str]
    program: Translated[str]
    images: int = 1
    observations: list[_Sample] = Field(default_factory=list)

    @functools.cached_property
    def operators(self) -> set[str]:
        return {node.op for node in nodes_of(parse_program(self.program["en"]))} - {"find", "number"}

    @property
    def tools(self) -> list[str]:
        return [sample.tool for sample in self.observations]

    def worked(self, templates: Templates, tools: Toolbox) -> WorkedExample:
        question = self.question[templates.language]
        album = Album(Picture(Image.new("RGB", (1, 1)), "array") for _ in range(self.images))
        reading = Reading(parse_program(self.program[templates.language], question), 1.0)
        task = Task(question, templates, tools, album, list(album), reading=reading)
        policy, samples, outcomes, turns = Interpreter().begin(task), iter(self.observations), list[Outcome](), []
        while (
            decision := policy(Turn(task, CallContext(), outcomes, lambda native: [], Toolbox, False)).decision
        ).calls:
            # An LLM makes one call a turn.
            for call in decision.calls:
                sample = next(samples)
                outcomes.append(Outcome(Step(), sample.observation()))
                turns.append((Decision(decision.thought, (call,)), sample.text))
        return WorkedExample(question, list(task.attached), turns, decision.answer or "")


@functools.cache
def shipped_examples() -> list[Example]:
    return YamlFile(PROMPTS / "examples.yaml").parse(list[Example])
