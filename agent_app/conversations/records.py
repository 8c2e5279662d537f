"""What is stored of one turn."""

from pydantic import BaseModel

from agent_app.core.results import Edit, Result


class PictureRecord(BaseModel):
    handle: str
    name: str
    file: str
    """In the conversation's folder."""
    digest: str
    size: tuple[int, int]
    is_made: bool
    """By a tool, as against sent by the user."""
    folder: str | None = None
    """The path of a folder, which is not copied."""
    origin: tuple[str, Edit] | None = None
    """The handle that it was made from, and how."""


class TurnRecord(BaseModel):
    question: str
    pictures: list[PictureRecord]
    about: list[str]
    """The pictures that the turn was about, which a follow-up without any is about too."""
    result: Result

    def given(self) -> list[str]:
        return [picture.handle for picture in self.pictures if not picture.is_made]
