"""The chat, in real Chromium."""

import base64
import re
import threading
import time
import zipfile

import pytest
from browsing import MARKUP, PHONE, answers, attach, downloaded, loaded_pictures, ready, send
from PIL import Image
from playwright.sync_api import expect
from support import (
    ASTRONAUT,
    CAT,
    COFFEE,
    ROOT,
    Echo,
    answer,
    bill,
    call,
    chunk,
    pdf,
    plain,
    wait_until,
)

from agent_app import tool


def test_a_pdf_is_asked_about_and_comes_back_hidden(agent, serve, visit, tmp_path):
    (tmp_path / "bill.pdf").write_bytes(pdf(["Cover"], bill()))
    page = visit(serve(agent))
    send(page, "What is the total?", tmp_path / "bill.pdf")
    expect(answers(page)).to_contain_text(["$44.00"])
    loaded_pictures(page, ".turn img", 2)
    send(page, "Blur the text")
    expect(answers(page)).to_have_count(2)
    assert downloaded(page, page.locator("#chat figcaption a").last).read_bytes().startswith(b"%PDF")


def test_a_conversation_from_upload_to_deletion(agent, serve, visit, home):
    page = visit(serve(agent))
    send(page, "How many cats?", ROOT / "tests/fixtures/cat.heic", COFFEE)
    expect(answers(page)).to_contain_text([re.compile(r"cat.heic: .* 1 cat.*\scoffee.jpg: I found no cats")])
    page.get_by_text("Steps: Count things").click()
    expect(page.locator("#chat .step").first).to_contain_text("I read this as: the number of cats")
    expect(page.locator("#chat")).not_to_contain_text("image_")
    saved = downloaded(page, page.locator("#chat figcaption a"))
    assert (saved.name, Image.open(saved).size) == ("cat-boxes.jpg", Image.open(CAT).size)
    assert '"run_finished"' in downloaded(page, page.get_by_text("Download trace")).read_text()

    send(page, "And cups?")
    expect(answers(page).nth(1)).to_contain_text("coffee.jpg: I found 1 cup.")
    expect(answers(page).nth(1)).to_be_in_viewport()
    loaded_pictures(page, "#past img", 1)
    expect(page.locator("#past time")).to_contain_text(time.strftime("%Y"))
    for decide, left in ((lambda dialog: dialog.dismiss(), 2), (lambda dialog: dialog.accept(), 0)):
        page.once("dialog", decide)
        page.locator("[data-delete]").click()
        expect(answers(page)).to_have_count(left)
    assert list(home.glob("traces/*")) == []


def test_a_picture_fills_the_space_and_zooms(agent, serve, visit):
    page = visit(serve(agent), viewport={"width": 1280, "height": 800})
    send(page, "Blur the cup", COFFEE)
    loaded_pictures(page, ".found img", 1)
    assert page.locator(".found img").bounding_box()["height"] > 500
    page.locator(".found .zoomable").click()
    loaded_pictures(page, ".zoom img", 1)
    fitted = page.locator(".zoom img").bounding_box()["width"]
    page.locator(".zoom img").click()
    assert page.locator(".zoom img").bounding_box()["width"] == pytest.approx(3 * fitted, abs=4)
    saved = downloaded(page, page.locator(".zoom a"))
    assert (saved.name, Image.open(saved).format) == ("coffee-blurred.jpg", "JPEG")


@pytest.mark.parametrize("locale", ["en-GB", "zh", "zh-TW"])
def test_every_sample_is_answered_on_a_phone(locale, agent, serve, visit):
    page = ready(visit(serve(agent), locale=locale, **PHONE))
    shown = []
    for sample in range(page.locator("[data-sample]").count()):
        page.locator(f"[data-sample='{sample}']").click()
        expect(page.locator(".reply:is(.measured, .estimated, .model) .verdict")).to_be_in_viewport()
        shown.append((page.locator(".reply tr").count(), page.locator(".gallery img").count()))
        page.locator(".toggle-button").click()
        page.locator(".sidebar button.primary").click()
        expect(page.locator(".sidebar.open")).to_have_count(0)
    assert shown[1:6] == [(4, 0), (4, 0), (0, 0), (0, 1), (0, 3)]
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    expect(page.get_by_role("tab").first).to_have_text({"en-GB": "Chat", "zh": "对话", "zh-TW": "對話"}[locale])


