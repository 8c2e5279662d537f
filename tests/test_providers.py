"""Each provider on a loopback server that enforces its documented limits."""

import base64
import io

import pytest
from PIL import Image
from support import CAT, Echo, Failure, ScriptedServer, answer, call, chunk, text_chunks

from agent_app import InputError, build_agent
from agent_app.config.providers import Address, providers
from agent_app.models import endpoint

REFUSES = {
    "openai": lambda request: "max_tokens" in request or "stop" in request,
    "zhipu": lambda request: "stream_options" in request or request.get("tool_choice", "auto") != "auto",
    "dashscope": lambda request: not request["stream"] or {"max_tokens", "max_completion_tokens"} <= set(request),
    "deepseek": lambda request: (
        request.get("thinking") != {"type": "disabled"}
        and any("tool_calls" in each and "reasoning_content" not in each for each in request["messages"])
    ),
    "ollama": lambda request: "max_tokens" not in request or request.get("temperature", 1) >= 1,
    "vllm": lambda request: any(each["role"] == "system" for each in request["messages"][1:]),
    "lmdeploy": lambda request: "stop" in request,
    "llama.cpp": lambda request: any(each["role"] == "system" for each in request["messages"][1:]),
}


@pytest.fixture
def keys(monkeypatch):
    for each in providers().values():
        if each.key_variable:
            monkeypatch.setenv(each.key_variable, f"secret-{each.key_variable}")


@pytest.mark.parametrize("name", providers())
def test_a_tool_call_within_the_providers_limits_and_with_its_key(name, keys, monkeypatch):
    def reply(request):
        if REFUSES[name](request):
            return Failure(400, {"error": {"message": "against the rules"}})
        function = {"name": "Echo", "arguments": '{"text": "a"}'}
        calls = [chunk(tool_calls=[{"index": 0, "id": "1", "function": function}]), chunk("tool_calls")]
        return "Done." if request["messages"][-1]["role"] == "tool" else calls

    known = providers()[name]
    with ScriptedServer(
        known.base_url.split("/", 3)[3].join("/ ").strip() if known.base_url.count("/") > 2 else ""
    ) as server:
        server.replies = [reply]
        monkeypatch.setitem(providers(), name, known.model_copy(update={"base_url": server.url}))
        result = build_agent(
            provider=name, model="m", tools=[Echo()], native_tools=True, max_tokens=99, examples=0
        ).chat("Go")
    assert (result.answer, result.steps[0].observation) == ("Done.", "a")
    assert (
        server.headers[0]["Authorization"]
        == f"Bearer {f'secret-{known.key_variable}' if known.key_variable else 'none'}"
    )


def test_a_providers_key_does_not_follow_another_base_url(keys, scripted, server):
    scripted(answer("ok"), provider="DeepSeek").chat("Go")
    assert "secret" not in str(server.headers[0])
    assert Address(base_url="http://localhost:8000/v1").service().key_variable is None
    assert Address(base_url="https://api.deepseek.com/").service().key_variable == "DEEPSEEK_API_KEY"


def test_the_general_key_goes_to_one_endpoint(scripted, server, monkeypatch):
    monkeypatch.setenv("AGENT_APP_API_KEY", "secret-general")
    with ScriptedServer() as other:
        other.replies = [answer("I cannot tell.")]
        scripted(answer("ok"), planner=[{"planner": "api", "base_url": other.url}, "api"]).chat("Go")
    assert ["secret" in str(each.headers[0]) for each in (other, server)] == [False, True]


def test_limits_are_refused_before_a_request(scripted, server):
    with pytest.raises(InputError, match="at most 1"):
        build_agent(provider="zhipu", model="m", temperature=1.5)
    result = scripted("x", provider="ollama", context_tokens=1024).chat("word " * 1500)
    assert ("would drop the question" in result.answer, server.requests) == (True, [])


def test_a_picture_is_sent_only_to_a_vision_endpoint(scripted, server):
    assert scripted(call("ImageInfo"), answer("x")).chat("Describe it", CAT).status == "answered"
    assert "base64" not in str(server.requests)
    server.requests.clear()
    server.replies = ["一只猫。"]
    agent = build_agent(vision={"base_url": server.url, "model": "seer"})
    assert (agent.chat("描述一下这张图片", CAT).answer, agent.chat("How many cats?", CAT).value) == ("一只猫。", 1)
    [request] = server.requests
    data = request["messages"][0]["content"][0]["image_url"]["url"].partition(",")[2]
    assert Image.open(io.BytesIO(base64.b64decode(data))).size == Image.open(CAT).size


@pytest.mark.parametrize("opening", ["Let me see.\n", "Thought: let me see.\n"])
def test_an_action_that_reasoning_drafts_and_rejects_is_not_run(opening, scripted):
    draft = f'{opening}Action: Echo\nAction Input: {{"text": "draft"}}\nNo, that is wrong.\n</think>\n\n'
    agent = scripted(draft + call("Echo", text="meant"), draft + answer("Done."), tools=[echo := Echo()])
    assert (agent.chat("Go").answer, echo.calls) == ("Done.", [("meant", False, 1)])


@pytest.mark.parametrize("reason", ["insufficient_system_resource", "aborted", "network_error", "sensitive", "error"])
def test_a_reply_that_the_server_gave_up_on_is_no_answer(reason, scripted, server, monkeypatch):
    monkeypatch.setattr("agent_app.models.remote_vision._RETRIES", 0)
    results = [scripted(text_chunks(answer("internal error happened"), reason)).chat("Go")]
    results.append(build_agent(vision={"base_url": server.url, "model": "seer"}).chat("Describe it", CAT))
    assert [(each.status, reason in each.answer) for each in results] == [("error", True)] * 2


def test_a_key_in_the_url_is_in_no_message(server, monkeypatch):
    monkeypatch.setenv("AGENT_APP_API_KEY", "secret-in-url")
    url = f"http://127.0.0.1:{server.server_port}/secret-in-url"
    said = build_agent(base_url=url, model="any").chat("Go").answer
    assert ("try" in said, "secret-in-url" in said) == (True, False)


def test_an_error_with_an_empty_code_is_no_empty_account(scripted):
    busy = Failure(503, {"error": {"message": "busy", "code": ""}})
    assert scripted(busy, answer("Hello."), retries=1).chat("Go").answer == "Hello."


@pytest.mark.parametrize(("provider", "requests"), [("dashscope", 2), ("openai", 1)])
def test_insufficient_quota_is_an_empty_account_only_at_openai(provider, requests, scripted, server, monkeypatch):
    waits = []
    monkeypatch.setattr(
        endpoint,
        "_seconds_to_wait",
        lambda *given, own=endpoint._seconds_to_wait: (
            waits.append(own(given[0], 1) + own(given[0], 2) + own(given[0], 3)) or 0
        ),
    )
    limit = Failure(429, {"error": {"code": "insufficient_quota", "message": "You exceeded your current quota"}})
    result = scripted(limit, answer("Done."), provider=provider, retries=3).chat("Go")
    assert (len(server.requests), "no balance" in result.answer) == (requests, provider == "openai")
    assert all(each > 60 for each in waits)


def test_tools_are_sent_without_reasoning_where_the_model_demands_it(scripted, server):
    refusal = "Function tools with reasoning_effort are not supported. Set reasoning_effort to 'none'."

    def reply(request):
        return "Done." if request.get("reasoning_effort") == "none" else Failure(400, {"error": {"message": refusal}})

    agent = scripted(reply, native_tools=True, tools=[Echo()])
    assert ([agent.chat("Go").answer for _ in range(2)], len(server.requests)) == (["Done."] * 2, 3)
