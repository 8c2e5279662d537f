"""Which language a text is in, and its plain form."""

import functools
import re
import unicodedata
from typing import Any, Literal

Language = Literal["en", "zh"]
LANGUAGES: tuple[Language, ...] = ("en", "zh")
Locale = Literal["en", "zh", "zh-TW"]
LOCALES: tuple[Locale, ...] = ("en", "zh", "zh-TW")

HAN = "\u3400-\u9fff"
_QUOTED = re.compile(r'"[^"]*"|“[^”]*”|「[^」]*」')


@functools.lru_cache(256)
def language_of(text: str) -> Language:
    """Chinese where it carries the sentence, so that "What does 出口 mean?" stays English."""
    unquoted = _QUOTED.sub(" ", text).strip() or text
    characters = len(re.findall(f"[{HAN}]", unquoted))
    return "zh" if characters > len(re.findall("[A-Za-z]{2,}", unquoted)) else "en"


@functools.lru_cache(256)
def locale_of(text: str) -> Locale:
    """Its language and, for Chinese, its script."""
    # Some characters belong to both scripts, with another meaning in each. GB 2312 holds the simplified ones.
    is_traditional = any(not x.encode("gb2312", "ignore") and x != _folded(x) for x in re.findall(f"[{HAN}]", text))
    return "zh-TW" if is_traditional and language_of(text) == "zh" else language_of(text)


def in_script_of(locale: Locale, text: str) -> str:
    return _converter("s2twp").convert(text) if locale == "zh-TW" else text


def folded(text: str) -> str:
    """In lower case, half width and simplified characters. Each character keeps its place."""
    return text.lower() if text.isascii() else "".join(map(_folded, text))


@functools.lru_cache(maxsize=20_000)
def _folded(character: str) -> str:
    plain = unicodedata.normalize("NFKC", character).lower()[0]
    return _converter("tw2s").convert(plain)[0] if re.match(f"[{HAN}]", plain) else plain


@functools.cache
def _converter(direction: str) -> Any:
    import opencc

    return opencc.OpenCC(direction)


def well_formed(text: str) -> str:
    """Without lone surrogates, which JSON escapes and odd encodings leave, and no tokenizer or file accepts."""
    return text.encode(errors="replace").decode()
