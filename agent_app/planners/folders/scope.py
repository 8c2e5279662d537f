"""Run a program over many files. Its calls go straight to the tools, and each file's are noted for the trace."""

from collections.abc import Coroutine, Mapping
from dataclasses import dataclass, replace
from typing import Any

from agent_app.core.errors import NothingFound, ToolRefusal
from agent_app.core.results import Observation
from agent_app.language.errors import explained_in
from agent_app.media.picture import Picture
from agent_app.planners.base import Outcome
from agent_app.planners.evaluating import RunScope
from agent_app.planners.folders.collection import Collection
from agent_app.planners.folders.files import Files
from agent_app.program.scope import Absent, Finding, Refused, Unsure
from agent_app.program.tree import Node, type_of
from agent_app.tools.base import Tool
from agent_app.tools.pages import PictureIO

_MOST_LINES, _LONGEST_NOTE = 30, 200


def finished[T](running: Coroutine[Any, Any, T]) -> T:
    """The result of an operator that never has to pause."""
    try:
        running.send(None)
    except StopIteration as stop:
        result: T = stop.value
        return result
    raise AssertionError("a folder's program paused")


@dataclass(frozen=True, kw_only=True)
class FolderScope(RunScope):
    """`pictures` are file names."""

    host: Tool
    files: Files
    opened: Picture | None = None
    """The one file that a part of the program is being run on."""

    async def each(self, node: Node) -> dict[str, Finding]:
        """A file with no sure result is left out, and the answer names it."""

        def work(name: str, picture: Picture) -> Finding | Unsure:
            try:
                return finished(replace(self, pictures=(name,), opened=picture).evaluate(node))
            except Unsure as unsure:
                return unsure.with_traceback(None)

        findings = {}
        for name, result in self.files.survey(self.pictures, work):
            if isinstance(result, Unsure):
                self.leave_out(name, result)
                continue
            findings[name] = replace(result, facts={})
            if result.basis == "estimated":
                self.files.doubtful[name] = None
        if not findings:
            raise Unsure(next(iter(self.files.unsure.values()), "") or self.say("no_files"))
        names = [name for name in self.pictures if name in findings]
        if any(each.is_money for each in findings.values()):
            # A receipt that was saved twice is paid once.
            firsts = {
                self.files.digest(name) or name: name for name in sorted(names, key=lambda x: (len(x), x), reverse=True)
            }
            self.files.repeated += sorted(set(names) - {*firsts.values(), *self.files.repeated})
            names = [name for name in names if firsts[self.files.digest(name) or name] == name]
        return {name: findings[name] for name in names}

    def leave_out(self, name: str, reason: Unsure) -> None:
        self.files.unsure[name] = str(reason)
        self.files.steps[name] += f"{reason}\n"

    def lines(self, findings: Mapping[str, Finding]) -> str:
        """Which files hold a condition is the answer itself, so only other values are listed."""
        told = [name for name, each in findings.items() if not isinstance(each.value, bool)]
        lines = [self.say("of_picture", name=name, text=_brief(findings[name])) for name in told[:_MOST_LINES]]
        return "\n".join([*lines, "…"] if len(told) > _MOST_LINES else lines)

    def collection(self) -> Collection:
        return Collection(self.host, self.files, self.pictures, self.say)

    def sentence(self, node: Node, finding: Finding) -> str:
        """Leave out the sentence for one file's number or truth, since nobody reads ten thousand of them."""
        is_unread = self.opened and type_of(node) != "request"
        return "" if is_unread else super().sentence(node, finding)

    def phrase(self, things: Node) -> str:
        return self.files.phrases.get(things) or self.files.phrases.setdefault(things, super().phrase(things))

    async def call(self, tool: str, /, **arguments: Any) -> Observation:
        found = self.task.tools.find(tool)
        if not isinstance(found, Tool):
            raise Unsure(self.say("not_covered" if found else "tool_is_off", tool=tool))
        pictures = {name: PictureIO(self._picture(arguments[name])) for name in ("image", "other") if name in arguments}
        said = f"{tool}({', '.join(str(each) for name, each in arguments.items() if name not in pictures)})"
        try:
            seen: Observation = found.within(self.host.context).run(arguments | pictures)
        except ToolRefusal as refusal:
            cause = explained_in(self.task.templates.language, refusal)
            self._note(f"{said} → {cause}")
            raise (Absent if isinstance(refusal, NothingFound) else Refused)(
                self.say("could_not", detail=cause)
            ) from None
        self._note(f"{said} → {seen}")
        return self.believed(seen)

    async def outcome(self, thought: str, tool: str, arguments: dict[str, Any]) -> Outcome:
        """A user's recipe runs only as steps of the loop."""
        raise Unsure(self.say("not_covered"))

    def _note(self, step: str) -> None:
        if self.opened:
            self.files.steps[self.picture] += f"{step[:_LONGEST_NOTE]}\n"

    def _picture(self, name: str) -> Picture:
        return self.opened or self.files.picture(name)

    async def on_page(self, number: int) -> "FolderScope":
        document = self._picture(self.picture)
        if number > document.page_count:
            raise Unsure(self.say("no_page", number=number))
        return replace(self, opened=document.page(number or document.page_count))

    def named(self, reference: str) -> str:
        if reference not in self.files.members:
            raise Unsure(self.say("no_such_picture", detail=reference))
        return reference

    def unedited(self) -> "FolderScope":
        return self

    def name_of(self, picture: str) -> str:
        return picture

    def size_of(self, picture: str) -> tuple[int, int]:
        return self._picture(picture).size

    @property
    def is_video(self) -> bool:
        return self._picture(self.picture).is_video


def _brief(finding: Finding) -> str:
    if finding.is_money:
        return f"{finding.value:.2f} {finding.currency}".strip()
    return " ".join(str(finding.text if finding.value is None else finding.value).split())[:_LONGEST_NOTE]
