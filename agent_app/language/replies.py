"""Read the typed answer out of a model's sentence."""

import re

from agent_app.core.results import Value
from agent_app.media.handles import HANDLE

_NUMBER = re.compile(r"(?<![A-Za-z0-9_.])-?(?:\d{1,3}(?:,\d{3})+|\d{1,300})(?:\.\d+)?(?!\d)")
_ENGLISH = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORDS = {word: number for number, word in enumerate(f"{_ENGLISH} seventeen eighteen nineteen twenty".split())}
_WORDS |= {word: number for number, word in enumerate("零一二三四五六七八九十")} | {
    "两": 2,
    "no": 0,
    "none": 0,
    "没有": 0,
}
_NUMBER_WORD = re.compile(r"[a-z]+(?:-[a-z]+)?|[零一二两三四五六七八九十百千万]+(?![共些张])|没有")
# Wordings in which the number that can be read is not the answer.
_INEXACT = re.compile(
    r"hundred|thousand|million|dozen|twenty (one|two|three|four|five|six|seven|eight|nine)"
    r"|(thir|for|fif|six|seven|eigh|nine)ty|more than|at least|\bover \d|no (way|idea|one)|十几|几十|超过|至少",
    re.IGNORECASE,
)
_ASKS_COUNT = re.compile(r"how many|number of|\bcount\b|几|多少|数量", re.IGNORECASE)
_ASKS_AMOUNT = re.compile(r"how much|total|price|cost|amount|\bsum\b|\d|金额|总|计算", re.IGNORECASE)
_ASKS_YES_NO = re.compile(
    r"^\W*(is|are|was|were|do|does|did|has|have|can|could|will)\b|吗|是否|(.)[不没]\2", re.IGNORECASE
)
_YES = re.compile(r"\W*(yes\b|是的|[是有对][，。,.]|[是有对]$)", re.IGNORECASE)
_NO = re.compile(r"\W*(no\s*([,.!;]|$)|不是|[否不][，。,.]|没有)", re.IGNORECASE)
_ISO_DATE = re.compile(r"(?<!\d)\d{4}-\d\d-\d\d(?!\d)")


def numbers_in(text: str) -> list[int | float]:
    """Numbers written in digits. The 1 of image_1 is not one."""
    written = [number.replace(",", "") for number in _NUMBER.findall(HANDLE.sub("", text))]
    return [float(number) if "." in number else int(number) for number in written]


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
        numbers = {_WORDS[word] for word in _NUMBER_WORD.findall(answer.lower()) if word in _WORDS}
    if _INEXACT.search(answer):
        return None
    if is_count or (_ASKS_AMOUNT.search(question) and not _ASKS_YES_NO.search(question)):
        # "12 times 3 is 36" repeats the question's numbers.
        numbers = numbers - set(numbers_in(question)) or numbers
        return numbers.pop() if len(numbers) == 1 else None
    return None


def in_digits(text: str) -> str:
    """Number words up to ninety-nine as digits: "twelve plus thirty", "三加二十五"."""
    tens = {word: 10 * number for number, word in enumerate(_TENS.split(), 2)}
    units = {word: number for word, number in _WORDS.items() if word not in ("no", "none", "没有")}

    def number(match: re.Match[str]) -> str:
        if match[0].isascii():
            return str(sum((units | tens)[word] for word in re.findall("[a-z]+", match[0])))
        before, ten, after = match[0].partition("十")
        return str(units.get(before, 1) * 10 + units.get(after, 0) if ten else units[before])

    ones, small = "|".join(_ENGLISH.split()[1:10]), "|".join(filter(str.isascii, units))
    english = rf"\b(?:(?:{'|'.join(tens)})(?:[ -](?:{ones}))?|{small})\b"
    digit = "[一二两三四五六七八九]"
    return re.sub(
        rf"{english}|(?<![百千万零点]|{digit})(?:{digit}?十{digit}?|{digit}|零)(?![百千万点]|{digit})", number, text
    )
