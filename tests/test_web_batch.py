"""The batch tab and the report, in real Chromium."""

import csv
import json
import re
import threading
import zipfile

import openpyxl
from browsing import MARKUP, downloaded, loaded_pictures, ready, start_batch
from PIL import Image
from playwright.sync_api import expect
from support import ASTRONAUT, CAT, COFFEE, Colour, Failure, answer, bill, call, encoded, pdf, plain

from agent_app import Row


def column(page, name):
    return page.locator(f".results tbody {name}")


def exported(page, name):
    return downloaded(page, page.locator("#rows .links").get_by_text(name, exact=True))


def squares(folder, count):
    folder.mkdir()
    for number in range(count):
        plain("white", (40 + number, 30)).save(folder / f"{number:02}.png")
    return sorted(folder.iterdir())


def test_every_upload_gets_a_row_under_its_own_name(agent, serve, visit):
    jp2, icon = (encoded(Image.open(CAT), kind) for kind in ("JPEG2000", "ICO"))
    files = [
        ("IMG_0001 (2).jpg", CAT.read_bytes()),
        ("IMG_0001.jpg", COFFEE.read_bytes()),
        ("IMG_0001.jpg", CAT.read_bytes()),
    ]
    files += [("a.svg", b"<svg/>"), ("b.svg", b"<svg/>"), ("c.ico", icon), ("d.jp2", jp2)]
    page = visit(serve(agent))
    start_batch(page, "How many cups?", *({"name": name, "mimeType": "", "buffer": data} for name, data in files))
    expect(page.locator(".ending")).to_have_text("Finished.")
    rows = {row["file"]: row for row in csv.DictReader(exported(page, "CSV").read_text("utf-8-sig").splitlines())}
    values = {"IMG_0001 (2).jpg": "0", "IMG_0001 (3).jpg": "0", "IMG_0001.jpg": "1", "c.ico": "0", "d.jp2": "0"}
    assert {name: row["value"] for name, row in rows.items()} == values | {"a.svg": "", "b.svg": ""}
    assert rows["b.svg"]["answer"].startswith("b.svg: not an image")
    assert len(json.loads(exported(page, "COCO").read_text())["annotations"]) == 1
    assert "data.yaml" in zipfile.ZipFile(exported(page, "YOLO (zip)")).namelist()
    assert zipfile.ZipFile(exported(page, "Captions (zip)")).read("IMG_0001.txt") == b"I found 1 cup.\n"
    assert exported(page, "Parquet").read_bytes().startswith(b"PAR1")
    assert "I found 1 cup." in exported(page, "Report").read_text()


def test_bills_are_sorted_summed_and_corrected(agent, serve, visit, tmp_path):
    (folder := tmp_path / "bills" / "may").mkdir(parents=True)
    for name, net in (("a", 40), ("b", 100), ("b again", 100), ("c", 10)):
        (folder / f"{name}.pdf").write_bytes(pdf(bill(net=net)))
    page = visit(serve(agent))
    ready(page).get_by_role("tab", name="Batch").click()
    page.locator("#files input[name=folder]").set_input_files(folder.parent)
    start_batch(page, "merchant, date and total")
    expect(page.locator(".ending")).to_have_text("Finished.")
    expect(page.locator(".sums")).to_contain_text(re.compile("165.00.*1 repeated"))
    page.get_by_role("button", name="Total", exact=True).click()
    expect(column(page, ".name").first).to_have_text("bills/may/c.pdf")

    column(page, "[data-head=Total] button").first.click()
    for typed in ("twelve", "12,50"):
        column(page, "input").fill(typed)
        column(page, "input").press("Enter")
        page.wait_for_function("document.querySelector('.results input')?.readOnly !== true")
    expect(page.locator(".sums")).to_contain_text("166.50")
    page.reload()
    page.get_by_placeholder("Search files").fill("c.pdf")
    expect(column(page, ".badge")).to_have_text(["Corrected"])
    totals = {row[0]: row[3] for row in openpyxl.load_workbook(exported(page, "Excel"))["values"].values}
    assert totals["bills/may/c.pdf"] == 12.5
    column(page, ".name button").click()
    loaded_pictures(page, ".zoom img", 1)
    expect(page.locator(".zoom .step").first).to_contain_text("ReadField")
    page.keyboard.press("Escape")

    page.locator("#batch-question input").fill("Which receipts are over 50?")
    page.get_by_role("button", name="Ask once about all files").click()
    expect(page.locator("#chat .gallery figcaption").first).to_contain_text("bills/may/b")
    assert zipfile.ZipFile(downloaded(page, page.get_by_text("Download all"))).namelist()[0].endswith(".pdf")


