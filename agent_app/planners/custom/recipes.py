"""A recipe is a worked example: ways to ask, the steps, and how the answer follows from them."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, PrivateAttr, model_validator

from agent_app.config.yaml_files import Location, Strict, YamlFile
from agent_app.core.errors import InputError, one_line
from agent_app.core.results import Box, Value
from agent_app.core.text import LANGUAGES, Language
from agent_app.language.templates import evaluate, render
from agent_app.planners.prompting.parsing import Call, Decision

RESERVED_NAMES = {"image", "images", "question", "language", "steps"}

# Text or a list that is given once serves every language.
type Translated[T] = Annotated[
    dict[Language, T],
    BeforeValidator(lambda value: value if isinstance(value, dict) else dict.fromkeys(LANGUAGES, value)),
    Field(min_length=1),
]


def in_language[T](texts: dict[Language, T], language: Language) -> T:
    return texts.get(language) or next(iter(texts.values()))


@dataclass(frozen=True)
class StepResult:
    """What a template knows of a step that ran."""

    text: str
    value: Value = None
    boxes: list[Box] = field(default_factory=list)
    images: list[str] = field(default_factory=list)


class RecipeStep(Strict):
    thought: Translated[str]
    action: str
    input: dict[str, str | bool | int | float] = Field(default_factory=dict)
    when: str | None = None
    optional: bool = False
    sample: StepResult = StepResult("...")


class Example(Strict):
    question: Translated[str]
    slots: dict[str, Translated[str]] = Field(default_factory=dict)


class Recipe(Strict):
    name: str
    images: int = Field(1, ge=0, le=2)
    slots: dict[str, str] = Field(default_factory=dict)
    ask: Translated[list[str]]
    steps: list[RecipeStep] = Field(default_factory=list)
    answer: Translated[str] | None = None
    value: str | None = None
    combine: str | None = None
    in_english: str | None = None
    or_look: bool | Literal["unsure"] = False
    only_if: str | None = None
    makes: Literal["edit", "view"] | None = None
    """Such a recipe starts from the latest edit."""
    example: Example | None = None

    _file: YamlFile = PrivateAttr()
    _location: Location = PrivateAttr()

    @model_validator(mode="after")
    def _is_whole(self) -> "Recipe":
        if self.answer is None and (self.steps or not self.or_look):
            raise ValueError("answer is missing")
        if reserved := RESERVED_NAMES & set(self.slots):
            raise ValueError(f"a slot cannot be named {reserved.pop()}")
        return self

    def __hash__(self) -> int:
        return id(self)

    def applies(self, context: dict[str, Any]) -> bool:
        with self.blamed("only_if"):
            return self.only_if is None or bool(evaluate(self.only_if, context))

    def place(self, file: YamlFile, location: Location) -> None:
        self._file, self._location = file, location

    @contextmanager
    def blamed(self, *location: str | int) -> Iterator[None]:
        """Report a failure at this part of the recipe's file."""
        try:
            yield
        except Exception as error:
            cause = str(error) if isinstance(error, ValueError) else one_line(error)
            fault: InputError = self._file.fault([*self._location, *location], f"recipe {self.name}: {cause}")
            raise fault from error

    def is_due(self, index: int, context: dict[str, Any]) -> bool:
        with self.blamed("steps", index, "when"):
            return bool(evaluate(self.steps[index].when or "true", context))

    def decide(self, index: int, context: dict[str, Any]) -> Decision:
        step = self.steps[index]
        with self.blamed("steps", index, "thought"):
            thought = render(in_language(step.thought, context["language"]), context)
        with self.blamed("steps", index, "input"):
            arguments = {
                name: render(value, context) if isinstance(value, str) else value for name, value in step.input.items()
            }
        return Decision(thought, (Call(step.action, arguments),))

    def conclude(self, context: dict[str, Any]) -> tuple[str, Value]:
        with self.blamed("answer", context["language"]):
            answer = render(in_language(self.answer or {"en": ""}, context["language"]), context)
        with self.blamed("value"):
            return answer, evaluate(self.value, context) if self.value else None

    def combined(self, values: list[Value]) -> Value:
        """One value for several pictures."""
        with self.blamed("combine"):
            return evaluate(self.combine, {"values": values}) if self.combine and None not in values else None

    def english_question(self, context: dict[str, Any]) -> str | None:
        with self.blamed("in_english"):
            return render(self.in_english, context) if self.in_english else None

    def worked_example(self, language: Language) -> "WorkedExample":
        """The recipe played through on its sample observations."""
        example = self.example or Example(
            question={language: ""}, slots={name: {language: name} for name in self.slots}
        )
        question = in_language(example.question, language)
        slots = {name: in_language(value, language) for name, value in example.slots.items()}
        handles = [f"image_{number + 1}" for number in range(self.images)]
        context = recipe_context(question, language, handles, slots)
        turns = []
        for index, step in enumerate(self.steps):
            is_due = self.is_due(index, context)
            if is_due:
                turns.append((self.decide(index, context), step.sample.text))
            context["steps"].append(step.sample if is_due else None)
        return WorkedExample(question, handles, turns, self.conclude(context)[0])


@dataclass(frozen=True)
class WorkedExample:
    question: str
    handles: list[str]
    turns: list[tuple[Decision, str]]
    answer: str


def recipe_context(question: str, language: Language, handles: list[str], slots: dict[str, str]) -> dict[str, Any]:
    """The variables of a recipe's templates."""
    image = handles[0] if handles else None
    return {**slots, "question": question, "language": language, "image": image, "images": handles, "steps": []}
