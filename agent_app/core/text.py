"""Which language a text is in, and its plain form."""

import functools
import re
import unicodedata
from typing import Any, Literal

Language = Literal["en", "zh"]
LANGUAGES: tuple[Language, ...] = ("en", "zh")

HAN = "\u3400-\u9fff"
_QUOTED = re.compile(r'"[^"]*"|“[^”]*”|「[^」]*」')


@functools.lru_cache(256)
def language_of(text: str) -> Language:
    """Chinese where it carries the sentence, so that "What does 出口 mean?" stays English."""
    unquoted = _QUOTED.sub(" ", text).strip() or text
    characters = len(re.findall(f"[{HAN}]", unquoted))
    return "zh" if characters > len(re.findall("[A-Za-z]{2,}", unquoted)) else "en"


def folded(text: str) -> str:
    """In lower case, half width and simplified characters. Each character keeps its place."""
    return text.lower() if text.isascii() else "".join(map(_folded, text))


@functools.lru_cache(maxsize=20_000)
def _folded(character: str) -> str:
    plain = unicodedata.normalize("NFKC", character).lower()[0]
    return _simplifier().convert(plain)[0] if re.match(f"[{HAN}]", plain) else plain


@functools.cache
def _simplifier() -> Any:
    import opencc

    return opencc.OpenCC("tw2s")


def well_formed(text: str) -> str:
    """Without lone surrogates, which JSON escapes and odd encodings leave, and no tokenizer or file accepts."""
    return text.encode(errors="replace").decode()
