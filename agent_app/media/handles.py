"""The names under which a planner knows pictures."""

import re
from collections.abc import Iterable

from agent_app.media.picture import Picture

HANDLE = re.compile(r"(?<![a-z])image[ _-]?(\d+)", re.IGNORECASE)


class Album(dict[str, Picture]):
    """The pictures that a run may name: image_1, image_2, ..."""

    def __init__(self, pictures: Iterable[Picture] = ()) -> None:
        super().__init__()
        for picture in pictures:
            self.add(picture)

    def next_handle(self) -> str:
        return f"image_{len(self) + 1}"

    def add(self, picture: Picture) -> str:
        handle = self.next_handle()
        self[handle] = picture
        return handle

    def resolve(self, text: str) -> str | None:
        """The handle that `text` means, forgiving "Image 1" and "<image_1>"."""
        match = HANDLE.fullmatch(text.strip(" <>[]`'\""))
        handle = f"image_{match[1]}" if match else None
        return handle if handle in self else None
