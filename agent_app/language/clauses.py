"""Where a message may be cut into requests. It serves recipes and LLMs' programs; the reader finds the parts itself."""

import re

_QUOTED = re.compile(r"""["“「]([^"“”「」]+)["”」]|(?<![A-Za-z0-9])['‘]([^'‘’]+)['’](?![A-Za-z0-9])""")
_JOINT = re.compile(
    r"[,;.?!]?\s+(?:and then|and also|after that,?|and finally|then|and|also)\s+|[;?]\s+|(?<=[a-z]{2})[.,]\s+"
    r"|[，；。？,]?\s*(?:然后再?|并且|接着|顺便|并)|[，；。？]\s*再?",
    re.IGNORECASE,
)


def clauses(text: str) -> list[tuple[int, int]]:
    quotes = [range(*match.span()) for match in _QUOTED.finditer(text)]
    joints = [match.span() for match in _JOINT.finditer(text) if not any(match.start() in each for each in quotes)]
    edges = [0, *(edge for joint in joints for edge in joint), len(text)]
    return [(start, end) for start, end in zip(edges[::2], edges[1::2], strict=True) if text[start:end].strip()]


def quotations(text: str) -> list[str]:
    return [match[1] or match[2] for match in _QUOTED.finditer(text)]


def is_conjunction(listed: str) -> bool:
    """Whether a list is joined by "and", and not by "or"."""
    return bool(re.search(r"(?i)\band\b|[&和跟与與及]", listed)) and not re.search(r"(?i)\bor\b|[或/]", listed)
