"""The tool that answers a question about all the attached files. A run has it only if it needs it."""

from dataclasses import replace
from typing import Annotated, ClassVar

from agentlego.types import Info

from agent_app.config.device import pictures_at_once
from agent_app.config.profiles import Profile
from agent_app.core.errors import ToolRefusal
from agent_app.core.results import Observation, weakest
from agent_app.language.reader.reading import read_request
from agent_app.language.wording import wording_of
from agent_app.media.folder import Folder
from agent_app.planners.base import Task
from agent_app.planners.folders.files import Files
from agent_app.planners.folders.scope import FolderScope, finished
from agent_app.program.operators.pictures import over_all
from agent_app.program.regions import Phrase
from agent_app.program.rewriting import points_back
from agent_app.program.scope import Finding, Unsure
from agent_app.program.tree import Node, nodes_of, type_of
from agent_app.tools.base import Tool
from agent_app.tools.toolbox import Toolbox


class AskAll(Tool):
    default_desc = (
        "Ask one plain question about all the attached files or a folder: which, how many, sums, most, by month, "
        "search by description, duplicates, or sort into classes."
    )
    patterns: ClassVar = {"question": r"[^\"\\\n]{1,200}"}
    # A first pass may take hours, and shows its progress.
    timeout = float("inf")
    task: Task

    def canonical(self, name: str, text: str) -> str:
        return text

    def apply(self, question: Annotated[str, Info("Such as: Which photos have a dog?")]) -> str:
        request = question.things if isinstance(question, Phrase) else self._read(question)
        task, files = self.task, Files(self.task, self.context, pictures_at_once(self.device))
        scope = FolderScope(task, list(files.members), may_look=True, host=self, files=files)
        if any(node.operator.edit for node in request.walk()):
            raise ToolRefusal(scope.say("no_folder_edit"))
        if request.op == "duplicates":
            request = Node("duplicate_groups")
        try:
            finding, doubt = finished(over_all(scope, request)), None
        except Unsure as unsure:
            finding, doubt = Finding(text=str(unsure)), "no_result"
        text = finding.text.strip()
        if type_of(request) == "truth" and isinstance(finding.value, bool):
            named = wording_of(task.templates.language).say("named", names=finding.facts.get("files", ()))
            text = scope.say("verdict", value=finding.value, basis=finding.basis, evidence=text or named).strip()
        lists = {
            name: sorted(getattr(files, name))
            for name in ("unreadable", "unsure", "doubtful", "partly_seen", "repeated", "passed_over")
        }
        is_partial = files.unreadable or files.unsure
        return Observation(
            f"{text}\n{scope.say('surveyed', count=len(files.members), **lists)}",
            basis=weakest(finding.basis, "estimated" if is_partial else "measured"),
            value=finding.value,
            range=finding.range,
            doubt=doubt,
            details={"files": finding.facts.get("files", []), "steps": {x: y.strip() for x, y in files.steps.items()}},
        )

    def _read(self, question: str) -> Node:
        reading = read_request(question)
        program = reading.program
        if not reading.is_understood or points_back(program) or len(program) > 1 or program[0].op == "other":
            raise ToolRefusal(f"Ask one plain question. The nearest reading is: {wording_of('en').reading(program)}.")
        return program[0]


def with_ask_all(task: Task, profile: Profile, device: str) -> Task:
    nodes = list(nodes_of(task.reading.program))
    is_needed = (
        any(isinstance(task.album[handle], Folder) for handle in task.attached)
        or any(node.operator.pictures == "collection" for node in nodes)
        or (len(task.attached) > 2 and any(node.op == "duplicates" for node in nodes))
    )
    if not (is_needed and task.attached):
        return task
    tool = AskAll(device, profile)
    tool.task = task
    return replace(task, tools=Toolbox([tool, *task.tools.values()]))
