"""What chat.js asks for. Pictures come from the visitor's own conversations, never through Gradio's public cache."""

import asyncio
import contextlib
import time
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse

from agent_app.batch.tables import as_csv
from agent_app.conversations.store import open_store
from agent_app.core.errors import InputError
from agent_app.core.locations import ASSETS
from agent_app.interfaces.web.batch_exports import write_zip
from agent_app.interfaces.web.evidence import Evidence, names_in
from agent_app.interfaces.web.rendering import render
from agent_app.interfaces.web.responses import Gone, Size, saved_as, shown, written
from agent_app.interfaces.web.service import WebService
from agent_app.interfaces.web.visitors import owner_of, texts_for
from agent_app.language.vocabulary import labelled_in
from agent_app.media.drawing import as_jpeg
from agent_app.media.folder import Folder
from agent_app.media.listing import list_images
from agent_app.media.naming import as_folder_name, content_for
from agent_app.media.picture import Picture, load_picture, read_image_file

_SHOWN_TURNS = 100
# Under the time after which proxies give up on a request.
_LONGEST_WAIT = 20


def chat_routes(service: WebService) -> APIRouter:
    router, agent = APIRouter(prefix="/mine/chat"), service.agent

    def evidence_in(request: Request, name: str) -> list[Evidence]:
        conversation = agent.conversation(name, owner=owner_of(request))
        album = conversation.pictures(turns := conversation.turns())
        names = names_in(turns, album)
        return [Evidence(name, turn, album, names, texts_for(request)) for turn in turns]

    def evidence_of(request: Request, name: str, run: str) -> Evidence:
        return {each.result.run_id: each for each in evidence_in(request, name)}[run]

    def asks_for_help(evidence: Evidence) -> bool:
        return not evidence.result.steps and [x.op for x in agent.program_of(evidence.turn.question)] == ["hello"]

    def current(request: Request, name: str, have: int) -> dict[str, Any]:
        owner, texts = owner_of(request), texts_for(request)
        # Read before the turns, so that one which is saved in between is not missed.
        running = service.turns.get(owner, name)
        version = running.version if running else 0
        turns = evidence_in(request, name)
        running = running if running and running.turns_before >= len(turns) else None
        titles = {key: (title, at) for key, title, at in open_store(agent.settings.database).titles(owner)}
        unsaved = {key: (x.question, x.started) for key, x in service.turns.of(owner).items() if key not in titles}
        return {
            "turns": [
                render("turn.html", texts, shown=each, is_help=asks_for_help(each))
                for each in turns[max(have, len(turns) - _SHOWN_TURNS) :]
            ],
            "count": len(turns),
            "running": running and render("running.html", texts, turn=running, name=name),
            "version": version if running and not running.failure else 0,
            "past": render("past.html", texts, titles=unsaved | titles, unsaved=unsaved, opened=name),
        }

    @router.get("/state")
    async def state(request: Request, name: str, have: int = 0, version: int = 0) -> dict[str, Any]:
        """The turns after the first `have`. While a running turn is still at `version`, this waits for it to change."""
        turn, deadline = service.turns.get(owner_of(request), name), time.monotonic() + _LONGEST_WAIT
        while turn and version and turn.version == version and time.monotonic() < deadline:
            await asyncio.sleep(0.02)
        return await run_in_threadpool(current, request, name, have)

    @router.post("/stop")
    def stop(request: Request, name: str) -> None:
        if turn := service.turns.get(owner_of(request), name):
            turn.cancelled.set()

    @router.post("/decide")
    def decide(request: Request, name: str, asked: str, is_approved: bool) -> None:
        if turn := service.turns.get(owner_of(request), name):
            turn.approvals.decide(asked, is_approved)

    @router.post("/delete")
    def delete(request: Request, name: str) -> None:
        service.turns.abandon(owner_of(request), name)
        agent.conversation(name, owner=owner_of(request)).delete()

    @router.get("/sample")
    def sample(request: Request, number: int) -> Response:
        return shown(load_picture(ASSETS / texts_for(request)["samples"][number]["files"][0]), [], "small")

    @router.get("/thumbnail")
    def thumbnail(request: Request, name: str) -> Response:
        """The first picture after its edits, so that the list does not show what was hidden."""
        album = agent.conversation(name, owner=owner_of(request)).pictures()
        return shown(_cover(album[album.latest("image_1")]), [], "small") if album else Response(status_code=204)

    @router.get("/sending")
    def sending(request: Request, name: str, number: int) -> Response:
        if not (turn := service.turns.get(owner_of(request), name)):
            return Response(status_code=204)
        return shown(_cover(turn.pictures[number]), [], "small")

    @router.get("/sent")
    def sent(request: Request, name: str, run: str, handle: str, size: Size) -> Response:
        return shown(_cover(evidence_of(request, name, run).album[handle]), [], size)

    @router.get("/figure")
    def figure(request: Request, name: str, run: str, number: int, size: Size | None = None) -> Response:
        """A result picture at a size for the page or, without a size, as a download."""
        evidence = evidence_of(request, name, run)
        found = evidence.figures()[number]
        picture, boxes = evidence.album[found.handle], labelled_in(texts_for(request)["locale"], found.boxes)
        if size:
            return shown(picture, boxes, size)
        return saved_as(found.name, content_for(found.name, found.made) if found.made else as_jpeg(picture, boxes))

    @router.get("/video")
    def video(request: Request, name: str, run: str, number: int) -> Response:
        return FileResponse(evidence_of(request, name, run).result.images[number], media_type="video/mp4")

    @router.get("/match")
    def match(request: Request, name: str, run: str, file: str, size: Size) -> Response:
        evidence = evidence_of(request, name, run)
        found = evidence.match(file)
        return shown(load_picture(found) if isinstance(found, Path) else evidence.album[found], [], size)

    @router.get("/matches")
    def matches(request: Request, name: str, run: str) -> Response:
        files = _matching_files(evidence_of(request, name, run))
        return written("matches.zip", lambda target: write_zip(target, files), service.uploads.folder)

    @router.get("/table")
    def table(request: Request, name: str, run: str) -> Response:
        return saved_as("table.csv", as_csv(evidence_of(request, name, run).table()))

    @router.get("/trace")
    def trace(request: Request, name: str, run: str) -> Response:
        if not (path := evidence_of(request, name, run).result.trace):
            raise Gone
        return FileResponse(path, filename=path.name)

    return router


def _cover(picture: Picture) -> Picture:
    """A folder is shown by its first file that can be read."""
    for entry in list_images(picture.path).entries if isinstance(picture, Folder) else ():
        with contextlib.suppress(InputError):
            return load_picture(entry.path)
    return picture


def _matching_files(evidence: Evidence) -> Iterator[tuple[PurePosixPath, bytes]]:
    for group, names in evidence.result.groups().items():
        for name in names:
            found = evidence.match(name)
            content = read_image_file(found) if isinstance(found, Path) else evidence.album[found].encoded or b""
            if isinstance(found, str) and found in evidence.album.origins:
                name = evidence.names[found]
                content = as_jpeg(evidence.album[found], []) if name.endswith(".jpg") else content
            yield PurePosixPath(as_folder_name(group), evidence.named(name)), content
