"""Phrases, editing and measuring, through the default agent."""

import re

import numpy as np
import pytest
import zxingcpp
from PIL import Image, ImageFilter
from support import ASTRONAUT, CAT, COFFEE, RECEIPT, encoded, plain, printed

from agent_app import build_agent
from agent_app.core.results import Box
from agent_app.language.reader.reading import read_things
from agent_app.program.geometry import RELATIONS
from agent_app.program.notation import write_program


@pytest.fixture(scope="module")
def two_cups():
    """A large red cup, and to its right a small blue one."""
    page, coffee = plain("white", (1000, 400)), Image.open(COFFEE)
    page.paste(coffee, (0, 0))
    page.paste(Image.merge("RGB", coffee.split()[::-1]).resize((390, 260)), (610, 100))
    return page


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("the largest red car", 'select(filter("car","red"),largest)'),
        ("cups that are on the table", 'relate("cups",on,"table")'),
        ("second dog from the left", 'nth("dog","2",leftmost)'),
        ("戴帽子的人", 'filter("人","戴帽子")'),
        ("hot dogs", '"hot dogs"'),
        ("toy cars", '"toy cars"'),
        ("people without hats", 'filter_out("people","hats")'),
    ],
)
def test_a_tool_reads_a_phrase_with_the_same_reader(text, phrase):
    assert write_program((read_things(text),)) == phrase


def test_a_cup_on_the_floor_is_not_on_the_table():
    table, on, before = (
        Box(label="", score=1, box=box) for box in ([0, 100, 300, 250], [50, 70, 90, 130], [50, 230, 90, 290])
    )
    assert [RELATIONS["on"](cup, table) for cup in (on, before)] == [True, False]


@pytest.mark.parametrize(
    ("phrase", "is_right", "basis"),
    [("largest cup", False, "measured"), ("cup on the right", True, "measured"), ("blue cup", True, "model")],
)
def test_a_phrase_singles_one_out(agent, two_cups, phrase, is_right, basis):
    result = agent.chat(f"Where is the {phrase}?", two_cups)
    assert ([box.box[0] > 600 for box in result.boxes], result.basis) == ([is_right], basis)


def test_the_colour_of_the_smallest(agent, two_cups):
    result = agent.chat("What colour is the smallest cup?", two_cups)
    assert ("blue" in result.answer.lower(), result.steps[-1].action) == (True, "RegionAttributeDescription")


def test_a_kind_of_person_is_checked_and_a_toy_car_is_no_measured_zero(agent):
    assert (women := agent.chat("How many women?", ASTRONAUT)).value == 1
    assert women.basis == agent.chat("How many toy cars?", ASTRONAUT).basis == "model"


def test_quoted_text_is_found(agent):
    assert [box.label for box in agent.chat('Where is "total"?', RECEIPT).boxes] == ["TOTAL"]


def test_faces_are_hidden_without_metadata(agent):
    exif = Image.Exif()
    exif[0x010F] = "A camera"
    result = agent.chat("Count the people, then blur the faces", encoded(Image.open(ASTRONAUT), "JPEG", exif=exif))
    hidden = Image.open(result.images[0])
    assert (result.value, dict(hidden.getexif())) == (1, {})
    assert re.search(r"I hid \d regions?\.", result.answer)
    assert np.abs(np.diff(np.asarray(hidden.crop((180, 66, 269, 177)), float), axis=0)).max() < 6


def test_hidden_text_cannot_be_read_back(agent):
    result = agent.chat('Blur "14.30"', RECEIPT)
    left = agent.chat("Read the text", result.images[0]).value
    assert ("14.30" in left, "13.00" in left, [box.label for box in result.boxes]) == (False, True, ["text"])


def test_edits_build_on_each_other(agent):
    result = agent.chat('Crop the cup and write "SOLD" at the top', COFFEE)
    left, top, right, bottom = result.boxes[0].box
    assert Image.open(result.images[-1]).size == (right - left, bottom - top)
    assert agent.chat("Read the text", result.images[-1]).value == "SOLD"


@pytest.mark.parametrize("segmenter", ["null", "facebook/sam2.1-hiera-tiny"])
def test_a_mask_and_a_cut_out(segmenter, tmp_path):
    (tmp_path / "a.yaml").write_text(f"extends: compact\nsegmenter: {segmenter}")
    result = build_agent(profile=tmp_path / "a.yaml").chat("Cut out the cup", COFFEE)
    if "could not be fetched" in result.answer:
        pytest.skip(f"{segmenter} cannot be fetched")
    mask, cut_out = map(Image.open, result.images)
    assert [mask.getpixel(point) for point in [(290, 45), (20, 20)]] == [255, 0]
    assert cut_out.getpixel((0, 0)) == (0, 0, 0, 0)


def test_image_info(agent):
    exif = Image.Exif()
    exif.get_ifd(0x8769)[0x9003] = "2024:05:21 09:30:00"
    soft = encoded(Image.open(CAT).filter(ImageFilter.GaussianBlur(3)), "JPEG", exif=exif)
    facts = agent.call("ImageInfo", soft).value
    assert (facts["taken"], facts["is_blurry"], next(iter(facts["colours"]))) == ("2024-05-21T09:30:00", True, "brown")
    assert agent.chat("主色调是什么？", plain("blue")).answer == "主要颜色是蓝色（100%）。"


def test_barcodes(agent):
    code = zxingcpp.create_barcode("https://example.com/猫", zxingcpp.BarcodeFormat.QRCode)
    assert agent.chat("Scan the QR code", np.array(code.to_image(scale=6))).value == "https://example.com/猫"
    assert agent.chat("Scan the QR code", CAT).value is None


def test_a_copy_is_a_duplicate_and_another_receipt_of_the_shop_is_not(agent):
    first, second = (
        printed("CORNER SHOP", ("Tea", "3.00"), ("Cake", cake), ("TOTAL", total))
        for cake, total in (("4.50", "7.50"), ("4.80", "7.80"))
    )
    pairs = [
        [CAT, Image.open(CAT).reduce(2)],
        [first, encoded(first.resize((448, 196)), "JPEG", quality=60)],
        [first, second],
    ]
    assert [agent.chat("Are these duplicates?", pair).value for pair in pairs] == [True, True, False]
    assert agent.chat("How similar are these pictures?", [first, second]).value >= 0.9
