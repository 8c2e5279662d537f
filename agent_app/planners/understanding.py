"""Read a question with all that bears on it: the user's own recipes and tools, and the conversation so far."""

from collections.abc import Sequence
from dataclasses import replace

from agent_app.core.context import CallContext
from agent_app.language.reader.reading import Reading
from agent_app.language.wording import wording_of
from agent_app.media.folder import Folder
from agent_app.planners.base import Task
from agent_app.planners.custom.choosing import CustomReader
from agent_app.planners.custom.running import recipes_in
from agent_app.planners.prompting.history import PastTurn
from agent_app.program.operators.numbers import is_number
from agent_app.program.rewriting import points_back, resolved
from agent_app.program.tree import (
    Node,
    Program,
    has_hiding,
    is_over_pictures,
    is_per_picture,
    is_social,
    nodes_of,
    type_of,
)
from agent_app.tools.definition import definition
from agent_app.tools.toolbox import Toolbox


def understood(context: CallContext, task: Task, reader: CustomReader) -> Task:
    """The task with its reading."""
    turns = [*task.history, PastTurn(task.question, "", [each for each in task.attached if _is_new(each, task)])]
    readings: list[Reading] = []
    for turn in reversed(turns):
        reading = reader.read(context, turn.question, task.tools)
        readings.insert(0, reading)
        if not (points_back(reading.program) or is_social(reading.program[0])):
            break
    program: Program = ()
    previous: PastTurn | None = None
    for turn, reading in zip(turns[-len(readings) :], readings, strict=True):
        if not is_social(reading.program[0]) or turn is turns[-1]:
            last = _last_result(
                program, previous, has_new_pictures=bool(turn.given), is_summed=_is_summed(reading.program)
            )
            program, previous = resolved(_of_those(reading.program, previous), program, last), turn
            program = program if reading.is_understood or turn is turns[-1] else ()
    is_follow_up = program != resolved(reading.program)
    return replace(
        task,
        reading=reading._replace(program=program),
        spelt_out=wording_of(task.templates.language).reading(program) if is_follow_up else None,
        attached=_pictures_for(task, program, _is_summed(reading.program)),
    )


def hides(reading: Reading, tools: Toolbox) -> bool:
    """Whether it hides something: by itself, through a user's recipe, or perhaps, where it was not understood."""
    steps = [step for recipe in recipes_in(reading.program) for step in recipe.steps]
    in_recipe = any(definition(tool).edit == "hide" for step in steps if (tool := tools.find(step.action)))
    return in_recipe or has_hiding(reading.program) or (reading.may_hide and not reading.is_understood)


def _of_those(program: Program, turn: PastTurn | None) -> Program:
    def named(node: Node) -> Node:
        return Node("of_files", (tuple(turn.files), *node.args)) if node.op == "those" and turn and turn.files else node

    return tuple(request.mapped(named) for request in program)


def _is_new(handle: str, task: Task) -> bool:
    return all(handle not in turn.given for turn in task.history)


def _is_summed(program: Program) -> bool:
    return any(is_over_pictures(node) and node.args == (Node("last"),) for node in nodes_of(program))


def _last_result(program: Program, turn: PastTurn | None, has_new_pictures: bool, is_summed: bool) -> Node | None:
    """The program that gave it, so that its doubt is kept. With other pictures that would give another result."""
    request = next((each for each in reversed(program) if type_of(each) == "number"), None)
    if request and request.op != "custom" and (is_summed or not has_new_pictures):
        return (
            Node("sum", (request,))
            if turn and turn.is_about_several and is_per_picture(request) and not is_summed
            else request
        )
    if is_summed and turn is None:
        # With nothing before it, "add them up" can only be about receipts.
        return Node("field", ("total",))
    is_exact = turn and turn.basis == "measured" and is_number(turn.value)
    return Node("number", (str(turn.value),)) if turn and is_exact else None


def _pictures_for(task: Task, program: Program, is_summed: bool) -> Sequence[str]:
    """A question about several pictures, with only one at hand, is about those of the conversation."""
    given = [each for each in task.album if each not in task.album.origins]
    nodes = list(nodes_of(program))
    if any(isinstance(task.album[each], Folder) for each in task.attached):
        return task.attached
    if len(task.attached) == 1 and any(node.op == "like_sample" for node in nodes):
        return [*task.attached, *[each for each in given if isinstance(task.album[each], Folder)][-1:]]
    if len(task.attached) == 1 and any(node.operator.pictures == "pair" for node in nodes):
        return given[-2:]
    # A sum may also be one of a single picture's numbers.
    if len(task.attached) == 1 and (is_summed or any(is_over_pictures(each) and each.op != "sum" for each in nodes)):
        # A receipt that was given twice is paid once.
        return list(
            {task.album[each].digest: each for each in given if not isinstance(task.album[each], Folder)}.values()
        )
    return task.attached
