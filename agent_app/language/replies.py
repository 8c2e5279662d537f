"""Read the typed answer out of a model's sentence."""

import re

from agent_app.core.results import Value
from agent_app.language.numbers import in_digits
from agent_app.media.handles import HANDLE

_NUMBER = re.compile(r"(?<![A-Za-z0-9_.])-?(?:\d{1,3}(?:,\d{3})+|\d{1,300})(?:\.\d+)?(?!\d)")
# Wordings in which the number that can be read is not the answer.
_INEXACT = re.compile(
    r"hundred|thousand|million|dozen|twenty (one|two|three|four|five|six|seven|eight|nine)"
    r"|(thir|for|fif|six|seven|eigh|nine)ty|more than|at least|\bover \d|no (way|idea|one)|十几|几十|超过|至少",
    re.IGNORECASE,
)
_NONE = re.compile(r"\b(?:no|none)\b|没有")
_NO_NUMBER = re.compile("一[共些张]")
_ASKS_COUNT = re.compile(r"how many|number of|\bcount\b|几|多少|数量", re.IGNORECASE)
_ASKS_AMOUNT = re.compile(r"how much|total|price|cost|amount|\bsum\b|\d|金额|总|计算", re.IGNORECASE)
_ASKS_YES_NO = re.compile(
    r"^\W*(is|are|was|were|do|does|did|has|have|can|could|will)\b|吗|是否|(.)[不没]\2", re.IGNORECASE
)
_YES = re.compile(r"\W*(yes\b|是的|[是有对][，。,.]|[是有对]$)", re.IGNORECASE)
_NO = re.compile(r"\W*(no\s*([,.!;]|$)|不是|[否不][，。,.]|没有)", re.IGNORECASE)
_GIVES_UP = re.compile(
    r"(?:sorry\W+)?i(?: am|'m)? (?:not sure|unsure|unable|can ?not|can't|could ?n[o']t|do ?n[o']t know)"
    r"\b(?! (?:see|find) a)"
    r"|(?:抱歉\W*)?我?(?:无法|不确定|不知道)",
    re.IGNORECASE,
)
_PICTURE = r"(?:this|the) (?:image|picture|photo(?:graph)?)"
_FRAMING = re.compile(
    rf"^(?:in {_PICTURE},? (?:(?:we|i|you) can see |there (?:is|are) )?"
    rf"|{_PICTURE} (?:shows|depicts|features|displays|captures|contains|is of) "
    r"|this is an? (?:image|picture|photo) of )",
    re.IGNORECASE,
)
_LIST_START = re.compile(r"(?<=[.!?])[^.!?]*:\s*\n|\n\s*(?:[#*-]|\d+\.)")
_END_OF_CLAUSE = re.compile(r"[,;，；。]|\.\s| (?:while|with) ")
_ISO_DATE = re.compile(r"(?<!\d)\d{4}-\d\d-\d\d(?!\d)")


def gives_up(answer: str) -> bool:
    return bool(_GIVES_UP.match(answer))


def as_caption(text: str, is_short: bool) -> str:
    """What is in the picture, without talk of the picture, and without the lists that small models run on into."""
    prose = _FRAMING.sub("", " ".join(_LIST_START.split(text, maxsplit=1)[0].split())) or text
    if is_short:
        prose = _END_OF_CLAUSE.split(prose, maxsplit=1)[0].rstrip(".。") + ("." if prose.isascii() else "")
    return prose[:1].upper() + prose[1:]


def tags_in(text: str) -> list[str]:
    tags = (
        re.sub(r"^\s*(?:\d+[.)]|[-*#])|[.。]\s*$", "", each).strip().lower() for each in re.split("[,，、\n]", text)
    )
    return list(dict.fromkeys(filter(None, tags)))


def numbers_in(text: str) -> list[int | float]:
    """Numbers written in digits. The 1 of image_1 is not one."""
    written = [number.replace(",", "") for number in _NUMBER.findall(HANDLE.sub("", text))]
    return [float(number) if "." in number else int(number) for number in written]


def asks_for_number(question: str) -> bool:
    return bool(_ASKS_COUNT.search(question) or (_ASKS_AMOUNT.search(question) and not _ASKS_YES_NO.search(question)))


def typed_value(question: str, answer: str) -> Value:
    """A yes, a no, a date or a number, where the answer can mean only one."""
    question, answer = HANDLE.sub("", question), answer.strip()
    if len(dates := set(_ISO_DATE.findall(answer))) == 1:
        return dates.pop()
    numbers = set(numbers_in(answer))
    if _NUMBER.fullmatch(answer.rstrip(".。")):
        return numbers.pop()
    is_count = bool(_ASKS_COUNT.search(question))
    if not is_count and (_YES.match(answer) or _NO.match(answer)):
        return bool(_YES.match(answer))
    if is_count and not numbers:
        numbers = set(numbers_in(in_digits(_NONE.sub(" 0 ", _NO_NUMBER.sub("", answer.lower())))))
    if _INEXACT.search(answer):
        return None
    if asks_for_number(question):
        # "12 times 3 is 36" repeats the question's numbers.
        numbers = numbers - set(numbers_in(question)) or numbers
        return numbers.pop() if len(numbers) == 1 else None
    return None
