"""Which words fit a picture, or a thing in it. Where Classify is not sure, the vision model is asked."""

from typing import Any

from agent_app.program.rewriting import members
from agent_app.program.scope import Failed, Finding, Refused, Scope, Unsure, located
from agent_app.program.tree import Node, Options, Span, Things, operator

SURE_ODDS = 0.8
# Words such as "indoors" score low even where they fit, so a no needs far longer odds than a yes.
_SURE_OF_NO = 0.02
# Of the odds of all the options, since the question takes it that one of them fits.
_LEAST_SHARE = 0.55


@operator("options", "none")
def option(label: None, words: Span) -> None:
    """Options are only read, by the operator that has them."""


@operator("options", "none")
def among(label: None, first: Options, second: Options) -> None:
    """Two or more options."""


async def _odds(scope: Scope, labels: list[str], **place: Any) -> dict[str, float]:
    if not scope.has_tool("Classify"):
        raise Refused(scope.say("tool_is_off", tool="Classify"))
    # A comma would part one label into two.
    plain = [label.translate(str.maketrans(",，、", "   ")).strip() for label in labels]
    try:
        seen = await scope.call("Classify", image=scope.picture, labels=", ".join(plain), **place)
    except Failed as failure:
        # As when its weights cannot be fetched.
        raise Refused(str(failure)) if scope.can_ask else failure from None
    return {label: seen.details["odds"][each] for label, each in zip(labels, plain, strict=True)}


async def _place_of(scope: Scope, things: Node) -> dict[str, Any]:
    """Its box, if the detector finds just one. Without one, the whole picture has to serve."""
    try:
        seen = await located(scope, things)
    except Refused:
        return {}
    if len(seen.boxes) != 1:
        raise Refused(scope.say("which_one", boxes=seen.boxes) if seen.boxes else scope.say("not_found", things=things))
    return {"bbox": seen}


async def whether(scope: Scope, label: str, sure_of_no: float = _SURE_OF_NO, **place: Any) -> Finding:
    [odds] = (await _odds(scope, [label], **place)).values()
    said = scope.say("odds", label=label, percent=round(100 * odds))
    if odds < SURE_ODDS and (odds > sure_of_no or scope.can_ask):
        raise Refused(f"{said} {scope.say('low_confidence')}")
    return Finding(odds >= SURE_ODDS, "model", text=said)


@operator("truth", "one", is_guess=True)
async def is_a(scope: Scope, label: Span) -> Finding:
    return await whether(scope, label)


@operator("truth", is_guess=True)
async def fits(scope: Scope, things: Things, words: Span) -> Finding:
    # The vision model judges one description better, but cannot tell which thing is the largest or the second.
    is_picked = any(node.op in ("select", "nth", "side") for node in things.walk())
    if scope.can_ask and not is_picked:
        raise Refused(scope.say("not_covered"))
    place = await _place_of(scope, things)
    if is_picked and not place:
        raise Unsure(scope.say("not_found", things=things))
    if not is_picked:
        return await whether(scope, scope.say("described", things=things, words=words), **place)
    [box] = place["bbox"].boxes
    question = scope.for_vision_model(Node("fits", (Node("find", (box.label,)), words)))
    seen = await scope.call("RegionAttributeDescription", image=scope.picture, attribute=question, **place)
    said = scope.say("model_says", said=str(seen), value=seen.value)
    if not isinstance(seen.value, bool):
        raise Unsure(said)
    return Finding(seen.value, "model", text=said)


async def _chosen(scope: Scope, labels: dict[str, str], **place: Any) -> Finding:
    """`labels` gives each option as it was asked, by the words that Classify is given."""
    odds = await _odds(scope, list(labels), **place)
    best, fitting = max(odds, key=odds.__getitem__), sum(odds.values())
    share = odds[best] / fitting
    said = scope.say("chosen", label=labels[best], percent=round(100 * share))
    if fitting < _SURE_OF_NO:
        raise Unsure(scope.say("none_fits", label=labels[best]))
    if share < _LEAST_SHARE:
        raise Unsure(f"{said} {scope.say('low_confidence')}")
    return Finding(labels[best], "model", text=said)


def options_in(options: Node) -> list[str]:
    return [each.args[0] for each in members(options, "among")]


@operator("request", "one", is_guess=True)
async def choose(scope: Scope, options: Options) -> Finding:
    return await _chosen(scope, {words: words for words in options_in(options)})


@operator("request", is_guess=True)
async def choose_for(scope: Scope, things: Things, options: Options) -> Finding:
    thing = next((node for node in things.walk() if node.op == "find"), things)
    labels = {scope.say("described", things=thing, words=words): words for words in options_in(options)}
    return await _chosen(scope, labels, **await _place_of(scope, things))
