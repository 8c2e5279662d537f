"""What boxes say about size, position and relations."""

from collections.abc import Callable, Sequence

from agent_app.core.results import Box

Size = tuple[int, int]


def _centre(box: Box, axis: int) -> float:
    return (box.box[axis] + box.box[axis + 2]) / 2


def _length(box: Box, axis: int) -> int:
    return max(1, box.box[axis + 2] - box.box[axis])


_ORDERS: dict[str, Callable[[Box, Size], float]] = {
    "leftmost": lambda box, size: _centre(box, 0),
    "rightmost": lambda box, size: -_centre(box, 0),
    "topmost": lambda box, size: _centre(box, 1),
    "bottommost": lambda box, size: -_centre(box, 1),
    "largest": lambda box, size: -box.area,
    "smallest": lambda box, size: box.area,
    "middle": lambda box, size: abs(_centre(box, 0) - size[0] / 2),
}


def select(boxes: Sequence[Box], selector: str, rank: int, size: Size) -> list[Box]:
    return sorted(boxes, key=lambda box: _ORDERS[selector](box, size))[rank : rank + 1]


def on_side(boxes: Sequence[Box], side: str, size: Size) -> list[Box]:
    axis = 0 if side in ("left", "right") else 1
    return [box for box in boxes if (_centre(box, axis) < size[axis] / 2) == (side in ("left", "top"))]


def _lined_up(box: Box, other: Box) -> bool:
    return box.shared_length(other, 0) >= min(_length(box, 0), _length(other, 0)) / 2


def _rests_on(box: Box, other: Box) -> bool:
    """Its foot is on the other, and not on the floor in front of it. A rider's feet may hang to the ground."""
    slack = _length(other, 1) * 0.1
    is_above = _centre(box, 1) < _centre(other, 1) and box.box[3] <= other.box[3] + slack
    return _lined_up(box, other) and box.box[3] >= other.box[1] - slack and (is_above or box.box[3] < other.box[3])


RELATIONS: dict[str, Callable[[Box, Box], bool]] = {
    "on": _rests_on,
    "in": lambda box, other: box.overlap(other) >= 0.75 * box.area and box.area < other.area,
    "under": lambda box, other: _lined_up(box, other) and _centre(box, 1) > _centre(other, 1),
    "above": lambda box, other: _lined_up(box, other) and _centre(box, 1) < other.box[1],
    "left of": lambda box, other: _centre(box, 0) < _centre(other, 0),
    "right of": lambda box, other: _centre(box, 0) > _centre(other, 0),
    "next to": lambda box, other: all(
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
