"""Input past a limit is refused by a process that has little memory and little time."""

import os
import resource
import subprocess
import sys
import tracemalloc

import pytest
from PIL import Image
from support import CAT, COMMAND, answer, call, encoded, png_header

from agent_app import InputError, build_agent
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
    assert (result.status, "超过了视觉模型能读的" in result.answer) == ("unsure", True)


def test_a_sum_of_500_terms(agent):
    terms = "+".join(str(number % 97) for number in range(500))
    results = [agent.call("Calculator", expression=terms), agent.chat(f"What is {terms}?")]
    assert [each.value for each in results] == [sum(number % 97 for number in range(500))] * 2


def test_a_huge_transparent_picture_takes_little_memory(tmp_path):
    Image.new("P", (15_780, 15_780)).save(tmp_path / "huge.png", transparency=0, bits=1)
    script = (
        "import sys, agent_app.media.picture as p; print(p.load_picture(sys.argv[1]).preview.getcolors());"
        "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    )
    colours, kilobytes = subprocess.check_output([sys.executable, "-c", script, tmp_path / "huge.png"]).splitlines()
    assert (b"(255, 255, 255))]" in colours, int(kilobytes) < 900_000) == (True, True)


def test_control_characters_in_a_name_are_escaped(agent, tmp_path):
    Image.new("RGB", (4, 3)).save(tmp_path / "a\x1b[2J\n.png")
    list(agent.batch(tmp_path, "What size is this picture?", tmp_path / "a.csv"))
    assert (tmp_path / "a.csv").read_text().splitlines()[1].startswith(r"a\x1b[2J\x0a.png,4x3")


def test_a_profile_without_a_base_says_what_to_add(tmp_path):
    (tmp_path / "a.yaml").write_text("detector: {threshold: 0.5}")
    with pytest.raises(InputError, match=r"a.yaml:1: start with `extends: compact`"):
        build_agent(profile=tmp_path / "a.yaml")
