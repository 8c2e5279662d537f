"""What is hidden stays hidden: in a second edit, in a batch's outputs, and whichever planner is asked."""

import base64
import io
import re
import shutil

import numpy as np
import pytest
from PIL import Image
from support import ASTRONAUT, CAT, answer, call

from agent_app import InputError, build_agent


def shows_the_face(source):
    face = Image.open(source).convert("L").resize((512, 512)).crop((170, 90, 280, 190))
    return np.abs(np.diff(np.asarray(face, float), axis=0)).max() > 12


def thumbnails(report):
    return [
        io.BytesIO(base64.b64decode(each))
        for each in re.findall(r'"picture": "data:image/webp;base64,([^"]+)"', report.read_text())
    ]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "in").mkdir()
    for path in (ASTRONAUT, CAT):
        shutil.copy(path, tmp_path / "in")
    return tmp_path / "in"


@pytest.mark.parametrize(
    "question",
    [
        "Blur people and cars",
        "Anonymise this photo",
        "Can you hide the faces so I can post this?",
        "Draw a box around the person, then blur the faces",
        "把人臉和文字打碼",
    ],
)
def test_every_picture_of_a_hiding_is_hidden(agent, question):
    result = agent.chat(question, ASTRONAUT)
    assert shows_the_face(ASTRONAUT)
    assert (result.status, list(map(shows_the_face, result.images))) == ("answered", [False])


@pytest.mark.parametrize("question", ["Blur faces and names", "Blur the people and erase the flag", "Make her unknown"])
def test_a_request_that_is_not_done_whole_exports_nothing(agent, folder, tmp_path, question):
    [row] = agent.batch(folder, question, include="a*", annotate=tmp_path / "out", report=tmp_path / "a.html")
    assert (row.status, row.images, row.boxes_to_show()) == ("unsure", [], {})
    assert list((tmp_path / "out").glob("[!.]*")) == thumbnails(tmp_path / "a.html") == []


@pytest.mark.parametrize("edit", ['Write "Draft" at the top', "now blur the text too", "Draw a box around the person"])
def test_a_second_edit_builds_on_the_first(agent, home, edit):
    conversation = agent.conversation()
    conversation.chat("Blur the people", ASTRONAUT)
    assert conversation.chat("How many people are there?").value == 1
    assert not any(map(shows_the_face, conversation.chat(edit).images))
    assert not shows_the_face(conversation.chat('Write "Final" at the bottom').images[0])
    assert shows_the_face(conversation.chat('On the original, write "Draft" at the top').images[0])


def test_an_llm_cannot_go_back_to_the_unhidden_picture(scripted, home):
    writing = call("AddText", image="image_1", text="Draft")
    conversation = scripted(call("Blur", image="image_1"), answer("Done."), writing, answer("Done.")).conversation()
    conversation.chat("Blur the people", ASTRONAUT)
    assert not shows_the_face(conversation.chat('Write "Draft" at the top').images[0])


def test_an_llm_that_only_says_so_has_hidden_nothing(scripted):
    result = scripted(answer("I blurred it.")).chat("Blur the people", ASTRONAUT)
    assert (result.status, result.withheld) == ("unsure", True)


@pytest.mark.parametrize("order", [1, -1])
def test_no_output_of_a_batch_shows_an_unhidden_picture(cli, folder, tmp_path, order):
    columns = [["--ask", "hidden=Blur the people"], ["--ask", 'marked=Write "Draft" at the top']][::order]
    out, report, annotate = tmp_path / "a.csv", tmp_path / "a.html", tmp_path / "out"
    for _ in range(2):
        done = cli("batch", folder, *columns[0], *columns[1], "--out", out, "--annotate", annotate, "--report", report)
        assert (done.returncode, [path.name for path in annotate.glob("[!.]*")]) == (1, ["astronaut.jpg"])
    assert list(map(shows_the_face, [annotate / "astronaut.jpg", *thumbnails(report)])) == [False, False]
    assert re.search("unsure +cat.jpg .*I found no people, so nothing was hidden", cli("review", out).stdout)


def test_a_folder_of_unhidden_pictures_is_refused(agent, folder, tmp_path):
    options = {"out": tmp_path / "a.csv", "annotate": tmp_path / "out", "overwrite": True}
    list(agent.batch(folder, "How many cats?", **options))
    with pytest.raises(InputError, match="choose an empty folder"):
        next(agent.batch(folder, "Blur the people", **options))


def test_a_picture_that_is_given_again_stays_hidden(agent, home):
    conversation = agent.conversation()
    conversation.chat("Blur the people", ASTRONAUT)
    assert not shows_the_face(conversation.chat('Write "Draft" at the top', ASTRONAUT).images[0])


def test_a_hiding_that_was_never_reached_leaves_no_picture(agent):
    result = agent.chat("Blur the people, then crop the dog, then blur the text", ASTRONAUT)
    assert (result.status, result.images) == ("unsure", [])


def test_the_part_of_a_list_that_was_not_found_is_named(agent):
    assert "I found no dogs." in agent.chat("Blur the people and the dogs", ASTRONAUT).answer


def test_a_tool_that_does_not_say_that_it_makes_pictures_exposes_nothing(folder):
    def copy_picture(image: Image.Image):
        return image

    questions = {"hidden": "Blur the people", "copied": "copy_picture"}
    [row] = build_agent(tools=["default", copy_picture]).batch(folder, questions, include="a*")
    assert list(map(shows_the_face, row.images)) == [False]
