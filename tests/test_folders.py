import csv
import json
import shutil
import sqlite3
from datetime import date

import openpyxl
import pytest
import yaml
from PIL import ExifTags, Image
from support import ASTRONAUT, CAT, COFFEE, COINS, RECEIPT, bill, call, pdf, printed

from agent_app import InputError
from agent_app.language.periods import period_in
from agent_app.media.memory import forget
from agent_app.models.detection import Detector


@pytest.fixture
def photos(tmp_path, home):
    folder = tmp_path / "photos"
    (folder / "trip").mkdir(parents=True)
    for path in (CAT, COFFEE, COINS):
        shutil.copy(path, folder)
    exif = Image.Exif()
    exif.get_ifd(ExifTags.IFD.Exif)[ExifTags.Base.DateTimeOriginal] = "2023:07:04 10:00:00"
    Image.open(ASTRONAUT).save(folder / "trip/astronaut.jpg", exif=exif)
    return folder


@pytest.fixture
def receipts(tmp_path, home):
    folder = tmp_path / "receipts"
    folder.mkdir()
    for name, (shop, day, net) in {
        "a": ("Quill Print Ltd", "3 March 2026", 40),
        "b": ("Larch Cafe Ltd", "20 March 2026", 100),
        "c": ("Quill Print Ltd", "2 April 2026", 200),
    }.items():
        (folder / f"{name}.pdf").write_bytes(pdf(bill(shop, day, "£", net)))
    return folder


@pytest.mark.parametrize(
    ("question", "value"),
    [
        ("Which photos have a cat?", ["cat.jpg"]),
        ("哪些照片里有人？", ["trip/astronaut.jpg"]),
        ("How many photos have a cup?", 1),
        ("How many cats are there?", 1),
        ("Which photo has the most cups?", "coffee.jpg"),
        ("Which photos were taken in 2023?", ["trip/astronaut.jpg"]),
        ("Find the photo of a woman in a space suit", ["trip/astronaut.jpg"]),
        ("搜索一杯咖啡的照片", ["coffee.jpg"]),
        ("Find the photo of a sailing boat in a storm", []),
    ],
)
def test_questions_about_photos(agent, photos, question, value):
    result = agent.chat(question, photos)
    assert (result.status, result.value) == ("answered", value)


@pytest.mark.parametrize(
    ("question", "value"),
    [
        ("How much did I spend?", 374),
        ("How much did I spend in March?", 154),
        ("Which receipts from March are over 50?", ["b.pdf"]),
        ("What is the average total?", pytest.approx(124.67)),
        ("How much did I spend per month?", {"2026-03": 154, "2026-04": 220}),
        ("Total by merchant", {"Larch Cafe Ltd": 110, "Quill Print Ltd": 264}),
    ],
)
def test_questions_about_receipts(agent, receipts, question, value):
    result = agent.chat(question, receipts)
    assert (result.value, result.basis) == (value, "measured")


def test_no_file_is_dropped_in_silence(agent, receipts, cli):
    (receipts / "torn.jpg").write_bytes(b"not a picture")
    (receipts / "letter.pdf").write_bytes(pdf(["Dear neighbour"]))
    (receipts / "notes.txt").write_text("")
    result = agent.chat("How much did I spend?", receipts)
    assert (result.value, result.basis) == (374, "estimated")
    assert all(name in result.answer for name in ("a.pdf", "torn.jpg", "letter.pdf", "notes.txt"))
    assert cli("trace", result.run_id, "--file", "b.pdf").stdout == "ReadField(total) → £110.00\n"
    (receipts / "d.pdf").write_bytes(pdf(bill(sign="$")))
    assert agent.chat("How much did I spend?", receipts).status == "unsure"


def test_only_the_first_question_runs_a_model_and_changes_are_noticed(agent, photos, monkeypatch):
    looked, prepared = [], Detector.prepared
    monkeypatch.setattr(
        Detector, "prepared", lambda self, picture: looked.append(picture.name) or prepared(self, picture)
    )
    forget()
    list(agent.batch(photos, "How many cats are there?"))
    forget()
    assert agent.chat("Which photos have a cup?", photos).value == ["coffee.jpg"]
    assert len(looked) == 4
    Image.open(CAT).save(photos / "coins.jpg", quality=70)
    (photos / "cat.jpg").unlink()
    events = list(agent.stream("Which photos have a cat?", photos))
    assert (events[-1].result.value, looked[4:]) == (["coins.jpg"], ["coins.jpg"])
    assert [(each.done, each.total) for each in events if each.type == "progress"] == [(1, 1)]


