"""A visitor's pictures and traces, served from their conversations and never through Gradio's public cache."""

from pathlib import Path
from urllib.parse import urlencode

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import FileResponse

from agent_app.agent import Agent
from agent_app.conversations.conversation import Conversation
from agent_app.conversations.records import TurnRecord
from agent_app.core.errors import InputError
from agent_app.interfaces.web.visitors import TemporaryFiles, owner_of
from agent_app.media.drawing import as_jpeg
from agent_app.media.picture import load_picture

_SHOWN_SIDE = 900
_PRIVATE = {"Cache-Control": "private, max-age=3600", "X-Content-Type-Options": "nosniff"}


def link(kind: str, **query: object) -> str:
    return f"mine/{kind}?{urlencode(query)}"


def download_routes(agent: Agent, files: TemporaryFiles) -> APIRouter:
    router = APIRouter(prefix="/mine")

    def find(request: Request, name: str, run: str) -> tuple[Conversation, TurnRecord]:
        try:
            conversation = agent.conversation(name, owner=owner_of(request))
            return conversation, next(turn for turn in conversation.turns() if turn.result.run_id == run)
        except (InputError, StopIteration):
            raise HTTPException(404) from None

    @router.get("/picture")
    def picture(
        request: Request, name: str, run: str, handle: str, boxes: bool = False, whole: bool = False
    ) -> Response:
        conversation, turn = find(request, name, run)
        found = conversation.pictures().get(handle)
        if found is None:
            raise HTTPException(404)
        made = next((path for path in turn.result.images if path.stem == handle), None)
        if whole and made:
            return FileResponse(made, filename=made.name, headers=_PRIVATE)
        drawn = [box for box in turn.result.boxes if boxes and box.image == handle]
        saved_as = {"Content-Disposition": f'attachment; filename="{handle}.jpg"'} if whole else {}
        content = as_jpeg(found, drawn) if whole else as_jpeg(found, drawn, _SHOWN_SIDE)
        return Response(content, media_type="image/jpeg", headers=_PRIVATE | saved_as)

    @router.get("/trace")
    def trace(request: Request, name: str, run: str) -> Response:
        path = find(request, name, run)[1].result.trace
        if path is None:
            raise HTTPException(404)
        return FileResponse(path, filename=path.name, headers=_PRIVATE)

    def temporary(request: Request, path: str) -> Path:
        file = files.folder / path
        if not files.allows(str(file), owner_of(request)) or not file.is_file():
            raise HTTPException(404)
        return file

    @router.get("/preview")
    def preview(request: Request, path: str, side: int = _SHOWN_SIDE) -> Response:
        try:
            content = as_jpeg(load_picture(temporary(request, path)), [], min(max(side, 16), _SHOWN_SIDE))
        except InputError:
            raise HTTPException(404) from None
        return Response(content, media_type="image/jpeg", headers=_PRIVATE)

    @router.get("/saved")
    def saved(request: Request, path: str) -> Response:
        file = temporary(request, path)
        return FileResponse(file, filename=file.name, headers={"X-Content-Type-Options": "nosniff"})

    return router
