import pytest

from agent_app import InputError, build_agent
from agent_app.config.settings import load_settings, secret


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


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("A=1\n\nAGENT_APP_MAX_TURNS=2", ".env:3: AGENT_APP_MAX_TURNS is not a setting"),
        ("AGENT_APP_HOME=here", ".env:1: AGENT_APP_HOME is read only from the environment"),
        ("\nAGENT_APP_MAX_TURN=many", ".env:2: max_turn"),
        ("AGENT_APP_MAX_TURN: 2", ".env:1: write NAME=value"),
    ],
)
def test_a_faulty_dotenv_names_its_line(tmp_path, text, fault):
    (tmp_path / ".env").write_text(text)
    with pytest.raises(InputError, match=fault):
        load_settings()


def test_letter_case_in_dotenv(tmp_path):
    (tmp_path / ".env").write_text("export agent_app_planner = Recipes,API # both\nagent_app_api_key=k")
    assert ([stage.planner for stage in load_settings().planner], secret("AGENT_APP_API_KEY")) == (
        ["recipes", "api"],
        "k",
    )


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}]\n" for n in range(40))


@pytest.mark.parametrize(
    ("text", "fault"), [(BOMB, "limit"), ("a: &a [*a]", "limit"), ("[" * 200_000, "nesting")], ids=range(3)
)
def test_yaml_that_explodes_is_refused(tmp_path, text, fault):
    (tmp_path / "a.yaml").write_text(text)
    with pytest.raises(InputError, match=fault):
        load_settings("a.yaml")
