from datetime import date

import pytest
import yaml
from PIL import Image
from support import CAT, COFFEE, ROOT, Echo, answer

from agent_app import InputError, build_agent
from agent_app.planners.prompting.examples import shipped_examples

SHOUT = """\
recipes:
  - name: shout
    images: 0
    slots: {word: thing}
    ask:
      en: ["(shout|yell|scream) [the word] {word}"]
    steps:
      - thought: I shout it.
        action: Echo
        input: {text: "{{ word }}", loud: true}
    answer: "{{ steps[0].text }}!"
"""


def prompts(folder, name, text):
    (folder / name).parent.mkdir(exist_ok=True)
    (folder / name).write_text(text, encoding="utf-8-sig", newline="\r\n")
    return folder


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_shipped_example_plays_through(language):
    agent = build_agent(tools=["default", "ImageToDepth"])
    for example in shipped_examples():
        worked = example.worked(agent.library.templates[language], agent.tools)
        called = [decision.calls[0].name for decision, _ in worked.turns]
        assert (called, bool(worked.answer)) == (example.tools[: len(called)], True)
        assert called or not example.tools


def test_shipped_yaml_is_plain():
    paths = [path for folder in ("agent_app", "prompts", "tool_configs") for path in (ROOT / folder).rglob("*.yaml")]
    assert len(paths) > 5 and all(yaml.safe_load(path.read_text(encoding="utf-8")) for path in paths)


@pytest.mark.parametrize(
    ("question", "example"), [("How many dogs?", "CountGivenObject"), ("识别图里的文字", "OCR"), ("2+2", "Calculator")]
)
def test_the_nearest_example_comes_last(scripted, server, question, example):
    scripted(answer("x"), examples=3).chat(question, CAT)
    system = server.requests[0]["messages"][0]["content"]
    assert system.rpartition("Action: ")[2].startswith(example)
    assert system.isascii() == question.isascii()


def test_a_user_replaces_a_template(scripted, server, tmp_path):
    scripted(
        answer("x"), prompts=prompts(tmp_path, "en/system.j2", "{{ tools | length }} tool"), tools=["Calculator"]
    ).chat("Go")
    assert server.requests[0]["messages"][0]["content"] == "1 tool"


def test_a_user_teaches_a_new_tool_with_a_recipe(tmp_path):
    agent = build_agent(tools=[Echo()], prompts=prompts(tmp_path, "recipes/mine.yaml", SHOUT))
    assert agent.chat("Please yell banana").answer == "BANANA!"


@pytest.fixture(scope="module")
def with_recipe(tmp_path_factory):
    text = (ROOT / "docs/recipes.md").read_text().partition('seats.yaml"\n')[2].partition("```")[0]
    return build_agent(prompts=prompts(tmp_path_factory.mktemp("mine"), "recipes/seats.yaml", text))


@pytest.mark.parametrize(
    ("question", "actions"),
    [
        ("How many seats are free?", ["CountGivenObject"] * 2),
        ("還有幾個空位？", ["CountGivenObject"] * 2),
        ("What is the number of free seats?", ["CountGivenObject"] * 2),
        ("How many chairs are there?", ["CountGivenObject"]),
        ("How many seats are free? Then read the text", ["CountGivenObject", "CountGivenObject", "OCR"]),
    ],
)
def test_a_recipe_is_matched_by_meaning_and_composes(with_recipe, question, actions):
    assert [step.action for step in with_recipe.chat(question, COFFEE).steps] == actions


def test_a_tool_that_is_named_needs_no_recipe():
    def days_between(start: date, end: date) -> int:
        return (end - start).days

    def mirror(image: Image.Image) -> Image.Image:
        return image.transpose(Image.Transpose.FLIP_LEFT_RIGHT)

    agent = build_agent(tools=["default", days_between, mirror])
    assert agent.chat("What does days_between give for 2027-01-01 and 2027-02-01?").value == 31
    assert agent.chat("days_between end=2027-01-03 start=2027-01-01, then multiply it by 24").value == 48
    assert agent.chat("days_between 2027-01-01").status == "unsure"
    assert agent.chat("Mirror this picture", CAT).images
    assert agent.chat("Is there a mirror?", CAT).steps[0].action == "TextToBbox"


def test_a_question_is_never_a_template(scripted, server):
    scripted(answer("x")).chat("{{ 7*7 }} {% x %}")
    assert server.requests[0]["messages"][1]["content"].endswith("{{ 7*7 }} {% x %}")


@pytest.mark.parametrize(
    ("name", "text", "place"),
    [
        ("en/system.j2", "fine\n{% for %}", "system.j2:2"),
        ("en/system.j2", "fine\n\n{{ toolz }}", "system.j2:3"),
        ("en/system.j2", "{{ tools.__class__.__mro__ }}", "system.j2:1"),
        ("en/sytem.j2", "fine", "sytem.j2: not a template"),
        ("recipes/a.yaml", SHOUT.replace("action:", "acton:"), "a.yaml:9.*acton"),
        ("recipes/a.yaml", SHOUT.replace("scream)", "scream"), r"a.yaml:6.*\) is missing"),
        ("recipes/a.yaml", SHOUT.replace("{{ word }}", "{{ wrod }}"), "a.yaml:10.*wrod"),
        ("recipes/a.yaml", SHOUT.replace("    images", "\timages"), "a.yaml:3"),
    ],
)
def test_a_broken_file_is_reported_with_its_line(tmp_path, name, text, place):
    with pytest.raises(InputError, match=place):
        build_agent(prompts=prompts(tmp_path, name, text))
