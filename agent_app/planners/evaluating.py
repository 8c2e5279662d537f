"""Evaluate the nodes of a program for one run. This is the scope that operators are given."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any, Self

from agent_app.core.results import Observation
from agent_app.core.text import language_of
from agent_app.documents.currencies import asked_in, may_be
from agent_app.language.periods import period_in
from agent_app.language.wording import Wording, english_question, wording_of
from agent_app.planners.base import Outcome, Task
from agent_app.program.geometry import BY_DEPTH
from agent_app.program.periods import Period
from agent_app.program.regions import Phrase
from agent_app.program.scope import Absent, Collection, Failed, Finding, Refused, ToolCall, Unsure, perform, settled
from agent_app.program.tree import Node, type_of
from agent_app.tools.definition import definition
from agent_app.tools.describing import LookingTool

_FAILURES = {"fault": Failed, "nothing_found": Absent}
_TYPES: dict[str, tuple[type, ...]] = {"number": (int, float), "truth": (bool,)}


@dataclass(frozen=True)
class RunScope:
    task: Task
    pictures: Sequence[str]
    may_look: bool
    """False when an endpoint's LLM comes next, since the vision model's guess is then not the best that is left."""
    path: tuple[Node, ...] = ()
    """From the request down to the node that is being evaluated."""
    is_unedited: bool = False
    known: dict[str, Outcome] = field(default_factory=dict)
    """A program that needs one thing twice is not going in circles."""

    @property
    def wording(self) -> Wording:
        return wording_of(self.task.templates.language)

    @property
    def is_outermost(self) -> bool:
        return all(node.operator.gives == "same" for node in self.path[:-1])

    @property
    def picture(self) -> str:
        if len(self.pictures) != 1:
            raise Unsure(self.say("which_picture" if self.pictures else "needs_picture"))
        return self.pictures[0]

    def within(self, node: Node) -> Self:
        return replace(self, path=(*self.path, node))

    async def evaluate(self, node: Node) -> Finding:
        inner = self.within(node)
        try:
            finding: Finding = await node.operator.meaning(inner, *node.args)
        except Refused:
            # What no measuring tool can settle, the vision model may guess.
            if not inner.can_ask:
                raise
            finding = await inner.ask(inner.for_vision_model(node))
            # However confident, a small vision model tells front from back little better than chance.
            is_by_depth = any(each.op == "relate" and each.args[1] in BY_DEPTH for each in node.walk())
            if is_by_depth or type(finding.value) not in _TYPES.get(type_of(node), (type(finding.value),)):
                raise Unsure(f"{finding.text} {self.say('low_confidence')}") from None
            if not inner.is_outermost:
                finding = replace(finding, text=self.say("of_part", part=self.wording.words(node), text=finding.text))
        if finding.currency and (asked := asked_in(self.task.question)) and not may_be(finding.currency, asked):
            said = self.say("other_currency", code=finding.currency.rstrip("?"))
            raise Unsure(f"{finding.text or self.sentence(node, finding)} {said}".strip())
        return finding if finding.text else replace(finding, text=self.sentence(node, finding))

    async def each(self, node: Node) -> dict[str, Finding]:
        """If one picture has no result the whole has none, and what the others gave is still told."""
        results = await settled(*(self.on(picture).evaluate(node) for picture in self.pictures))
        findings, lines = {}, []
        for name, result in zip(map(self.name_of, self.pictures), results, strict=True):
            text = str(result) if isinstance(result, Unsure) else result.text
            if isinstance(result, Finding) and isinstance(result.value, bool) and type_of(node) == "truth":
                text = self.say("verdict", value=result.value, basis=result.basis, evidence=text)
            lines.append(self.say("of_picture", name=name, text=text))
            if isinstance(result, Finding):
                findings[name] = replace(result, text=lines[-1])
        if len(findings) < len(results):
            raise (Failed if any(isinstance(each, Failed) for each in results) else Unsure)("\n".join(lines))
        return findings

    def lines(self, findings: Mapping[str, Finding]) -> str:
        return "\n".join(each.text for each in findings.values())

    def leave_out(self, name: str, reason: Unsure) -> None:
        raise reason

    def collection(self) -> Collection:
        raise Unsure(self.say("not_covered"))

    def period(self, words: str) -> Period:
        if period := period_in(words, date.today()):
            return period
        raise Unsure(self.say("no_period", words=words))

    def sentence(self, node: Node, finding: Finding) -> str:
        return self.wording.sentence(node, finding)

    @property
    def is_video(self) -> bool:
        return self.task.album[self.picture].is_video

    async def outcome(self, thought: str, tool: str, arguments: dict[str, Any]) -> Outcome:
        if not (found := self.task.tools.find(tool)):
            raise Unsure(self.say("tool_is_off", tool=tool))
        key, options = json.dumps([tool, arguments], default=str), definition(found)
        if key not in self.known or options.volatile or options.side_effects:
            [self.known[key]] = await perform([ToolCall(thought, tool, arguments)])
        outcome = self.known[key]
        if outcome.observation is None:
            raise _FAILURES.get(outcome.failure or "", Refused)(self.say("could_not", detail=outcome.step.error))
        return outcome

    async def call(self, tool: str, /, **arguments: Any) -> Observation:
        # Regions that were found pass by their handle.
        given = {
            name: each.details["regions"] if isinstance(each, Observation) else each for name, each in arguments.items()
        }
        seen = (await self.outcome(self.wording.about("next_step", self.path[-1]), tool, given)).observation
        assert seen is not None
        return self.believed(seen)

    def believed(self, seen: Observation) -> Observation:
        if seen.doubt:
            lead = (
                self.say("model_says", said=str(seen), value=None)
                if seen.basis == "model"
                else self.say("tool_says", said=str(seen))
            )
            raise Unsure(f"{lead} {self.say(seen.doubt)}")
        return seen

    async def ask(self, question: str) -> Finding:
        if not self.may_look:
            raise Unsure(self.say("not_covered"))
        if not self._is_read(question):
            raise Unsure(self.say("unread_language"))
        seen = await self.call("VQA", image=self.picture, question=question)
        return Finding(seen.value, "model", text=self.say("model_says", said=str(seen), value=seen.value))

    def for_vision_model(self, node: Node) -> str:
        """The user's own words say most, where they are all about this node."""
        if self._is_whole_question(node) and self._is_read(self.task.question):
            return self.task.question
        if question := english_question(node):
            return question
        raise Unsure(self.say("unread_language"))

    @property
    def can_ask(self) -> bool:
        node = self.path[-1]
        is_as_typed = wording_of("en").file.operators[node.op].look is not None and self._is_read(self.task.question)
        return self.may_look and self.has_tool("VQA") and (is_as_typed or english_question(node) is not None)

    def _is_whole_question(self, node: Node) -> bool:
        is_short = len(self.task.question) <= 2 * len(english_question(node) or self.task.question)
        return self.task.reading.program == (node,) and not self.task.spelt_out and is_short

    def _is_read(self, question: str) -> bool:
        tool = self.task.tools.find("VQA")
        return not isinstance(tool, LookingTool) or tool.reads(language_of(question))

    def phrase(self, things: Node) -> str:
        return Phrase(self.wording.words(things), things)

    def say(self, message: str, **facts: Any) -> str:
        if message in self.wording.file.messages:
            return self.wording.say(message, **facts)
        return self.task.templates.say(message, facts.get("detail", ""))

    def on(self, *pictures: str) -> "RunScope":
        return replace(self, pictures=pictures)

    async def on_page(self, number: int) -> "RunScope":
        if number in (0, 1) and self.task.album[self.picture].page_count == 1:
            return self
        album = self.task.album
        # The latest edit that is still the whole document, and no page that was taken out of it.
        edits = (each for each in reversed(album) if self.picture in album.lineage(each) and album[each].is_document)
        arguments = {
            "image": self.picture if self.is_unedited else next(edits, self.picture),
            "number": number or self.task.album[self.picture].page_count,
        }
        return self.on(
            *(await self.outcome(self.wording.about("next_step", self.path[-1]), "SelectPage", arguments)).images
        )

    def unedited(self) -> "RunScope":
        return replace(self, pictures=[self.task.album.lineage(each)[-1] for each in self.pictures], is_unedited=True)

    def canvas(self) -> tuple[str, str]:
        album = self.task.album
        canvas = self.picture if self.is_unedited else album.latest(self.picture)
        # A second crop is of the whole picture, unless that would bring back what was hidden since.
        if self.path[-1].operator.edit in ("view", "extract"):
            whole = next(
                each for each in album.lineage(canvas) if "view" not in album.edits(each) or each == self.picture
            )
            canvas = canvas if album.is_exposed(whole) else whole
        return canvas, album.unmarked(canvas)

    def named(self, reference: str) -> str:
        album, attached = self.task.album, self.task.attached
        if reference.isdecimal():
            # "The first picture" is one of several that came together, or else one of the conversation's.
            in_order = attached if len(attached) > 1 else [each for each in album if each not in album.origins]
            found = in_order[int(reference) - 1 :][:1]
        else:
            names = {each: self.name_of(each).casefold() for each in reversed(album) if each not in album.origins}
            found = [each for each, name in names.items() if reference.casefold() in (name, name.rpartition(".")[0])]
        if handle := album.resolve(reference) or next(iter(found), None):
            return handle
        raise Unsure(
            self.say(
                "no_such_picture", detail=self.say("picture", number=reference) if reference.isdecimal() else reference
            )
        )

    def name_of(self, picture: str) -> str:
        album = self.task.album
        return album.file_name(picture) or album.lineage(picture)[-1]

    def size_of(self, picture: str) -> tuple[int, int]:
        return self.task.album[picture].size

    def has_tool(self, name: str) -> bool:
        return self.task.tools.find(name) is not None

    def is_foreign(self, text: str) -> bool:
        return language_of(text) != self.task.templates.language
