"""Serve the page: on loopback, or elsewhere behind a password."""

import asyncio
import os
import socket
import tempfile
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

import gradio as gr
import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.responses import JSONResponse, PlainTextResponse
from starlette.types import Receive, Scope, Send

from agent_app.agent import Agent
from agent_app.core.errors import AgentAppError
from agent_app.core.text import LOCALES
from agent_app.interfaces.web.batch_routes import batch_routes
from agent_app.interfaces.web.chat_routes import chat_routes
from agent_app.interfaces.web.gate import Gate
from agent_app.interfaces.web.page import build_page
from agent_app.interfaces.web.rendering import page_head
from agent_app.interfaces.web.responses import Gone
from agent_app.interfaces.web.service import WebService, explained
from agent_app.interfaces.web.sign_in import SignIns
from agent_app.interfaces.web.visitors import Uploads, texts_for
from agent_app.language.page_texts import Texts, page_texts

MAX_UPLOAD = "1gb"


def build_app(service: WebService, password: str | None) -> FastAPI:
    # Gradio takes the place of its cache from nowhere else.
    os.environ["GRADIO_TEMP_DIR"] = str(service.uploads.folder)
    pages = {locale: _page_app(service, page_texts(locale), bool(password)) for locale in LOCALES}

    async def page_in_own_language(scope: Scope, receive: Receive, send: Send) -> None:
        await pages[texts_for(Request(scope))["locale"]](scope, receive, send)

    async def sweep() -> None:
        while True:
            await asyncio.to_thread(service.sweep)
            await asyncio.sleep(60)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        async with AsyncExitStack() as stack:
            for page in pages.values():
                await stack.enter_async_context(page.router.lifespan_context(page))
            stack.callback(asyncio.create_task(sweep()).cancel)
            yield

    app = FastAPI(lifespan=lifespan, openapi_url=None)
    sign_ins = SignIns(password) if password else None
    app.include_router(chat_routes(service))
    app.include_router(batch_routes(service.batches))
    if sign_ins:
        app.include_router(sign_ins.routes())
    for kind in (AgentAppError, Gone, LookupError, FileNotFoundError):
        app.add_exception_handler(kind, _refusal)
    app.add_middleware(Gate, uploads=service.uploads, sign_ins=sign_ins)
    app.mount("", page_in_own_language)
    return app


def _page_app(service: WebService, texts: Texts, has_password: bool) -> FastAPI:
    return gr.mount_gradio_app(
        FastAPI(openapi_url=None),
        build_page(service, texts, has_password),
        path="",
        max_file_size=MAX_UPLOAD,
        theme=gr.themes.Default(primary_hue="blue", font=["system-ui", "sans-serif"], font_mono=["monospace"]),
        head=page_head(texts),
        footer_links=[],
        show_error=False,
        ssr_mode=False,
        run_history=False,
        enable_monitoring=False,
        mcp_server=False,
    )


def _refusal(request: Request, error: Exception) -> Response:
    """A person who follows a link gets a sentence, and the page's scripts get it as JSON."""
    texts = texts_for(request)
    said, status = (explained(error, texts), 400) if isinstance(error, AgentAppError) else (texts["gone"], 404)
    is_person = "text/html" in request.headers.get("accept", "")
    return PlainTextResponse(said, status) if is_person else JSONResponse({"error": said}, status)


def serve(agent: Agent, listener: socket.socket, password: str | None, on_ready: Callable[[], None]) -> None:
    with tempfile.TemporaryDirectory(prefix="agent-app-") as folder:
        app = build_app(WebService(agent, Uploads(Path(folder).resolve())), password)
        on_ready()
        uvicorn.Server(uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=2)).run([listener])
