"""Serve the page: on loopback, or elsewhere behind a password."""

import asyncio
import os
import secrets
import socket
import tempfile
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path

import gradio as gr
import uvicorn
from fastapi import FastAPI

from agent_app.agent import Agent
from agent_app.core.locations import ASSETS
from agent_app.interfaces.web.downloads import download_routes
from agent_app.interfaces.web.page import build_page
from agent_app.interfaces.web.service import WebService
from agent_app.interfaces.web.texts import TEXTS
from agent_app.interfaces.web.visitors import Gate, TemporaryFiles

MAX_UPLOAD = "100mb"


def build_app(agent: Agent, files: TemporaryFiles, password: str | None) -> FastAPI:
    @asynccontextmanager
    async def sweeping(app: FastAPI) -> AsyncIterator[None]:
        async def sweep() -> None:
            while True:
                await asyncio.sleep(60)
                files.sweep()

        task = asyncio.create_task(sweep())
        yield
        task.cancel()

    # Gradio takes the place of its cache from nowhere else.
    os.environ["GRADIO_TEMP_DIR"] = str(files.folder)
    gr.set_static_paths([ASSETS])
    app = FastAPI(lifespan=sweeping, openapi_url=None)
    app.include_router(download_routes(agent, files))
    app.add_middleware(Gate, files=files, has_password=bool(password))
    say = gr.I18n(**TEXTS)
    return gr.mount_gradio_app(
        app,
        build_page(WebService(agent, files), say),
        path="",
        auth=password and (lambda user, typed: secrets.compare_digest(typed.encode(), password.encode())),
        auth_message="Any user name will do. 用户名可任意填写。",
        max_file_size=MAX_UPLOAD,
        i18n=say,
        theme=gr.themes.Default(primary_hue="blue", font=["system-ui", "sans-serif"], font_mono=["monospace"]),
        css=Path(__file__).with_name("page.css").read_text(encoding="utf-8"),
        footer_links=[],
        show_error=False,
        ssr_mode=False,
        run_history=False,
        enable_monitoring=False,
        mcp_server=False,
    )


def serve(agent: Agent, listener: socket.socket, password: str | None, on_ready: Callable[[], None]) -> None:
    with tempfile.TemporaryDirectory(prefix="agent-app-") as folder:
        app = build_app(agent, TemporaryFiles(Path(folder).resolve()), password)
        on_ready()
        uvicorn.Server(uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=2)).run([listener])
