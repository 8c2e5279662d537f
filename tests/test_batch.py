import csv
import itertools
import json
import os
import resource
import shutil
import signal
import subprocess
import sys
import threading
import time

import pyarrow.parquet
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from support import CAT, COFFEE, COMMAND, Colour, Failure, answer, call, plain, started, wait_until

from agent_app import BatchStopped, InputError
from agent_app.batch.rows import ONLY, Row
from agent_app.batch.tables import CsvTable
from agent_app.core.overlapping import overlapped
from agent_app.media.listing import list_images


@pytest.fixture
def photos(tmp_path):
    folder = tmp_path / "photos"
    (folder / "子 folder").mkdir(parents=True)
    shutil.copy(CAT, folder / "cat.JPG")
    shutil.copy(COFFEE, folder / "coffee.jpg")
    shutil.copy(CAT, folder / "子 folder/猫.jpeg")
    (folder / "half.jpg").write_bytes(CAT.read_bytes()[:4000])
    for junk in ("._cat.jpg", ".DS_Store", "Thumbs.db", "photos.zip"):
        (folder / junk).write_text("junk")
    return folder


def swatches(folder, count):
    folder.mkdir(exist_ok=True)
    for red in range(count):
        plain((red, 0, 0)).save(folder / f"{red:03}.png")
    return folder


def tell_the_colour(request):
    last = request["messages"][-1]["content"]
    return answer(last.removeprefix("Observation: ")) if "Observation" in last else call("Colour", image="image_1")


@pytest.fixture
def colour_agent(scripted):
    return scripted(tell_the_colour, tools=[Colour()])


