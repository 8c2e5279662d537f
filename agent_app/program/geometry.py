"""What boxes say about size, position and relations."""

from collections.abc import Callable, Sequence

from agent_app.core.results import Box

Size = tuple[int, int]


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
    """By its centre. The sides are halves, and the middle is a third of the width."""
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


RELATIONS: dict[str, Callable[[Box, Box], bool]] = {
    "on": _rests_on,
    "inside": lambda box, other: box.overlap(other) >= 0.75 * box.area and box.area < other.area,
    "under": lambda box, other: _lined_up(box, other) and _centre(box, 1) > _centre(other, 1),
    "above": lambda box, other: _lined_up(box, other) and _centre(box, 1) < other.box[1],
    "left_of": lambda box, other: _centre(box, 0) < _centre(other, 0),
    "right_of": lambda box, other: _centre(box, 0) > _centre(other, 0),
    "next_to": lambda box, other: all(
        -box.shared_length(other, axis) <= max(_length(box, axis), _length(other, axis)) / 2 for axis in (0, 1)
    ),
}


def widened(box: Box, share: float, size: Size) -> tuple[int, int, int, int]:
    """With a margin, inside the picture, and at least a pixel each way."""
    across, down = (round(_length(box, axis) * share) for axis in (0, 1))
    left, top = min(max(0, box.box[0] - across), size[0] - 1), min(max(0, box.box[1] - down), size[1] - 1)
    return left, top, max(left + 1, min(size[0], box.box[2] + across)), max(top + 1, min(size[1], box.box[3] + down))


def around(boxes: Sequence[Box]) -> tuple[int, int, int, int]:
    lefts, tops, rights, bottoms = zip(*(box.box for box in boxes), strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)
