"""Which currency a bill is in."""

import functools
import re
from collections import Counter, defaultdict
from typing import NamedTuple

from babel.numbers import get_currency_name, get_currency_precision

# ISO codes that are no common word on a bill.
_CODES = (
    "USD EUR GBP JPY CNY CHF CAD AUD NZD SGD HKD TWD MYR INR IDR THB PHP KRW VND SEK NOK DKK PLN CZK HUF RON BRL MXN "
    "ARS CLP ZAR AED SAR QAR ILS KWD BHD OMR JOD TND"
)
_SIGNS = {
    "€": "EUR",
    "Eur": "EUR",
    "£": "GBP",
    "₹": "INR",
    "Rs": "INR",
    "₩": "KRW",
    "฿": "THB",
    "RM": "MYR",
    "Rp": "IDR",
}
_SIGNS |= {"RMB": "CNY", "円": "JPY", "R$": "BRL", "US$": "USD", "S$": "SGD", "HK$": "HKD", "NT$": "TWD", "A$": "AUD"}
_SIGNS |= {"C$": "CAD", "KD": "KWD", "BD": "BHD", "zł": "PLN"} | {code: code for code in _CODES.split()}
# Several countries use each of these. The first is the likeliest.
_SHARERS = {
    "$": "USD CAD AUD NZD SGD HKD TWD MXN ARS CLP",
    "¥": "CNY JPY",
    "元": "CNY JPY TWD HKD",
    "kr": "SEK NOK DKK",
}
_SHARED_SIGNS = {sign: codes.split()[0] for sign, codes in _SHARERS.items()}
SIGN = "|".join(
    "(?<![A-Za-z])" * sign[0].isalpha() * sign[0].isascii()
    + re.escape(sign)
    + r"(?![A-Za-z])\.?" * sign[-1].isalpha() * sign.isascii()
    for sign in sorted(_SIGNS | _SHARED_SIGNS, key=len, reverse=True)
)
_KANA = re.compile("[ぁ-ヿ]")
_STATES = (
    "AL AK AZ AR CA CO CT DE DC FL GA HI ID IL IN IA KS KY LA ME MD MA MI MN MS MO MT NE NV NH NJ NM NY NC ND OH OK OR "
    "PA RI SC SD TN TX UT VT VA WA WV WI WY"
)
US_ADDRESS = re.compile(rf"[A-Za-z][.,，]? ?\b(?:{_STATES.replace(' ', '|')})[., ]{{0,3}}\d{{5}}\b")
_CANADIAN_POSTCODE = re.compile(r"\b[A-Z]\d[A-Z] \d[A-Z]\d\b")


class Currency(NamedTuple):
    code: str
    is_sure: bool

    @property
    def label(self) -> str:
        return self.code + "?" * (not self.is_sure)

    @property
    def decimals(self) -> int:
        return get_currency_precision(self.code)


def currency_of(text: str) -> Currency | None:
    signs = Counter(sign.rstrip(".") for sign in re.findall(SIGN, text.replace("￥", "¥")))
    own = Counter[str]()
    for sign, count in signs.items():
        own[_SIGNS.get(sign, "")] += count
    del own[""]
    shared = max(signs.keys() & _SHARED_SIGNS.keys(), key=signs.__getitem__, default=None)
    if own:
        return Currency(own.most_common(1)[0][0], len(own) == 1)
    if shared == "¥":
        return Currency("JPY", True) if _KANA.search(text) else Currency("CNY", not text.replace("¥", "").isascii())
    if shared in ("$", None) and US_ADDRESS.search(text):
        return Currency("USD", True)
    if shared == "$" and _CANADIAN_POSTCODE.search(text):
        return Currency("CAD", True)
    return Currency(_SHARED_SIGNS[shared], False) if shared else None


@functools.lru_cache(64)
def asked_in(question: str) -> frozenset[str]:
    """The currencies that a question's amounts may be in: "over 100 euros", "$20", "in yen". Empty if it names none."""
    signs = re.findall(rf"({SIGN}) ?\d|\d ?({SIGN})", question.replace("￥", "¥"))
    codes = {code for pair in signs for code in _meanings("".join(pair).rstrip("."))}
    for name, meant in _names("en" if question.isascii() else "zh").items():
        if re.search(rf"(?:\d ?|\bin ){name}s?(?![a-z])" if name.isascii() else name, question, re.IGNORECASE):
            codes |= meant
    return frozenset(codes)


def may_be(label: str, codes: frozenset[str]) -> bool:
    """Whether a `Currency.label` is one of them. A guess may be any that shares its sign."""
    signs = [sign for sign, code in _SHARED_SIGNS.items() if f"{code}?" == label]
    return not codes.isdisjoint([label, *(code for sign in signs for code in _meanings(sign))])


def _meanings(sign: str) -> list[str]:
    return [_SIGNS[sign]] if sign in _SIGNS else _SHARERS[sign].split()


@functools.cache
def _names(locale: str) -> dict[str, set[str]]:
    """Those in English, without the country so that "dollar" stands for several, and those in the locale."""
    names = defaultdict(set)
    for code in _CODES.split():
        for name in (code, *(get_currency_name(code, locale=each) for each in {"en", locale})):
            names[name.split()[-1].lower()].add(code)
    return names
