"""Tell visitors apart, and keep each to their own files. Gradio alone serves its whole cache to anyone."""

import hashlib
import json
import secrets
import shutil
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from agent_app.core.locations import ASSETS

COOKIE = "agent_app_visitor"
KEPT_SECONDS = 3600
_MAX_JSON_BYTES = 2 << 20
_MAX_UPLOAD_BYTES = 2 << 30
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
# Whatever gets into the page, it can load nothing from elsewhere.
_POLICY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; frame-ancestors 'self'"


def owner_of(request: Any) -> str:
    """A client without cookies, such as a script, is known by its Gradio session."""
    token = dict(request.cookies).get(COOKIE) or getattr(request, "session_hash", None) or ""
    return hashlib.sha256(token.encode()).hexdigest()[:32]


class TemporaryFiles:
    """Uploads and batch results: whose each is, and when it goes."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._owners: dict[Path, set[str]] = {}
        self._used: dict[Path, float] = {}

    def add(self, path: Path, owner: str) -> None:
        self._owners.setdefault(self._unit(path), set()).add(owner)
        self._used[self._unit(path)] = time.monotonic()

    def allows(self, path: str, owner: str) -> bool:
        if "\0" in path or ".." in Path(path).parts:
            return False
        return Path(path).parent == ASSETS or owner in self._owners.get(self._unit(Path(path)), ())

    def sweep(self, age: float = KEPT_SECONDS) -> None:
        for unit, used in list(self._used.items()):
            if time.monotonic() - used >= age:
                del self._used[unit], self._owners[unit]
                shutil.rmtree(unit, ignore_errors=True)

    def _unit(self, path: Path) -> Path:
        """Gradio gives each upload a folder of its own, and so does a batch."""
        return next((each for each in path.parents if each.parent == self.folder), path)


class Gate:
    """ASGI middleware in front of the whole app."""

    def __init__(self, app: ASGIApp, files: TemporaryFiles, has_password: bool) -> None:
        self._app, self._files, self._has_password = app, files, has_password

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        request, path = Request(scope, receive), scope["path"]
        owner, is_upload = owner_of(request), path.rstrip("/").endswith("/upload")
        is_allowed = self._may_enter(request, owner, _MAX_UPLOAD_BYTES if is_upload else _MAX_JSON_BYTES)
        waiting: list[Message] = []
        if is_allowed and request.method == "POST" and not is_upload:
            body = await request.body()
            is_allowed = all(self._files.allows(named, owner) for named in _files_named(body))
            waiting.append({"type": "http.request", "body": body})
        if not is_allowed:
            return await PlainTextResponse("Forbidden", 403)(scope, receive, send)

        async def replay() -> Message:
            return waiting.pop() if waiting else await receive()

        async def reply(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers["Content-Security-Policy"] = _POLICY
                if path == "/":
                    token = request.cookies.get(COOKIE) or secrets.token_urlsafe(24)
                    headers.append("Set-Cookie", f"{COOKIE}={token}; Max-Age=34560000; Path=/; HttpOnly; SameSite=Lax")
            elif is_upload and message.get("body", b"").startswith(b"["):
                for uploaded in json.loads(message["body"]):
                    self._files.add(Path(uploaded), owner)
            await send(message)

        if is_upload:
            # The reply is read above, so it must not be compressed.
            scope["headers"] = [pair for pair in scope["headers"] if pair[0] != b"accept-encoding"]
        await self._app(scope, replay, reply)

    def _may_enter(self, request: Request, owner: str, most_bytes: int) -> bool:
        # A site elsewhere can point its own name at 127.0.0.1, or post a form to it.
        if not self._has_password and request.url.hostname not in _LOOPBACK:
            return False
        headers, path = request.headers, request.scope["path"]
        if request.method == "POST" and (
            headers.get("sec-fetch-site") == "cross-site" or "transfer-encoding" in headers
        ):
            return False
        for route in ("/file=", "/file/", "/proxy="):
            if route in path:
                return self._files.allows(path.partition(route)[2], owner)
        return int(headers.get("content-length", 0)) <= most_bytes


def _files_named(body: bytes) -> Iterator[str]:
    """Gradio reads or downloads whatever a request calls a `path`."""
    objects: list[dict[str, Any]] = []
    try:
        json.loads(body, object_hook=lambda each: objects.append(each))
    except (ValueError, RecursionError):
        return
    yield from (str(each["path"]) for each in objects if "path" in each)
