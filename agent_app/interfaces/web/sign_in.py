"""The password. A sign-in outlives a restart, and ends with a sign-out, after 30 days, or when the password changes."""

import asyncio
import hashlib
import secrets
import time
from pathlib import Path

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from agent_app.core.locations import data_home, private_folder
from agent_app.interfaces.web.rendering import render
from agent_app.interfaces.web.visitors import texts_for

_COOKIE = "agent_app_sign_in"
_KEPT_SECONDS = 30 * 86400


class SignIns:
    def __init__(self, password: str) -> None:
        self._password = password
        self._checking = asyncio.Lock()

    def _marker(self, token: str) -> Path:
        """Its name depends on the password, which cannot be guessed from it without the browser's token."""
        name = hashlib.sha256(f"{token} {self._password}".encode()).hexdigest()
        return private_folder(data_home() / "web" / "sign-ins") / name

    def admits(self, request: Request) -> bool:
        marker = self._marker(request.cookies.get(_COOKIE, ""))
        return marker.exists() and time.time() - marker.stat().st_mtime < _KEPT_SECONDS

    def form(self, request: Request, is_wrong: bool = False) -> Response:
        return HTMLResponse(render("sign_in.html", texts_for(request), is_wrong=is_wrong), 401)

    def routes(self) -> APIRouter:
        router = APIRouter()

        @router.post("/login")
        async def sign_in(request: Request) -> Response:
            typed = str((await request.form()).get("password", ""))
            # One wrong guess a second, however many are sent at once.
            async with self._checking:
                if not secrets.compare_digest(typed.encode(), self._password.encode()):
                    await asyncio.sleep(1)
                    return self.form(request, is_wrong=True)
            token, response = secrets.token_urlsafe(24), RedirectResponse("./", 303)
            self._marker(token).touch()
            response.set_cookie(_COOKIE, token, _KEPT_SECONDS, httponly=True, secure=request.url.scheme == "https")
            return response

        @router.post("/logout")
        def sign_out(request: Request) -> Response:
            self._marker(request.cookies.get(_COOKIE, "")).unlink(missing_ok=True)
            response = RedirectResponse("./", 303, {"Clear-Site-Data": '"cache", "storage"'})
            response.delete_cookie(_COOKIE)
            return response

        return router
