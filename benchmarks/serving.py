"""A web server in its own process, and a visitor in Chromium."""

import shutil
import subprocess
from contextlib import contextmanager

from measuring import COMMAND
from playwright.sync_api import expect, sync_playwright

# Timed inside the page, from the click until the first step and the answer are in it.
_SEND = """async () => {
    const count = (selector) => document.querySelectorAll(selector).length;
    const answers = count("#chat .answer"), start = performance.now();
    let first;
    document.querySelector("#question .submit-button").click();
    while (count("#chat .answer") == answers) {
        if (!first && count("#chat .running .step")) first = performance.now();
        await new Promise((done) => setTimeout(done, 10));
    }
    return [((first ?? performance.now()) - start) / 1000, (performance.now() - start) / 1000];
}"""


@contextmanager
def web_server():
    with subprocess.Popen([*COMMAND, "web", "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().split()[3], server.pid
        finally:
            server.terminate()


@contextmanager
def visitor(url):
    """A function that asks in a new conversation, and gives the seconds to the first step and to the answer."""
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(url)

        def ask(question, paths):
            page.get_by_role("button", name="New conversation").click()
            expect(page.locator("#chat .answer")).to_have_count(0)
            if paths:
                page.locator("#question input[type=file]").set_input_files(paths)
                expect(page.locator("#question .thumbnail-item")).to_have_count(len(paths), timeout=60_000)
            page.locator("#question textarea").fill(question)
            page.wait_for_timeout(500)
            return page.evaluate(_SEND)

        yield ask
