"""Operators that pick regions out. A tool runs a whole tree of them in one step."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from agent_app.core.errors import ToolRefusal
from agent_app.core.results import Box
from agent_app.program.geometry import BY_DEPTH, PARTS, RELATIONS, farther_off, is_on_side, is_settled, owned, ranked
from agent_app.program.regions import Finder, Regions
from agent_app.program.tree import Span, Things, operator

Relation = Literal["on", "inside", "under", "above", "left_of", "right_of", "next_to", "behind", "in_front_of", "of"]
Side = Literal["left", "right", "top", "bottom", "middle"]
Extreme = Literal["leftmost", "rightmost", "topmost", "bottommost", "largest", "smallest"]


@operator("things", "one")
def find(finder: Finder, noun: Span) -> Regions:
    return finder.named(noun)


@operator("things", "one")
def objects(finder: Finder) -> Regions:
    return finder.objects()


@operator("things", "one")
def text(finder: Finder) -> Regions:
    return finder.text()


@operator("things", "one")
def words(finder: Finder, printed: Span) -> Regions:
    return finder.text(printed)


@operator("things")
def filter_(finder: Finder, things: Things, description: Span) -> Regions:
    return finder.described(finder.find(things), description, True)


@operator("things")
def filter_out(finder: Finder, things: Things, description: Span) -> Regions:
    return finder.described(finder.find(things), description, False)


@operator("things")
def relate(finder: Finder, things: Things, relation: Relation, others: Things) -> Regions:
    if relation in BY_DEPTH:
        raise ToolRefusal("Boxes do not show depth. VQA may be able to answer.")
    found = finder.find(things)
    if not (found.boxes or found.candidates):
        return found
    if relation == "of":
        owners = finder.find(others)
        parts = owned([*found.boxes, *found.candidates], owners.boxes)
        return found.where(parts.__contains__).relying_on(owners)
    anchors = finder.find(others)
    if not anchors.boxes:
        raise ToolRefusal("The detector did not see the thing that they are placed by. VQA may be able to answer.")

    def is_related(box: Box, places: Sequence[Box]) -> bool:
        return any(each.box != box.box and RELATIONS[relation](box, each) for each in places)

    def is_sure(box: Box) -> bool:
        return is_related(
            box, [each for each in anchors.boxes if not each.is_doubtful and is_settled(box, relation, each)]
        )

    possible = [*anchors.boxes, *anchors.plausible]
    boxes = [box for box in found.boxes if is_related(box, anchors.boxes)]
    if relation == "under":
        # People far behind an umbrella are below it in the picture too.
        boxes = [box for box in boxes if box not in farther_off(boxes)]
    doubtful = [box for box in (*found.boxes, *found.candidates) if box not in boxes and is_related(box, possible)]
    kept = replace(found, boxes=boxes, candidates=doubtful)
    return kept.in_doubt(lambda box: not is_sure(box)).relying_on(anchors)


@operator("things")
def side(finder: Finder, things: Things, part: Side) -> Regions:
    return finder.find(things).where(lambda box: is_on_side(box, part, finder.size))


@operator("things")
def select(finder: Finder, things: Things, extreme: Extreme) -> Regions:
    return nth(finder, things, "1", extreme)


@operator("things")
def nth(finder: Finder, things: Things, ordinal: Span, extreme: Extreme) -> Regions:
    found, place = finder.strict().find(things), slice(int(ordinal) - 1, int(ordinal) or None)
    chosen = ranked(found.boxes, extreme)[place]
    rivals = [box for box in ranked([*found.boxes, *found.candidates], extreme)[place] if box not in chosen]
    return replace(found, boxes=chosen, candidates=[] if chosen else rivals).in_doubt(lambda box: bool(rivals))


@operator("things")
def union(finder: Finder, first: Things, second: Things) -> Regions:
    one, other = finder.find(first), finder.find(second)
    # What is both, such as a dog and an animal, counts once.
    boxes = {(box.label, *box.box): box for box in (*one.boxes, *other.boxes)}
    candidates = {(box.label, *box.box): box for box in (*one.candidates, *other.candidates)}
    faint = [box for key, box in candidates.items() if key not in boxes]
    return replace(one, boxes=list(boxes.values()), candidates=faint).relying_on(other)


@operator("things")
def excluding(finder: Finder, things: Things, exceptions: Things) -> Regions:
    spared = finder.strict().find(exceptions)
    found = finder.find(things)
    # To spare a person is to spare their face, and to spare a car its plate.
    parts = owned([box for box in found.boxes if box.label in PARTS], spared.boxes)
    kept = found.where(lambda box: box not in parts and all(box.iou(each) < 0.7 for each in spared.boxes))
    return kept.relying_on(spared)
