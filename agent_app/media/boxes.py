"""Draw boxes so that they can be counted by eye: thin, numbered, and with tags that keep clear of small things."""

from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw

from agent_app.core.results import Box
from agent_app.media.lettering import font_of_size, missing_glyphs

_COLOURS = ("#d81b60", "#1e66f5", "#00897b", "#e65100", "#8e24aa", "#2e7d32", "#6d4c41", "#00838f")
_LONGEST_LABEL = 40
# With more boxes than this, only the largest of each class is named. The colour tells which others are alike.
_MOST_NAMED = 3
_MOST_TAGS = 300


def draw_boxes(image: Image.Image, boxes: Sequence[Box], scale: float = 1.0) -> Image.Image:
    """A copy with the boxes on it. `scale` maps their coordinates onto a resized image."""
    canvas = image.copy()
    draw, line = ImageDraw.Draw(canvas), max(1, round(max(canvas.size) / 520))
    classes = list(dict.fromkeys(box.category for box in boxes))
    colours = [_COLOURS[classes.index(box.category) % len(_COLOURS)] for box in boxes]
    corners = np.reshape([box.box for box in boxes], (-1, 4)) * scale
    for box, edges, colour in zip(boxes, corners, colours, strict=True):
        # The white rim shows the box on a background of its own colour.
        rim = -(-line // 2)
        draw.rectangle((edges + np.array([-rim, -rim, rim, rim])).tolist(), None, "white", rim)
        if box.is_doubtful:
            _dashed(draw, edges.tolist(), colour, line)
        else:
            draw.rectangle(edges.tolist(), outline=colour, width=line)

    # Small things get small tags.
    usual = np.median(corners[:, 3] - corners[:, 1]) / 4 if boxes else 0
    font = font_of_size(max(10, round(np.clip(usual, max(canvas.size) / 100, max(canvas.size) / 40))))
    tags = np.zeros((0, 4))
    for index, text in list(_tags(boxes).items())[:_MOST_TAGS]:
        size = font.getlength(text) + 2 * line + 2, font.size + 2 * line
        place = _clearest_place(corners[index], size, canvas.size, corners, tags)
        tags = np.vstack([tags, place])
        draw.rectangle(place.tolist(), fill=colours[index])
        draw.text(place.reshape(2, 2).mean(0).tolist(), text, font=font, fill="white", anchor="mm")
    return canvas


def _tags(boxes: Sequence[Box]) -> dict[int, str]:
    """Each class is numbered from left to right. Text gets no tag, which would cover the next line."""
    tags = {}
    for category in dict.fromkeys(box.category for box in boxes if not box.is_text):
        alike = [index for index, box in enumerate(boxes) if box.category == category and not box.is_text]
        largest, label = max(alike, key=lambda index: boxes[index].area), " ".join(category.split())[:_LONGEST_LABEL]
        label = "" if missing_glyphs(label) else label
        for number, index in enumerate(sorted(alike, key=lambda index: sum(boxes[index].box[::2])), 1):
            words = [str(number)] * (len(alike) > 1) + [label] * (index == largest or len(boxes) <= _MOST_NAMED)
            tags[index] = " ".join(words).strip() + "?" * boxes[index].is_doubtful
    return {index: text for index, text in tags.items() if text}


def _clearest_place(
    box: np.ndarray, size: tuple[float, float], canvas: tuple[int, int], boxes: np.ndarray, tags: np.ndarray
) -> np.ndarray:
    """Of the places along the box's top and bottom, the one that covers least of other tags and of small boxes."""
    (left, top, right, bottom), (width, height) = box, size
    starts = np.array([(x, y) for y in (top - height, bottom, top, bottom - height) for x in (left, right - width)])
    starts = np.minimum(starts, np.subtract(canvas, size)).clip(0)
    places = np.hstack([starts, starts + size])

    def shares_covered(others: np.ndarray) -> np.ndarray:
        sides = np.minimum(places[:, None, 2:], others[:, 2:]) - np.maximum(places[:, None, :2], others[:, :2])
        return (sides.clip(0).prod(2) / (others[:, 2:] - others[:, :2]).clip(1).prod(1)).sum(1)

    # The last term prefers the usual place, above the left corner, when the others are about as good.
    return places[np.argmin(5 * shares_covered(tags) + shares_covered(boxes) + 0.02 * np.arange(len(places)))]


def _dashed(draw: ImageDraw.ImageDraw, corners: Sequence[float], colour: str, line: int) -> None:
    left, top, right, bottom = map(round, corners)
    dash = 3 * line + 2
    for x in range(left, right, 2 * dash):
        for y in (top, bottom - line + 1):
            draw.rectangle((x, y, min(x + dash, right), y + line - 1), colour)
    for y in range(top, bottom, 2 * dash):
        for x in (left, right - line + 1):
            draw.rectangle((x, y, x + line - 1, min(y + dash, bottom)), colour)
