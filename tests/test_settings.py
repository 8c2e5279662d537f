import pytest

from agent_app import InputError, build_agent
from agent_app.settings import load_settings, secret


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_arguments_win_over_the_environment_and_that_over_files(tmp_path, monkeypatch):
    (tmp_path / "a.yaml").write_text("max_turn: 2\nretries: 2\nexamples: 2\ntimeout: 2\n", "utf-8-sig", newline="\r\n")
    dotenv = "AGENT_APP_RETRIES=3\nAGENT_APP_EXAMPLES=3\nAGENT_APP_API_KEY='k'\nOTHER_PROGRAM=1\n"
    (tmp_path / ".env").write_text(dotenv, "utf-8-sig", newline="\r\n")
    monkeypatch.setenv("AGENT_APP_EXAMPLES", "4")
    monkeypatch.setenv("AGENT_APP_TIMEOUT", "4")
    loaded = load_settings("a.yaml", timeout=5)
    assert (loaded.max_turn, loaded.retries, loaded.examples, loaded.timeout) == (2, 3, 4, 5)
    assert secret("AGENT_APP_API_KEY") == "k"


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("retries: 1\nmax_turns: 3", "a.yaml:2: max_turns: unknown key"),
        ("max_turn: 0", "a.yaml:1: max_turn"),
        ("max_turn: 1\nmax_turn: 2", "a.yaml:2: 'max_turn' is given twice"),
        ("api_key: k", "AGENT_APP_API_KEY"),
        ("base_url: localhost:8000", "must start with http"),
        ("tools: [Blender]", "no tool named 'Blender'"),
    ],
)
def test_a_faulty_file_names_its_line_and_cause(tmp_path, text, fault):
    (tmp_path / "a.yaml").write_text(text)
    with pytest.raises(InputError, match=fault):
        build_agent("a.yaml")


def test_a_gpu_that_is_not_there_is_refused():
    with pytest.raises(InputError, match="cuda:99 is not there"):
        build_agent(device="cuda:99")
