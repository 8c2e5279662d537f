"""What boxes say about size, position and relations."""

import functools
import math
from collections.abc import Callable, Sequence

from agent_app.core.results import Box

Size = tuple[int, int]
FACE, HEAD, PLATE = PARTS = ("face", "head", "license plate")


def _centre(box: Box, axis: int) -> float:
    return (box.box[axis] + box.box[axis + 2]) / 2


def _length(box: Box, axis: int) -> int:
    return max(1, box.box[axis + 2] - box.box[axis])


_ORDERS: dict[str, Callable[[Box], float]] = {
    "leftmost": lambda box: _centre(box, 0),
    "rightmost": lambda box: -_centre(box, 0),
    "topmost": lambda box: _centre(box, 1),
    "bottommost": lambda box: -_centre(box, 1),
    "largest": lambda box: -box.area,
    "smallest": lambda box: box.area,
}


def ranked(boxes: Sequence[Box], extreme: str) -> list[Box]:
    return sorted(boxes, key=_ORDERS[extreme])


def is_on_side(box: Box, side: str, size: Size) -> bool:
    """Whether a box's centre is on that side. The sides are halves, and the middle is a third of the width."""
    if side == "middle":
        return abs(_centre(box, 0) - size[0] / 2) < size[0] / 6
    axis = 0 if side in ("left", "right") else 1
    return (_centre(box, axis) < size[axis] / 2) == (side in ("left", "top"))


def _lined_up(box: Box, other: Box) -> bool:
    return box.shared_length(other, 0) >= min(_length(box, 0), _length(other, 0)) / 2


def _rests_on(box: Box, other: Box) -> bool:
    """Its foot is on the other, and not on the floor in front of it. A rider's feet may hang to the ground."""
    slack = _length(other, 1) * 0.1
    is_above = _centre(box, 1) < _centre(other, 1) and box.box[3] <= other.box[3] + slack
    return _lined_up(box, other) and box.box[3] >= other.box[1] - slack and (is_above or box.box[3] < other.box[3])


def _is_under(box: Box, other: Box) -> bool:
    return _lined_up(box, other) and _centre(box, 1) > _centre(other, 1)


def is_settled(box: Box, relation: str, other: Box) -> bool:
    """Whether the boxes say all there is to say. Under, above and next to also depend on depth."""
    if relation in ("left_of", "right_of"):
        return abs(_centre(box, 0) - _centre(other, 0)) > 0.2 * max(_length(box, 0), _length(other, 0))
    return relation not in ("under", "above", "next_to")


def farther_off(boxes: Sequence[Box]) -> list[Box]:
    """The boxes that are far smaller than the largest of their kind, and so probably in the background."""
    return [box for box in boxes if any(each.label == box.label and each.area > 4 * box.area for each in boxes)]


BY_DEPTH = ("behind", "in_front_of")
RELATIONS: dict[str, Callable[[Box, Box], bool]] = {
    "on": _rests_on,
    "inside": lambda box, other: box.overlap(other) >= 0.75 * box.area and box.area < other.area,
    "under": _is_under,
    "above": lambda box, other: (
        _lined_up(box, other) and _centre(box, 1) < _centre(other, 1) and box.box[1] < other.box[1]
    ),
    "left_of": lambda box, other: _centre(box, 0) < _centre(other, 0),
    "right_of": lambda box, other: _centre(box, 0) > _centre(other, 0),
    "next_to": lambda box, other: all(
        -box.shared_length(other, axis) <= max(_length(box, axis), _length(other, axis)) / 2 for axis in (0, 1)
    ),
}


def owned(parts: Sequence[Box], owners: Sequence[Box]) -> list[Box]:
    """The parts that lie in an owner. Other people's faces may too, so a person has only the likeliest one."""
    kept = []
    for owner in owners:
        inside = [part for part in parts if part.overlap(owner) >= 0.6 * part.area and part.box != owner.box]
        faces = [part for part in inside if part.label in (FACE, HEAD)]
        if faces and owner.label == "person":
            kept.append(min(faces, key=functools.partial(_distance_from_crown, owner)))
        kept += [part for part in inside if part not in faces]
    return kept


def without_faces(people: Sequence[Box], faces: Sequence[Box]) -> list[Box]:
    """Those who are left when each face, nearest first, has gone to one person whose head it could be."""
    pairs = [(one, face) for one in people for face in faces if face.overlap(head_of(one, True)) >= 0.6 * face.area]
    left, taken = list(people), []
    for person, face in sorted(pairs, key=lambda pair: _distance_from_crown(*pair)):
        if person in left and face not in taken:
            left.remove(person)
            taken.append(face)
    return left


def _distance_from_crown(person: Box, face: Box) -> float:
    """The distance in lengths of the face, so that a small face in the background counts as far."""
    return math.hypot((_centre(face, 0) - _centre(person, 0)) / 2, face.box[1] - person.box[1]) / _length(face, 1)


def head_of(person: Box, is_generous: bool) -> Box:
    """The top of the box. Someone who is wider than tall may be lying down, with the head anywhere."""
    left, top, right, _ = person.box
    width, height = _length(person, 0), _length(person, 1)
    depth = max(0.3 * height, 1.1 * width) if is_generous else min(0.5 * height, max(0.2 * height, 0.6 * width))
    depth = height if width > 2 * height else depth
    inset = 0 if is_generous or depth == height else width // 8
    return Box(
        label=HEAD,
        score=person.score,
        box=[left + inset, max(0, top - height // 30), right - inset, top + round(min(height, depth))],
    )


def widened(box: Box, share: float, size: Size) -> tuple[int, int, int, int]:
    """The box's corners with a margin, inside the picture, and at least a pixel each way."""
    across, down = (round(_length(box, axis) * share) for axis in (0, 1))
    left, top = min(max(0, box.box[0] - across), size[0] - 1), min(max(0, box.box[1] - down), size[1] - 1)
    return left, top, max(left + 1, min(size[0], box.box[2] + across)), max(top + 1, min(size[1], box.box[3] + down))


def quarters(size: Size) -> list[tuple[int, int, int, int]]:
    """They overlap. In them, small and distant things are large enough to be seen."""
    width, height = size
    starts = [(x, y) for x in (0, 0.4) for y in (0, 0.4)] if min(size) >= 64 else []
    return [
        (round(x * width), round(y * height), round((x + 0.6) * width), round((y + 0.6) * height)) for x, y in starts
    ]


def around(boxes: Sequence[Box]) -> tuple[int, int, int, int]:
    lefts, tops, rights, bottoms = zip(*(box.box for box in boxes), strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)
