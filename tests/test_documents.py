import random
import re
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from support import RECEIPT, bill, pdf, printed

from agent_app.core.results import Box
from agent_app.documents.amounts import amounts_in
from agent_app.documents.bill import Bill, field_named
from agent_app.documents.dates import dates_in
from agent_app.documents.layout import Line
from agent_app.documents.lookup import beside, cell_of, price_of
from agent_app.documents.tables import tables_in, texts_of


def page_of(*rows):
    return [
        [
            Line(Box(label=text, score=1, box=[0] * 4), (x * 100, y * 20, x * 100 + 90, y * 20 + 15), is_typeset=True)
            for x, text in enumerate(row.split("|"))
            if text
        ]
        for y, row in enumerate(rows)
    ]


def read(name, *rows, order=None):
    known = field_named(name)
    return Bill(page_of(*rows), order).field(known) if known else beside(page_of(*rows), name)


def field(name, *rows, **options):
    found = read(name, *rows, **options)
    return found.value if found and found.trust != "unsure" else None


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1.234,50", 1234.5),
        ("RM 4.90", 4.9),
        ("¥36.00", 36),
        ("1 234,50 €", 1234.5),
        ("$1,200", 1200),
        ("-.02", -0.02),
        ("37.10-", -37.1),
        ("($70.00)", -70),
        ("1,41,600.00", 141600),
        ("12.50 CR", -12.5),
    ],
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
    assert dates_in(day.strftime(style))[0].iso() in (day.isoformat(), None)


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


@pytest.mark.parametrize(
    ("rows", "values"),
    [
        (
            ["Total Net|£50.00", "VAT @ 20%|£10.00", "Total|£60.00"],
            {"total": 60, "tax": 10, "subtotal": 50, "currency": "GBP"},
        ),
        (
            ["Subtotal|20.00", "Tax|2.00", "Total|22.00", "Suggested tip", "20%|Tip 4.40|Total 26.40"],
            {"total": 22, "tip": None},
        ),
        (["Subtotal|20.00", "Tax|2.00", "Total|22.00", "Tip|4.00", "Total|26.00"], {"total": 26, "tip": 4, "tax": 2}),
        (["Total|$54.00", "Payments|-$50.00", "Amount due|$4.00"], {"total": 54, "amount due": 4, "paid": 50}),
        (["Pass|9.00", "Coupon|-9.00", "Total|0.00"], {"total": 0, "discount": 9}),
        (["Kettle|20.00-", "Subtotal|20.00-", "Tax|1.20-", "Total|21.20-"], {"total": -21.2, "tax": -1.2}),
        (
            ["Desks|2,00,000.00", "CGST 9%|18,000.00", "SGST 9%|18,000.00", "Grand Total|2,36,000.00"],
            {"total": 236000, "tax": 36000},
        ),
        (["Dates|KWD 2.250", "Tea|KWD 1.125", "Total|KWD 3.375"], {"total": 3.375, "currency": "KWD"}),
        (["Totaal|€ 24,20", "Waarvan btw 21%|€ 4,20"], {"total": 24.2, "tax": 4.2}),
        (["Att betala|125,00 kr", "Varav moms 25%|25,00 kr"], {"total": 125, "tax": 25}),
        (
            ["Subtotale|10,00", "IVA 22%|2,20", "Totale complessivo|12,20", "Contanti|20,00", "Resto|7,80"],
            {"total": 12.2, "change": 7.8},
        ),
        (["Valor total|R$ 18,50", "Dinheiro|20,00", "Troco|1,50"], {"total": 18.5, "currency": "BRL"}),
        (
            ["小計|¥2,000", "消費税 10%|¥200", "合計|¥2,200", "お預り|¥3,000", "お釣り|¥800"],
            {"total": 2200, "tax": 200, "currency": "JPY"},
        ),
        (["Subtotal|Tax|Total", "40.00|4.00|44.00"], {"total": 44, "tax": 4}),
        (["Tax code|K", "Total|5.00"], {"tax": None}),
        (["Total|18.00", "Total|81.00"], {"total": None}),
        (["Total|78.00", "Cash|50.00", "Change|32.00"], {"total": None}),
        (["Due date|Invoice date", "9 Feb 2026|10 Jan 2026"], {"date": "2026-01-10", "due date": "2026-02-09"}),
        (["Born: 2 May 1970", "Order date: 1 March 2026", "Rechnungsdatum 3. März 2026"], {"date": "2026-03-03"}),
        (["Austin, TX 78701", "05/01/2026"], {"date": "2026-05-01"}),
        (["05/01/2026", "Total|£3.00"], {"date": "2026-01-05"}),
        (["Date 05/01/2026", "Return by 19/01/2026"], {"date": "2026-01-05"}),
        (["Welcome to Pinecroft Deli", "12 Mill Road", "Total|3.00"], {"merchant": "Pinecroft Deli"}),
        (["INVOICE", "Bill to", "Harrow Foods Ltd", "|Quill Print Ltd", "Total|3.00"], {"merchant": "Quill Print Ltd"}),
    ],
)
def test_bills_as_they_are_printed(rows, values):
    assert {name: field(name, *rows) for name in values} == values


