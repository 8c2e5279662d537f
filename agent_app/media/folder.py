"""A folder as something to ask about, and its files as pictures that are read only if the index lacks a result."""

import hashlib
import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from agent_app.media.handles import Album
from agent_app.media.index import FileRecord, Index
from agent_app.media.listing import Entry, list_images
from agent_app.media.picture import Picture, StoredPicture, load_picture


class Folder(Picture):
    """It has a handle, as a picture has, but no pixels."""

    def __init__(self, path: Path, name: str) -> None:
        super().__init__(Image.new("RGB", (1, 1), "white"), name)
        self.path = path.absolute()
        self.digest = hashlib.sha256(os.fsencode(self.path)).hexdigest()


class Member(NamedTuple):
    """A file of a folder, or a picture that was attached by itself."""

    name: str
    path: str
    source: Picture
    """The folder, or that picture."""
    entry: Entry | None = None


def members_of(album: Album, handles: Sequence[str]) -> tuple[dict[str, Member], dict[str, str]]:
    """By name, and the reason for each file that is none. With several folders, names start with the folder's."""
    members, passed_over = dict[str, Member](), dict[str, str]()
    folders = sum(isinstance(album[each], Folder) for each in handles)
    for handle in (each for each in handles if each not in album.origins):
        source = album[handle]
        if not isinstance(source, Folder):
            # Beside a folder, a file's own name could be that of one inside it.
            name = handle if folders else album.file_name(handle) or handle
            members[name] = Member(name, source.name, source)
            continue
        prefix, listing = "" if folders == 1 else f"{source.name.rstrip('/')}/", list_images(source.path)
        members |= {prefix + each.file: Member(prefix + each.file, each.path, source, each) for each in listing.entries}
        passed_over |= {prefix + name: reason for name, reason in listing.passed_over.items() if reason != "hidden"}
        passed_over |= dict.fromkeys(listing.unreadable_folders, "cannot be listed")
    return members, passed_over


def indexed(index: Index, folder: int, entry: Entry) -> tuple[Picture, FileRecord]:
    """Read a file, and note its content. What models then find in it is kept."""
    picture = load_picture(entry.path)
    picture.name, picture.index = entry.file, index
    form = "video" if picture.is_video else "document" if picture.is_document else "picture"
    record = FileRecord(entry.file, entry.size, entry.modified, picture.digest, *picture.size, form)
    index.add_file(folder, record)
    return picture, record


class IndexedPicture(StoredPicture):
    def __init__(self, index: Index, entry: Entry, record: FileRecord, may_compute: bool) -> None:
        self._file, self.name, self.digest = entry.path, entry.file, record.digest
        self.size, self.index, self.may_compute = (record.width, record.height), index, may_compute
        self.is_video, self.is_document = record.form == "video", record.form == "document"
