"""Errors and tags reach people in the language that they asked in."""

import ast
import pickle
import re
import shutil
from pathlib import Path

import pytest
from support import CAT, RECEIPT, Failure

import agent_app
from agent_app.core.errors import Message, unusable_file
from agent_app.core.results import Box
from agent_app.core.text import locale_of
from agent_app.language.errors import explained_in, translations
from agent_app.language.vocabulary import labelled_in


def test_the_source_and_the_translations_agree():
    trees = [ast.parse(path.read_text(encoding="utf-8")) for path in Path(agent_app.__file__).parent.rglob("*.py")]
    nodes = [node for tree in trees for node in ast.walk(tree)]
    calls = [node for node in nodes if isinstance(node, ast.Call)]
    worded = [x for x in calls if re.fullmatch(r"Message|unusable_file|.*\.then", ast.unparse(x.func))]
    templates = {each.value for call in worded for each in call.args[:2] if isinstance(each, ast.Constant)}
    sentences = {each for each in templates if isinstance(each, str) and " " in each.strip(", ")}
    assert sentences - set(translations()) == set()
    assert set(translations()) - {node.value for node in nodes if isinstance(node, ast.Constant)} == set()
    for english, chinese in translations().items():
        assert re.search("[^ -~]|^{}{}$", chinese) and str(Message(chinese, *range(english.count("{"))))


@pytest.mark.parametrize(
    ("question", "picture", "cause"),
    [
        ("总金额是多少？", CAT, "没有找到“总金额”"),
        ("把狗打码", RECEIPT, "没有找到狗"),
        ("5除以0等于多少", CAT, "除数不能是零"),
    ],
)
def test_a_refusal_is_in_the_language_of_the_question(question, picture, cause, agent):
    result = agent.chat(question, picture)
    assert (result.status, cause in result.answer, re.findall("[A-Za-z]+", result.answer)) == ("unsure", True, [])


@pytest.mark.parametrize(("question", "tag"), [("Box the cat", "cat"), ("图里有什么？", "猫"), ("把貓框出來", "貓")])
def test_a_box_is_tagged_in_the_script_of_the_question(question, tag):
    assert labelled_in(locale_of(question), [Box(label="cat", score=1, box=[0, 0, 9, 9])])[0].label == tag


def test_so_is_a_refusal_inside_a_folder(agent, tmp_path):
    shutil.copy(CAT, tmp_path)
    assert "没有找到“总金额”" in agent.chat("总金额是多少？", tmp_path).answer


def test_a_failing_endpoint_is_explained_in_chinese(scripted):
    result = scripted(Failure(429, "Slow down"), retries=0).chat("图里有什么？", CAT)
    assert (result.status, "请求过于频繁" in result.answer) == ("error", True)


def test_a_name_stays_as_it_is_in_any_language_and_process():
    error = pickle.loads(pickle.dumps(unusable_file("{0} price", "more than the limit of {} pages", 5)))
    assert str(error) == explained_in("en", error) == "{0} price: more than the limit of 5 pages"
    assert explained_in("zh", error) == "{0} price：超过了 5 页的上限"
