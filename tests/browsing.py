"""A web server that can be restarted, and what a visitor does on its page."""

import socket
import threading
from pathlib import Path

import uvicorn
from playwright.sync_api import expect

expect.set_options(timeout=90_000)
MARKUP = "<img src=x onerror=alert(1)> ![a](http://127.0.0.1:9/a.png) **b** $$c$$ ${d} {{e}}\n\n# f"
PHONE = {"viewport": {"width": 390, "height": 780}, "is_mobile": True, "has_touch": True}


class WebServer:
    def __init__(self, folder):
        self._folder, self._server, self.port = folder, None, 0

    def __call__(self, agent, password=None):
        """Starts it, or restarts it on the same port with nothing kept in memory."""
        from agent_app.interfaces.web.server import build_app
        from agent_app.interfaces.web.service import WebService
        from agent_app.interfaces.web.visitors import Uploads

        self.stop()
        listener = socket.create_server(("127.0.0.1", self.port))
        self.port, self.service = listener.getsockname()[1], WebService(agent, Uploads(self._folder))
        config = uvicorn.Config(build_app(self.service, password), log_level="critical", timeout_graceful_shutdown=0.1)
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._server.run, args=([listener],), daemon=True)
        self._thread.start()
        return f"http://127.0.0.1:{self.port}"

    def stop(self):
        if self._server:
            self._server.should_exit = True
            self._thread.join()


def ready(page):
    page.wait_for_function("document.querySelector('#question textarea')?.ariaLabel && chat.past !== undefined")
    return page


def attach(page, *files):
    ready(page).locator("#question input[type=file]").set_input_files(files)
    expect(page.locator("#question .thumbnail-item")).to_have_count(len(files))


def send(page, question, *files):
    if files:
        attach(page, *files)
    ready(page).locator("#question textarea").fill(question)
    page.locator("#question .submit-button").click()


def answers(page):
    return page.locator("#chat .answer")


def start_batch(page, question, *files):
    ready(page).get_by_role("tab").nth(1).click()
    if files:
        page.locator("#files input[name=files]").set_input_files(files)
    page.locator("#batch-question input").fill(question)
    page.locator("#start").click()


def downloaded(page, locator):
    with page.expect_download() as download:
        locator.click()
    path = Path(download.value.path())
    return path.rename(path.with_name(download.value.suggested_filename))


def loaded_pictures(page, selector, count):
    page.wait_for_function(
        f"[...document.querySelectorAll('{selector}')].filter(x => x.naturalWidth).length == {count}"
    )
