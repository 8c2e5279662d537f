"""The default agent, with real weights."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image
from support import ASTRONAUT, CAT, COFFEE, COINS, RECEIPT, printed

from agent_app import InputError
from agent_app.core.trace import read_trace
from agent_app.media.picture import load_picture

# Shared, so that each model looks at each picture once.
astronaut, cat, coffee, receipt = map(load_picture, (ASTRONAUT, CAT, COFFEE, RECEIPT))


@pytest.mark.parametrize(
    ("question", "images", "value"),
    [
        ("How many cups are there?", coffee, 1),
        ("图里有几只猫？", cat, 1),
        ("how many puppies", cat, 0),
        ("Count the animals.", cat, 1),
        ("Is there a kitty?", cat, True),
        ("有没有狗", cat, False),
        ("Are there more cups than forks?", coffee, True),
        ("Is there more than one cup?", coffee, False),
        ("Are there at least 1 cups?", coffee, True),
        ("图里有没有超过两只猫？", cat, False),
        ("杯子少于二十五个吗", coffee, True),
        ("Are there fewer than twenty cups?", coffee, True),
        ("Is there a cup and a dog?", coffee, False),
        ("Do you see both a cup and a spoon?", coffee, True),
        ("Is there an orange or a cup?", coffee, True),
        ("图里有狗或者马吗？", cat, False),
        ("Is the spoon on the left or the right?", coffee, "right"),
        ("勺子在左边还是右边？", coffee, "right"),
        ("Was the bill under $15?", receipt, True),
        ("Is the total over 14.29?", receipt, True),
        ("总金额超过20吗？", receipt, False),
        ("How much tax did I pay?", receipt, 1.3),
        ("How many cats are there?", [cat, astronaut, cat], 2),
        ("How many cats are in the second picture?", [coffee, cat], 1),
        ("Which picture has more cats?", [coffee, cat], "cat.jpg"),
        ("桌子上有几个杯子？", coffee, 1),
        ("What is the total?", receipt, 14.3),
        ("小票的日期是哪天？", receipt, "2026-03-14"),
        ("Which shop is this receipt from?", receipt, "HARBOUR CAFE"),
        ("How much was the tax?", receipt, 1.3),
        ("What is the receipt number?", receipt, "0482"),
        ("Split the total between three", receipt, 4.77),
        ("What is a 20% tip?", receipt, 2.86),
        ("what's fifteen percent of the total", receipt, 2.15),
        ("总金额的10%是多少", receipt, 1.43),
        ("Read the total, then divide it by 2", receipt, 7.15),
        ("What size is this picture?", coffee, "600x400"),
        ("Is this photo blurry?", cat, False),
        ("Are these the same picture?", [cat, coffee], False),
        ("Which of these two pictures has more cups?", [cat, coffee], "coffee.jpg"),
        ("Is there a cup but no dog?", coffee, True),
        ("Is there neither a cat nor a dog?", coffee, True),
        ("Are there exactly two cats?", cat, False),
        ("Is the cup left of the spoon?", coffee, True),
        ("Is the cup bigger than the spoon?", coffee, True),
        ("Which is smaller, the cup or the spoon?", coffee, "spoon"),
        ("How many cups and cats are on the table?", coffee, 1),
        ("One cup is $2.96. What do the cups in the picture cost?", coffee, 2.96),
        ("I'm doing inventory. How many cups do you see?", coffee, 1),
        ("圖裡有幾隻貓？", cat, 1),
        ("Is there any text?", receipt, True),
        ("Is this one out of focus?", cat, False),
        ("merchant, date and total", receipt, {"merchant": "HARBOUR CAFE", "date": "2026-03-14", "total": 14.3}),
        ("Which photo has the most people?", [cat, astronaut, coffee], "astronaut.jpg"),
        ("Which photos have a cat?", [cat, astronaut, coffee], ["cat.jpg"]),
        ("What is (12+8)*3?", None, 60),
        ("100除以4等于多少", cat, 25),
    ],
)
def test_measured_answers(agent, question, images, value):
    result = agent.chat(question, images)
    assert (result.status, result.basis, result.value) == ("answered", "measured", value)
    assert result.answer.isascii() == question.isascii()


def test_boxes_are_in_pixels_of_the_upright_full_size_image(agent, tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.open(COFFEE).resize((3600, 2400)).rotate(90, expand=True).save(tmp_path / "a.jpg", exif=exif)
    [box] = agent.chat("Where is the spoon?", tmp_path / "a.jpg").boxes
    assert box.box == pytest.approx([326 * 6, 65 * 6, 425 * 6, 328 * 6], abs=90)


def test_describe_with_a_typed_path(agent):
    result = agent.chat(f"帮我描述一下这张图片的内容：{CAT}")
    assert (result.status, result.basis) == ("answered", "model")
    assert "猫" in result.answer


def test_a_typed_path_can_be_left_as_text(agent):
    result = agent.chat(f"Describe {CAT}", attach_paths=False)
    assert (result.status, result.steps) == ("unsure", [])


def test_read(agent):
    result = agent.chat("What does it say?", receipt)
    assert result.value.startswith("HARBOUR CAFE\n")


def test_a_drawn_picture_is_really_saved(agent):
    [path] = agent.chat("Draw a box around the cup", coffee).images
    assert Image.open(path).size == coffee.size
    assert Image.open(path).convert("RGB") != coffee.full()
    assert agent.chat("Draw a box around the dog", coffee).images == []


@pytest.mark.parametrize("greeting", ["Hello!", "你好"])
def test_a_greeting_runs_no_tool(agent, greeting):
    result = agent.chat(greeting, cat)
    assert (result.status, result.steps) == ("answered", [])


def test_a_thing_without_a_class_is_never_a_measured_zero(agent):
    result = agent.chat("How many coins are there?", COINS)
    assert [(step.action, step.observation is None) for step in result.steps] == [
        ("CountGivenObject", True),
        ("VQA", False),
    ]
    assert "/no/such/model" in result.steps[0].error
    assert (result.basis, "guess" in result.answer) == ("model", True)


def test_a_question_about_what_is_seen_goes_to_vqa(agent):
    result = agent.chat("Is the cat asleep?", cat)
    assert ([step.action for step in result.steps], result.basis) == (["VQA"], "model")


@pytest.mark.parametrize(
    "question",
    ["How many more cups than bowls are there on the table?", "Are there more cups than bowls on the table?"],
)
def test_a_place_holds_for_both_things(agent, question):
    counted = [step.action_input["text"] for step in agent.chat(question, coffee).steps[:2]]
    assert counted == ["cups on the table", "bowls on the table"]


def test_several_receipts_are_named_and_summed(agent, tmp_path):
    printed("SHOP", ("TOTAL", "5.00")).save(tmp_path / "shop.png")
    result = agent.chat("What are the totals?", [RECEIPT, tmp_path / "shop.png"])
    assert result.answer == "receipt.png: The total is 14.30.\nshop.png: The total is 5.00.\nThe sum is 19.30."
    assert agent.chat("What is the total of the second receipt?", [RECEIPT, tmp_path / "shop.png"]).value == 5


def test_the_reading_is_in_the_first_thought_and_the_trace(agent):
    result = agent.chat("how many cups r on the table", coffee)
    [read] = [event for event in read_trace(result.trace) if event.type == "question_read"]
    assert read.reading == "the number of cups on the table" and read.reading in result.steps[0].thought


def test_the_part_that_is_not_understood_is_named(agent):
    result = agent.chat("Count the cats, then give them names", cat)
    assert (result.status, result.value) == ("unsure", None)
    assert "I found 1 cat." in result.answer and '"give them names"' in result.answer


@pytest.mark.parametrize("question", ["Blur the cup and make it black and white", "rotate it", "把勺子去掉"])
def test_an_edit_that_cannot_be_made_is_not_answered_in_words(agent, question):
    result = agent.chat(question, coffee)
    assert (result.status, result.steps, result.images) == ("unsure", [], [])


def test_every_bound_can_be_compared(agent):
    holding = ["at least", "at most", "no more than", "exactly", "至少", "不超过", "正好"]
    for bound in [*holding, "more than", "over", "fewer than", "under", "超过", "多于", "少于", "不到"]:
        question = f"Are there {bound} 1 cups?" if bound.isascii() else f"杯子{bound}1个吗？"
        assert agent.chat(question, coffee).value is (bound in holding), question


def test_threads_get_their_own_answers(agent):
    with ThreadPoolExecutor(8) as pool:
        values = list(pool.map(lambda image: agent.chat("Is there a cat?", image).value, [cat, coffee] * 12))
    assert values == [True, False] * 12


def test_the_library_prints_nothing(agent, capfd):
    agent.chat("What colour is the cup?", COFFEE)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(("question", "images"), [(" ", None), ("a" * 8001, None), ("Hi", [cat] * 33), ("Hi", 7)])
def test_input_past_a_limit_is_refused(agent, question, images):
    with pytest.raises(InputError):
        agent.chat(question, images)


def test_a_total_that_is_not_printed_is_given_no_value(agent):
    result = agent.chat("What is the total?", COFFEE)
    assert [step.action for step in result.steps] == ["ReadField"]
    assert (result.status, result.value) == ("unsure", None)
