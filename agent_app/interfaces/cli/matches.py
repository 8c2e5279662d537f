"""Copy the files that an answer names, with a contact sheet. The originals are only read."""

import contextlib
import filecmp
import shutil
from collections.abc import Mapping
from pathlib import Path

from PIL import Image, ImageDraw

from agent_app.core.errors import InputError
from agent_app.core.results import Result
from agent_app.media.decoding import shrunk
from agent_app.media.drawing import save_new
from agent_app.media.folder import Folder, members_of
from agent_app.media.handles import Album
from agent_app.media.lettering import font_of_size
from agent_app.media.listing import OUTPUT_MARKER, check_own_folder
from agent_app.media.naming import as_folder_name
from agent_app.media.picture import load_picture

_CELL, _CAPTION, _COLUMNS, _A_SHEET = 220, 22, 6, 60


def copy_matches(result: Result, album: Album, out: Path) -> list[Path]:
    """Copy the files, and return the contact sheets. Each class or group of duplicates gets a sub-folder."""
    paths = {member.name: Path(member.path) for member in members_of(album, list(album))[0].values()}
    for each in album.values():
        if isinstance(each, Folder):
            check_own_folder(out, each.path)
    # So that no later question takes the copies for more pictures.
    if not any(out.iterdir()):
        (out / OUTPUT_MARKER).touch()
    sheets = []
    for title, names in result.groups().items():
        group = as_folder_name(title)
        for name in names:
            _copy(
                paths[name],
                out / group / (Path(name).name if Path(name).is_absolute() or ".." in Path(name).parts else name),
            )
        for start in range(0, len(names), _A_SHEET):
            sheet = _contact_sheet({name: paths[name] for name in names[start : start + _A_SHEET]})
            sheets.append(save_new(sheet, out, f"{group or 'matches'}-sheet"))
    return sheets


def _copy(source: Path, target: Path) -> None:
    """Another file of that name stays as it is."""
    target.parent.mkdir(parents=True, exist_ok=True)
    number, first = 1, target
    while target.exists() and not filecmp.cmp(source, target, shallow=False):
        number += 1
        target = first.with_stem(f"{first.stem}-{number}")
    if not target.exists():
        shutil.copy2(source, target)


def _contact_sheet(paths: Mapping[str, Path]) -> Image.Image:
    columns, height = min(_COLUMNS, len(paths)), _CELL + _CAPTION
    sheet = Image.new("RGB", (columns * _CELL, -(-len(paths) // columns) * height), "white")
    for number, (name, path) in enumerate(paths.items()):
        left, top = number % columns * _CELL, number // columns * height
        with contextlib.suppress(InputError):
            small = shrunk(load_picture(path).preview, _CELL - 8)
            sheet.paste(small, (left + (_CELL - small.width) // 2, top + (_CELL - small.height) // 2))
        label = name if len(name) <= 28 else f"…{name[-27:]}"
        ImageDraw.Draw(sheet).text(
            (left + _CELL / 2, top + _CELL), " ".join(label.split()), "black", font_of_size(13), "ma"
        )
    return sheet