def read_rows(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def test_listing(photos):
    (photos / "loop").symlink_to(photos)
    listing = list_images(photos)
    assert [entry.file for entry in listing.entries] == ["cat.JPG", "coffee.jpg", "half.jpg", "子 folder/猫.jpeg"]
    assert listing.passed_over == dict.fromkeys(["._cat.jpg", ".DS_Store"], "hidden") | dict.fromkeys(
        ["Thumbs.db", "photos.zip"], "not a picture, by its extension"
    )
    assert [entry.file for entry in list_images(photos, ["**/c*.jpg"], ["coffee*"]).entries] == ["cat.JPG"]


def test_a_folder_with_every_output(cli, photos, tmp_path):
    import supervision
    from pycocotools.coco import COCO

    out, coco, yolo = photos / "out.jsonl", tmp_path / "coco.json", tmp_path / "yolo"
    command = ["batch", photos, "What objects are there?", "--out", out, "--annotate", photos / "marked"]
    command += ["--coco", coco, "--yolo", yolo, "--report", tmp_path / "report.html"]
    done = cli(*command)
    cat, coffee, half, twin = rows = read_rows(out)
    assert (done.returncode, cat["value"], half["status"]) == (1, {"cat": 1}, "error")
    assert (twin["same_as"], twin["run_id"]) == ("cat.JPG", cat["run_id"])
    assert "3 answered, 1 error" in done.stderr
    assert cli("review", out).stdout.count("error     half.jpg  half.jpg: the image is truncated") == 1
    assert all("photos.zip: not a picture" in each.stderr for each in (done, cli("review", out)))
    assert Image.open(photos / "marked/子 folder/猫.jpeg").size == Image.open(CAT).size

    assert len(COCO(coco).anns) == sum(len(row["boxes"]) for row in rows)
    [labels] = yolo.glob("labels/*/coffee.txt")
    images = yolo / "images" / labels.parent.name
    for folder, dataset in (
        (photos, supervision.DetectionDataset.from_coco(str(photos), str(coco))),
        (images, supervision.DetectionDataset.from_yolo(str(images), str(labels.parent), str(yolo / "data.yaml"))),
    ):
        found = dataset.annotations[str(folder / "coffee.jpg")]
        assert [dataset.classes[index] for index in found.class_id] == [box["label"] for box in coffee["boxes"]]
        assert found.xyxy[0].tolist() == pytest.approx(coffee["boxes"][0]["box"], abs=1)

    assert "Not replaced" not in cli(*command).stderr
    assert read_rows(out) == rows


def test_named_questions_become_typed_columns(agent, photos, tmp_path):
    questions = {"cats": "How many cats?", "有杯子": "有没有杯子"}
    for name in ("a.csv", "a.parquet"):
        rows = list(agent.batch(photos, questions, tmp_path / name, exclude="half*"))
    assert [row.value for row in rows[:2]] == [{"cats": 1, "有杯子": False}, {"cats": 0, "有杯子": True}]
    table = pyarrow.parquet.read_table(tmp_path / "a.parquet").to_pydict()
    assert (table["cats"], table["有杯子"]) == ([1, 0, 1], [False, True, False])
    assert (tmp_path / "a.csv").read_bytes().startswith("\ufefffile,status,cats,".encode())


@given(st.sampled_from(["=", "+", "-", "@", "\t=", " ="]), st.text())
def test_text_is_never_a_formula_and_a_number_stays_one(start, rest):
    row = Row(file=start + rest, answer=start + rest, value=-4.5, status="answered")
    [[file, value, said, *_]] = csv.reader([CsvTable({ONLY: []}).addition(row.model_dump_json()).decode()])
    assert (file, value, said) == (f"'{start}{rest}", "-4.5", f"'{start}{rest}")


def test_the_opening_is_planned_once_and_each_picture_gets_its_own_answer(colour_agent, server, tmp_path):
    rows = list(colour_agent.batch(swatches(tmp_path / "in", 20), "Which colour?"))
    assert [row.answer for row in rows] == [f"({red}, 0, 0)" for red in range(20)]
    assert (len(server.requests), len({row.trace for row in rows})) == (21, 20)


def test_requests_overlap_up_to_the_limit(scripted, tmp_path):
    active, peaks = [], []

    def slow(request):
        active.append(None)
        peaks.append(len(active))
        time.sleep(0.1)
        active.pop()
        return tell_the_colour(request)

    list(scripted(slow, tools=[Colour()], concurrency=4).batch(swatches(tmp_path / "in", 16), "Which?", jobs=12))
    assert max(peaks) == 4


def test_a_rerun_works_out_only_new_changed_and_failed_files(colour_agent, tmp_path):
    folder, out = swatches(tmp_path / "in", 4), tmp_path / "a.jsonl"
    (folder / "003.png").write_text("not yet")
    before = {row.file: row.run_id for row in colour_agent.batch(folder, "Which?", out)}
    swatches(folder, 5)
    plain("blue").save(folder / "001.png")
    after = {row.file: row.run_id for row in colour_agent.batch(folder, "Which?", out)}
    assert [file for file in after if after[file] != before.get(file)] == ["001.png", "003.png", "004.png"]
    assert [row["file"] for row in read_rows(out)] == list(after)


def test_another_job_or_another_run_is_refused(colour_agent, scripted, tmp_path):
    folder, out = swatches(tmp_path / "in", 2), tmp_path / "a.csv"
    running = colour_agent.batch(folder, "Which?", out)
    next(running)
    with pytest.raises(InputError, match="another run is writing"):
        next(colour_agent.batch(folder, "Which?", out))
    list(running)
    content = out.read_bytes()
    for other, source, question, cause in [
        (colour_agent, folder, "What?", r"different question \(Which\?\)"),
        (scripted(tell_the_colour, tools=[Colour()], max_turn=2), folder, "Which?", "different max_turn"),
        (colour_agent, swatches(tmp_path / "other", 1), "Which?", "different folder"),
    ]:
        with pytest.raises(InputError, match=cause):
            next(other.batch(source, question, out))
    assert out.read_bytes() == content


def test_nothing_of_the_users_is_overwritten_unasked(colour_agent, tmp_path):
    folder, out = swatches(tmp_path / "in", 2), tmp_path / "a.csv"
    out.write_text("mine")
    (folder / "000.txt").write_text("mine")
    for options in ({"out": out}, {"annotate": folder}, {"report": folder / "000.png", "overwrite": True}):
        with pytest.raises(InputError):
            next(colour_agent.batch(folder, "Which?", **options))
    out.unlink()
    list(colour_agent.batch(folder, "Which?", out, captions=True))
    assert [(folder / name).read_text() for name in ("000.txt", "001.txt")] == ["mine", "(1, 0, 0)\n"]
    out.write_text("my notes")
    list(colour_agent.batch(folder, "Which?", out))
    assert next(tmp_path.glob("a.edited-*.csv")).read_text() == "my notes"


def test_a_dead_endpoint_stops_the_run_and_bad_files_do_not(scripted, server, tmp_path):
    folder, out = swatches(tmp_path / "in", 30), tmp_path / "a.jsonl"
    for number in range(8):
        (folder / f"0-{number}.png").write_text("x" * number)
    agent = scripted(Failure(502), tools=[Colour()])
    with pytest.raises(BatchStopped, match=r"5 pictures in a row failed.*502"):
        list(agent.batch(folder, "Which?", out, jobs=1))
    assert len(read_rows(out)) == 8 + 5
    server.replies = [tell_the_colour]
    assert [row.status for row in agent.batch(folder, "Which?", out)] == ["error"] * 8 + ["answered"] * 30


def test_a_name_in_another_encoding(colour_agent, tmp_path):
    plain("red").save(os.fsdecode(bytes(tmp_path) + b"/\xd5\xd5\xc6.png"))
    [row] = colour_agent.batch(tmp_path, "Which?", tmp_path / "a.csv")
    assert (row.file, row.status) == ("\\xd5\\xd5\\xc6.png", "answered")


@pytest.mark.parametrize("fault", [signal.SIGINT, signal.SIGKILL, "full disk"])
def test_the_same_command_resumes(fault, cli, server, tmp_path):
    folder, out, config = swatches(tmp_path / "in", 60), tmp_path / "a.jsonl", tmp_path / "a.yaml"
    config.write_text(f"examples: 0\nbase_url: {server.url}\nconcurrency: 2")
    server.replies = [
        lambda request: time.sleep(0.03) or (answer("ok") if len(request["messages"]) > 2 else call("ImageInfo"))
    ]
    command = ["batch", folder, "Which?", "--out", out, "--config", config]
    with started([*COMMAND, *command], stderr=subprocess.PIPE, text=True) as process:
        wait_until(lambda: out.exists() and out.read_text().count("\n") >= 5)
        if fault == "full disk":
            resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (out.stat().st_size + 100,) * 2)
        else:
            process.send_signal(fault)
        assert "Traceback" not in process.communicate(timeout=60)[1]
    finished = [json.loads(line) for line in out.read_text().split("\n")[:-1]]
    assert 5 <= len(finished) < 60
    assert cli(*command).returncode == 0
    rows = read_rows(out)
    assert [row["file"] for row in rows] == sorted(path.name for path in folder.iterdir())
    assert all(row in rows for row in finished)


def test_ctrl_c_at_any_moment_ends_the_overlapping():
    """Python handles a signal on entering a function and after a built-in one, which is where a profiler is called."""
    endings = []

    def interrupted_at(moment):
        moments = itertools.count()

        def interrupt(frame, event, argument):
            # Python ignores an exception in a weak reference's callback.
            if event in ("call", "c_return") and "weakref" not in frame.f_code.co_filename and next(moments) == moment:
                raise KeyboardInterrupt

        outcomes = overlapped(abs, range(-8, 0), 3)
        first = next(outcomes)
        try:
            sys.setprofile(interrupt)
            found = [first, *outcomes]
            sys.setprofile(None)
            endings.append(sorted(found))
        except KeyboardInterrupt:
            endings.append(None)

    for moment in range(200):
        thread = threading.Thread(target=interrupted_at, args=[moment], daemon=True)
        thread.start()
        thread.join(30)
        assert len(endings) == moment + 1
    assert (endings[0], endings[-1]) == (None, [(number, -number) for number in range(-8, 0)])
