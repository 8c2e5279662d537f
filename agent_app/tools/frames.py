"""What a tool saw in a video's frames, as one observation."""

import itertools
from collections.abc import Sequence

from rapidfuzz import fuzz

from agent_app.core.results import Box, Observation, weakest

# Each sampled frame's time, with what was seen then.
Seen = Sequence[tuple[float, Observation]]
_LEAST_DOUBTFUL_FRAMES, _SAME_LINE, _SURE_SCORE = 3, 85, 0.95


def stamped(boxes: Sequence[Box], seconds: float) -> list[Box]:
    return [box.model_copy(update={"seconds": seconds}) for box in boxes]


def most_at_once(seen: Seen) -> Observation:
    """With the times at which there were any. A brief, doubtful box is none, since among many frames some have one."""
    runs = [list(run) for has_any, run in itertools.groupby(seen, lambda each: bool(each[1].boxes)) if has_any]
    stays = [run for run in runs if len(run) >= _LEAST_DOUBTFUL_FRAMES or any(_sure_count(each) for _, each in run)]
    basis = weakest(*(each.basis or "model" for _, each in seen if each.basis != "estimated"))
    doubt = next(filter(None, (each.doubt for _, each in seen)), None)
    if not stays:
        basis = weakest(basis, "estimated" if runs else "measured")
        return Observation("None in any frame.", basis=basis, value=0, range=[0, 1] if runs else None, doubt=doubt)
    frames = [frame for run in stays for frame in run]
    # The second highest, since one frame may show a thing twice.
    ranked = sorted(frames, key=lambda frame: (-len(frame[1].boxes), -_sure_count(frame[1])))
    seconds, best = ranked[1] if len(ranked) > 2 and _sure_count(ranked[0][1]) < len(ranked[0][1].boxes) else ranked[0]
    low, high = min(len(best.boxes), max(_sure_count(each) for _, each in frames)), len(ranked[0][1].boxes)
    extent = None if low == high else [low, high]
    spans = [(round(run[0][0], 1), round(run[-1][0], 1)) for run in stays]
    times = ", ".join(f"{start}-{end} s" for start, end in spans)
    return Observation(
        f"At {seconds} s: {best}. That is the most at once. Seen at {times}.",
        basis=weakest(basis, "estimated" if extent else "measured"),
        value=len(best.boxes) if isinstance(best.value, int) else best.value,
        boxes=stamped(best.boxes, seconds),
        range=extent,
        doubt=doubt,
        details={
            **best.details,
            "spans": spans,
            "first_basis": weakest(basis, "measured" if _sure_count(frames[0][1]) else "estimated"),
        },
    )


def _sure_count(seen: Observation) -> int:
    return sum(not box.is_doubtful for box in seen.boxes)


def all_read(seen: Seen) -> Observation:
    """Each piece of text once, from the frame in which it first shows."""
    known: list[Box] = []
    for seconds, each in seen:
        new = [box for box in each.boxes if not (each.doubt or any(_is_same(box, x) for x in known))]
        known += stamped(new, seconds)
    unread = [(seconds, each.doubt) for seconds, each in seen if each.doubt]
    lines = [f"{box.seconds} s: {box.label}" for box in known]
    lines += [f"Print at {', '.join(str(seconds) for seconds, _ in unread)} s is illegible."] * bool(unread)
    return Observation(
        "\n".join(lines) or "Nothing could be read.",
        basis=weakest(*(each.basis or "model" for _, each in seen)),
        value="\n".join(box.label for box in known) or None,
        boxes=known,
        doubt=unread[0][1] if unread and not known else None,
    )


def _is_same(box: Box, other: Box) -> bool:
    """Another letter is news, unless OCR is unsure of one of the two readings."""
    first, second = ("".join(each.label.split()) for each in (box, other))
    return first == second or (min(box.score, other.score) < _SURE_SCORE and fuzz.ratio(first, second) >= _SAME_LINE)


def in_turn(seen: Seen) -> Observation:
    """A vision model's words for each frame. They give a value only if all agree."""
    said = [(seconds, each) for at, (seconds, each) in enumerate(seen) if not at or each != seen[at - 1][1]]
    if len(said) == 1:
        return said[0][1]
    doubt = "frames_differ" if any(each.value is not None or each.doubt for _, each in said) else None
    return Observation("\n".join(f"{seconds:.1f} s: {each}" for seconds, each in said), basis="model", doubt=doubt)
