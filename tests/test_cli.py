import json
import stat
import subprocess
import sys

import pytest
from support import COFFEE, COMMAND, Failure, answer, call, wait_until


def test_json_is_alone_on_stdout_in_a_new_process(tmp_path):
    done = subprocess.run(
        [*COMMAND, "ask", "How many cups?", COFFEE, "--json", "--out", tmp_path], capture_output=True, text=True
    )
    result = json.loads(done.stdout)
    assert (done.returncode, result["value"], result["boxes"][0]["label"]) == (0, 1, "cup")
    assert result["images"] == [str(tmp_path / "coffee-boxes.png")]
    assert "CountGivenObject" in done.stderr
    assert "Warning" not in done.stderr


@pytest.mark.parametrize(
    ("arguments", "status"), [(["2+2"], 0), (["How many dogs?"], 1), (["Hi", "--planner", "x"], 2), ([], 2)]
)
def test_exit_status(cli, arguments, status):
    assert cli("ask", *arguments).returncode == status


def test_tools(cli):
    assert {"ImageCaption", "TextToBbox"} <= {tool["name"] for tool in json.loads(cli("tools", "--json").stdout)}


def test_runs_are_listed_and_shown(cli, home):
    cli("ask", "What is 6*7?")
    assert "answered    What is 6*7?" in cli("trace").stdout
    assert "Observation  42" in cli("trace", "last").stdout
    [path] = home.glob("traces/*")
    assert {json.loads(line)["version"] for line in path.read_text().splitlines()} == {2}
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


def test_a_killed_run_keeps_its_steps(cli, home, server):
    server.replies = [call("Calculator", expression="6*7"), lambda request: process.kill() or ""]
    config = home.parent / "a.yaml"
    config.write_text("examples: 0")
    process = subprocess.Popen([*COMMAND, "ask", "Go", "--base-url", server.url, "--config", config])
    wait_until(lambda: process.poll() is not None)
    with next(home.glob("traces/*")).open("a") as trace:
        trace.write('{"version": 1, "ty')
    shown = cli("trace", "last").stdout
    assert "Observation  42" in shown
    assert "unfinished" in shown


def test_text_cannot_command_the_terminal(cli, server):
    server.replies = [answer("[bold]a\x1b[2J")]
    assert cli("ask", "Go", "--base-url", server.url).stdout == "[bold]a\ufffd[2J\n"


def test_doctor(cli, server):
    assert cli("doctor").returncode == 0
    server.replies = [Failure(401, "No")]
    done = cli("doctor", "--base-url", server.url)
    assert done.returncode == 1
    assert "AGENT_APP_API_KEY" in done.stdout


def test_pruning_takes_old_traces_with_their_pictures(cli, home):
    cli("ask", "Draw a box around the cup", COFFEE)
    assert {stat.S_IMODE(path.stat().st_mode) for path in (home, *home.iterdir())} == {0o700}
    assert (cli("prune").stdout, cli("prune", "--older-than", 0).stdout) == ("Deleted 0 runs.\n", "Deleted 1 runs.\n")
    assert list(home.glob("*/*")) == []


def test_a_home_that_cannot_be_written_costs_only_the_trace(cli, monkeypatch):
    monkeypatch.setenv("AGENT_APP_HOME", str(COFFEE / "home"))
    result = json.loads(cli("ask", "2+2", "--json").stdout)
    assert (result["value"], result["trace"]) == (4, None)
    assert "cannot be kept" in cli("chat").stderr


def test_a_missing_extra_names_its_install_command(cli, monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "mcp", None)
    monkeypatch.delitem(sys.modules, "agent_app.interfaces.mcp_server", raising=False)
    assert "pip install '.[mcp]'" in cli("mcp", tmp_path).stderr
