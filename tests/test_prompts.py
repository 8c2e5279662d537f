import pytest
from support import CAT, Echo, answer

from agent_app import InputError, build_agent
from agent_app.planners.prompting.library import Library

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
def test_every_shipped_recipe_plays_through(language):
    for recipe in Library(check_shipped=True).recipes.values():
        assert recipe.worked_example(language).answer or not recipe.steps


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
