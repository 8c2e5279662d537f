"""Questions about time in a video or an animation."""

from agent_app.program.scope import Finding, Scope, Unsure
from agent_app.program.tree import Node, Things, operator


@operator("number")
async def when(scope: Scope, things: Things) -> Finding:
    if not scope.is_video:
        raise Unsure(scope.say("needs_video"))
    seen = await scope.call("TextToBbox", image=scope.picture, text=scope.phrase(things))
    if not seen.boxes:
        raise Unsure(scope.say("not_found", things=things))
    spans = seen.details["spans"]
    return Finding(spans[0][0], seen.details["first_basis"], facts={"spans": spans})


@operator("number")
async def count_distinct(scope: Scope, things: Things) -> Finding:
    if not scope.is_video:
        return await scope.evaluate(Node("count", (things,)))
    seen = await scope.call("TrackObjects", image=scope.picture, text=scope.phrase(things))
    return Finding(seen.value, seen.basis or "model", seen.range)
