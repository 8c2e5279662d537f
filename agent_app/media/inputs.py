"""Check a question and load its pictures."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from agent_app.core.errors import InputError, Message
from agent_app.core.text import well_formed
from agent_app.media.folder import Folder
from agent_app.media.handles import Album
from agent_app.media.mentions import extract_paths
from agent_app.media.picture import ImageSource, Picture, load_picture

MAX_QUESTION_LENGTH = 8000
MAX_IMAGES = 32

Images = ImageSource | Sequence[ImageSource] | None


def check_question(question: str) -> str:
    if not isinstance(question, str) or not question.strip():
        raise InputError("the question must be some text")
    if len(question) > MAX_QUESTION_LENGTH:
        raise InputError(Message("the question is longer than the limit of {} characters", MAX_QUESTION_LENGTH))
    return well_formed(question.strip())


def read_question(
    question: str, images: Images = None, attach_paths: bool = True, earlier_images: int = 0
) -> tuple[str, Album]:
    question = check_question(question)
    sources: list[Any] = [] if images is None else list(images) if isinstance(images, list | tuple) else [images]
    if attach_paths:
        question, sources = extract_paths(question, sources, earlier_images)
    if len(sources) > MAX_IMAGES:
        raise InputError(f"a question can have at most {MAX_IMAGES} images")
    return question, Album(map(_loaded, sources))


def _loaded(source: ImageSource) -> Picture:
    if isinstance(source, str | os.PathLike) and os.fspath(source) and (path := Path(source).expanduser()).is_dir():
        return Folder(path, well_formed(os.fspath(source)))
    return load_picture(source)
