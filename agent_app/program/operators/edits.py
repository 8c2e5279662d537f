"""Operators that make a picture. Each builds on the latest edit, so that what was hidden stays hidden."""

from typing import Literal

from agent_app.core.results import Observation
from agent_app.program.geometry import FACE, PLATE, around
from agent_app.program.scope import Absent, Finding, Scope, Unsure, located
from agent_app.program.tree import Node, Same, Span, Things, operator

Corner = Literal["top_left", "top_right", "bottom_left", "bottom_right"]
Position = Literal["top", "bottom", "left", "right", "middle", Corner, "anywhere"]


async def _hidden(scope: Scope, things: Node, **style: str) -> Finding:
    try:
        seen = await scope.call("Blur", image=scope.canvas()[0], text=scope.phrase(things), **style)
    except Absent:
        raise Unsure(scope.say("nothing_hidden", things=things)) from None
    usual = {"value": seen.value, "heads_for_faces": False, "missing": [], "passed_over": 0}
    text = scope.say("hidden", **usual | dict(seen.details))
    return Finding(seen.value, seen.basis or "model", text=text)


@operator("request", edit="hide")
async def hide(scope: Scope, things: Things) -> Finding:
    return await _hidden(scope, things)


@operator("request", edit="hide")
async def pixelate(scope: Scope, things: Things) -> Finding:
    return await _hidden(scope, things, style="pixelate")


@operator("request", edit="hide")
async def black_out(scope: Scope, things: Things) -> Finding:
    return await _hidden(scope, things, style="solid")


@operator("request", "one", edit="hide")
async def anonymise(scope: Scope) -> Finding:
    return await _hidden(scope, Node("union", (Node("find", (FACE,)), Node("find", (PLATE,)))))


async def _on_canvas(scope: Scope, things: Node) -> tuple[str, Observation]:
    canvas, unmarked = scope.canvas()
    if things.op == "objects":
        return canvas, await scope.call("ObjectDetection", image=unmarked)
    return canvas, await located(scope, things, unmarked)


@operator("request", edit="mark")
async def draw(scope: Scope, things: Things) -> Finding:
    canvas, seen = await _on_canvas(scope, things)
    if seen.boxes:
        await scope.call("DrawBox", image=canvas, bbox=seen)
    return Finding(seen.value, seen.basis or "model", seen.range, {"seen": seen})


@operator("request", edit="view")
async def crop(scope: Scope, things: Things) -> Finding:
    canvas, seen = await _on_canvas(scope, things)
    if not seen.boxes:
        raise Unsure(scope.say("nothing_to_crop", things=things))
    await scope.call("Crop", image=canvas, bbox=seen if len(seen.boxes) == 1 else str(around(seen.boxes)))
    return Finding(None, seen.basis or "model", facts={"seen": seen})


@operator("request", edit="extract")
async def cut_out(scope: Scope, things: Things) -> Finding:
    seen = await scope.call("SegmentObject", image=scope.canvas()[0], text=scope.phrase(things))
    return Finding(None, seen.basis or "model", facts={"seen": seen})


@operator("request", "one", edit="extract")
async def depth_map(scope: Scope) -> Finding:
    await scope.call("ImageToDepth", image=scope.canvas()[0])
    return Finding(basis="model")


@operator("request", "one", edit="mark")
async def write(scope: Scope, words: Span, position: Position) -> Finding:
    return await write_in(scope, words, position, "")


@operator("request", "one", edit="mark")
async def write_in(scope: Scope, words: Span, position: Position, colour: Span) -> Finding:
    options = {"position": "" if position == "anywhere" else position.replace("_", " "), "color": colour}
    given = {name: option for name, option in options.items() if option}
    await scope.call("AddText", image=scope.canvas()[0], text=words, **given)
    return Finding()


@operator("same")
async def original(scope: Scope, request: Same) -> Finding:
    return await scope.unedited().evaluate(request)
