import csv
import io
import json

import openpyxl
import pypdfium2
import pytest
import zxingcpp
from PIL import Image, ImageOps
from support import COFFEE, RECEIPT, bill, encoded, pdf, printed

from agent_app import InputError
from agent_app.media.picture import load_picture

LONG_INVOICE = pdf(
    ["Quill Print Ltd", "Invoice no: 0042", "Date: 21 May 2026", "Paper|30.00", "Ink|10.00"],
    ["Invoice no: 0042", "Subtotal|40.00", "Tax|4.00", "Total|44.00", "Account holder Rowan Teasel"],
)


def test_a_question_covers_all_pages_and_boxes_say_theirs(agent):
    result = agent.chat("What is the total?", LONG_INVOICE)
    assert (result.value, result.basis, [box.page for box in result.boxes]) == (44, "measured", [2])
    assert "RapidOCR" not in result.trace.read_text()
    assert [each["name"] for each in agent.chat("List the items on the invoice", LONG_INVOICE).value] == [
        "Paper",
        "Ink",
    ]
    text = agent.chat("Read the text", LONG_INVOICE).value
    assert text.index("Paper  30.00") < text.index("Total  44.00")


def test_a_page_can_be_named(agent):
    result = agent.chat("Read the text on the second page", LONG_INVOICE)
    assert "Rowan" in result.value
    assert "Paper" not in result.value
    assert "no page 3" in agent.chat("Read page 3", LONG_INVOICE).answer


def test_a_later_question_can_name_another_page(agent, home):
    agent.conversation().chat("Read page 2", LONG_INVOICE)
    assert "Paper" in agent.conversation().chat("Read page 1").value


def test_scans_and_tiff_pages_are_read_by_ocr(agent):
    assert agent.chat("What is the total?", pdf(["Cover letter"], Image.open(RECEIPT))).value == 14.3
    tiff = encoded(printed("Cover letter"), "TIFF", save_all=True, append_images=[Image.open(RECEIPT).convert("RGB")])
    result = agent.chat("What is the total?", tiff)
    assert (result.value, result.boxes[0].page) == (14.3, 2)


def test_things_are_counted_over_the_pages(agent):
    result = agent.chat("How many cups are there?", pdf(Image.open(COFFEE), ["Nothing here"], Image.open(COFFEE)))
    assert (result.value, [box.page for box in result.boxes]) == (2, [1, 3])


def test_a_file_of_several_bills_gives_each(agent):
    result = agent.chat("What is the total?", pdf(bill(), bill("Fernhill Stores Ltd", net=10)))
    assert (result.value, result.fields["total"].value) == (55, [44, 11])
    assert "Page 2: $11.00" in result.answer.splitlines()


def test_sums_never_mix_currencies(agent):
    result = agent.chat("Add up the totals", [pdf(bill(sign="£")), pdf(bill(sign="CHF "))])
    assert (result.status, result.value) == ("unsure", None)
    assert "CHF, GBP" in result.answer


@pytest.mark.parametrize("degrees", [0, 90])
def test_a_text_layer_lies_where_its_print_shows(degrees):
    document = pypdfium2.PdfDocument(pdf(["|Marker words"]))
    page = document[0]
    # The content is turned one way and the page back, as a scanner's software does.
    for each in page.get_objects():
        each.transform(pypdfium2.PdfMatrix().translate(-300, -600).rotate(degrees, ccw=True).translate(300, 400))
    page.gen_content()
    page.set_rotation(degrees)
    document.save(file := io.BytesIO())
    shown = load_picture(file.getvalue()).page(1)
    [(text, corners)] = shown.text_layer().pieces
    assert text == "Marker words"
    assert corners == pytest.approx(ImageOps.invert(shown.full()).getbbox(), abs=12)


def test_hidden_text_leaves_nothing_underneath(agent):
    result = agent.chat('Blur the text "Rowan Teasel"', LONG_INVOICE)
    [path] = result.images
    hidden = pypdfium2.PdfDocument(path)
    assert [page.get_textpage().count_chars() for page in hidden] == [0, 0]
    shown = agent.chat("Read the text", path).value
    assert "Teasel" not in shown + result.answer
    assert "Paper" in shown


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (pdf(["Total|1.00"], password="x"), "encrypted"),
        (LONG_INVOICE[:300], "damaged"),
        (pdf(*[[]] * 1001), "limit of 1000 pages"),
    ],
    ids=["encrypted", "damaged", "long"],
)
def test_a_file_that_cannot_be_read_says_why(agent, content, cause):
    with pytest.raises(InputError, match=cause):
        agent.chat("What is the total?", content)


