"""The `recipes` planner, which is no LLM. It runs the question's program, and each call is a ReAct step."""

import json
from collections.abc import Sequence
from dataclasses import replace

from agent_app.core.results import FieldResult, Status, weakest
from agent_app.planners.base import Policy, Reply, Task, Turn, Verdict
from agent_app.planners.evaluating import RunScope
from agent_app.planners.folders.asking import AskAll
from agent_app.planners.prompting.parsing import Call, Decision
from agent_app.program.operators.pictures import over_all
from agent_app.program.operators.reading import field_names
from agent_app.program.regions import Phrase
from agent_app.program.rewriting import points_back
from agent_app.program.scope import Failed, Finding, ToolCall, Unsure, settled
from agent_app.program.tree import Node, Program, is_per_picture, type_of

Results = Sequence[Finding | Unsure]


class Interpreter:
    name, model = "recipes", "agent-app reader"
    is_llm, uses_endpoint, context_tokens = False, False, 0

    def __init__(self, may_look: bool = True) -> None:
        self._may_look = may_look

    def begin(self, task: Task) -> Policy:
        scope = RunScope(task, task.attached, self._may_look)
        running, asked = _answer(scope), list[ToolCall]()
        opening = [scope.wording.opening(task.reading.program, task.reading.is_understood)]

        def reply(turn: Turn) -> Reply:
            try:
                asked[:] = running.send(_outcomes_of(asked, turn) if asked else None)
            except StopIteration as stop:
                answer, verdict = stop.value
                decision = Decision(opening.pop() if opening else task.templates.say("can_answer"), answer=answer)
                return Reply(decision.as_text(), decision, verdict=verdict)
            calls = tuple(Call(each.tool, each.arguments) for each in _distinct(asked).values())
            decision = Decision(opening.pop() if opening else asked[0].thought, calls)
            return Reply(decision.as_text(), decision)

        return reply


def _key(call: ToolCall) -> str:
    return json.dumps([call.tool, call.arguments], default=str)


def _distinct(calls: Sequence[ToolCall]) -> dict[str, ToolCall]:
    """Two branches may need the same call in one turn."""
    return {_key(call): call for call in calls}


def _outcomes_of(calls: Sequence[ToolCall], turn: Turn) -> list[object]:
    made = _distinct(calls)
    outcomes = dict(zip(made, turn.outcomes[-len(made) :], strict=True))
    return [outcomes[_key(call)] for call in calls]


async def _answer(scope: RunScope) -> tuple[str, Verdict]:
    reading = scope.task.reading
    if not reading.is_understood:
        return f"{scope.wording.opening(reading.program, False)} {scope.say('help')}", Verdict("unsure")
    if points_back(reading.program):
        return scope.say("refers_to_nothing"), Verdict("unsure")
    requests, notes = reading.program, []
    if any(request.op == "other" for request in requests):
        # Half of an edit may show what the other half was to hide.
        requests = tuple(request for request in requests if not _edits(request))
        notes = [scope.say("no_edit")] * (requests != reading.program) + [scope.say("help")]
    results = await _run(scope, requests)
    lines = [str(each) if isinstance(each, Unsure) else each.text for each in results]
    if skipped := requests[len(results) :]:
        lines.append(scope.say("not_done", reading=scope.wording.reading(skipped)))
    return "\n".join([*dict.fromkeys(lines), *notes]), _verdict(requests, results)


def _edits(request: Node) -> set[str]:
    return {edit for node in request.walk() if (edit := node.operator.edit)}


async def _run(scope: RunScope, requests: Program) -> Results:
    """Questions go side by side. Edits go in order, and the first that fails ends the run."""
    if not any(_edits(request) or request.op == "custom" for request in requests):
        return await settled(*(_stated(scope, request) for request in requests))
    results: list[Finding | Unsure] = []
    for request in requests:
        before = set(scope.task.album)
        results += await settled(_stated(scope, request))
        if isinstance(results[-1], Unsure) and _edits(request):
            break
        latest = [scope.task.album.latest(each) for each in scope.pictures]
        if latest and all(each not in before and scope.task.album.edits(each)[0] == "view" for each in latest):
            # After a crop, the later parts are about the crop.
            scope = scope.on(*latest)
    return results


async def _stated(scope: RunScope, request: Node) -> Finding:
    """A request's result as the user is told it: with its yes or no, and a word on mixed evidence."""
    if scope.has_tool(AskAll.__name__) and any(node.operator.pictures not in (None, "none") for node in request.walk()):
        return await _of_all(scope, request)
    if len(scope.pictures) > 1 and is_per_picture(request):
        finding = await over_all(scope, request)
    else:
        finding = await scope.evaluate(request)
        if type_of(request) == "truth":
            finding = replace(
                finding, text=scope.say("verdict", value=finding.value, basis=finding.basis, evidence=finding.text)
            )
    if finding.basis == "estimated" and not finding.range and type_of(request) != "truth" and request.op != "read":
        return replace(finding, text=f"{finding.text} {scope.say('mixed_evidence')}")
    return finding


async def _of_all(scope: RunScope, request: Node) -> Finding:
    words = scope.wording.words(request)
    seen = (await scope.outcome(words, AskAll.__name__, {"question": Phrase(words, request)})).observation
    assert seen is not None
    if seen.doubt:
        raise Unsure(str(seen))
    return Finding(seen.value, seen.basis or "model", seen.range, {"files": seen.details["files"]}, text=str(seen))


def _verdict(requests: Program, results: Results) -> Verdict:
    findings = [each for each in results if isinstance(each, Finding)]
    fields = {name: _field_result(each) for name, each in zip(field_names(requests), results, strict=False)}
    if len(findings) < len(requests):
        status: Status = "error" if any(isinstance(each, Failed) for each in results) else "unsure"
        return Verdict(status, fields=fields)
    basis, pairs = weakest(*(each.basis for each in findings)), list(zip(requests, findings, strict=True))
    if len(fields) > 1:
        return Verdict("answered", {name: each.value for name, each in fields.items()}, basis, fields=fields)
    # The number of regions that were drawn or hidden is a value only for want of any other.
    valued = sorted((pair for pair in pairs if pair[1].value is not None), key=lambda pair: not _edits(pair[0]))
    last = valued[-1][1] if valued else Finding()
    return Verdict("answered", last.value, basis, last.range, fields, last.facts.get("files", ()))


def _field_result(result: Finding | Unsure) -> FieldResult:
    if isinstance(result, Unsure):
        return FieldResult(answer=str(result))
    value, currency = result.facts.get("each", result.value), result.facts.get("currencies", result.currency)
    return FieldResult(value=value, basis=result.basis, currency=currency or None, answer=result.text)
