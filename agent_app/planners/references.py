"""Which of the attached pictures a question is about."""

import re
from collections.abc import Sequence

from agent_app.core.text import Language
from agent_app.media.handles import HANDLE

_ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5, "1st": 1, "2nd": 2, "3rd": 3, "last": 0}
_ORDINALS |= {numeral: number for number, numeral in enumerate("一二三四五六七八九", 1)} | {"最后一": 0}
_WORDS = "|".join(_ORDINALS)
_REFERENCE = re.compile(
    rf"{HANDLE.pattern}|\b(?:picture|photo) (\d+)\b|\b(?:the )?({_WORDS}) (?:picture|image|photo|pic)\b"
    rf"|(?:第|(?=最后))({_WORDS}|\d+)[张幅](?:图片|照片|图)",
    re.IGNORECASE,
)
_ALL = re.compile(
    r"\b(?:in total )?(?:(?:each|every) (?:picture|image|photo)"
    r"|(?<=in )(?:both|all(?: the)?|these) (?:pictures|images|photos))\b"
    r"|(?:每张|这些|所有)(?:图片|照片|图)",
    re.IGNORECASE,
)
_MARK = "\0"
_PICTURE = {"en": "the picture", "zh": "图片"}


def resolve_references(question: str, attached: Sequence[str], language: Language) -> tuple[str, list[str]]:
    """The question as if it were about one picture, and the handles that it names, which may not exist."""
    named: list[str] = []

    def note(match: re.Match[str]) -> str:
        by_handle, by_number, *ordinals = match.groups()
        ordinal = next(filter(None, ordinals), "").lower()
        place = int(ordinal) if ordinal.isdigit() else _ORDINALS.get(ordinal)
        if place is not None and attached and place <= len(attached):
            named.append(attached[place - 1])
        else:
            named.append(f"image_{by_handle or by_number or place}")
        return _MARK

    text = _REFERENCE.sub(note, question.replace(_MARK, " "))
    text = re.sub(rf"{_MARK}(?:\s*(?:,|and|or|和|与|、|，)?\s*{_MARK})+", _MARK, text)
    # A path pasted before or after a whole question is no part of its wording.
    text = re.sub(rf"^\s*{_MARK}[\s:：,，]+(?![里中上的]|has|have)|(?:[:：?？.。!！,，]\s*){_MARK}\W*$", "", text)
    text = re.sub(rf"(picture|image|photo|this|there|text|图片|照片|图|内容|文字)\s*{_MARK}\W*$", r"\1", text)
    picture = _PICTURE[language]
    text = re.sub(rf"\s*{_MARK}\s*" if language == "zh" else _MARK, picture, _ALL.sub(picture, text))
    return text.strip(), list(dict.fromkeys(named))
