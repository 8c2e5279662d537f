from decimal import ROUND_HALF_UP, Decimal

import agentlego
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from support import CAT, COFFEE, RECEIPT, plain

import agent_app.tools
from agent_app.core.errors import ToolRefusal
from agent_app.language.vocabulary import vocabulary
from agent_app.tools.calculator import calculate


def load(name):
    return agentlego.load_tool(name, device="cpu")


@pytest.mark.parametrize("name", agent_app.tools.__all__)
def test_agentlego_loads_each_tool(name):
    assert type(load(name)) is getattr(agent_app.tools, name)


def test_tools_work_alone_and_share_one_detector():
    assert load("CountGivenObject")(str(COFFEE), "mugs") == "1"
    assert load("TextToBbox")(str(CAT), "dog") == "No dog found."
    assert "cat" in load("ImageDescription")(str(CAT))
    assert "TOTAL  14.30" in load("OCR")(str(RECEIPT))
    assert load("TextToBbox").detector() is load("ObjectDetection").detector()


def test_draw_box_draws_where_it_is_told():
    drawn = Image.open(load("DrawBox")(plain("white", (200, 200)), "(50, 60, 150, 160)"))
    assert [drawn.getpixel(point) == (255, 255, 255) for point in [(50, 100), (100, 100)]] == [False, True]
    with pytest.raises(ToolRefusal, match="not a box"):
        load("DrawBox")(plain("white"), "(0.1, 0.1, 0.5, 0.5)")


@pytest.mark.parametrize("size", [(1, 1), (3, 3), (4000, 2)])
def test_slivers_are_looked_at_like_any_picture(size):
    assert load("CountGivenObject")(plain("white", size), "dog") == "0"
    assert load("OCR")(plain("white", size)) == "No text found."


@pytest.mark.parametrize(
    ("words", "labels"),
    [
        ("doggies", {"dog"}),
        ("puppies", set()),
        ("汽車", {"car"}),
        ("peple", {"person"}),
        ("狗", {"dog"}),
        ("The People", {"person"}),
        ("vehicles", {"car", "bus"}),
        ("hot dogs", {"hot dog"}),
        ("wolves", set()),
        ("women", set()),
        ("toy cars", set()),
    ],
)
def test_words_map_to_classes_and_never_to_the_nearest(words, labels):
    assert vocabulary().match(words, ["dog", "person", "car", "bus", "hot dog"]).labels == labels


@pytest.mark.parametrize(
    ("expression", "value"),
    [("2^3", 8), ("0.1+0.2", 0.3), ("（3+4）×5", 35), ("1,200 x 3", 3600), ("15% of 200", 30), ("100除以8", 12.5)],
)
def test_arithmetic(expression, value):
    assert calculate(expression) == value


@pytest.mark.parametrize(
    "expression",
    [
        "9**9**9",
        "().__class__",
        "__import__('os')",
        "1/0",
        "'a'*9",
        "(-1)^0.5",
        "",
        "200 plus 10%",
        "add 10% to 200",
        "200 + 10 percent",
    ],
)
def test_the_calculator_refuses(expression):
    with pytest.raises(ToolRefusal):
        calculate(expression)


@pytest.mark.parametrize("expression", ["2024-03-05 minus 2024-01-05", "2024-01-05加30", "5/1/2024 - 3"])
def test_a_date_is_not_a_sum(expression):
    with pytest.raises(ToolRefusal, match="looks like a date"):
        calculate(expression)


@pytest.mark.parametrize(("expression", "value"), [("(2000/10)/2", 100), ("2024 - 1 - 5", 2018), ("2000/10/2.5", 80)])
def test_a_sum_is_not_a_date(expression, value):
    assert calculate(expression) == value


@given(st.decimals(-1000, 1000, places=3), st.integers(-1, 2))
def test_halves_round_away_from_zero(number, digits):
    expected = number.quantize(Decimal(1).scaleb(-digits), ROUND_HALF_UP)
    assert calculate(f"round({number}, {digits})") == float(expected)


@given(st.integers(-(10**30), 10**30), st.integers(-(10**30), 10**30), st.integers(0, 99))
def test_whole_numbers_are_exact(first, second, third):
    assert calculate(f"({first}) * ({second}) - {third}") == first * second - third
