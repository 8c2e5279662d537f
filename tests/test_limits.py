"""Input past a limit is refused by a process that has little memory and little time."""

import os
import resource
import subprocess
import tracemalloc

import pytest
from PIL import Image
from support import CAT, COMMAND, answer, call, encoded, png_header

from agent_app.media.picture import load_picture

ALIASES = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 30))


def capped():
    resource.setrlimit(resource.RLIMIT_DATA, (600 << 20,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (20,) * 2)


@pytest.mark.parametrize(
    ("arguments", "limit"),
    [
        (["What?", "wide.png"], "250 megapixels"),
        (["What?", "long.jpg"], "1 GiB"),
        (["What?", *[CAT] * 33], "32 images"),
        (["Why? " * 2000], "8000 characters"),
        (["What?", "--config", "aliases.yaml"], "1000000 values"),
        (["What?", "--config", "long.jpg"], "64 MiB"),
    ],
    ids=["pixels", "bytes", "pictures", "question", "aliases", "settings"],
)
def test_a_quick_refusal(arguments, limit, tmp_path):
    (tmp_path / "wide.png").write_bytes(png_header(60_000, 60_000))
    (tmp_path / "aliases.yaml").write_text(ALIASES)
    with (tmp_path / "long.jpg").open("wb") as sparse:
        sparse.truncate(2 << 30)
    # The arithmetic library reserves memory for each core.
    one_core = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    done = subprocess.run(
        [*COMMAND, "ask", *arguments], cwd=tmp_path, env=one_core, preexec_fn=capped, capture_output=True, text=True
    )
    assert (done.returncode, done.stderr.count("\n")) == (2, 1), done.stderr
    assert limit in done.stderr


def test_a_tiny_file_of_many_pixels_is_not_kept_whole():
    picture = load_picture(encoded(Image.new("1", (10_000, 8_000))))
    assert (picture.preview.size, picture.full().size) == ((3334, 2667), (10_000, 8_000))


def test_a_tool_that_returns_100_megabytes(scripted, server):
    def flood() -> str:
        return "1 ab " * 20_000_000

    agent = scripted(call("flood"), answer("There are 7."), answer("Hello."), tools=[flood])
    tracemalloc.start()
    try:
        result = agent.chat("How many?")
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert (result.status, len(result.model_dump_json()) < 10_000, peak < 1e9) == ("answered", True, True)
    assert agent.chat("Hello").answer == "Hello."


def test_a_question_of_more_tokens_than_are_read_at_once(agent):
    assert "cat" in agent.call("VQA", CAT, question="Look closely. " * 200 + "Which animal is this?").answer.lower()


def test_a_question_that_the_vision_model_cannot_hold(agent):
    result = agent.call("VQA", CAT, question="这只猫为什么" * 1300)
    assert (result.status, "tokens that the vision model can read" in result.answer) == ("unsure", True)