def test_a_date_that_stays_ambiguous_names_both_days_until_the_order_is_set():
    found = read("date", "05/01/2026", "Total|3.00")
    assert (found.trust, found.rivals) == ("estimated", ["2026-01-05", "2026-05-01"])
    assert field("date", "05/01/2026", "Total|3.00", order="mdy") == "2026-05-01"


@given(st.lists(st.integers(100, 9999), min_size=2, max_size=8), st.integers(1, 25), st.booleans())
def test_any_bill_that_adds_up_is_measured(cents, percent, has_subtotal):
    subtotal, tax = sum(cents), sum(cents) * percent // 100
    rows = [f"Dish {'abcdefgh'[at] * 3}|{each / 100:.2f}" for at, each in enumerate(cents)]
    rows += [f"Subtotal|{subtotal / 100:.2f}"] * has_subtotal + [
        f"Tax|{tax / 100:.2f}",
        f"Total|{(subtotal + tax) / 100:.2f}",
    ]
    total, taxed, items = (
        read(name, *rows, "Cash|1000.00", f"Change|{1000 - (subtotal + tax) / 100:.2f}")
        for name in ("total", "tax", "items")
    )
    assert (total.value, taxed.value) == ((subtotal + tax) / 100, tax / 100)
    assert [each["amount"] for each in items.value] == [each / 100 for each in cents]
    assert {total.trust, taxed.trust, items.trust} == {"measured"}


def test_items_have_their_quantity_and_price_where_printed():
    rows = "Green tea", "3 x|1.50|4.50", "2 Bagel|6.00", "Soup|5.25", "Total|15.75"
    assert field("items", *rows) == [
        {"name": "Green tea", "amount": 4.5, "quantity": 3, "price": 1.5},
        {"name": "Bagel", "amount": 6, "quantity": 2},
        {"name": "Soup", "amount": 5.25},
    ]
    assert price_of(Bill(page_of(*rows)), "bagels").value == 3


def test_a_price_is_looked_up_unless_the_menu_has_several():
    menu = Bill(
        page_of("Lager|5.50|Cider|4.75", "Lager shandy|4.00|Red wine|6.00", "Pizza|8.00|12.00", "White wine|6.50")
    )
    assert [price_of(menu, name).value for name in ("lager", "ciders", "red wine")] == [5.5, 4.75, 6]
    assert [price_of(menu, name).trust for name in ("pizza", "wine")] == ["unsure"] * 2
    assert price_of(menu, "stout") is None


def test_a_table_keeps_its_empty_cells_and_is_looked_up_either_way():
    page = page_of("Team|W|Pts", "Otters||31", "Herons|8|27")
    assert list(map(texts_of, tables_in(page))) == [[["Team", "W", "Pts"], ["Otters", "", "31"], ["Herons", "8", "27"]]]
    assert [cell_of(page, "herons", column).value for column in ("points", "wins")] == [27, 8]
    assert cell_of(page, "Otters", "wins") is None
    assert cell_of(page_of("|Tue|Wed", "High|18°|21°", "Low|9°|11°"), "Wednesday", "high").value == 21


def test_a_label_in_another_language_is_matched_by_meaning(agent):
    page = printed(("Chleb", "4,50"), ("Mleko", "3,20"), ("Suma calkowita", "7,70"))
    assert agent.call("ReadField", page, field="total").value == 7.7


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


def test_a_price_is_told_under_the_name_that_is_printed(agent):
    menu = pdf(["Menu", "Green tea|3.00", "Coffee|2.50", "Lemon cake|4.00"])
    result = agent.chat("How much is the tea?", menu)
    assert (result.answer.startswith("Green tea: 3.00."), result.basis) == (True, "estimated")


@pytest.mark.parametrize(
    ("limit", "value"), [("100", True), ("£100", True), ("100 pounds", True), ("100 euros", None), ("$100", None)]
)
def test_a_total_is_not_compared_with_another_currency(limit, value, agent):
    result = agent.chat(f"Is the total over {limit}?", pdf(bill(sign="£", net=100)))
    assert (result.value, "in GBP" in result.answer) == (value, value is None)


def test_a_subtotal_that_includes_tax_is_not_surely_the_amount_before_tax(agent):
    page = ["Elm Shop Ltd", "Yarn|106.00", "Subtotal|106.00", "Total|106.00", "GST 6% included|6.00"]
    result = agent.chat("What is the subtotal?", pdf(page))
    assert (result.value, result.basis, "100.00" in result.answer) == (106, "estimated", True)
