"""Lagent's loop under scripted replies: arguments, deadlines, repeats and statuses."""

import itertools
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import lagent
import pytest
from agentlego.tools import BaseTool
from support import CAT, Colour, Echo, answer, call, plain

from agent_app.core.trace import read_trace


def test_lagent_drives_and_an_invented_observation_is_dropped(scripted, server, monkeypatch):
    entered, chat = [], lagent.ReAct.chat
    monkeypatch.setattr(lagent.ReAct, "chat", lambda self, text: entered.append(text) or chat(self, text))
    lie = call("Echo", text="real") + "\nResponse: invented\nFinal Answer: invented"
    result = scripted(lie, answer("done"), tools=[Echo()]).chat("Go")
    assert (entered, result.answer, [step.observation for step in result.steps]) == (["Go"], "done", ["real"])
    assert "invented" not in str(server.requests[-1])


def test_one_system_message_leads_and_roles_alternate(scripted, server):
    scripted(call("Echo", text="a"), "nonsense", call("Echo", text="b"), tools=[Echo()], max_turn=3).chat("Go")
    assert [each["role"] for each in server.requests[-1]["messages"]] == ["system", "user", *["assistant", "user"] * 3]


def test_an_unknown_tool_gets_the_list_of_real_ones(scripted, server):
    agent = scripted(call("Search", text="a"), call("functions.tools.Echo", text="a"), answer("a"), tools=[Echo()])
    wrong, right = agent.chat("Go").steps
    assert (wrong.observation, right.observation) == (None, "a")
    assert "The tools are: Echo" in server.requests[1]["messages"][-1]["content"]


@pytest.mark.parametrize(
    ("written", "received"),
    [
        ("42", ("42", False, 1)),
        ('[{"text": "a"}]', ("a", False, 1)),
        ('{"text": "a", "loud": "false", "times": "2"}', ("a", False, 2)),
        ("null", None),
        ('{"text": null}', None),
        ('{"text": "a", "times": 2.9}', None),
        ('{"text": "a", "colour": 1}', None),
    ],
)
def test_arguments_are_used_if_they_can_mean_one_thing(scripted, written, received):
    echo = Echo()
    [step] = scripted(f"Action: Echo\nAction Input: {written}", answer("x"), tools=[echo]).chat("Go").steps
    assert echo.calls == ([received] if received else [])
    assert received or '"required": ["text"]' in step.error


@pytest.mark.parametrize("name", [str(CAT), "image_2", "../image_1"])
def test_a_tool_takes_only_handles_of_its_run(scripted, name):
    [step] = scripted(call("Colour", image=name), answer("x"), tools=[Colour()]).chat("Go", plain("red")).steps
    assert step.observation is None
    assert "must be one of image_1" in step.error


def test_a_repeat_is_answered_from_memory_and_the_second_ends_the_run(scripted, server):
    echo = Echo()
    reworded = 'Thought: Once more.\nAction: echo\nAction Input: {"times": 1, "text": " a "}'
    result = scripted(call("Echo", text="a"), reworded, tools=[echo]).chat("Go")
    assert (result.status, len(echo.calls), [step.cached for step in result.steps]) == ("loop", 1, [False, True, True])
    assert "Echo(a) → a" in result.answer
    assert "already made this call" in server.requests[2]["messages"][-1]["content"]


@pytest.mark.parametrize("cycle", ["ab", "abc"])
def test_cycles_are_loops(scripted, cycle):
    echo = Echo()
    result = scripted(*[call("Echo", text=text) for text in cycle * 9], tools=[echo], max_turn=20).chat("Go")
    assert (result.status, len(echo.calls), len(result.steps)) == ("loop", len(cycle), len(cycle) + 2)


@pytest.mark.parametrize("replies", [["no labels"], [call("Calculator", expression=f"{n}/0") for n in range(9)]])
def test_failure_after_failure_is_a_loop(scripted, replies):
    result = scripted(*replies, max_turn=20).chat("Go")
    assert (result.status, [step.observation for step in result.steps]) == ("loop", [None] * 3)


