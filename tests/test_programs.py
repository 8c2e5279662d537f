"""The reader, the notation, and substitutions in programs."""

import random
import re
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import ROOT

from agent_app.core.text import LANGUAGES
from agent_app.language.numbers import number_in
from agent_app.language.reader.decoding import symbol_names
from agent_app.language.reader.reading import grounded, read_request
from agent_app.language.reader.weights import SHIPPED, load_weights
from agent_app.language.wording import wording_of
from agent_app.program.notation import parse_program, write_program
from agent_app.program.operators.logic import compared
from agent_app.program.rewriting import canonical, resolved
from agent_app.program.scope import Finding
from agent_app.program.tree import OPERATORS


@pytest.mark.parametrize(
    ("question", "program"),
    [
        ("hey, could u count up the flamingos in here pls", 'count("flamingos")'),
        ("how mnay ducks are there", 'count("ducks")'),
        ("How many people are sitting?", 'count(filter("people","sitting"))'),
        ("Detect person, car, motorcycle", 'where(union("person",union("car","motorcycle")))'),
        ("blur the people and the text", 'hide(union("people",text))'),
        ("How many cups are on the red table?", 'count(relate("cups",on,filter("table","red")))'),
        ("桌子下面有几只猫？", 'count(relate("猫",under,"桌子"))'),
        ("Is there a trash can?", 'exists("trash can")'),
        ("Are there two dogs?", 'compare(count("dogs"),eq,"2")'),
        ('Where is the word "exit"?', 'where(words("exit"))'),
        ("what's twelve plus thirty", 'calc("twelve plus thirty")'),
        ('Write "Sold, then gone" in the top left corner', 'write("Sold, then gone",top_left)'),
        ("cars?", 'instead("cars")'),
    ],
)
def test_readings(question, program):
    reading = read_request(question)
    assert (write_program(reading.program), reading.is_understood) == (program, True)


def test_a_set_that_was_written_blind():
    command = [sys.executable, ROOT / "benchmarks/reading.py", ROOT / "tests/requests/blind.txt"]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    right, wrong = (float(re.search(each, report)[1]) for each in (r"in scope: ([\d.]+)% right", r"answered: ([\d.]+)"))
    assert right >= 74 and wrong <= 3, report


@settings(max_examples=40)
@given(st.text(min_size=1, max_size=60))
def test_any_text_gives_a_well_typed_program_that_can_be_worded(text):
    program = read_request(text).program
    assert parse_program(write_program(program)) == program
    assert all(wording_of(language).reading(program) for language in LANGUAGES)


def test_each_operator_has_its_words_and_its_weights():
    assert all(set(wording_of(language).file.operators) == set(OPERATORS) for language in LANGUAGES)
    assert (load_weights().symbols, SHIPPED.stat().st_size <= 15_000_000) == (symbol_names(), True)


@pytest.mark.parametrize("text", ["count(count(text))", '"cups"', 'side("cup",up)', "__import__('os')", "count("])
def test_an_ill_typed_program_is_refused(text):
    with pytest.raises(ValueError):
        parse_program(text)


@pytest.mark.parametrize(
    ("before", "follow_up", "whole"),
    [
        ('count(union("cups","bowls"))', 'instead("spoons")', 'count("spoons")'),
        ('count(relate(union("cups","bowls"),on,"table"))', 'instead("spoons")', 'count(relate("spoons",on,"table"))'),
        ('count(side(filter("cars","red"),left))', 'instead("buses")', 'count(side("buses",left))'),
        ('count(side("cars",left))', 'instead(side("buses",right))', 'count(side("buses",right))'),
        ('compare(count("cups"),gt,count("forks"))', 'instead("spoons")', 'instead("spoons")'),
        ('count("cars")', 'count(filter(them,"red"))', 'count(filter("cars","red"))'),
        ('in_picture("1",field(total))', 'in_picture("2",again)', 'in_picture("2",field(total))'),
        ("hello", 'count("cups"); mul(last,"2"); hide(them)', 'count("cups"); mul(count("cups"),"2"); hide("cups")'),
    ],
)
def test_a_follow_up_is_a_substitution(before, follow_up, whole):
    assert write_program(resolved(parse_program(follow_up), canonical(parse_program(before)))) == whole


@given(st.lists(st.integers(0, 6), min_size=6, max_size=6), st.sampled_from(["gt", "ge", "lt", "le", "eq"]))
def test_a_comparison_is_measured_only_if_every_value_in_range_agrees(numbers, comparison):
    one, other = (Finding(mid, "estimated", [low, high]) for low, mid, high in map(sorted, (numbers[:3], numbers[3:])))
    outcomes = {
        compared(Finding(a), comparison, Finding(b))[0]
        for a in range(one.range[0], one.range[1] + 1)
        for b in range(other.range[0], other.range[1] + 1)
    }
    assert (compared(one, comparison, other)[1] == "measured") == (len(outcomes) == 1)


@pytest.mark.parametrize(
    ("words", "digits"),
    [
        ("1,200", "1200"),
        ("2,96", "2.96"),
        ("twenty-five", "25"),
        ("two dozen", "24"),
        ("兩百五十", "250"),
        ("few", None),
    ],
)
def test_numbers(words, digits):
    assert number_in(words) == digits


def test_training_examples_are_well_typed(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "training")
    from variations import Variations

    variations, chance = Variations(), random.Random(0)
    for example in (variations.draw(chance) for _ in range(500)):
        assert parse_program(write_program(example.program)) == example.program


@pytest.mark.parametrize(
    ("text", "read", "meant"),
    [
        ("哪些照片里有猫和狗？", 'which(exists(union("猫","狗")))', 'which(both(exists("猫"),exists("狗")))'),
        ("And is there a cat or a dog?", 'exists(union("cat","dog"))', 'exists(union("cat","dog"))'),
        ("No cat and dog?", 'isnt(exists(union("cat","dog")))', 'isnt(exists(union("cat","dog")))'),
        ('Hide "Mark Thomas"', 'hide(words("Thomas"))', 'hide(words("Mark Thomas"))'),
    ],
)
def test_conjunctions_and_quotation_marks_overrule_the_reader(text, read, meant):
    assert write_program(grounded(parse_program(read), text)) == meant
