"""The hand-over of a program, and habits that no program shows, as examples for an LLM: `prompts/lessons.yaml`."""

import functools
from typing import Any

from agent_app.config.yaml_files import Strict, YamlFile
from agent_app.core.locations import PROMPTS
from agent_app.planners.custom.recipes import Translated
from agent_app.planners.prompting.parsing import Call, Decision
from agent_app.planners.prompting.templates import Templates


class _Step(Strict):
    thought: Translated[str]
    action: str
    input: dict[str, Any]
    observation: str | None = None
    error: str | None = None


class Lesson(Strict):
    question: Translated[str]
    steps: list[_Step]
    answer: Translated[str] | None = None

    def transcript(self, templates: Templates) -> str:
        language = templates.language
        lines = [templates.question(self.question[language], ["image_1"])]
        for step in self.steps:
            lines.append(Decision(step.thought[language], (Call(step.action, step.input),)).as_text())
            lines += [templates.feedback(step.observation, step.error)] if self.answer else []
        if self.answer:
            lines.append(Decision(templates.say("can_answer"), answer=self.answer[language]).as_text())
        return "\n".join(lines)


@functools.cache
def shipped_lessons() -> list[Lesson]:
    return YamlFile(PROMPTS / "lessons.yaml").parse(list[Lesson])
