"""What the chat shows of a finished turn: its tables, pictures and matching files, all under people's names."""

import re
from pathlib import Path, PurePath
from typing import Any, NamedTuple

from agent_app.batch.tables import table_in
from agent_app.conversations.records import TurnRecord
from agent_app.core.results import Box, by_place
from agent_app.interfaces.web.rendering import link
from agent_app.language.page_texts import Texts, answer_for
from agent_app.media.folder import Folder
from agent_app.media.handles import Album
from agent_app.media.naming import stem_of

_HANDLE = re.compile(r"\bimage_\d+\b(?!\.\w)", re.ASCII)


class Figure(NamedTuple):
    name: str
    handle: str
    boxes: list[Box]
    made: Path | None = None


class Evidence:
    def __init__(self, conversation: str, turn: TurnRecord, album: Album, names: dict[str, str], texts: Texts) -> None:
        self.turn, self.result, self.album, self.names = turn, turn.result, album, names
        self._conversation, self._texts = conversation, texts

    def link(self, route: str, **query: object) -> str:
        return link(f"chat/{route}", name=self._conversation, run=self.result.run_id, **query)

    def named(self, text: str) -> str:
        return _HANDLE.sub(lambda handle: self.names.get(handle[0], handle[0]), text)

    @property
    def answer(self) -> str:
        """Text that was read from a picture stays as it was printed."""
        answer = answer_for(self._texts, self.result)
        return answer if any(_HANDLE.search(box.label) for box in self.result.boxes) else self.named(answer)

    def figures(self) -> list[Figure]:
        """The pictures that tools made or, if they made none, each page or frame with its boxes."""
        figures = [Figure(self.names[path.stem], path.stem, [], path) for path in self.result.images]
        for handle, boxes in self.result.boxes_to_show().items():
            for (page, seconds), there in by_place(boxes).items():
                place = [f"page{page}"] if page else [] if seconds is None else [f"{seconds:g}s"]
                name = stem_of(self.names[handle], *place, "boxes") + ".jpg"
                figures.append(Figure(name, handle, there))
        return figures

    def fields(self) -> list[tuple[str, Any, str]]:
        """Each field's name, its value, and how far that can be relied on."""
        fields = self.result.fields if len(self.result.fields) > 1 else {}
        return [
            (
                self._head(name),
                each.answer if each.value is None else _cell(each.value, each.currency),
                each.basis or "unsure",
            )
            for name, each in fields.items()
        ]

    def table(self) -> list[list[str]]:
        """The value as rows of text, with the heads first. It is empty for a value that is no table."""
        rows = [] if self.result.files else table_in(self.result.value)
        if rows and isinstance(self.result.value, list) and isinstance(self.result.value[0], dict):
            rows[0] = list(map(self._head, rows[0]))
        return [list(map(_cell, row)) for row in rows]

    def match(self, name: str) -> Path | str:
        """The path of a file that the answer names, or its handle if it was attached by itself.

        What has been hidden in it stays hidden.
        """
        if not any(name in names for names in self.result.groups().values()):
            raise KeyError(name)
        for handle in self.turn.about:
            source = self.album[handle]
            if isinstance(source, Folder) and (source.path / name).is_file():
                return source.path / name
        given = {
            key: handle
            for handle in self.album
            if handle not in self.album.origins
            for key in (handle, self.album.file_name(handle))
        }[name]
        album = self.album
        hidden = (each for each in reversed(album.origins) if album.origins[each].edit == "hide")
        return next((each for each in hidden if album.original(each) == album.original(given)), given)

    def _head(self, name: str) -> str:
        return str(self._texts["heads"].get(name, name))


def names_in(turns: list[TurnRecord], album: Album) -> dict[str, str]:
    """What people call each picture of a conversation."""
    return {
        each.handle: album.name_for(Path(each.file)) if each.is_made else PurePath(each.name).name
        for turn in turns
        for each in turn.pictures
    }


def _cell(value: Any, currency: Any = None) -> str:
    if isinstance(value, list):
        currencies = currency if isinstance(currency, list) else [currency] * len(value)
        return "; ".join(map(_cell, value, currencies))
    if isinstance(value, float):
        return (
            f"{value:.2f} {currency or ''}".strip() if round(value, 2) == value else f"{value} {currency or ''}".strip()
        )
    return "" if value is None else str(value)
