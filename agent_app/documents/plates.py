"""Which of the print on a vehicle is its number plate."""

import re
from collections.abc import Sequence

from agent_app.core.results import Box
from agent_app.core.text import HAN
from agent_app.documents.layout import Line, in_rows, shared_part

# Chinese plates open with a province's character.
_REGISTRATION = re.compile(rf"[{HAN}]?[A-Z0-9]{{3,9}}")
# In heights of the print. A crest or a sticker may part the groups of a plate.
_WIDEST_GAP = 1.0
_SURE_SCORE = 0.9


def registration(lines: Sequence[Line]) -> Box | None:
    """The tallest print with a plate's shape. A badge or a sign is more often all letters, and a plate seldom is."""
    found = []
    for group in (group for row in in_rows(lines) for group in _groups(row)):
        printed = "".join(line.text for line in group)
        text = "".join(filter(str.isalnum, printed)).upper()
        if _REGISTRATION.fullmatch(text) and sum(map(str.islower, printed)) <= 1:
            score = min(line.box.score for line in group)
            is_mixed = not (text.isascii() and (text.isalpha() or text.isdecimal()))
            corners = [pick(line.box.box[edge] for line in group) for edge, pick in enumerate((min, min, max, max))]
            is_doubtful = score < _SURE_SCORE or not is_mixed or len(text) < 5
            box = Box(label="license plate", score=score, box=corners, text=text, is_doubtful=is_doubtful)
            found.append((group[0].height * score * (2 if is_mixed else 1) * min(len(text), 6), box))
    return max(found, key=lambda pair: pair[0])[1] if found else None


def _groups(row: Sequence[Line]) -> list[list[Line]]:
    groups: list[list[Line]] = []
    for line in row:
        last = groups[-1][-1] if groups else None
        is_alike = last and shared_part(last, line, 1) > 0.6 and 0.7 < line.height / max(1, last.height) < 1.4
        if last and is_alike and line.place[0] - last.place[2] < _WIDEST_GAP * line.height:
            groups[-1].append(line)
        else:
            groups.append([line])
    return groups
