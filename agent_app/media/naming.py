"""What people call the pictures that tools made, such as street-blurred.jpg."""

import io
import itertools
from collections.abc import Callable, Sequence
from pathlib import Path, PurePath, PurePosixPath

from PIL import Image

from agent_app.core.results import Edit

_WORDS: dict[Edit, str] = {"hide": "blurred", "mark": "marked", "view": "part", "extract": "extract"}
_PHOTOS = (".jpg", ".jpeg", ".jpe", ".jfif", ".heic", ".heif", ".hif")
_LONGEST_STEM = 60


def stem_of(name: str, *words: str) -> str:
    return "-".join([PurePath(name).stem[:_LONGEST_STEM], *words])


def edited_name(original: str, edits: Sequence[Edit], made: Path) -> str:
    """`edits` has the latest first. A photo stays a JPEG, unless the edit needs a PNG's transparency."""
    is_photo = made.suffix == ".png" and original.lower().endswith(_PHOTOS) and "extract" not in edits
    words = dict.fromkeys(_WORDS[edit] for edit in reversed(edits))
    return stem_of(original, *words) + (".jpg" if is_photo else made.suffix)


def content_for(name: str, made: Path) -> bytes:
    """The file that a tool made, in the format that `edited_name` chose."""
    if name.endswith(made.suffix):
        return made.read_bytes()
    Image.open(made).convert("RGB").save(buffer := io.BytesIO(), "JPEG", quality=95)
    return buffer.getvalue()


def as_folder_name(words: str) -> str:
    return "".join(each if each.isalnum() or each in " -" else "_" for each in words)[:_LONGEST_STEM]


def unused(name: PurePosixPath, is_taken: Callable[[PurePosixPath], bool]) -> PurePosixPath:
    """The name, or else the first of `name (2)`, `name (3)` and so on that is free."""
    numbered = (name.with_name(f"{name.stem} ({number}){name.suffix}") for number in itertools.count(2))
    return next(each for each in itertools.chain([name], numbered) if not is_taken(each))
