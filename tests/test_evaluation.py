import json
import shutil

import pytest
from support import CAT, COFFEE, answer

from agent_app import InputError, Result
from agent_app.evaluation.cases import Case, read_cases
from agent_app.evaluation.scoring import answer_score
from agent_app.evaluation.trial import rate

CASES = f"""\
- question: How many cups are there?
  images: {COFFEE}
  value: 1
  tools: [{{tool: CountGivenObject, arguments: {{text: cups}}}}]
- question: Is there a dog?
  images: [{CAT}]
  accept: yes
"""


def test_two_configurations_and_the_vision_model_side_by_side(cli, server, tmp_path):
    server.replies = [answer("Yes.")]
    (tmp_path / "cases.yaml").write_text(CASES)
    (tmp_path / "llm.yaml").write_text(f"base_url: {server.url}")
    command = ["eval", tmp_path / "cases.yaml", "--against", tmp_path / "llm.yaml"]
    report = json.loads(cli(*command, "--baseline", "vlm", "--json").stdout)
    ours, llm, vlm = report["groups"]["all"].values()
    assert [ours[name]["rate"] for name in ("answer_accuracy", "tool_call_accuracy", "wrong_but_confident")] == [
        0.5,
        1,
        0.5,
    ]
    assert (llm["tool_call_accuracy"]["rate"], llm["difference_from_first"]["rate"], llm["tokens_a_case"] > 0) == (
        0,
        0,
        True,
    )
    assert vlm["measured"]["rate"] == 0
    shown = cli(*command).stdout
    assert "50% (9% to 91%) of 2" in shown and "agent, case 2: Is there a dog?" in shown and ".jsonl" in shown


def test_stock_agents_run_on_the_same_llm(cli, tmp_path):
    (tmp_path / "a.jsonl").write_text('{"question": "What is 6*7?", "value": 42}\n')
    (tmp_path / "a.yaml").write_text("tools: [Calculator]\nmax_turn: 1\nmax_tokens: 4")
    done = cli(
        "eval",
        tmp_path / "a.jsonl",
        "--config",
        tmp_path / "a.yaml",
        "--json",
        "--baseline=lagent",
        "--baseline=smolagents",
    )
    systems = json.loads(done.stdout)["groups"]["all"]
    assert [(each["answer_accuracy"]["rate"], each["tokens_a_case"] > 100) for each in systems.values()] == [
        (1, False),
        (0, True),
        (0, True),
    ]


def test_gta_as_published(tmp_path):
    shutil.copy(CAT, tmp_path / "1.jpg")
    call = {"type": "function", "function": {"name": "OCR", "arguments": {"image": "1.jpg"}}}
    dialogs = [{"role": "user", "content": "Price? 🐈"}, {"role": "assistant", "tool_calls": [call]}]
    task = {"tools": [], "files": [{"type": "image", "path": "1.jpg", "url": None}], "dialogs": dialogs}
    truths = [{"whitelist": [["2", "two"]], "blacklist": [["three"]]}, ["A cat."], None]
    (tmp_path / "dataset.json").write_text(
        json.dumps({key: task | {"gt_answer": each} for key, each in enumerate(truths)})
    )
    objective, *others = read_cases(tmp_path / "dataset.json")
    assert ([case.group for case in others], objective.tools[0].tool) == (["subjective", "picture"], "OCR")
    scores = [
        answer_score(objective, Result(answer=said, status="answered")) for said in ("Two.", "12", "2.5", "2 or three")
    ]
    assert scores == [1, 0, 0, 0]


def test_true_is_not_one_and_intervals_are_wilsons():
    assert answer_score(Case(question="?", value=1), Result(answer="", value=True, status="answered")) == 0
    assert [rate([1] * 8 + [0] * 2)[end] for end in ("low", "high")] == pytest.approx([0.490, 0.943], abs=0.001)


@pytest.mark.parametrize(
    ("name", "text", "fault"),
    [
        ("a.jsonl", '\ufeff{"question": "a"}\r\n\r\n{"Question": "a"}', "a.jsonl:3: Question: unknown key"),
        ("a.yaml", "- question: a\n  valeu: 1", "a.yaml:2: 0.valeu: unknown key"),
        ("a.json", '[{"question":\n"a",}]', "a.json:2"),
        ("a.yaml", "- {question: a, images: gone.jpg}", "gone.jpg: no such file"),
    ],
)
def test_a_faulty_file_names_its_line(tmp_path, name, text, fault):
    (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match=fault):
        read_cases(tmp_path / name)
