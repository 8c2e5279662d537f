"""Which tools and examples an LLM planner is shown."""

import contextlib
from collections.abc import Iterator

from agent_app.core.context import CallContext
from agent_app.core.errors import ModelUnavailable
from agent_app.models.encoder import meanings
from agent_app.planners.base import Task
from agent_app.planners.custom.library import Library
from agent_app.planners.custom.recipes import Recipe, WorkedExample
from agent_app.planners.custom.running import recipes_in
from agent_app.planners.prompting.examples import Example, shipped_examples
from agent_app.program.tree import nodes_of
from agent_app.tools.base import Tool
from agent_app.tools.toolbox import Toolbox, needs_image

# What a question that the reader cannot place is most likely to need.
_GENERAL = ("VQA", "OCR", "Calculator", "ImageCaption", "CountGivenObject", "TextToBbox")
# An example of the first operator also shows how to do the others.
_KIN = {"size": ("taken", "colours", "sharpness"), "likeness": ("similar",), "write": ("write_in",), "price": ("cell",)}
_KIN |= {"read": ("read_on",), "hide": ("pixelate", "black_out"), "caption": ("caption_as", "caption_from")}
_KIN |= {"field": ("items", "cheapest", "dearest"), "choose": ("choose_for", "is_a"), "where": ("plates", "when")}
_WITHOUT_EXAMPLE = {"on_page": "SelectPage", "count_distinct": "TrackObjects"}


def _operators(task: Task) -> set[str]:
    used = {node.op for node in nodes_of(task.reading.program)}
    return used | {first for first, others in _KIN.items() if not used.isdisjoint(others)}


def _nearest(task: Task) -> list[Example]:
    used = _operators(task)
    return sorted(shipped_examples(), key=lambda each: -len(each.operators & used) / len(each.operators | used))


def nearest_examples(task: Task, library: Library, tools: Toolbox) -> Iterator[WorkedExample]:
    """The nearest first, of those that need only these tools. The user's own come before any that are not near."""
    used, shipped = _operators(task), _nearest(task)
    near, far = (
        [each for each in shipped if each.operators & used],
        [each for each in shipped if not each.operators & used],
    )
    candidates: list[Example | Recipe] = [*recipes_in(task.reading.program), *near]
    candidates += [*(each for each in library.recipes.values() if each not in candidates), *far]
    for each in candidates:
        names = each.tools if isinstance(each, Example) else [step.action for step in each.steps]
        if each.images <= len(task.attached) and all(map(tools.find, names)):
            if isinstance(each, Example):
                yield each.worked(task.templates, tools)
            elif each.example:
                yield each.worked_example(task.templates.language)


def usable_tools(task: Task) -> Toolbox:
    return Toolbox(tool for tool in task.tools.values() if task.album or not needs_image(tool))


def shown_tools(context: CallContext, task: Task, encoder: str, most: int) -> Toolbox:
    """The `most` tools that are nearest to the question. Up to `most` of the user's own are always shown."""
    usable = usable_tools(task)
    if len(usable) <= most:
        return usable
    own = [name for name, tool in usable.items() if not isinstance(tool, Tool)]
    if len(own) > most:
        with contextlib.suppress(ModelUnavailable):
            asked, *described = meanings(
                context, encoder, [task.question, *(usable[name].toolmeta.description for name in own)]
            )
            likeness = {name: vector @ asked for name, vector in zip(own, described, strict=True)}
            own = sorted(own, key=likeness.__getitem__, reverse=True)[:most]
    wanted, certain = (
        _operators(task),
        [step.action for recipe in recipes_in(task.reading.program) for step in recipe.steps],
    )
    certain += ["AskAll"] * ("AskAll" in usable) + [tool for op, tool in _WITHOUT_EXAMPLE.items() if op in wanted]
    for example in _nearest(task):
        if example.operators & wanted:
            wanted, certain = wanted - example.operators, certain + example.tools
    # A reading that the reader doubts adds to the general tools, and pushes none of them out.
    certain = certain if task.reading.is_understood else [*_GENERAL[:most], *certain[:2]]
    found = dict.fromkeys(filter(None, map(usable.find, [*certain, *own, *_GENERAL, *usable])))
    return Toolbox(list(found)[: max(most, len({*certain, *own}) + 2 * bool(own))])
