"""The web app in real Chromium."""

import base64
import contextlib
import csv
import re
import socket
import threading
import time
from pathlib import Path

import httpx
import pytest
import uvicorn
from PIL import Image
from playwright.sync_api import expect
from support import CAT, COFFEE, ROOT, Echo, answer, bill, call, chunk, pdf, wait_until

from agent_app import Row, tool
from agent_app.interfaces.web.server import build_app
from agent_app.interfaces.web.visitors import TemporaryFiles

expect.set_options(timeout=90_000)
MARKUP = "<img src=x onerror=alert(1)> ![a](http://127.0.0.1:9/a.png) **b** $$c$$\n\n# d"


@pytest.fixture
def serve(tmp_path, home, monkeypatch):
    monkeypatch.setenv("GRADIO_TEMP_DIR", "")
    with contextlib.ExitStack() as stack:

        def start(agent, password=None):
            listener = socket.create_server(("127.0.0.1", 0))
            start.files = TemporaryFiles(tmp_path / "uploads")
            server = uvicorn.Server(uvicorn.Config(build_app(agent, start.files, password), log_level="critical"))
            threading.Thread(target=server.run, args=([listener],), daemon=True).start()
            stack.callback(vars(server).update, should_exit=True, force_exit=True)
            return f"http://127.0.0.1:{listener.getsockname()[1]}"

        yield start


@pytest.fixture
def visit(browser):
    """Each call is a new visitor. None of them may ever be made to ask another host for anything."""
    contexts, strays = [], []

    def open_page(url, **options):
        contexts.append(context := browser.new_context(**options))
        own = url.rstrip("/")
        context.route(
            lambda asked: not asked.startswith(own), lambda route: strays.append(route.request.url) or route.abort()
        )
        page = context.new_page()
        page.on("dialog", lambda dialog: strays.append(dialog.message))
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert strays == []


def send(page, question, *files):
    expect(page.locator("#facts")).to_contain_text("cpu")
    if files:
        page.locator("#question input[type=file]").set_input_files(files)
        expect(page.locator("#question .thumbnail-item")).to_have_count(len(files))
    page.locator("#question textarea").fill(question)
    page.locator("#question .submit-button").click()


def answers(page):
    return page.locator("#chat .answer")


def downloaded(page, locator):
    with page.expect_download() as download:
        locator.click()
    return Path(download.value.path())


def test_a_pdf_is_asked_about_and_comes_back_hidden(agent, serve, visit, tmp_path):
    (tmp_path / "bill.pdf").write_bytes(pdf(["Cover"], bill()))
    page = visit(serve(agent))
    send(page, "What is the total?", tmp_path / "bill.pdf")
    expect(answers(page)).to_contain_text(["$44.00"])
    page.wait_for_function("[...document.querySelectorAll('#chat img')].filter(each => each.naturalWidth).length == 2")
    send(page, "Blur the text")
    expect(answers(page)).to_have_count(2)
    assert downloaded(page, page.locator("#chat figcaption a").last).read_bytes().startswith(b"%PDF")


def test_a_conversation_from_upload_to_deletion(agent, serve, visit, home):
    page = visit(serve(agent))
    send(page, "How many cats?", ROOT / "tests/fixtures/cat.heic", COFFEE)
    expect(answers(page)).to_contain_text([re.compile(r"cat.heic: .* 1 cat.*\scoffee.jpg: I found no cats")])
    # The small cat scores near the threshold, and 8-bit rounding differs between processors.
    expect(page.locator(".badge")).to_have_text(re.compile("Measured|Estimated"))
    page.get_by_text("CountGivenObject").first.click()
    expect(page.locator("#chat .step").first).to_contain_text("I read this as: the number of cats")
    page.wait_for_function("[...document.querySelectorAll('#chat img')].filter(each => each.naturalWidth).length == 3")
    assert Image.open(downloaded(page, page.locator("#chat figcaption a"))).size == Image.open(CAT).size
    assert '"run_finished"' in downloaded(page, page.locator("#chat .facts a")).read_text()

    page.reload()
    page.locator("#past label").click()
    expect(answers(page)).to_have_count(1)
    send(page, "And cups?")
    expect(answers(page).nth(1)).to_contain_text("coffee.jpg: I found 1 cup.")
    page.get_by_role("button", name="Delete this conversation").click()
    expect(answers(page)).to_have_count(0)
    assert list(home.glob("traces/*")) == []


