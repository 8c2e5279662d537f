import pytest
from support import CAT, Echo, answer, call

from agent_app.core.trace import read_trace


@pytest.mark.parametrize(("question", "needed"), [("Scan the barcode", "ReadBarcode"), ("Is it a happy scene?", "VQA")])
def test_a_small_context_gets_six_tools_and_always_the_users_own(scripted, server, question, needed):
    scripted("Yes.", tools=["default", Echo()], native_tools=True, context_tokens=4096).chat(question, CAT)
    shown = [each["function"]["name"] for each in server.requests[0]["tools"]]
    assert (len(shown), {needed, "Echo"} <= set(shown)) == (6, True)


def test_recipes_hand_over_only_what_they_do_not_cover(scripted, server):
    agent = scripted(answer("Because it is calm."), planner=["recipes", "api"])
    assert (agent.chat("How many cats?", CAT).value, server.requests) == (1, [])
    result = agent.chat("Why is the cat so still?", CAT)
    assert (result.answer, result.steps) == ("Because it is calm.", [])
    assert [event.planner for event in read_trace(result.trace) if event.type == "handed_over"] == ["api"]


@pytest.mark.parametrize("light", [answer("I am not sure."), call("Calculator", expression="1+1")])
def test_a_light_model_hands_over_to_a_heavy_one(scripted, light):
    stages = [{"planner": "api", "model": name} for name in ("light", "heavy")]
    result = scripted(lambda request: light if request["model"] == "light" else answer("4"), planner=stages).chat(
        "2+2?"
    )
    assert (result.status, result.value) == ("answered", 4)


def test_a_chain_stops_when_there_is_nothing_to_crop(agent):
    result = agent.chat("Crop the dog, then count the cats", CAT)
    assert (result.status, result.value, len(result.steps)) == ("unsure", None, 1)
