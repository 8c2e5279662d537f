"""Data from earlier releases opens whole. The files in fixtures/ are never written again."""

import json
import shutil
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest

from agent_app import InputError, build_agent
from agent_app.core.trace import read_trace

FIXTURES = Path(__file__).with_name("fixtures")
V1 = FIXTURES / "v1"


@pytest.fixture(params=["v1", "v2"])
def stored(request):
    return FIXTURES / request.param


def test_a_trace(stored):
    [path] = stored.glob("home/traces/*")
    started, *_, finished = read_trace(path)
    assert (started.question, finished.result.value, len(finished.result.steps)) == ("把猫框出来", 1, 2)


def test_a_conversation(agent, home, stored):
    shutil.copytree(stored / "home", home)
    conversation = agent.conversation("旅行")
    [turn] = conversation.turns()
    assert (turn.result.images[0].exists(), list(conversation.pictures())) == (True, ["image_1", "image_2"])
    assert conversation.pictures().origins == {"image_2": ("image_1", "mark")}
    assert conversation.chat("How many cats?").value == 1


def test_a_batch_resumes(tmp_path, stored):
    shutil.copytree(stored / "batch", tmp_path, dirs_exist_ok=True)
    before = json.loads((tmp_path / "a.jsonl").read_text())
    [row] = build_agent(profile="compact").batch(tmp_path / "in", "How many cats?", tmp_path / "a.jsonl")
    assert (row.run_id, row.value) == (before["run_id"], 1)


def test_data_from_a_later_release_is_refused_and_left_alone(agent, tmp_path):
    shutil.copytree(V1 / "batch", tmp_path, dirs_exist_ok=True)
    sqlite3.connect(tmp_path / ".a.jsonl.resume").execute("pragma user_version = 99").connection.close()
    with pytest.raises(InputError, match="newer agent-app"):
        next(agent.batch(tmp_path / "in", "How many cats?", tmp_path / "a.jsonl"))
    assert (tmp_path / "a.jsonl").read_bytes() == (V1 / "batch/a.jsonl").read_bytes()


def test_fifty_kills_lose_nothing_that_was_finished(home, tmp_path):
    done = subprocess.run(
        [sys.executable, Path(__file__).with_name("crashing.py"), tmp_path], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
