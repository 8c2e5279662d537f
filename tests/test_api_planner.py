import itertools
import sys
import time
from pathlib import Path

import pytest
from support import Echo, Failure, answer, call, chunk, free_port, is_listening, started, text_chunks, wait_until

from agent_app import InputError, build_agent
from agent_app.core.trace import read_trace

KEY = "sk-a-key-that-must-stay-secret"


def endless(piece="la "):
    for _ in itertools.count():
        time.sleep(0.005)
        yield chunk(content=piece)


def test_reading_stops_once_the_action_is_complete(scripted, server, monkeypatch):
    monkeypatch.setattr("agent_app.planners.api._SECONDS_FOR_SECOND_THOUGHTS", 0.2)
    talker = itertools.chain(text_chunks(call("Echo", text="a"))[:-1], endless())
    result = scripted(talker, answer("a"), tools=[Echo()]).chat("Go")
    assert (result.status, result.steps[0].observation) == ("answered", "a")
    assert not {"stop", "tool_choice", "temperature"} & set(server.requests[0])


@pytest.mark.parametrize(
    ("reply", "cure", "tries"),
    [
        (Failure(401, {"error": {"message": "No key"}}), "set AGENT_APP_API_KEY", 1),
        (Failure(404, {"error": {"message": "model 'x' not found"}}), "set --model to one of scripted", 1),
        (Failure(400, {"error": {"message": "maximum context length is 4096"}}), "longer context", 1),
        (Failure(402, {"error": {"message": "Insufficient Balance"}}), "no balance", 1),
        (Failure(429, "Slow down", Retry_After="3600"), "429", 1),
        (Failure(502, "<html><h1>Bad Gateway</h1></html>"), "502 (Bad Gateway). Tried 2 times", 2),
        (text_chunks("Final Answer: 1")[:-1], "broke off", 2),
        (lambda request: endless(), "did not end", 1),
        (lambda request: time.sleep(3) or "", "did not answer within 1 s", 1),
    ],
)
def test_a_failing_endpoint_names_the_cure_and_keeps_the_steps(scripted, server, reply, cure, tries):
    result = scripted(call("Echo", text="a"), reply, tools=[Echo()], retries=1, timeout=1).chat("Go")
    assert (result.status, len(server.requests) - 1, result.steps[0].observation) == ("error", tries, "a")
    assert cure in result.answer


def test_retry_after_is_honoured(scripted):
    result = scripted(Failure(429, "Slow down", Retry_After="1"), answer("ok"), retries=1).chat("Go")
    assert (result.answer, result.seconds >= 1) == ("ok", True)


@pytest.mark.parametrize("reply", [[chunk("stop")], text_chunks("Final Answer: The total is 1", "length")])
def test_an_empty_or_cut_reply_is_no_answer(scripted, reply):
    result = scripted(reply).chat("What is the total?")
    assert (result.status, result.value) == ("loop", None)


def test_a_base_url_without_its_version_path_is_explained(scripted, server):
    result = scripted("", base_url=server.url.removesuffix("/v1")).chat("Go")
    assert f"try {server.url}." in result.answer


def test_any_model_name_is_sent_and_an_only_model_needs_none(scripted, server):
    for name in ("llama3.1", None):
        scripted(answer("ok"), model=name).chat("Go")
    assert [request["model"] for request in server.requests] == ["llama3.1", "scripted"]


def test_reasoning_in_its_own_field_is_not_read(scripted):
    reply = [chunk(reasoning_content=call("Echo", text="a") + "\n"), *text_chunks(answer("ok"))]
    result = scripted(reply, tools=[Echo()]).chat("Go")
    assert (result.answer, result.steps) == ("ok", [])


def test_parallel_native_calls(scripted, server):
    def part(index, id=None, **function):
        return chunk(tool_calls=[{"index": index, "id": id, "function": function}])

    calls = [
        part(0, "one", name="Echo", arguments='{"text"'),
        part(1, "two", name="Echo", arguments='{"text": "b"}'),
        part(0, arguments=': "a"}'),
        chunk("tool_calls"),
    ]
    result = scripted(calls, "a and b", tools=[Echo()], native_tools=True).chat("Go")
    assert (result.answer, [step.observation for step in result.steps]) == ("a and b", ["a", "b"])
    assert [message.get("tool_call_id") for message in server.requests[1]["messages"][-2:]] == ["one", "two"]


def test_a_key_that_lies_around_selects_nothing_and_goes_nowhere(scripted, server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    assert build_agent().planner.name == "recipes"
    scripted(answer("ok")).chat("Go")
    assert KEY not in str(server.headers[0])
    with pytest.raises(InputError, match="--base-url"):
        build_agent(model="llama3.1")


def test_the_trace_never_holds_the_key(scripted, server, monkeypatch):
    monkeypatch.setenv("AGENT_APP_API_KEY", KEY)
    result = scripted(Failure(401, {"error": {"message": f"Bad key {KEY}"}})).chat(f"Is {KEY} my key?")
    assert server.headers[0]["Authorization"] == f"Bearer {KEY}"
    assert KEY not in result.trace.read_text() + result.answer


def test_a_real_server():
    port, model = free_port(), "HuggingFaceTB/SmolLM2-135M-Instruct"
    serve = [Path(sys.executable).with_name("transformers"), "serve", model, "--dtype", "float32", "--device", "cpu"]
    with started([*serve, "--host", "127.0.0.1", "--port", str(port)]) as process:
        wait_until(lambda: process.poll() is not None or is_listening(port), 300)
        options = {"tools": ["Calculator"], "max_turn": 1, "max_tokens": 48, "temperature": 0}
        result = build_agent(base_url=f"http://127.0.0.1:{port}/v1", model=model, **options).chat("What is 6*7?")
    replies = [event for event in read_trace(result.trace) if event.type == "planner_replied"]
    assert result.status != "error", result.answer
    assert replies[0].reply
    assert replies[0].tokens.completion > 0
