"""Numbers as people write them."""

import re

from agent_app.core.text import folded

_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_UNITS = {word: number for number, word in enumerate(f"{_SMALL} seventeen eighteen nineteen".split())}
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORDS = _UNITS | {word: 10 * number for number, word in enumerate(_TENS.split(), 2)}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 1000, "k": 1000}
_FACTORS = {"half": 0.5, "halve": 0.5, "quarter": 0.25, "single": 1, "both": 2, "pair": 2, "couple": 2}
_FACTORS |= {"twice": 2, "double": 2, "triple": 3, "一半": 0.5, "半": 0.5, "俩": 2, "仨": 3, "一打": 12, "双": 2}
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"
_PLACES = {word: number for number, word in enumerate(_ORDINALS.split(), 1)} | {"last": 0, "final": 0, "最后": 0}
_ENGLISH = re.compile(
    rf"\b(?:(?:{_TENS.replace(' ', '|')})(?:[ -](?:{'|'.join(_SMALL.split()[1:10])}))?|{'|'.join(_UNITS)})\b"
)
_CHINESE = re.compile(
    "[零一二两三四五六七八九十][零一二两三四五六七八九十百千万]*(?:点[零一二三四五六七八九]+)?(?!分之)"
)


def in_digits(text: str) -> str:
    """Number words as digits: "twelve plus thirty", "三加二十五"."""
    text = _ENGLISH.sub(lambda match: str(sum(_WORDS[word] for word in re.findall("[a-z]+", match[0]))), text)
    return _CHINESE.sub(lambda match: _from_chinese(match[0]) or match[0], text)


def _from_chinese(words: str) -> str | None:
    import cn2an

    try:
        return _plain(cn2an.cn2an(words, "smart"))
    except (ValueError, KeyError):
        return None


def _plain(number: float) -> str:
    return f"{number:.10f}".rstrip("0").rstrip(".")


def number_in(words: str) -> str | None:
    """The digits of words that are one number and nothing else."""
    text = in_digits(folded(words)).strip(" $€£¥%").removeprefix("a ")
    if text in _FACTORS:
        return _plain(_FACTORS[text])
    if re.fullmatch(r"-?\d{1,3}(,\d{3})+(\.\d+)?", text):
        text = text.replace(",", "")
    if match := re.fullmatch(rf"(-?\d{{0,15}}(?:[.,]\d{{1,10}})?) ?({'|'.join(_SCALES)})?", text):
        has_digits = bool(match[1].strip("-"))
        size = float(match[1].replace(",", ".")) if has_digits else 1
        return _plain(size * _SCALES.get(match[2], 1)) if has_digits or match[2] else None
    return None if text.isascii() else _from_chinese(folded(words))


def factors_in(text: str) -> list[float]:
    """The numbers that words such as "half" and "twice" stand for."""
    return [size for word, size in _FACTORS.items() if re.search(rf"(?<![a-z]){word}(?![a-z])", folded(text))]


def ordinal_in(words: str) -> str | None:
    """The digits of "second", "2nd" or "第二". The last is 0."""
    text = folded(words).strip()
    if (word := text.removesuffix("一")) in _PLACES:
        return str(_PLACES[word])
    match = re.fullmatch(r"[第#]?([1-9]\d{0,3})(?:st|nd|rd|th)?", in_digits(text))
    return match[1] if match else None
