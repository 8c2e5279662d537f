"""The default agent, with real weights."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image
from support import ASTRONAUT, CAT, COFFEE, COINS, RECEIPT

from agent_app import InputError
from agent_app.media.picture import load_picture

# Shared, so that each model looks at each picture once.
astronaut, cat, coffee, receipt = map(load_picture, (ASTRONAUT, CAT, COFFEE, RECEIPT))


@pytest.mark.parametrize(
    ("question", "images", "value"),
    [
        ("How many cups are there?", coffee, 1),
        ("图里有几个人？", astronaut, 1),
        ("how many puppies", cat, 0),
        ("Count the animals.", cat, 1),
        ("Is there a kitten?", cat, True),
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
        ("Which side is the dog on?", coffee, None),
        ("Was the bill under $15?", receipt, True),
        ("Is the total over 14.29?", receipt, True),
        ("总金额超过20吗？", receipt, False),
        ("How much tax did I pay?", receipt, 1.3),
        ("How many people are there?", [astronaut, cat, astronaut], 2),
        ("How many cats are in the second picture?", [coffee, cat], 1),
        ("Which picture has more cats?", [coffee, cat], "image_2"),
        ("How many spoons are next to the cup?", coffee, 1),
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
        ("Which of these two pictures has more cups?", [cat, coffee], "image_2"),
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
    assert (result.basis, result.value > 0) == ("model", True)


def test_what_no_recipe_covers_goes_to_vqa(agent):
    result = agent.chat("Is the cat asleep?", cat)
    assert ([step.action for step in result.steps], result.basis) == (["VQA"], "model")


@pytest.mark.parametrize(
    "question",
    [
        "Is there a blue bowl or cup?",
        "How many cups and bowls are on the table?",
        "How many blue bowls and cups are there?",
        "Are there more cups than bowls on the left?",
        "Are there fewer cups than bowls on the left?",
    ],
)
def test_words_that_may_belong_to_two_things_are_not_measured_for_one(agent, question):
    assert [step.action for step in agent.chat(question, coffee).steps] == ["VQA"]


@pytest.mark.parametrize(
    "question", ["Blur everything but the cup", "Count the cups, then please erase them", "rotate it", "把勺子去掉"]
)
def test_an_edit_that_cannot_be_made_is_not_answered_in_words(agent, question):
    result = agent.chat(question, coffee)
    assert (result.status, result.steps, result.images) == ("unsure", [], [])


def test_every_bound_can_be_compared(agent):
    bounds = agent.library.slot_examples["bound"]
    holds = [agent.chat(f"Are there {bound} 1 cups?", coffee).value for bound in bounds["en"]]
    holds += [agent.chat(f"杯子{bound}1个吗？", coffee).value for bound in bounds["zh"]]
    met = {bound for bound, value in zip(bounds["en"] + bounds["zh"], holds, strict=True) if value}
    assert met == {"at least", "at most", "no more than", "exactly", "至少", "最多", "不超过", "正好"}
    assert None not in holds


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
    assert [step.action for step in result.steps] == ["ReadField", "VQA"]
    assert (result.status, result.value) == ("unsure", None)
    assert "estimate" in result.answer
