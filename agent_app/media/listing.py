"""Which files of a folder are asked about."""

import fnmatch
import logging
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from agent_app.core.errors import InputError
from agent_app.core.locations import data_home
from agent_app.media.mentions import EXTENSIONS

# Marks a folder of annotated pictures, so that no later run takes them for input.
OUTPUT_MARKER = ".agent-app-output"
_SUFFIXES = tuple(f".{extension}" for extension in EXTENSIONS)
_ESCAPES = {code: f"\\x{code:02x}" for code in (*range(32), *range(127, 160))}
log = logging.getLogger(__name__)


class Entry(NamedTuple):
    file: str
    """Relative to the folder, with forward slashes."""
    path: str
    size: int
    modified: int


@dataclass
class Listing:
    entries: list[Entry] = field(default_factory=list)
    passed_over: dict[str, str] = field(default_factory=dict)
    """The reason for each file or folder."""
    unreadable_folders: list[str] = field(default_factory=list)


def list_images(
    folder: Path, include: Sequence[str] = (), exclude: Sequence[str] = (), *, any_extension: bool = False
) -> Listing:
    if not folder.is_dir():
        raise InputError(f"{folder}: {'not a folder' if folder.exists() else 'no such folder'}")
    listing = Listing()
    for name, item in _files(str(folder.absolute()), "", listing, {os.path.realpath(data_home())}):
        is_wanted = (not include or _matches(name, include)) and not (exclude and _matches(name, exclude))
        if not is_wanted:
            listing.passed_over[_printable(name)] = "left out by --include or --exclude"
        elif any_extension or name.lower().endswith(_SUFFIXES):
            listing.entries.append(Entry(_printable(name), item.path, *_stamp(item)))
        else:
            listing.passed_over[_printable(name)] = "not a picture, by its extension"
    listing.entries.sort()
    return listing


def check_own_folder(target: Path, source: Path) -> None:
    """Output is marked so that it is never taken for input, and must therefore lie apart from any."""
    own, inputs = target.resolve(), source.resolve()
    holds_input = own.is_relative_to(inputs) and any(own.glob("*")) and not (own / OUTPUT_MARKER).exists()
    if holds_input or inputs.is_relative_to(own):
        raise InputError(f"{target} holds input files; what is written needs a folder of its own")


def _printable(name: str) -> str:
    """A name in another encoding holds lone surrogates, which no output format accepts.

    Control characters are escaped too, as they would break a table's line or command a terminal.
    """
    if name.isprintable():
        return name
    return os.fsencode(name).decode(errors="backslashreplace").translate(_ESCAPES)


def _files(folder: str, prefix: str, listing: Listing, avoided: set[str]) -> Iterator[tuple[str, os.DirEntry[str]]]:
    """Links to folders are followed, unless they lead back to one that is being read."""
    try:
        with os.scandir(folder) as scan:
            items = list(scan)
    except OSError as error:
        log.warning("%s cannot be listed: %s", folder, error.strerror)
        listing.unreadable_folders.append(folder)
        return
    if prefix and any(item.name == OUTPUT_MARKER for item in items):
        listing.passed_over[_printable(prefix)] = "a folder of annotated output"
        return
    avoided = avoided | {os.path.realpath(folder)}
    for item in items:
        if item.name.startswith("."):
            listing.passed_over[_printable(prefix + item.name)] = "hidden"
        elif not _is_folder(item):
            yield prefix + item.name, item
        elif os.path.realpath(item.path) not in avoided:
            yield from _files(item.path, f"{prefix}{item.name}/", listing, avoided)


def _is_folder(item: os.DirEntry[str]) -> bool:
    try:
        return item.is_dir()
    except OSError:
        return False


def _stamp(item: os.DirEntry[str]) -> tuple[int, int]:
    """A broken link stays in the list, and becomes a row that says so."""
    try:
        status = item.stat()
    except OSError:
        return 0, 0
    return status.st_size, status.st_mtime_ns


def _matches(name: str, patterns: Sequence[str]) -> bool:
    """Whether a pattern fits the relative path or the file's own name, in any letter case."""
    return any(
        fnmatch.fnmatchcase(part.lower(), spelling.lower())
        for pattern in patterns
        for spelling in {pattern.removeprefix("./"), pattern.replace("**/", "")}
        for part in (name, name.rpartition("/")[2])
    )