def test_examples_pasting_and_the_webcam_in_chinese(agent, serve, visit):
    page = visit(serve(agent), locale="zh-CN", permissions=["camera"])
    expect(page.get_by_role("tab", name="批量")).to_be_visible()
    page.get_by_text("把猫框出来").click()
    expect(page.locator(".badge")).to_have_text("实测")

    paste = """(box, data) => {
        const clipboardData = new DataTransfer();
        const bytes = Uint8Array.from(atob(data), c => c.charCodeAt(0));
        clipboardData.items.add(new File([bytes], "a.jpg", {type: "image/jpeg"}));
        box.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));
    }"""
    page.locator("#question textarea").evaluate(paste, base64.b64encode(COFFEE.read_bytes()).decode())
    expect(page.locator("#question .thumbnail-item")).to_have_count(1)
    send(page, "有几个杯子？")
    expect(answers(page).nth(1)).to_have_text("杯子的数量是 1。")

    page.get_by_role("button", name="摄像头").click()
    page.locator("#webcam [title='grant webcam access'] button").click()
    page.wait_for_function("document.querySelector('#webcam video').currentTime > 0")
    page.get_by_label("capture photo").click()
    expect(page.locator("#webcam img")).to_be_visible()
    send(page, "有几个杯子？")
    expect(answers(page).nth(2)).to_have_text("杯子的数量是 0。")


def test_markup_and_paths_are_only_text(scripted, serve, visit):
    page = visit(serve(scripted(call("Echo", text=MARKUP), answer(MARKUP), tools=[Echo()])))
    send(page, f"{MARKUP} {CAT}")
    expect(answers(page)).to_have_text(MARKUP)
    expect(page.locator("#chat .said")).to_have_text(f"{MARKUP} {CAT}")
    page.get_by_text("Echo", exact=True).first.click()
    expect(page.locator("#chat .step span").last).to_have_text(MARKUP)
    expect(page.locator("#chat img, #chat h1, #chat strong")).to_have_count(0)


def test_stop_really_stops(scripted, serve, visit):
    ended = threading.Event()

    def endless():
        try:
            while True:
                time.sleep(0.05)
                yield chunk(content="la ")
        finally:
            ended.set()

    page = visit(serve(scripted(call("Echo", text="a"), lambda request: endless(), tools=[Echo()])))
    send(page, "Go")
    expect(page.locator("#chat")).to_contain_text("Echo")
    page.locator("#question .stop-button").click()
    expect(page.locator(".badge")).to_have_text("Stopped")
    assert ended.wait(10)


def test_a_question_asked_while_the_page_still_loads_is_answered(scripted, serve, visit):
    is_loaded, held = threading.Event(), []

    def late_answer(request):
        is_loaded.wait(60)
        return answer("Done.")

    page = visit(serve(scripted(call("Echo", text="a"), late_answer, tools=[Echo()])))
    expect(page.locator("#facts")).to_contain_text("cpu")
    page.route("**/run/predict*", lambda route: route.fallback() if is_loaded.is_set() else held.append(route))
    page.reload()
    page.get_by_text("Describe this picture.").click()
    expect(page.locator("#chat")).to_contain_text("Echo")
    assert len(held) == 2, "what the page asks as it loads must stay out of the queue"
    for route in held:
        route.fallback()
    expect(page.locator("#facts")).to_contain_text("cpu")
    is_loaded.set()
    expect(answers(page)).to_have_text("Done.")
    expect(page.locator("#past input:checked")).to_have_count(1)


def test_leaving_a_running_turn_gives_a_clean_page(scripted, server, serve, visit):
    def endless():
        while True:
            time.sleep(0.05)
            yield chunk(content="la ")

    agent = scripted(call("Echo", text="a"), lambda request: endless(), answer("Done."), tools=[Echo()])
    page = visit(serve(agent))
    send(page, "Go")
    expect(page.locator("#chat")).to_contain_text("Echo")
    wait_until(lambda: len(server.requests) == 2)
    page.get_by_role("button", name="New conversation").click()
    expect(page.locator("#chat .said")).to_have_count(0)
    send(page, "Again")
    expect(answers(page)).to_have_text(["Done."])
    expect(page.locator("#chat .said")).to_have_text(["Again"])


