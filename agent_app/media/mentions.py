"""Find image paths that were typed, pasted or dragged into a question."""

import os
import re
from collections.abc import Sequence
from typing import Any
from urllib.parse import urlsplit
from urllib.request import url2pathname

from agent_app.core.errors import InputError
from agent_app.core.text import HAN

_PICTURES = ("jpg", "jpeg", "jpe", "jfif", "png", "webp", "heic", "heif", "hif", "avif", "gif", "tif", "tiff", "bmp")
EXTENSIONS = (*_PICTURES, "jp2", "pdf", "mp4", "m4v", "mov", "webm", "mkv", "avi")
_ENDING = re.compile(rf"\.(?:{'|'.join(EXTENSIONS)})(?![A-Za-z0-9_/\\]|\.[A-Za-z0-9])", re.IGNORECASE)
# Chinese has no spaces, so a path may start at or after any of its characters.
_START = re.compile(rf"(?:^|(?<=[\s:：,，;；、?？!！。'\"`“‘(（<\[{HAN}]))(?=\S)")
_QUOTES = "'\"`“”‘’"
_LONGEST_PATH = 1024


def extract_paths(question: str, attached: Sequence[Any] = (), earlier_images: int = 0) -> tuple[str, list[Any]]:
    """The question with a handle in place of each path, and the attached images with those paths added."""
    sources = list(attached)
    files = [os.path.realpath(source) if isinstance(source, str | os.PathLike) else None for source in sources]
    rewritten, done = "", 0
    for ending in _ENDING.finditer(question):
        end = ending.end()
        found = _longest_file(question, max(done, end - _LONGEST_PATH), end)
        if found is None:
            _refuse_if_meant_as_path(question[done:end])
            continue
        start, path = found
        if start > done and question[start - 1] in _QUOTES and question[end : end + 1] in tuple(_QUOTES):
            start, end = start - 1, end + 1
        if (file := os.path.realpath(path)) not in files:
            files.append(file)
            sources.append(path)
        rewritten += f"{question[done:start]}image_{earlier_images + files.index(file) + 1}"
        done = end
    return rewritten + question[done:], sources


def _longest_file(question: str, earliest: int, end: int) -> tuple[int, str] | None:
    for start in _START.finditer(question, earliest, end):
        typed = question[start.start() : end]
        # "/gone/照片a.jpg" must not attach an "a.jpg" that happens to lie in the working folder.
        before = re.split(r"[\s:：,，、]", question[earliest : start.start()])[-1]
        if "/" in before or typed.startswith("//"):
            continue
        path = url2pathname(urlsplit(typed).path) if typed.startswith("file://") else typed.replace("\\ ", " ")
        path = os.path.expanduser(path)  # noqa: PTH111 (Path raises on "~word", which is ordinary text here)
        if os.path.isfile(path):  # noqa: PTH113 (Path raises on text too long to be a name)
            return start.start(), path
    return None


def _refuse_if_meant_as_path(text: str) -> None:
    """A bare "logo.png" may be what the question is about; one with a folder was meant to be attached."""
    word = re.split(r"[\s：，'\"“]", text)[-1]
    if re.match("https?://", word):
        raise InputError(f"{word}: pictures are not fetched from the web; download it and give its path")
    if "/" in word or "\\" in word:
        raise InputError(f"{word}: no such file")