def test_calls_are_told_apart_by_image_content(scripted):
    calls = [call("Colour", image=f"image_{number}") for number in (1, 2, 3)]
    result = scripted(*calls, answer("x"), tools=[Colour()]).chat("Go", [plain("red"), plain("blue"), plain("red")])
    assert (result.status, [step.cached for step in result.steps]) == ("answered", [False, False, True])


def test_a_clock_is_not_answered_from_memory(scripted):
    class Clock(BaseTool):
        default_desc, volatile, ticks = "The time.", True, itertools.count()

        def apply(self) -> int:
            return next(self.ticks)

    result = scripted(*[call("Clock")] * 3, answer("2"), tools=[Clock()]).chat("Go")
    assert (result.status, [step.observation for step in result.steps]) == ("answered", ["0", "1", "2"])


def test_max_turn_ends_with_the_best_answer_so_far(scripted):
    result = scripted(call("Echo", text="a"), answer("only a"), tools=[Echo()], max_turn=1).chat("Go")
    assert (result.status, result.answer) == ("max_turn", "only a")


class Faulty(BaseTool):
    default_desc = "Misbehave."

    def apply(self, how: str) -> str:
        if how == "hang":
            time.sleep(30)
        if how == "exit":
            raise SystemExit(3)
        raise KeyError(how)


@pytest.mark.parametrize(("how", "cause"), [("hang", "within 0.2 s"), ("raise", "KeyError"), ("exit", "exit(3)")])
def test_a_broken_tool_fails_its_step_and_not_the_agent(scripted, how, cause):
    replies = call("Faulty", how=how), answer("It worked"), call("Echo", text="a"), answer("a")
    agent = scripted(*replies, tools=[Faulty(), Echo()], tool_timeout=0.2)
    failed = agent.chat("Go")
    assert cause in failed.steps[0].error
    assert (failed.status, agent.chat("Go").status) == ("error", "answered")


def test_a_huge_observation_is_cut_for_the_planner_and_whole_in_the_trace(scripted, server):
    result = scripted(call("Echo", text="x", times=2_000_000), answer("x"), tools=[Echo()]).chat("Go")
    assert len(str(server.requests[-1])) < 10_000
    [finished] = [event for event in read_trace(result.trace) if event.type == "step_finished"]
    assert len(finished.full_observation) == 2_000_000


def test_threads_set_a_tool_up_once_and_keep_their_own_pictures(scripted):
    setups = []

    class Slow(Colour):
        def setup(self):
            setups.append(time.sleep(0.2))

    def reply(request):
        last = request["messages"][-1]["content"]
        return answer(last) if last.startswith("Observation") else call("Slow", image="image_1")

    agent = scripted(reply, tools=[Slow()])
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda red: agent.chat("Go", plain((red, 0, 0))).answer, range(24)))
    assert answers == [f"Observation: ({red}, 0, 0)" for red in range(24)]
    assert len(setups) == 1


def test_closing_the_stream_cancels_the_run(scripted, server, home):
    events = scripted(call("Faulty", how="hang"), tools=[Faulty()]).stream("Go")
    assert next(event for event in events if event.type == "step_started")
    events.close()
    *_, last = read_trace(next(home.glob("traces/*")))
    assert (last.result.status, len(server.requests)) == ("cancelled", 1)
    assert not [thread for thread in threading.enumerate() if thread.name == "agent-app-run"]


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("It is 42.", ("answered", "measured", 42)),
        ("It is 43.", ("answered", "model", 43)),
        ("I drew it in image_1.", ("unsure", "model", None)),
    ],
)
def test_an_answer_is_measured_only_if_a_tool_bears_it_out(scripted, said, expected):
    result = scripted(call("Calculator", expression="6*7"), answer(said)).chat("What is 6*7?")
    assert (result.status, result.basis, result.value) == expected


def test_half_an_emoji_from_a_model_is_still_stored(scripted):
    result = scripted(call("Echo", text="a\ud83d"), answer("b\ud83d"), tools=[Echo()]).chat("Go")
    *_, finished = read_trace(result.trace)
    assert (finished.result.steps[0].observation, finished.result.answer) == ("a?", "b?")
