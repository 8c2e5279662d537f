"""The languages that the agent answers in."""

import re
from typing import Literal

Language = Literal["en", "zh"]
LANGUAGES: tuple[Language, ...] = ("en", "zh")

HAN = "\u3400-\u9fff"
_QUOTED = re.compile(r'"[^"]*"|“[^”]*”|「[^」]*」')


def language_of(text: str) -> Language:
    """Chinese where it carries the sentence, so that "What does 出口 mean?" stays English."""
    unquoted = _QUOTED.sub(" ", text).strip() or text
    characters = len(re.findall(f"[{HAN}]", unquoted))
    return "zh" if characters > len(re.findall("[A-Za-z]{2,}", unquoted)) else "en"


def well_formed(text: str) -> str:
    """Without lone surrogates, which JSON escapes and odd encodings leave, and no tokenizer or file accepts."""
    return text.encode(errors="replace").decode()
