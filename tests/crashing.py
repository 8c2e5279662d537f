"""Run as a script: kill a batch and a conversation at 50 random moments, and check what is left each time."""

import itertools
import json
import os
import random
import signal
import sys
import time
from pathlib import Path

from PIL import Image

import agent_app.conversations.conversation  # noqa: F401 (imported once, and not in each child)
from agent_app import build_agent

folder, chance = Path(sys.argv[1]), random.Random(0)
pictures, out, log = folder / "in", folder / "a.jsonl", folder / "finished"
agent = build_agent(tools=["ImageInfo"])
QUESTION = "What size is this picture?"


def note(text):
    with log.open("a") as file:
        file.write(f"{text}\n")


def batch():
    for row in agent.batch(pictures, QUESTION, out):
        note(f"batch {row.run_id}")


def talk():
    for width in itertools.count(1):
        note(f"talk {agent.conversation().chat(QUESTION, Image.new('RGB', (width, 1))).run_id}")


def check():
    rows, turns = list(agent.batch(pictures, QUESTION, out)), agent.conversation().turns()
    assert [row.value for row in rows] == [f"{width}x1" for width in range(1, 1001)]
    assert [json.loads(line)["run_id"] for line in out.read_text().splitlines()] == [row.run_id for row in rows]
    sizes = [picture.full().size for picture in agent.conversation().pictures().values()]
    assert [turn.result.value for turn in turns] == [f"{width}x1" for width, _ in sizes]
    kept = {f"batch {row.run_id}" for row in rows} | {f"talk {turn.result.run_id}" for turn in turns}
    finished = set(log.read_text().splitlines())
    assert finished <= kept and {line.split()[0] for line in finished} == {"batch", "talk"}


def kill_during(work, after_first_result):
    """A fork starts at once, so that the kill falls in the work and not in the imports."""
    size = log.stat().st_size
    if not (child := os.fork()):
        work()
        os._exit(0)
    # Half the kills fall while the store is being opened, the rest once results are coming.
    deadline = time.monotonic() + 20
    while after_first_result and log.stat().st_size == size and time.monotonic() < deadline:
        time.sleep(0.005)
    time.sleep(chance.uniform(0, 0.25))
    os.kill(child, signal.SIGKILL)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    assert status in (0, -signal.SIGKILL), status


pictures.mkdir()
log.touch()
for width in range(1, 1001):
    Image.new("RGB", (width, 1)).save(pictures / f"{width:04}.png")
agent.hides(QUESTION)
for work, after_first_result in itertools.islice(itertools.cycle(itertools.product((batch, talk), (False, True))), 50):
    kill_during(work, after_first_result)
check()
