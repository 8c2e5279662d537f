"""A batch that is run again after its pictures, its output or its data folder changed."""

import csv
import io
import json
import signal
import subprocess
import time

import openpyxl
import pytest
from PIL import Image
from support import CAT, COMMAND, Colour, answer, bill, call, pdf, plain, started, wait_until
from test_batch import read_rows, swatches, tell_the_colour


@pytest.fixture
def colour_agent(scripted):
    return scripted(tell_the_colour, tools=[Colour()])


@pytest.mark.parametrize("is_edited", [True, False])
def test_notes_that_were_added_after_a_kill_are_kept(cli, server, tmp_path, is_edited):
    folder, out, config = swatches(tmp_path / "in", 60), tmp_path / "a.csv", tmp_path / "a.yaml"
    config.write_text(f"examples: 0\nbase_url: {server.url}\nconcurrency: 2")
    server.replies = [
        lambda request: time.sleep(0.03) or (answer("ok") if len(request["messages"]) > 2 else call("ImageInfo"))
    ]
    command = ["batch", folder, "Is it dark?", "--out", out, "--config", config]
    with started([*COMMAND, *command], stderr=subprocess.DEVNULL) as process:
        wait_until(lambda: out.exists() and out.read_text().count("\n") >= 5)
        process.send_signal(signal.SIGKILL)
        process.wait()
    if is_edited:
        out.write_bytes(out.read_bytes().replace(b"\r\n", b",my note\r\n"))
    (tmp_path / ".0123456789ab.partial").touch()
    assert cli(*command).returncode == 0
    assert ["my note" in path.read_text() for path in tmp_path.glob("a.edited-*")] == [True] * is_edited
    assert not list(tmp_path.glob(".*.partial"))


def test_notes_that_are_added_during_a_run_are_kept(colour_agent, tmp_path):
    rows = colour_agent.batch(swatches(tmp_path / "in", 3), "Is it dark?", tmp_path / "a.csv")
    next(rows)
    with (tmp_path / "a.csv").open("a") as file:
        file.write("my note\n")
    list(rows)
    assert "my note" in next(tmp_path.glob("a.edited-*")).read_text()


def test_copies_share_their_corrections_and_a_misfit_is_not_taken(agent, tmp_path, caplog):
    (folder := tmp_path / "in").mkdir()
    content, out = pdf(bill(net=10)), tmp_path / "a.csv"
    for name in "abc":
        (folder / f"{name}.pdf").write_bytes(content)
    list(agent.batch(folder, "date and total", out))
    lines = list(csv.DictReader(io.StringIO(out.read_text("utf-8-sig"))))
    lines[0]["total"], lines[1]["date"], lines[2]["total"] = "12", "2026-05-22", "n/a"
    with out.open("w", newline="") as file:
        csv.writer(file).writerows([lines[0], *(line.values() for line in lines)])
    rows = list(agent.batch(folder, "date and total", out))
    assert [row.value for row in rows] == [{"date": "2026-05-22", "total": 12}] * 3
    assert "the total of c.pdf was not taken" in caplog.text


def test_pruned_pictures_are_made_again(cli, home, tmp_path):
    command = ["batch", CAT.parent, 'Write "Draft" at the top', "--include", "cat.jpg", "--out", tmp_path / "a.csv"]
    cli(*command)
    cli("prune", "--older-than", 0)
    assert cli(*command, "--annotate", tmp_path / "out").returncode == 0
    assert Image.open(tmp_path / "out/cat.jpg").size == Image.open(CAT).size


def test_an_awkward_file_does_not_stop_the_exports(colour_agent, tmp_path):
    folder, annotate = swatches(tmp_path / "in", 1), tmp_path / "out"
    plain("red").save(folder / f"{'#' * 251}.png")
    plain("blue", (70_000, 3)).save(folder / "#strip.png")
    (folder / "#blocked").mkdir()
    plain("green").save(folder / "#blocked/a.png")
    annotate.mkdir()
    (annotate / "#blocked").touch()
    list(colour_agent.batch(folder, "Is it dark?", annotate=annotate, captions=True))
    assert (len(list(annotate.glob("*.jpg"))), len(list(folder.rglob("*.txt")))) == (3, 4)


def test_renamed_deleted_and_changed_pictures(colour_agent, tmp_path):
    folder, out = swatches(tmp_path / "in", 2), tmp_path / "a.jsonl"
    (folder / "broken.png").write_text("no picture")
    options = {"captions": True, "annotate": tmp_path / "out"}
    first = next(iter(list(colour_agent.batch(folder, "Is it dark?", out, **options))))
    (folder / "000.png").rename(folder / "new.png")
    (folder / "001.png").write_text("no longer a picture")
    (folder / "broken.png").unlink()
    list(colour_agent.batch(folder, "Is it dark?", out, **options))
    rows = [(row["file"], row["run_id"], row["same_as"]) for row in read_rows(out)]
    assert rows == [("001.png", None, None), ("new.png", first.run_id, None)]
    assert [path.name for path in (*folder.glob("*.txt"), *tmp_path.glob("out/*.jpg"))] == ["new.txt", "new.png.jpg"]


def test_a_currency_is_corrected_and_a_cleared_total_leaves_the_sums(agent, cli, tmp_path):
    (folder := tmp_path / "in").mkdir()
    for name, net in (("a", 10), ("b", 20)):
        (folder / f"{name}.pdf").write_bytes(pdf(bill(net=net)))
    list(agent.batch(folder, "date and total", out := tmp_path / "a.xlsx"))
    book = openpyxl.load_workbook(out)
    book["values"]["D2"], book["values"]["C3"] = "cad", None
    book.save(out)
    (folder / "b.pdf").unlink()
    said = cli("batch", folder, "date and total", "--out", out).stderr
    assert list(openpyxl.load_workbook(out)["sums"].values)[1:] == [("total", "CAD", 11, 1, 0)]
    assert ("1 answered" in said, "1 unsure" in said, "removed, such as b.pdf" in said) == (True, True, True)


def test_a_box_typed_by_hand_needs_no_score_and_stays_inside(agent, cli, tmp_path):
    command = ["batch", CAT.parent, "Detect cats", "--include", "cat.jpg", "--out", out := tmp_path / "a.jsonl"]
    cli(*command)
    row = json.loads(out.read_text())
    out.write_text(json.dumps(row | {"value": None, "boxes": [{"label": "cat", "box": [-5, 10, 9000, 100]}]}) + "\n")
    cli(*command, "--coco", tmp_path / "coco.json")
    [labelled] = json.loads((tmp_path / "coco.json").read_text())["annotations"]
    assert labelled["bbox"] == [0, 10, row["size"][0], 90]