def test_a_later_search_shows_nothing_that_was_hidden(agent, serve, visit):
    page = visit(serve(agent))
    send(page, "Blur the people", ASTRONAUT, COFFEE)
    expect(answers(page)).to_have_count(1)
    send(page, "Which photos have a person?")
    archive = zipfile.ZipFile(downloaded(page, page.get_by_text("Download all")))
    assert archive.namelist() == ["astronaut-blurred.jpg"]
    assert archive.read("astronaut-blurred.jpg") != ASTRONAUT.read_bytes()


def test_help_shows_the_samples_and_many_files_become_a_folder(agent, serve, visit, tmp_path):
    page = visit(serve(agent))
    send(page, "What can you do?")
    expect(page.locator(".turn [data-sample]")).to_have_count(8)
    files = [tmp_path / f"{number}.png" for number in range(40)]
    for number, file in enumerate(files):
        plain("white", (40 + number, 30)).save(file)
    send(page, "How many files are there?", *files)
    expect(answers(page).nth(1)).to_contain_text("40")
    expect(page.locator(".sent figcaption")).to_have_text("40 files")


def test_pasting_and_the_webcam_in_chinese(agent, serve, visit):
    page = visit(serve(agent), locale="zh-CN", permissions=["camera"])
    expect(page.get_by_role("tab", name="批量")).to_be_visible()
    ready(page).get_by_text("把猫框出来").click()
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
    expect(page.locator("#chat .said p")).to_have_text(f"{MARKUP} {CAT}")
    page.get_by_text("Steps: Echo").click()
    expect(page.locator("#chat .step dd").last).to_have_text(MARKUP)
    expect(page.locator(".turn img, .turn h1, .turn strong")).to_have_count(0)


def test_stop_really_stops(scripted, server, serve, visit):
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
    wait_until(lambda: len(server.requests) == 2)
    page.get_by_role("button", name="Stop").click()
    expect(page.locator(".badge")).to_have_text("Stopped")
    assert ended.wait(10)


def test_a_turn_the_typed_text_and_the_settings_outlive_a_reload_and_a_cut(scripted, serve, visit):
    go = threading.Event()
    page = visit(
        serve(scripted(call("Echo", text="a"), lambda request: go.wait(60) and answer("Done."), tools=[Echo(), "OCR"]))
    )
    ready(page).get_by_role("button", name="Settings").click()
    page.get_by_label("Read text").uncheck()
    send(page, "Go")
    expect(page.locator("#chat .step")).to_contain_text("Echo")
    page.locator("#question textarea").fill("And then")
    page.reload()
    expect(page.locator("#chat .step")).to_contain_text("Echo")
    expect(page.locator("#question textarea")).to_have_value("And then")
    page.get_by_role("button", name="Settings").click()
    expect(page.get_by_label("Read text")).not_to_be_checked()

    page.context.set_offline(True)
    page.locator("[data-open]").click()
    expect(page.locator(".offline")).to_be_visible()
    go.set()
    page.context.set_offline(False)
    expect(answers(page)).to_have_text("Done.")
    expect(page.locator("#question textarea")).to_have_value("And then")


def test_an_open_page_goes_on_after_a_restart(agent, serve, visit):
    page = visit(serve(agent))
    send(page, "How many cups?", COFFEE)
    expect(answers(page)).to_have_count(1)
    attach(page, CAT)
    serve(agent)
    send(page, "And cats?")
    expect(page.locator("#chat-notice")).to_contain_text("Attach it again")
    expect(page.locator("#question .thumbnail-item")).to_have_count(0)
    page.locator("#question .submit-button").click()
    expect(answers(page).nth(1)).to_have_text("I found no cats.")
    page.once("dialog", lambda dialog: dialog.accept())
    page.locator("[data-delete]").click()
    expect(page.locator("#past li")).to_have_count(0)


def test_a_file_that_is_no_picture_is_taken_off_with_its_reason(agent, serve, visit, tmp_path):
    (tmp_path / "notes.jpg").write_text("no picture")
    page = visit(serve(agent), locale="zh-TW")
    send(page, "有幾個杯子？", tmp_path / "notes.jpg", COFFEE)
    expect(page.locator("#chat-notice")).to_contain_text("notes.jpg：不是可以讀取的圖片")
    expect(page.locator("#question .thumbnail-item")).to_have_count(1)
    page.locator("#question .submit-button").click()
    expect(answers(page)).to_have_text("杯子的數量是 1。")
    expect(page.locator("#chat-notice")).to_be_hidden()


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
