"""The words of the web app and the batch report."""

import functools
import json
from pathlib import Path
from typing import Any

from agent_app.config.yaml_files import YamlFile
from agent_app.core.results import Result
from agent_app.core.text import Language, Locale, in_script_of
from agent_app.language.wording import wording_of

Texts = dict[str, Any]


def locale_for(accept_language: str) -> Locale:
    first = accept_language.lower().partition(",")[0].partition(";")[0].strip().split("-")
    if first[0] != "zh":
        return "en"
    return "zh-TW" if "hans" not in first and {"hant", "tw", "hk", "mo"} & set(first) else "zh"


@functools.cache
def page_texts(locale: Locale) -> Texts:
    language: Language = "en" if locale == "en" else "zh"
    texts = YamlFile(Path(__file__).with_name(language) / "page.yaml").data
    texts |= {"tool_names": wording_of(language).file.tools, "locale": locale, "language": language}
    return dict(json.loads(in_script_of(locale, json.dumps(texts, ensure_ascii=False))))


def answer_for(texts: Texts, result: Result) -> str:
    """In the page's script, unless it quotes print or names files, which must stay as they are."""
    is_quoting = result.files or result.fields or any(box.is_text for box in result.boxes)
    return result.answer if is_quoting else in_script_of(texts["locale"], result.answer)