def test_corrections_keep_their_column_their_copies_and_their_page(agent, serve, visit, tmp_path):
    contents = {"a": pdf(bill(net=10)), "a again": pdf(bill(net=10)), "broken": b"%PDF-"}
    contents["two"] = pdf(bill(net=20), bill(net=30))
    page = visit(serve(agent))
    files = ({"name": f"{name}.pdf", "mimeType": "", "buffer": data} for name, data in contents.items())
    start_batch(page, "date, invoice number and total", *files)
    expect(page.locator(".ending")).to_have_text("Finished.")

    def line(name):
        return column(page, "tr").filter(has=page.get_by_role("button", name=name, exact=True))

    def correct(name, place, typed):
        line(name).locator(".value button").nth(place).click()
        column(page, "input:read-write").fill(typed)

    correct("a.pdf", 2, "12")
    correct("broken.pdf", 1, "00123")
    correct("broken.pdf", 0, "banana")
    column(page, "input:read-write").press("Enter")
    page.wait_for_function("document.querySelector('input:invalid')?.validationMessage.includes('a date')")
    column(page, "input:invalid").press("Escape")
    expect(line("broken.pdf").locator(".value span")).to_have_text(["", "00123", ""])
    expect(line("a again.pdf").locator(".value span").last).to_contain_text("12.00")
    expect(page.locator(".sums")).to_contain_text("67.00")

    line("two.pdf (2 of 2)").locator(".name button").click()
    expect(page.locator(".zoom option:checked")).to_have_text("page 2")
    second = page.request.get(page.locator(".zoom img").evaluate("image => image.src")).body()
    page.locator(".zoom select").select_option(index=0)
    assert page.request.get(page.locator(".zoom img").evaluate("image => image.src")).body() != second


def test_hidden_pictures_can_be_taken_away_and_leave_nothing_behind(agent, serve, visit, home):
    page = visit(serve(agent))
    start_batch(page, "Blur the people", ASTRONAUT, CAT)
    expect(page.locator(".ending")).to_have_text("Finished.")
    archive = zipfile.ZipFile(exported(page, "Pictures (zip)"))
    assert archive.namelist() == ["astronaut-blurred.jpg"]
    assert Image.open(archive.open("astronaut-blurred.jpg")).size == Image.open(ASTRONAUT).size
    expect(page.get_by_text("YOLO")).to_have_count(0)
    expect(column(page, "img")).to_have_count(1)
    column(page, ".name button").first.click()
    assert downloaded(page, page.locator(".zoom a")).read_bytes() == archive.read("astronaut-blurred.jpg")

    link = page.locator(".zoom a").evaluate("link => link.href")
    serve.service.batches.sweep(age=0)
    assert [
        path for path in home.rglob("*") if path.is_file() and "conversations" not in path.name and path.stat().st_size
    ] == []
    page.goto(link)
    expect(page.locator("body")).to_contain_text("Add the files and ask again")


def test_a_batch_outlives_a_reload_a_stop_a_failing_provider_and_a_restart(scripted, server, serve, visit, tmp_path):
    permits = threading.Semaphore(8)
    server_is = {"failing": False}

    def looking(answered):
        return lambda request: answered() if len(request["messages"]) > 2 else call("Colour")

    def reply():
        while not permits.acquire(timeout=0.05):
            if server_is["failing"]:
                return Failure(500, {"error": {"message": "out of order"}})
        return answer("White.")

    agent = scripted(looking(reply), tools=[Colour()], concurrency=1)
    page = visit(serve(agent))
    start_batch(page, "Which colour?", *squares(tmp_path / "squares", 20))
    expect(page.locator("#rows .status")).to_contain_text("8 / 20")
    page.reload()
    permits.release(2)
    expect(column(page, "tr")).to_have_count(10)
    page.get_by_role("button", name="Stop").click()
    expect(page.locator(".ending")).to_contain_text("Stopped. Start goes on")

    server_is["failing"] = True
    page.locator("#start").click()
    expect(page.locator("#rows .notice")).to_contain_text("out of order")
    agent = scripted(looking(lambda: answer("White.")), tools=[Colour()], concurrency=1)
    serve(agent)
    page.reload()
    expect(page.locator("#rows .notice")).to_contain_text("out of order")
    assert exported(page, "CSV").read_text().count(",answered,") == 10

    asked = len(server.requests)
    page.locator("#start").click()
    expect(page.locator(".ending")).to_have_text("Finished.")
    expect(column(page, "tr.model")).to_have_count(20)
    assert len(server.requests) - asked == 11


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
                size=(1, 1),
                status="answered" if number % 100 else "unsure",
            )
            job.journal.add(Entry(row.file, "", 0, 0), row)
        (tmp_path / "report.html").write_text("".join(report_parts(job, job.journal.rows())))
    page = visit((tmp_path / "report.html").as_uri())
    expect(page.locator(".place")).to_have_text("1–60 of 10000")
    expect(page.locator(".thumb img")).to_have_count(1)
    expect(page.locator(".bar").last).to_have_text("42000")
    page.locator(".thumb img").click()
    loaded_pictures(page, ".zoom img", 1)
    page.keyboard.press("Escape")
    page.locator(".bar").last.click()
    expect(page.locator(".sums")).to_contain_text("8000")
    page.locator(".bar").last.click()
    page.get_by_role("button", name="File").click()
    expect(column(page, ".name").first).to_have_text("09999")
    page.select_option("select", "unsure")
    page.get_by_text("Next").click()
    expect(page.locator(".told")).to_have_text([f"</script>{MARKUP}"] * 40)
