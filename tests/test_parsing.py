import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent_app.language.replies import typed_value
from agent_app.planners.prompting.parsing import Call, Decision, parse_reply

ACTION = 'Action: Echo\nAction Input: {"text": "hi"}'


@pytest.mark.parametrize(
    "reply",
    [
        f"{ACTION}\nResponse: made up\nFinal Answer: made up",
        f"<think>Final Answer: 3</think>{ACTION}",
        f"Final Answer: 3\n</think>\n{ACTION}",
        '**Action:** Echo\n**Action Input:** {"text": "hi"}',
        '**Action**: `Echo`\n**Action Input**: `{"text": "hi"}`',
        'Action：Echo\nAction Input：{"text": "hi"}',
        '行动：Echo\n行动输入：{"text": "hi"}',
        'Action: Echo\nAction Input:\n```\n{"text": "hi"}\n```',
        'Action: Echo\nAction Input: ```json {"text": "hi"}```',
        "Action: Echo\nAction Input: {'text': 'hi'}",
        'Action: Echo\r\nAction Input: {text: "hi",}\r\n',
        'Thought: so. Action: Echo Action Input: {"text": "hi"}',
        'Action: Echo({"text": "hi"})',
        f"Thought: I must look before the Final Answer: so a tool.\n{ACTION}",
        'Thought: so. Action: Echo\nAction Input: {"text": "hi"}\nObservation: 3\nFinal Answer: 3',
        'Thought: so. Action: Echo({"text": "hi"})\nFinal Answer: 3',
        f"{ACTION}\nObserv",
        'Action: Echo\nAction Input: {"text": "hi"\nObserv',
        f'{ACTION}\nAction: Other\nAction Input: {{"text": "no"}}',
    ],
)
def test_the_first_action_is_read_however_it_is_written(reply):
    decision = parse_reply(reply)
    assert (decision.calls, decision.answer) == ((Call("Echo", {"text": "hi"}),), None)


@pytest.mark.parametrize(
    "reply",
    [
        "<think>Final Answer: 3",
        "<think>Final Answer: 3</think>",
        "",
        "Thought: hm",
        f"Final Answer: 3\nThought: no\n{ACTION}",
    ],
)
def test_reasoning_is_never_the_answer(reply):
    decision = parse_reply(reply)
    assert (decision.calls, decision.answer) == ((), None)


@pytest.mark.parametrize("tail", ["Action: None\nAction Input: None", f"\nQuestion: Why?\n{ACTION}"])
def test_an_answer_outlives_a_harmless_tail(tail):
    assert parse_reply(f"Final Answer: 391\n{tail}").answer.startswith("391")


@pytest.mark.parametrize("written", ["hello\nI will wait.", '"hello"\nPAUSE', "```\nhello\n```\nNow I wait."])
def test_a_bare_input_is_one_line(written):
    assert parse_reply(f"Action: Echo\nAction Input: {written}").calls == (Call("Echo", "hello"),)


def test_an_answer_drafted_in_reasoning_is_dropped():
    assert parse_reply("Maybe Final Answer: 7. No.</think>It is 8.") == Decision("It is 8.")


@pytest.mark.parametrize("written", ['{"expression": 12 * 34}', '{"expression": "12 * 3', "12\n* 34"])
def test_mending_never_changes_an_argument(written):
    assert parse_reply(f"Action: Calculator\nAction Input: {written}").calls[0].input == written


@given(st.dictionaries(st.text(max_size=8), st.text() | st.integers() | st.booleans() | st.just("Final Answer: 0")))
def test_any_arguments_survive_being_written_and_read(arguments):
    calls = (Call("Echo", arguments),)
    assert parse_reply(Decision("why", calls).as_text() + "\nObservation: invented").calls == calls


PIECES = ["Thought:", "Action:", "Action Input:", "Final Answer:", "Observation:", "<think>", "</think>", *"{}[]'\"`\n"]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=5)).map("".join))
def test_any_reply_gives_a_call_or_an_answer_or_neither(reply):
    decision = parse_reply(reply)
    assert not (decision.calls and decision.answer)
    json.dumps(decision.calls)


@pytest.mark.parametrize(
    ("question", "sentence", "value"),
    [
        ("How many dogs?", "There are three dogs in image_1.", 3),
        ("How many dogs?", "There are no dogs.", 0),
        ("How many dogs?", "There are twenty one dogs.", None),
        ("How many dogs?", "More than 10.", None),
        ("图里有几只狗？", "一共有两只狗。", 2),
        ("Is it red?", "No, it is blue.", False),
        ("What is 12 times 3?", "12 times 3 is 36.", 36),
        ("What is the total?", "The total is 1,234.50.", 1234.5),
        ("What is this?", "A Boeing 747.", None),
    ],
)
def test_a_value_is_typed_only_when_it_can_mean_one_thing(question, sentence, value):
    assert typed_value(question, sentence) == value
