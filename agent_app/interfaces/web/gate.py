"""ASGI middleware in front of the whole app: who may enter, and which files a request may name."""

import json
import secrets
from pathlib import Path
from typing import Any

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from agent_app.interfaces.web.sign_in import SignIns
from agent_app.interfaces.web.visitors import COOKIE, Uploads, owner_of, texts_for

_MAX_JSON_BYTES, _MAX_UPLOAD_BYTES = 2 << 20, 2 << 30
_CHAT_UPLOAD, _BATCH_UPLOAD = ("POST", "/gradio_api/upload"), ("PUT", "/mine/batch/upload")
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
# Whatever gets into the page, it can load nothing from elsewhere.
_POLICY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; frame-ancestors 'self'"


class Gate:
    def __init__(self, app: ASGIApp, uploads: Uploads, sign_ins: SignIns | None) -> None:
        self._app, self._uploads, self._sign_ins = app, uploads, sign_ins

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        path = scope["path"]
        if not (token := Request(scope).cookies.get(COOKIE)):
            token, headers = secrets.token_urlsafe(24), MutableHeaders(scope=scope)
            headers["cookie"] = f"{headers.get('cookie', '')}; {COOKIE}={token}"
        request = Request(scope, receive)
        is_upload = (request.method, path) == _CHAT_UPLOAD
        most_bytes = _MAX_UPLOAD_BYTES if is_upload or (request.method, path) == _BATCH_UPLOAD else _MAX_JSON_BYTES
        owner, waiting = owner_of(request), list[Message]()

        async def replay() -> Message:
            return waiting.pop() if waiting else await receive()

        async def reply(message: Message) -> None:
            if message["type"] == "http.response.start":
                sent = MutableHeaders(scope=message)
                sent.update({"Content-Security-Policy": _POLICY, "X-Content-Type-Options": "nosniff"})
                if path == "/":
                    flags = "HttpOnly; SameSite=Lax" + "; Secure" * (scope["scheme"] == "https")
                    sent.append("Set-Cookie", f"{COOKIE}={token}; Max-Age=34560000; Path=/; {flags}")
            elif is_upload and message.get("body", b"").startswith(b"["):
                for uploaded in json.loads(message["body"]):
                    self._uploads.add(Path(uploaded), owner)
            await send(message)

        if refusal := self._refusal(request, most_bytes):
            return await refusal(scope, receive, reply)
        if is_upload:
            # The reply is read above, so it must not be compressed.
            scope["headers"] = [pair for pair in scope["headers"] if pair[0] != b"accept-encoding"]
        elif request.method == "POST":
            waiting.append({"type": "http.request", "body": self._with_own_files(await request.body(), owner)})
        await self._app(scope, replay, reply)

    def _refusal(self, request: Request, most_bytes: int) -> Response | None:
        headers, path, texts = request.headers, request.scope["path"], texts_for(request)
        # A site elsewhere can point its own name at 127.0.0.1, or post a form to it.
        is_foreign = self._sign_ins is None and request.url.hostname not in _LOOPBACK
        is_forged = request.method != "GET" and headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if is_foreign or is_forged or "transfer-encoding" in headers:
            return JSONResponse({"error": "Forbidden"}, 403)
        if self._sign_ins and (request.method, path) != ("POST", "/login") and not self._sign_ins.admits(request):
            is_page = "text/html" in headers.get("accept", "")
            return self._sign_ins.form(request) if is_page else JSONResponse({"error": texts["sign_in"]}, 401)
        for route in ("/file=", "/file/", "/proxy="):
            if route in path and not self._uploads.allows(path.partition(route)[2], owner_of(request)):
                return JSONResponse({"error": texts["gone"]}, 403)
        is_too_long = int(headers.get("content-length", 0)) > most_bytes
        return JSONResponse({"error": "Content Too Large"}, 413) if is_too_long else None

    def _with_own_files(self, body: bytes, owner: str) -> bytes:
        """Gradio reads or downloads whatever a request calls a `path`."""

        def checked(part: dict[str, Any]) -> dict[str, Any]:
            if "path" not in part or self._uploads.allows(str(part["path"]), owner):
                return part
            return {"path": str(self._uploads.placeholder), "meta": {"_type": "gradio.FileData"}}

        try:
            return json.dumps(json.loads(body, object_hook=checked)).encode()
        except ValueError:
            return body
        except RecursionError:
            return b""
