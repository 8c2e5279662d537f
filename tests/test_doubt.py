"""`measured` must be earned, and a guess is called one."""

import io
import multiprocessing

import pytest
from PIL import Image, ImageDraw, ImageFont, ImageOps
from support import ASTRONAUT, CAT, COFFEE, RECEIPT, answer, call, encoded, plain, printed

from agent_app import Box, build_agent
from agent_app.media.boxes import draw_boxes


@pytest.fixture
def crowd():
    """The detector is sure of the astronaut, and takes the flag beside her for a possible second person."""
    return Image.open(ASTRONAUT)


def test_a_doubtful_count_has_a_range_that_travels_up(agent, crowd):
    result = agent.chat("How many people are there?", crowd)
    low, high = result.range
    assert (result.status, result.basis, low <= result.value <= high) == ("answered", "estimated", True)
    assert result.answer == f"About 1 person (between {low} and {high})."
    assert agent.chat("Count the people and multiply by 3", crowd).range == [3 * low, 3 * high]
    assert agent.chat(f"Are there more than {low} people?", crowd).basis == "estimated"
    assert agent.chat(f"Are there more than {high} people?", crowd).basis == "measured"
    assert agent.chat("Is there a person?", crowd).basis == "measured"


def test_an_llm_is_told_the_range(agent, scripted, server, crowd):
    count = agent.call("CountGivenObject", crowd, text="people")
    result = scripted(call("CountGivenObject", text="people"), answer(count.value)).chat("How many people?", crowd)
    assert "between {} and {}".format(*count.range) in server.requests[1]["messages"][-1]["content"]
    assert (result.basis, result.range) == ("estimated", count.range)


def test_an_estimated_row_is_reviewed_and_keeps_its_boxes(cli, crowd, tmp_path):
    crowd.save(tmp_path / "crowd.png")
    done = cli("batch", tmp_path, "How many people?", "--out", tmp_path / "a.csv", "--yolo", tmp_path / "yolo")
    assert (done.returncode, next(tmp_path.glob("yolo/labels/*/crowd.txt")).read_text().count("\n") == 1) == (0, True)
    assert cli("review", tmp_path / "a.csv").stdout.startswith("estimated crowd.png  About")


def test_a_doubtful_box_is_dashed():
    def colours_of_lower_edge(is_doubtful):
        box = Box(label="cat", score=1, box=[40, 60, 200, 180], is_doubtful=is_doubtful)
        return len(draw_boxes(plain("white", (240, 240)), [box]).crop((50, 180, 190, 181)).getcolors())

    assert [colours_of_lower_edge(flag) for flag in (False, True)] == [1, 2]


@pytest.mark.parametrize("thing", ["plates", "hats", "shoes", "windows", "doors", "desks", "mirrors", "blenders"])
def test_a_class_that_was_never_trained_is_no_measured_zero(agent, thing):
    result = agent.call("CountGivenObject", COFFEE, text=thing)
    assert (result.status, "no class" in result.answer) == ("unsure", True)


def test_a_narrower_word_is_checked(agent):
    assert agent.chat("How many kittens are there?", CAT).basis == "model"
    assert agent.chat("How many lambs are there?", CAT).value == 0


@pytest.mark.parametrize("format", ["TIFF", "GIF", "WEBP"])
def test_a_second_page_is_not_dropped_in_silence(agent, format):
    def width(image: Image.Image) -> int:
        """The width of a picture."""
        return image.width

    pages = [printed("SHOP", ("TOTAL", total)) for total in ("5.00", "9.00")]
    both = encoded(pages[0], format, save_all=True, append_images=pages[1:])
    for result in (build_agent(tools=[width]).call("width", both), agent.call("OCR", Image.open(io.BytesIO(both)))):
        assert (result.status, result.value, "more pages" in result.answer) == ("unsure", None, True)
    assert agent.chat("What is the total?", encoded(pages[0], format)).value == 5


def russian():
    try:
        font = ImageFont.truetype("DejaVuSans.ttf", 32)
    except OSError:
        pytest.skip("DejaVu Sans is not installed")
    page = plain("white", (700, 160))
    ImageDraw.Draw(page).multiline_text((20, 20), "Магазин открыт с девяти\nЖдём вас каждый день", "black", font)
    return page


@pytest.mark.parametrize("make", [russian, lambda: ImageOps.mirror(Image.open(RECEIPT))])
def test_print_that_cannot_be_read_is_said_to_be_so_and_can_be_hidden(agent, make):
    result = agent.chat("Read the text", make())
    assert (result.status, result.value, "could not read with confidence" in result.answer) == ("unsure", None, True)
    assert agent.chat("Blur the text", make()).value >= 2


def test_a_guess_is_marked_and_a_weak_one_has_no_value(agent, tmp_path):
    sure = agent.chat("What animal is this?", CAT)
    assert (sure.status, sure.value, sure.answer) == ("answered", "cat", "The vision model's guess: Cat.")
    (tmp_path / "a.yaml").write_text("extends: compact\nvision_language: {least_confidence: 0.9999}")
    weak = build_agent(profile=tmp_path / "a.yaml").chat("What animal is this?", CAT)
    assert (weak.status, weak.value, "guess: Cat." in weak.answer, "--provider" in weak.answer) == (
        "unsure",
        None,
        True,
        True,
    )


@pytest.mark.parametrize(
    "question",
    ["No, that's wrong, there are 3", "What is her name?", "How much does she weigh?", "Who is this woman married to?"],
)
def test_the_vision_model_is_not_asked_what_it_cannot_know(agent, question):
    result = agent.chat(question, ASTRONAUT)
    assert (result.status, result.value, result.steps, "--provider" in result.answer) == ("unsure", None, [], True)


def test_a_forked_child_is_refused_at_once(agent):
    assert agent.chat("How many cats?", CAT).value == 1
    forking = multiprocessing.get_context("fork")
    answers = forking.Queue()
    child = forking.Process(target=lambda: answers.put(agent.chat("How many cups?", COFFEE)))
    child.start()
    try:
        result = answers.get(timeout=60)
    finally:
        child.kill()
    assert (result.status, "spawn" in result.answer) == ("error", True)
