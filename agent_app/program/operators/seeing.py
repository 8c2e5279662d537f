"""Questions about one picture that are neither sums nor logic."""

import itertools
from typing import Any, Literal

from agent_app.core.results import Observation
from agent_app.program.geometry import RELATIONS, is_on_side
from agent_app.program.operators.logic import agreed, pair_of
from agent_app.program.scope import Finding, Scope, Unsure, located
from agent_app.program.tree import Node, Span, Things, operator

Attribute = Literal["colour", "action", "kind", "material"]
CaptionStyle = Literal["short", "long", "alt_text", "tags"]
Scene = Literal["place", "weather"]


def as_seen(seen: Observation) -> Finding:
    return Finding(seen.value, seen.basis or "model", facts={"seen": seen})


@operator("request", "one", is_guess=True)
async def look(scope: Scope, question: Span) -> Finding:
    return await scope.ask(question)


@operator("request", "one", is_guess=True)
async def scene(scope: Scope, aspect: Scene) -> Finding:
    return await scope.ask(scope.for_vision_model(Node("scene", (aspect,))))


@operator("request", is_guess=True)
async def attribute(scope: Scope, things: Things, name: Attribute) -> Finding:
    # The vision model needs no help with "the red dog", but cannot tell which is the largest.
    if not any(node.op in ("select", "nth", "side") for node in things.walk()):
        return await scope.ask(scope.for_vision_model(Node("attribute", (things, name))))
    [found] = await pair_of(scope, things)
    if len(found.boxes) > 1:
        raise Unsure(scope.say("which_one", boxes=found.boxes))
    question = scope.for_vision_model(Node("attribute", (Node("find", (found.boxes[0].label,)), name)))
    seen = await scope.call("RegionAttributeDescription", image=scope.picture, bbox=found, attribute=question)
    return Finding(seen.value, "model", text=scope.say("model_says", said=str(seen), value=seen.value))


@operator("request")
async def where(scope: Scope, things: Things) -> Finding:
    seen = await located(scope, things)
    return Finding(None, seen.basis or "model", facts={"seen": seen})


@operator("request")
async def which_side(scope: Scope, things: Things) -> Finding:
    found, size = await pair_of(scope, things), scope.size_of(scope.picture)
    is_left = agreed(scope, found, {is_on_side(box, "left", size) for box in found[0].boxes})
    return Finding("left" if is_left.value else "right", is_left.basis)


@operator("request")
async def side_of(scope: Scope, things: Things, others: Things) -> Finding:
    found = await pair_of(scope, things, others)
    pairs = itertools.product(found[0].boxes, found[1].boxes)
    is_left = agreed(scope, found, {RELATIONS["left_of"](*pair) for pair in pairs})
    return Finding("left" if is_left.value else "right", is_left.basis)


@operator("request", "one")
async def inventory(scope: Scope) -> Finding:
    return as_seen(await scope.call("ObjectDetection", image=scope.picture))


async def _captioned(scope: Scope, **wishes: str) -> Finding:
    seen = await scope.call("ImageCaption", image=scope.picture, language=scope.say("language"), **wishes)
    # A vision model that cannot write the question's language leaves the detector to say something in it.
    is_foreign = scope.is_foreign(seen)
    boxes = []
    if is_foreign and scope.has_tool("ObjectDetection"):
        boxes = (await scope.call("ObjectDetection", image=scope.picture)).boxes
    return Finding(seen.value, "model", text=scope.say("caption", seen=seen, is_foreign=is_foreign, boxes=boxes))


@operator("request", "one", is_guess=True)
async def caption(scope: Scope) -> Finding:
    return await _captioned(scope)


@operator("request", "one", is_guess=True)
async def caption_as(scope: Scope, style: CaptionStyle) -> Finding:
    return await _captioned(scope, style=style)


@operator("request", "one")
async def caption_from(scope: Scope, opening: Span) -> Finding:
    return await _captioned(scope, prefix=opening)


async def _info(scope: Scope) -> dict[str, Any]:
    facts = (await scope.call("ImageInfo", image=scope.picture)).value
    assert isinstance(facts, dict)
    return facts


@operator("request", "one")
async def size(scope: Scope) -> Finding:
    facts = await _info(scope)
    return Finding(f"{facts['width']}x{facts['height']}", facts=facts)


@operator("request", "one")
async def taken(scope: Scope) -> Finding:
    return Finding((await _info(scope))["taken"])


@operator("request", "one")
async def colours(scope: Scope) -> Finding:
    return Finding((await _info(scope))["colours"])


@operator("number", "one")
async def sharpness(scope: Scope) -> Finding:
    return Finding((await _info(scope))["sharpness"])


@operator("truth", "one")
async def blurry(scope: Scope) -> Finding:
    facts = await _info(scope)
    return Finding(facts["is_blurry"], facts=facts)