def test_a_stopped_question_keeps_what_it_did(agent, photos):
    for number in range(8):
        Image.open(CAT).rotate(number + 1).save(photos / f"turned{number}.jpg")
    events = agent.stream("Which photos have a cat?", photos)
    next(each for each in events if each.type == "progress" and each.done == 2)
    events.close()
    again = [each.total for each in agent.stream("Which photos have a cat?", photos) if each.type == "progress"]
    assert 0 < again[0] <= 10


@pytest.mark.parametrize("clear", ["prune", "delete"])
def test_the_index_is_private_and_can_be_cleared(agent, tmp_path, home, cli, clear):
    (tmp_path / "scans").mkdir()
    shutil.copy(RECEIPT, tmp_path / "scans")
    forget()
    conversation = agent.conversation("scans")
    conversation.chat("How much did I spend?", tmp_path / "scans")

    def stored():
        return b"".join(path.read_bytes() for path in (home / "index").iterdir())

    assert b"HARBOUR" in stored()
    assert not any(path.stat().st_mode & 0o077 for path in (home / "index", *(home / "index").iterdir()))
    assert sqlite3.connect(home / "index/index.sqlite").execute("pragma user_version").fetchall() == [(1,)]
    cli("prune", "--older-than", 0) if clear == "prune" else conversation.delete()
    assert b"HARBOUR" not in stored()


def test_a_follow_up_is_about_the_files_that_were_named(agent, receipts):
    conversation = agent.conversation("books")
    assert conversation.chat("Which receipts are over 50?", receipts).value == ["b.pdf", "c.pdf"]
    assert conversation.chat("And of those, which are from March?").value == ["b.pdf"]


def test_duplicates_are_copies_and_not_lookalikes(agent, photos):
    Image.open(CAT).reduce(2).save(photos / "a small cat.png")
    shutil.copy(COFFEE, photos / "trip/coffee (2).jpg")
    Image.open(COINS).rotate(3).save(photos / "another shot.jpg")
    for total in ("14.30", "14.80"):
        printed("HARBOUR CAFE", ("Total", total)).save(photos / f"{total}.png")
    groups = [["cat.jpg", "a small cat.png"], ["coffee.jpg", "trip/coffee (2).jpg"]]
    assert agent.chat("Find the duplicates", photos).value == groups


def test_search_by_a_sample(agent, photos):
    sample = Image.open(CAT).rotate(8)
    assert agent.chat("Find photos like this one", [sample, photos]).value == ["cat.jpg"]


def test_sorting_copies_and_leaves_the_originals(agent, photos, cli):
    before = {path: path.read_bytes() for path in photos.rglob("*.jpg")}
    for _ in range(2):
        run = cli(
            "ask", "Sort these into Animals, coffee, people and coins", photos, "--out", photos / "sorted", "--json"
        )
        classes = {
            "Animals": ["cat.jpg"],
            "coffee": ["coffee.jpg"],
            "people": ["trip/astronaut.jpg"],
            "coins": ["coins.jpg"],
        }
        assert json.loads(run.stdout)["value"] == classes
    assert (photos / "sorted/people/trip/astronaut.jpg").read_bytes() == before[photos / "trip/astronaut.jpg"]
    assert (photos / "sorted/Animals-sheet.png").exists()
    assert {path: path.read_bytes() for path in before} == before


def test_an_llm_has_the_same_power_as_a_tool(scripted, server, photos):
    replies = call("OCR", image="image_1"), call("AskAll", question="Which photos have a cat?"), "Final Answer: cat.jpg"
    result = scripted(*replies).chat("Where is my pet?", photos)
    assert "That is a folder" in result.steps[0].error
    assert result.files == ["cat.jpg"]


def test_a_folder_is_not_edited_by_ask(agent, photos):
    result = agent.chat("Blur the faces", photos)
    assert (result.status, result.images) == ("unsure", [])
    assert "agent-app batch" in result.answer


@pytest.mark.parametrize(
    ("words", "inside", "outside"),
    [
        ("March", "2019-03-31", "2019-04-01"),
        ("Feb 2024", "2024-02-29", "2025-02-01"),
        ("last month", "2026-12-01", "2027-01-01"),
        ("去年三月", "2026-03-05", "2027-03-05"),
        ("2025年", "2025-12-31", "2026-01-01"),
        ("Q2", "2020-06-30", "2020-07-01"),
    ],
)
def test_periods(words, inside, outside):
    period = period_in(words, date(2027, 1, 8))
    assert [period.holds("during", date.fromisoformat(day)) for day in (inside, outside)] == [True, False]
    assert period_in(f"{words} or so", date(2027, 1, 8)) is None


def test_a_receipt_that_was_saved_twice_is_paid_once(agent, receipts):
    shutil.copy(receipts / "a.pdf", receipts / "a (1).pdf")
    result = agent.chat("How much did I spend?", receipts)
    assert (result.value, "left out a (1).pdf" in result.answer) == (374, True)


