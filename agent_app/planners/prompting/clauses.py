"""Split a request into its parts, and fill in what a later part leaves out."""

import re

from agent_app.core.text import language_of
from agent_app.tools.phrases import QUOTED

_JOINT = re.compile(
    r"[,;.?!]?\s+(?:and then|and also|after that,?|and finally|then|and|also)\s+|[;?]\s+|(?<=[a-z]{2})[.,]\s+"
    r"|[，；。？,]?\s*(?:然后再?|并且|接着|顺便|并)|[，；。？]\s*再?",
    re.IGNORECASE,
)
_PRONOUN = re.compile(r"\b(?:them|they|those|these|it|him|her|he|she)\b|[它他她]们?", re.IGNORECASE)
_BARE_COUNT = re.compile(
    r"^\W*(?:and )?(?:tell me )?how many\b(?: of them)?|几[个只辆条]|多少[个只辆条]?", re.IGNORECASE
)
_BARE_COMMAND = re.compile(r"^(?=[框标圈画裁抠模打].{1,4}[。吧]?$)")
_OPERATION = re.compile(r"^(multiply|divide)(?: it| that| this| the result)? by |^(?=乘|除以|加|减)", re.IGNORECASE)


def clauses(question: str) -> list[str]:
    quotes = [range(*match.span()) for match in QUOTED.finditer(question)]
    joints = [match.span() for match in _JOINT.finditer(question) if not any(match.start() in each for each in quotes)]
    edges = [0, *(edge for joint in joints for edge in joint), len(question)]
    parts = [question[start:end].strip() for start, end in zip(edges[::2], edges[1::2], strict=True)]
    return [re.sub(r"(?i)^first,? |^首?先", "", part) for part in parts if part]


def with_thing(question: str, thing: str) -> list[str]:
    """The ways of putting a thing in place of a pronoun or of nothing: "blur them", "how many?"."""
    is_english = language_of(question) == "en"
    candidates = [
        _BARE_COUNT.sub(lambda match: f"How many {thing}" if is_english else match[0] + thing, question, count=1),
        _PRONOUN.sub(lambda match: f"the {thing}" if is_english else thing, question, count=1),
        _BARE_COMMAND.sub(lambda match: f"把{thing}", question),
    ]
    return [each for each in candidates if each != question]


def with_number(clause: str, number: object) -> str | None:
    """ "Divide it by 3" as arithmetic on the last result."""
    match = _OPERATION.match(clause)
    return (
        match
        and f"{number} { ({'m': '* ', 'd': '/ '}[match[1][0].lower()] if match[1] else '') }{clause[match.end() :]}"
    )
