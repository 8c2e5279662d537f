"""The names under which a planner knows pictures."""

import re
from collections.abc import Iterable
from pathlib import Path, PurePath
from typing import NamedTuple

from agent_app.core.results import Edit
from agent_app.media.naming import edited_name
from agent_app.media.picture import UNNAMED, Picture

HANDLE = re.compile(r"(?<![a-z])image[ _-]?(\d+)", re.IGNORECASE)


class Origin(NamedTuple):
    source: str
    edit: Edit


class Album(dict[str, Picture]):
    """The pictures that a run may name: image_1, image_2, ..."""

    def __init__(self, pictures: Iterable[Picture] = ()) -> None:
        super().__init__()
        self.origins: dict[str, Origin] = {}
        """What each picture that a tool made was made from."""
        for picture in pictures:
            self.add(picture)

    def next_handle(self) -> str:
        return f"image_{len(self) + 1}"

    def add(self, picture: Picture, origin: Origin | None = None) -> str:
        handle = self.next_handle()
        self[handle] = picture
        if origin:
            self.origins[handle] = origin
        return handle

    def resolve(self, text: str) -> str | None:
        """The handle that `text` means, forgiving "Image 1" and "<image_1>"."""
        match = HANDLE.fullmatch(text.strip(" <>[]`'\""))
        handle = f"image_{match[1]}" if match else None
        return handle if handle in self else None

    def lineage(self, handle: str) -> list[str]:
        """The picture, then each that it was made from."""
        lineage = [handle]
        while lineage[-1] in self.origins:
            lineage.append(self.origins[lineage[-1]].source)
        return lineage

    def edits(self, handle: str) -> list[Edit]:
        return [self.origins[each].edit for each in self.lineage(handle)[:-1]]

    def original(self, handle: str) -> str:
        """The given picture behind it. One that is given again after it was edited counts as that earlier one."""
        given = self.lineage(handle)[-1]
        edited = [self.lineage(each)[-1] for each in list(self)[: self._place(given)] if each in self.origins]
        return next((each for each in edited if self[each].digest == self[given].digest), given)

    def latest(self, handle: str) -> str:
        """The last picture that was made from it and can be built on, or else itself."""
        start = handle if handle in self.origins else self.original(handle)
        made = (each for each in reversed(self.origins) if self.origins[each].edit != "extract")
        return next((each for each in made if start in (*self.lineage(each), self.original(each))), handle)

    def unmarked(self, handle: str) -> str:
        """The same view, before anything was drawn or hidden in it."""
        return next(each for each in self.lineage(handle) if self.edits(each)[:1] not in (["hide"], ["mark"]))

    def is_exposed(self, handle: str, before: str | None = None) -> bool:
        """Whether it shows what a later edit of the same original hides. Only edits made `before` that one count."""
        between = list(self)[
            self._place(handle) + 1 if handle in self.origins else 0 : self._place(before) if before else None
        ]
        return any(
            self.edits(each)[:1] == ["hide"] and self.original(each) == self.original(handle) for each in between
        )

    def _place(self, handle: str) -> int:
        return list(self).index(handle)

    def file_name(self, handle: str) -> str | None:
        """The name of the file behind a picture, with its folder only if two pictures would share a name."""
        name = self[self.lineage(handle)[-1]].name
        names = [each.name for key, each in self.items() if key not in self.origins]
        if name in UNNAMED or names.count(name) > 1:
            return None
        is_shared = [PurePath(each).name for each in names].count(PurePath(name).name) > 1
        return name if is_shared else PurePath(name).name

    def name_for(self, made: Path) -> str:
        """The name for people of a file that a tool made. The file itself is named by its handle."""
        original = self[self.lineage(made.stem)[-1]].name
        return edited_name("picture" if original in UNNAMED else original, self.edits(made.stem), made)
