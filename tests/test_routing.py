import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import CAT, Echo, answer, call

from agent_app.core.trace import read_trace


@pytest.mark.parametrize(
    ("question", "recipe", "slots"),
    [
        ("hey, could u count up the flamingos in here pls", "count", ["flamingos"]),
        ("how mnay ducks are there", "count", ["ducks"]),
        ("How many people with hats are there?", "count", ["people with hats"]),
        ("So in this shot how many red cars do you think are visible?", "count", ["red cars"]),
        ("图里有几个戴帽子的人？", "count", ["戴帽子的人"]),
        ("Is there a trash can?", "is_there", ["trash can"]),
        ('Where is the word "exit"?', "where", ['word "exit"']),
        ("what colour is the largest dog?", "what_colour", ["largest dog"]),
        ("what's twelve plus thirty", "calculate", ["twelve plus thirty"]),
        ("what is .5 + 1?", "calculate", [".5 + 1"]),
        ('Write "Sold, then gone" in the top left corner', "add_text_at", ['"Sold, then gone"', "top left"]),
    ],
)
def test_covered_questions(agent, question, recipe, slots):
    route = agent.router.route(question)
    assert (route.recipe.name, list(route.slots.values())) == (recipe, slots)


@pytest.mark.parametrize(
    "question",
    [
        "How many people have beards?",
        "How many people are sitting?",
        "How long are the tracks?",
        "How many kinds of birds are there?",
        "How many legs does the dog have?",
        "What is the number of the bus?",
        "Are there no dogs?",
        "Are there two dogs?",
        "Is there a cat but no dog?",
        "Are there more than two dogs sleeping?",
        "How many orange and white cats are there?",
        "Are there any big or small dogs?",
        "Is the TV on?",
        "Is this a laptop?",
        "Where is the dog going?",
        "Blur everyone except the bride",
        "What is 5! + 1",
        "有几个人在跑步？",
        "图里没有狗吗？",
    ],
)
def test_no_part_of_a_question_is_dropped(agent, question):
    assert agent.router.route(question).recipe.is_fallback


@settings(max_examples=40)
@given(st.text(max_size=60))
def test_any_text_is_routed(agent, text):
    assert all(slot in text for slot in agent.router.route(text).slots.values())


def test_a_chain_with_a_part_that_is_not_covered_is_not_half_done(agent):
    assert [step.action for step in agent.chat("Count the cats, then give them names", CAT).steps] == ["VQA"]


@pytest.mark.parametrize(("question", "needed"), [("Scan the barcode", "ReadBarcode"), ("Is it a happy scene?", "VQA")])
def test_an_llm_is_shown_six_tools_and_always_the_users_own(scripted, server, question, needed):
    scripted("Yes.", tools=["default", Echo()], native_tools=True).chat(question, CAT)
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
