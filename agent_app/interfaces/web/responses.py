"""Pictures and downloads, as the routes send them."""

import shutil
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal
from urllib.parse import quote

from fastapi import Response
from fastapi.responses import FileResponse
from starlette.background import BackgroundTask

from agent_app.core.results import Box
from agent_app.media.drawing import as_jpeg
from agent_app.media.picture import Picture

Size = Literal["small", "medium", "full"]
# The most pixels along the longer side, and the least on which boxes are drawn.
_SIDES: dict[Size, tuple[int, int]] = {"small": (480, 0), "medium": (1400, 1000), "full": (8000, 2000)}


class Gone(Exception):
    """What was asked for has been deleted, has expired, or is another visitor's."""


def shown(picture: Picture, boxes: Sequence[Box], size: Size) -> Response:
    headers = {"Cache-Control": "private, max-age=3600"}
    return Response(as_jpeg(picture, boxes, *_SIDES[size]), media_type="image/jpeg", headers=headers)


def saved_as(name: str, content: bytes) -> Response:
    headers = {"Content-Disposition": f"attachment; filename*=utf-8''{quote(name)}"}
    return Response(content, media_type="application/octet-stream", headers=headers)


def written(name: str, write: Callable[[Path], None], place: Path) -> Response:
    """Send a file that `write` makes, and then delete it. It need not fit in memory."""
    folder = Path(tempfile.mkdtemp(dir=place))
    try:
        write(folder / name)
    except BaseException:
        shutil.rmtree(folder)
        raise
    return FileResponse(folder / name, filename=name, background=BackgroundTask(shutil.rmtree, folder, True))