def test_columns_of_prose_are_read_in_turn(agent):
    left = ["The tide went out at noon and", "left the boats lying on the mud", "until the evening brought it in."]
    right = ["Apples keep best in a cool loft", "with none touching another and", "the door shut against the mice."]
    page = pdf(["Two notes", *map("|".join, zip(left, right, strict=True))])
    for source in (page, load_picture(page).full()):
        assert agent.chat("Read the text", source).value.splitlines() == ["Two notes", *left, *right]


def test_a_table_is_saved_as_csv(cli, tmp_path):
    (tmp_path / "stock.pdf").write_bytes(pdf(["Part|Bin|Count", "=Bolt||12", "Nut|B2|40"]))
    cli("ask", "Extract the table", tmp_path / "stock.pdf", "--out", tmp_path)
    rows = list(csv.reader((tmp_path / "stock-table.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert rows == [["Part", "Bin", "Count"], ["'=Bolt", "", "12"], ["Nut", "B2", "40"]]
    assert (tmp_path / "stock-page1-boxes.jpg").exists()


def test_prices_from_a_menu_are_multiplied_and_added(agent):
    result = agent.chat(
        "12 Coke and 5 Sprite cost what?", printed(("Coke", "2.50"), ("Sprite", "2.00"), ("Tea", "1.80"))
    )
    assert (result.value, result.basis, [box.label for box in result.boxes]) == (40, "measured", ["2.50", "2.00"])


@pytest.mark.parametrize(("kind", "text"), [("Code128", "SHELF-77"), ("UPCA", "036000291452"), ("UPCE", "04252614")])
def test_barcodes_read_as_printed_in_either_polarity(agent, kind, text):
    code = zxingcpp.create_barcode(text, getattr(zxingcpp.BarcodeFormat, kind)).to_image(scale=3)
    bars = ImageOps.expand(Image.fromarray(code), 30, 255)
    assert [agent.call("ReadBarcode", each).value for each in (bars, ImageOps.invert(bars))] == [text] * 2


def test_one_command_does_the_books(cli, tmp_path):
    folder = tmp_path / "receipts"
    folder.mkdir()
    bills = {
        "a": pdf(bill(sign="£")),
        "b": pdf([*bill(sign="£"), "Copy"]),
        "c": pdf(bill("{=Fernhill Ltd}", "02/03/2026", "CHF ", 10), bill("Larch Cafe Ltd", sign="£", net=20)),
        "d": pdf(["Wren Bakery", "04/05/2026", "Total|7.00"]),
    }
    for name, content in bills.items():
        (folder / f"{name}.pdf").write_bytes(content)
    for out in ("books.xlsx", "books.xlsx", "books.csv"):
        cli("batch", folder, "merchant, date, tax and total", "--out", tmp_path / out)
    assert not list(tmp_path.glob("*edited*"))
    book = openpyxl.load_workbook(tmp_path / "books.xlsx")
    heads, *rows = book["values"].iter_rows()
    assert [cell.value for cell in heads] == [
        "file",
        "merchant",
        "date",
        "tax",
        "total",
        "currency",
        "check",
        "repeat of",
    ]
    assert [(row[4].value, row[5].value, row[7].value) for row in rows] == [
        (44, "GBP", None),
        (44, "GBP", "a.pdf"),
        (11, "CHF", None),
        (22, "GBP", None),
        (7, None, None),
    ]
    assert (rows[2][1].data_type, rows[2][2].value.isoformat()[:10]) == ("s", "2026-03-02")
    assert [bool(cell.fill.fill_type) for cell in rows[4][1:5]] == [False, True, True, False]
    sums = [row[1:3] for row in book["sums"].values if row[0] == "total"]
    assert sums == [("CHF", 11), ("GBP", 66), ("not known", 7)]
    first, _, several, _ = csv.DictReader((tmp_path / "books.csv").read_text(encoding="utf-8-sig").splitlines())
    assert (first["date"], json.loads(several["total"])) == ("2026-05-21", [11, 22])


def test_annotated_documents_keep_every_page(agent, tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/a.pdf").write_bytes(LONG_INVOICE)
    list(agent.batch(tmp_path / "in", "What is the total?", annotate=tmp_path / "out"))
    assert load_picture(tmp_path / "out/a.pdf").page_count == 2


def test_a_conversation_keeps_its_document(agent, home):
    agent.conversation("books").chat("What is the total?", LONG_INVOICE)
    assert agent.conversation("books").chat("And the tax?").value == 4
