import random
import re
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from support import RECEIPT, printed

from agent_app.core.results import Box
from agent_app.documents.amounts import amounts_in
from agent_app.documents.dates import date_in
from agent_app.documents.fields import read_field
from agent_app.documents.layout import Line


def field(name, *rows):
    page = [
        [
            Line(Box(label=text, score=1, box=[0] * 4), (x * 100, y * 20, x * 100 + 90, y * 20 + 15))
            for x, text in enumerate(row.split("|"))
        ]
        for y, row in enumerate(rows)
    ]
    found = read_field(page, name)
    return found and found.value


@pytest.mark.parametrize(
    ("text", "value"),
    [("1.234,50", 1234.5), ("RM 4.90", 4.9), ("¥36.00", 36), ("1 234,50 €", 1234.5), ("$1,200", 1200), ("-.02", -0.02)],
)
def test_amounts(text, value):
    assert [amount.value for amount in amounts_in(text)] == [value]


@given(st.integers(0, 10**10), st.sampled_from([",.", ".,", " ,", "'."]))
def test_any_amount_in_any_style(cents, marks):
    text = f"{cents // 100:,}".replace(",", marks[0]) + f"{marks[1]}{cents % 100:02}"
    assert amounts_in(f"Total {text}")[-1].value == cents / 100


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("18/01/2018 10:03", "2018-01-18"),
        ("01/18/201810:03", "2018-01-18"),
        ("2024年5月6日", "2024-05-06"),
        ("March 5, 2024", "2024-03-05"),
        ("05 MAR 18", "2018-03-05"),
        ("03/03/2024", "2024-03-03"),
        ("05/01/2018", "05/01/2018"),
        ("25-03-18", "25-03-18"),
        ("Tel 03-32-719872", None),
        ("31/02/2024", None),
    ],
)
def test_a_date_is_typed_unless_it_can_mean_two_days(text, value):
    assert field("date", text) == value


@given(st.dates(date(1970, 1, 1), date(2060, 1, 1)), st.sampled_from(["%d/%m/%Y", "%m/%d/%y", "%y-%m-%d", "%d %b %Y"]))
def test_a_typed_date_is_never_the_wrong_one(day, style):
    assert date_in(day.strftime(style)).iso in (day.isoformat(), None)


@pytest.mark.parametrize(
    ("rows", "total"),
    [
        (["Subtotal|10.00", "Tax|0.80", "Total|10.80", "Cash|20.00", "Change|9.20"], 10.8),
        (["Total|8.02", "Rounding|-0.02", "RM|8.00", "Visa|8.00", "GST summary", "Total|7.57|0.45"], 8),
        (["Total qty|3", "Total savings|4.00", "Amount due", "$31.50"], 31.5),
        (["Zwischensumme|1.000,00", "MwSt 19%|190,00", "Summe EUR|1.190,00"], 1190),
        (["小计|40.00", "优惠|4.00", "实付：¥36.00"], 36),
        (["Amount|7.00", "Total tendered|20.00", "Rendu|13.00"], 7),
        (["Bread|12.00", "VAT analysis", "A 20%|10.00", "Total|10.00"], None),
        (["Bread|12.00", "VAT analysis", "A 20%|10.00", "Total|12.00", "Card|12.00"], 12),
        (["Tea|8.40", "Grano tal|8.40", "Cash|10.00", "Change|1.60"], 8.4),
        (["Soup|10.00", "Fish|20.00", "Amount|30.00", "Cash|10.00", "Card|20.00"], 30),
        (["Total|40.00", "Voucher|20.00", "Cash|20.00"], 40),
        (["Gift card|10.00", "T-shirt|10.00"], None),
        (["Latte|4.50", "Tea|3.00"], None),
    ],
)
def test_totals(rows, total):
    assert field("total", *rows) == total


def test_the_value_beside_or_under_a_label():
    rows = "TAX INVOICE", "Invoice No: 00123", "Seat|Gate", "12A|B7", "VAT 20%|£4.00"
    assert [field(name, *rows) for name in ("invoice number", "tax", "weight")] == ["00123", 4, None]
    assert field("gate", *rows) == "B7"


@pytest.mark.parametrize("degrees", [90, 180, 270, 4])
def test_a_turned_page_reads_in_order(agent, degrees):
    page = Image.open(RECEIPT).convert("RGB").rotate(degrees, Image.Resampling.BICUBIC, True, fillcolor="white")
    rows = agent.chat("Read the text", page).value.splitlines()
    assert (rows[0], rows[-1]) == ("HARBOUR CAFE", "Thank you")
    assert "TOTAL  14.30" in rows


def test_a_long_screenshot_is_read_to_its_end(agent):
    lines = [f"Order {number} costs {number}.50" for number in range(100, 250)]
    assert agent.chat("Read the text", printed(*lines, width=500)).value.splitlines() == lines


@pytest.mark.parametrize("narrowing", [0.5, 0.6, 0.75])
def test_doubled_digits_in_narrow_print(agent, narrowing):
    chance = random.Random(narrowing)
    forms = ["##.90", "Invoice ####", "1#/0#/20#", "Tel ##-###", "Total #.#"] * 2
    lines = [re.sub("#", lambda _: chance.choice("0123456789") * 2, form) for form in forms]
    page = printed(*lines)
    read = agent.chat("Read the text", page.resize((round(page.width * narrowing), page.height))).value
    assert read.replace(" ", "").split() == [line.replace(" ", "") for line in lines]
