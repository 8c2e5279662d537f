"""What a run may show when it hides something, whichever planner made it."""

from collections import defaultdict
from pathlib import Path

from agent_app.planners.understanding import hides
from agent_app.program.tree import nodes_of
from agent_app.react.outputs import pictures_in
from agent_app.react.state import RunState
from agent_app.tools.definition import definition


def _hidings(state: RunState) -> dict[str, list[bool]]:
    """For each original, whether each call that was to hide something in it left nothing of that showing."""
    hidings = defaultdict(list)
    for outcome in state.outcomes:
        tool, seen = state.task.tools.find(outcome.step.action or ""), outcome.observation
        if tool and not outcome.step.invalid and definition(tool).edit == "hide":
            for handle in pictures_in(tool, outcome.step.action_input).values():
                is_done = not seen.doubt if seen is not None else outcome.failure == "nothing_found"
                hidings[state.task.album.original(handle)].append(is_done)
    return hidings


def is_hiding(state: RunState) -> bool:
    return hides(state.task.reading, state.task.tools) or bool(_hidings(state))


def pictures_to_show(state: RunState, is_answered: bool) -> list[Path]:
    """No step on the way to a hidden picture, and no picture in which only a part of what was asked is hidden."""
    if not state.saved_pictures:
        return []
    album, nodes, hidings = state.task.album, list(nodes_of(state.task.reading.program)), _hidings(state)
    ops, asked = {node.op for node in nodes}, sum(node.operator.edit == "hide" for node in nodes)

    def may_show(handle: str) -> bool:
        source = album.origins[handle].source if handle in album.origins else None
        if source and "original" not in ops and album.is_exposed(source, before=handle):
            return False
        done = hidings.get(album.original(handle), [])
        if not is_hiding(state) or (not done and hidings and is_answered and "in_picture" in ops):
            return True
        is_whole = all(done) and (is_answered or len(done) >= asked)
        return is_whole and "hide" in album.edits(handle) and not album.is_exposed(handle)

    return [path for handle, path in state.saved_pictures.items() if may_show(handle)]