def test_output_never_joins_the_originals_or_shows_what_is_hidden(agent, photos, cli, tmp_path):
    assert cli("ask", "Which photos have a cat?", photos, "--out", photos / "trip").returncode == 2
    assert [path.name for path in (photos / "trip").iterdir()] == ["astronaut.jpg"]
    with pytest.raises(InputError, match="copies the originals"):
        list(agent.batch(photos, "Blur the faces", yolo=tmp_path / "set"))


def test_each_bill_of_a_file_is_corrected_by_itself(agent, receipts, tmp_path):
    (receipts / "a.pdf").write_bytes(pdf(bill(), bill("Fernhill Stores Ltd", net=10)))
    list(agent.batch(receipts, "merchant, date, tax and total", tmp_path / "a.xlsx"))
    book = openpyxl.load_workbook(tmp_path / "a.xlsx")
    book["values"]["E2"], book["values"]["E3"], book["values"]["C4"] = 12, 7.5, "2026-02-30"
    book.save(tmp_path / "a.xlsx")
    first, *_ = agent.batch(receipts, "merchant, date, tax and total", tmp_path / "a.xlsx")
    assert first.fields["total"].value == [12, 7.5]


def test_a_yolo_data_set_has_the_classes_as_they_were_asked(agent, photos, tmp_path):
    Image.open(CAT).save(photos / "cat.png")
    list(agent.batch(photos, "Detect person, dog, cat", yolo=tmp_path / "set"))
    data = yaml.safe_load((tmp_path / "set/data.yaml").read_text())
    assert data["names"] == ["person", "dog", "cat"]
    assert all(any((tmp_path / "set" / data[side]).iterdir()) for side in ("train", "val"))
    images = [path for path in (tmp_path / "set/images").rglob("*") if path.is_file()]
    labels = [
        tmp_path / "set/labels" / path.relative_to(tmp_path / "set/images").with_suffix(".txt") for path in images
    ]
    assert sorted(path.read_text()[:1] for path in labels) == ["", "", "0", "2", "2"]


def test_corrected_boxes_are_kept_and_exported(agent, photos, tmp_path):
    def run():
        return list(agent.batch(photos, "Detect cat", tmp_path / "rows.jsonl", coco=tmp_path / "coco.json"))

    run()
    rows = [json.loads(line) for line in (tmp_path / "rows.jsonl").read_text().splitlines()]
    rows[0]["boxes"][0]["box"] = [1, 2, 11, 22]
    (tmp_path / "rows.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    for _ in range(2):
        assert [row.is_corrected for row in run()] == [True, False, False, False]
        assert json.loads((tmp_path / "coco.json").read_text())["annotations"][0]["bbox"] == [1, 2, 10, 20]


@pytest.mark.parametrize("out", ["books.xlsx", "books.csv"])
def test_a_corrected_cell_is_kept(agent, receipts, tmp_path, out):
    path = tmp_path / out
    list(agent.batch(receipts, "merchant, date, tax and total", path))
    if path.suffix == ".xlsx":
        book = openpyxl.load_workbook(path)
        book["values"]["E2"] = 45
        book.save(path)
    else:
        lines = list(csv.reader(path.read_text(encoding="utf-8-sig").splitlines(True)))
        # The second is only how a spreadsheet saves a date and a number.
        lines[1][4], lines[2][2], lines[2][4] = "45,00", "20/03/2026", "110"
        with path.open("w", newline="", encoding="utf-8") as file:
            csv.writer(file, delimiter=";").writerows(lines)
    rows = list(agent.batch(receipts, "merchant, date, tax and total", path))
    assert [(row.value["total"], row.is_corrected) for row in rows] == [(45, True), (110, False), (220, False)]


@pytest.mark.filterwarnings("error::RuntimeWarning", "error::pytest.PytestUnraisableExceptionWarning")
def test_sums_by_merchant_have_their_currency_and_outlive_a_bill_with_no_total(agent, tmp_path):
    for name, page in {
        "a": bill(sign="£"),
        "b": bill("Larch Cafe Ltd", sign="EUR "),
        "c": bill("Elm Shop Ltd")[:2],
    }.items():
        (tmp_path / f"{name}.pdf").write_bytes(pdf(page))
    assert agent.chat("Which receipts are over 20 euros?", tmp_path).value == ["b.pdf"]
    result = agent.chat("Total by merchant", tmp_path)
    assert result.answer.startswith("Larch Cafe Ltd: 44.00 EUR\nQuill Print Ltd: 44.00 GBP")
    assert (result.basis, "c.pdf" in result.answer) == ("estimated", True)