def test_visitors_share_no_settings_conversations_or_files(agent, serve, visit):
    url = serve(agent)
    first, second = visit(url), visit(url)
    first.get_by_role("button", name="Settings").click()
    first.get_by_label("Calculator").uncheck()
    with first.expect_response("**/upload?*") as upload:
        send(first, "What is 2+2?", CAT)
    send(second, "What is 2+2?")
    expect(first.locator(".badge")).to_have_text("Unsure")
    expect(answers(second)).to_have_text("2+2 = 4")
    expect(second.locator("#past label")).to_have_count(1)

    [uploaded] = upload.value.json()
    theirs = [
        first.locator(part).get_attribute(name) for part, name in [("img.sent", "src"), ("#chat .facts a", "href")]
    ]
    for path in [*theirs, f"gradio_api/file={uploaded}", f"mine/preview?path={uploaded}"]:
        assert [page.request.get(f"{url}/{path}").ok for page in (first, second)] == [True, False]
    for path in (uploaded, str(ROOT / "README.md")):
        file = {"path": path, "meta": {"_type": "gradio.FileData"}}
        assert second.request.post(f"{url}/gradio_api/queue/join", data={"data": [{"files": [file]}]}).status == 403
    assert second.request.get(f"{url}/gradio_api/file={ROOT}/README.md").status == 403
    assert httpx.get(url, headers={"Host": "elsewhere.test"}).status_code == 403
    serve.files.sweep(age=0)
    assert not Path(uploaded).exists()


def test_batch(agent, serve, visit, tmp_path):
    (tmp_path / "bad.jpg").write_text("no picture")
    page = visit(serve(agent))
    page.get_by_role("tab", name="Batch").click()
    page.locator("#files input[type=file]").first.set_input_files([CAT, COFFEE, tmp_path / "bad.jpg"])
    expect(page.locator("#files .file")).to_have_count(3)
    page.locator("#batch-question").locator("input, textarea").fill("How many cats?")
    page.get_by_role("button", name="Start").click()
    expect(page.locator("#progress a")).to_be_visible()
    expect(page.locator("#gallery img")).to_have_count(2)
    expect(page.locator("#table")).to_contain_text("I found 1 cat.")
    rows = csv.DictReader(downloaded(page, page.locator("#progress a")).read_text("utf-8-sig").splitlines())
    assert [(row["file"], row["value"]) for row in rows] == [("bad.jpg", ""), ("cat.jpg", "1"), ("coffee.jpg", "0")]


def test_another_address_needs_a_password(cli, agent, serve):
    assert "AGENT_APP_PASSWORD" in cli("web", "--host", "0.0.0.0").stderr
    with httpx.Client(base_url=serve(agent, "open sesame")) as client:
        statuses = []
        for password in ("wrong", "open sesame"):
            client.post("/login", data={"username": "me", "password": password})
            statuses.append(client.get("/config").status_code)
    assert statuses == [401, 200]


def test_the_report_pages_and_filters_ten_thousand_rows(agent, visit, tmp_path):
    from agent_app.batch.job import Job
    from agent_app.batch.report import report_parts
    from agent_app.media.listing import Entry, Listing

    with Job(agent, tmp_path, Listing([Entry("00000", str(CAT), 0, 0)]), "</script>" + MARKUP) as job:
        for number in range(10_000):
            row = Row(
                file=f"{number:05}",
                answer=f"</script>{MARKUP}",
                value=number % 5,
                status="answered" if number % 100 else "unsure",
            )
            job.journal.add(Entry(row.file, "", 0, 0), row)
        (tmp_path / "report.html").write_text("".join(report_parts(job)))
    page = visit((tmp_path / "report.html").as_uri())
    expect(page.locator("#place")).to_have_text("1–60 of 10000")
    expect(page.locator("article img")).to_have_count(1)
    expect(page.locator(".bar").last).to_have_text("42000")
    page.select_option("#status", "unsure")
    page.click("#next")
    expect(page.locator("article p")).to_have_text([f"</script>{MARKUP}"] * 40)


def test_a_side_effect_waits_for_the_button(scripted, serve, visit):
    echo = tool(Echo(), side_effects=True)
    page = visit(serve(scripted(call("Echo", text="a"), call("Echo", text="b"), answer("Done."), tools=[echo])))
    send(page, "Go")
    page.get_by_role("button", name="Do not run it").click()
    expect(page.locator("#chat")).to_contain_text('"text": "b"')
    expect(page.locator("#chat")).to_contain_text("waits for you")
    page.get_by_role("button", name="Run it", exact=True).click()
    expect(answers(page)).to_have_text("Done.")
    assert echo.calls == [("b", False, 1)]
