"""The converted models against the weights as published."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import random_models
import torch
import transformers
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageOps
from support import CAT, COFFEE, CONTEXT, RECEIPT, plain

from agent_app.core.context import CallContext
from agent_app.core.locations import cache_home
from agent_app.media.picture import load_picture
from agent_app.models import loading
from agent_app.models.detection import Detector
from agent_app.models.encoder import SentenceEncoder
from agent_app.models.loading import shared
from agent_app.models.ocr import TextReader
from agent_app.models.openvino.line_reader import sequence_chance
from agent_app.models.openvino.smolvlm import ConvertedSmolVLM
from agent_app.models.openvino.smolvlm_format import SmolFormat
from agent_app.models.openvino.smolvlm_networks import SmolTextNetwork, SmolVisionNetwork
from agent_app.models.pytorch.chat import VisionChatFormat
from agent_app.models.vision_language import VisionLanguageModel


@pytest.fixture(scope="module")
def unseen():
    """Not what the conversion was calibrated on: another shape, mirrored and smaller."""
    page = plain("grey", (1100, 420))
    page.paste(ImageOps.mirror(Image.open(COFFEE)), (0, 10))
    page.paste(Image.open(CAT), (630, 60))
    return load_picture(page)


def test_detection(agent, unseen):
    config = agent.profile.detector
    fast = agent.call("ObjectDetection", unseen).boxes
    exact = Detector(CONTEXT, config.model, "cpu", config.pixels, may_convert=False).detect(CONTEXT, unseen)
    assert list(cache_home().glob("converted/detector-*/checksum"))
    assert {"cat", "cup"} <= {box.label for box in fast}
    assert all(any(box.label == each.label and box.iou(each) > 0.8 for each in exact) for box in fast)


def test_vision_language(agent, unseen):
    name = agent.profile.vision_language.model
    fast, exact = (
        shared(CONTEXT, VisionLanguageModel, name, "cpu", 512),
        VisionLanguageModel(CONTEXT, name, "cpu", 512, may_convert=False),
    )
    assert isinstance(fast.generator, ConvertedSmolVLM)
    for model in (fast, exact):
        guess = model.ask(CONTEXT, unseen, "Which animal is this? Answer briefly.", 12)
        assert ("cat" in guess.text.lower(), 0.3 < guess.confidence < 1) == (True, True)


def test_smolvlms_rearranged_networks_do_the_published_sums(agent):
    folder, generator = loading.fetch(CONTEXT, agent.profile.vision_language.model), torch.Generator().manual_seed(0)
    published = transformers.AutoModelForImageTextToText.from_pretrained(folder, dtype=torch.float32)
    pixels, tokens = torch.rand(1, 3, 512, 512, generator=generator), torch.randint(999, (1, 12), generator=generator)
    vision, text = SmolVisionNetwork(folder, tokens=1024), SmolTextNetwork(folder)
    with torch.inference_mode():
        seen = published.model.connector(published.model.vision_model(pixel_values=pixels).last_hidden_state)
        assert torch.allclose(vision(pixels)[0], seen, atol=0.05)
        past = text(tokens[:, :8], torch.zeros(1, 8, 960), torch.zeros(64, 5, 0, 64), torch.arange(1))[1]
        scores = text(tokens[:, 8:], torch.zeros(1, 4, 960), past, torch.arange(4))[0]
        assert torch.allclose(scores, published(input_ids=tokens).logits[0, 8:], atol=0.01)


def test_encoder(agent):
    texts, folder = ["猫", "How many dogs are there in the picture?"], loading.fetch(CONTEXT, agent.profile.encoder)
    tokenizer, model = (
        transformers.AutoTokenizer.from_pretrained(folder),
        transformers.AutoModel.from_pretrained(folder),
    )
    for text, encoding in zip(
        texts, shared(CONTEXT, SentenceEncoder, agent.profile.encoder).encode(CONTEXT, texts), strict=True
    ):
        exact = model(**tokenizer(text, return_tensors="pt")).last_hidden_state[0].mean(dim=0).detach().numpy()
        assert encoding @ exact / np.linalg.norm(exact) > 0.995


def test_a_page_reads_alike_converted_and_without_a_cache(monkeypatch):
    page = load_picture(RECEIPT)
    fast = shared(CONTEXT, TextReader, "RapidOCR").read(CONTEXT, page)
    assert list(cache_home().glob("converted/line_reader-*/checksum"))
    monkeypatch.setenv("AGENT_APP_CACHE", str(CAT / "no folder"))
    exact = TextReader(CONTEXT, "RapidOCR").read(CONTEXT, page)
    assert len(exact) > 5
    assert [line.box.label.replace(" ", "") for line in fast] == [line.box.label.replace(" ", "") for line in exact]


def test_two_loaders_heal_a_damaged_copy_once(tmp_path, monkeypatch, unseen):
    monkeypatch.setenv("AGENT_APP_CACHE", str(tmp_path / "cache"))
    folder, conversions, run = random_models.detr(tmp_path / "weights"), [], subprocess.Popen
    shares = []
    expected = Detector(CallContext(on_load=lambda name, share: shares.append(share)), folder, "cpu", 90_000).detect(
        CONTEXT, unseen
    )
    assert shares[:3] == [None, 0.25, 0.5]
    [damaged] = tmp_path.glob("cache/converted/*/model.blob")
    shutil.copytree(damaged.parent, tmp_path / "sound")
    damaged.unlink()
    damaged.write_bytes(bytes((tmp_path / "sound/model.blob").stat().st_size))
    monkeypatch.setattr(subprocess, "Popen", lambda *given, **named: conversions.append(1) or run(*given, **named))
    with ThreadPoolExecutor(2) as pool:
        found = list(pool.map(lambda _: Detector(CONTEXT, folder, "cpu", 90_000).detect(CONTEXT, unseen), range(2)))
    assert (found, len(conversions)) == ([expected] * 2, 1)


def test_without_a_cache_pytorch_does_the_work(tmp_path, monkeypatch, unseen):
    monkeypatch.setenv("AGENT_APP_CACHE", str(CAT / "no folder"))
    assert Detector(CONTEXT, random_models.detr(tmp_path), "cpu", 90_000).detect(CONTEXT, unseen)


def test_weights_without_their_config_are_not_taken_for_a_model(tmp_path, monkeypatch):
    random_models.detr(tmp_path)
    monkeypatch.setattr("huggingface_hub.snapshot_download", lambda name, **options: tmp_path)
    assert loading.on_disk("ours/model") == tmp_path
    (tmp_path / "config.json").unlink()
    assert loading.on_disk("ours/model") is None


def test_truncated_weights_are_not_taken_for_whole(tmp_path):
    random_models.detr(tmp_path)
    assert loading._damaged_files(tmp_path) == []
    os.truncate(tmp_path / "model.safetensors", 1000)
    assert loading._damaged_files(tmp_path) == [tmp_path / "model.safetensors"]


def test_with_weights_on_disk_nothing_touches_the_network(agent):
    questions = [("How many cups?", str(COFFEE)), ("Is this a drink?", str(COFFEE)), ("Read it", str(RECEIPT))]
    script = f"""
import sys
used = []
sys.addaudithook(lambda event, details: event in ("socket.connect", "socket.getaddrinfo") and used.append(details))
from agent_app import build_agent
print([build_agent().chat(*each).status for each in {questions}], used)
"""
    for each in questions:
        agent.chat(*each)
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("['answered', 'answered', 'answered'] []\n", "")


def test_with_no_weights_and_no_network_one_line_says_what_to_fetch(tmp_path):
    offline = os.environ | {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path)}
    command = [sys.executable, "-m", "agent_app", "ask", "What objects are there?", CAT]
    done = subprocess.run(command, capture_output=True, text=True, env=offline)
    assert (done.returncode, done.stdout.count("\n")) == (1, 1)
    assert "facebook/detr-resnet-50" in done.stdout and "doctor --download" in done.stdout


@pytest.mark.parametrize("question", ["How many cups are there?", "Describe this picture.", "What is the total?"])
def test_converted_models_need_neither_pytorch_nor_transformers(question, agent):
    agent.chat(question, RECEIPT)
    command = [sys.executable, "-X", "importtime", "-m", "agent_app", "ask", question, RECEIPT]
    done = subprocess.run(command, capture_output=True, text=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert (done.returncode, imported & {"openvino", "torch", "transformers"}) == (0, {"openvino"})


def test_smolvlm_is_given_what_its_processor_would_give(agent):
    name = agent.profile.vision_language.model
    own, stock = SmolFormat(loading.fetch(CONTEXT, name)), VisionChatFormat(CONTEXT, name, 512)
    image, texts = Image.open(CAT).resize((512, 340)), ("Is <end_of_utterance> 猫?", "A")
    prompt = own.about_picture(*texts)
    assert prompt == stock.about_picture(*texts)
    expected = stock.inputs(prompt, image)
    assert own.encode(prompt.replace("<image>", own.tile)) == expected["input_ids"][0].tolist()
    assert np.abs(own.pixels(image) - expected["pixel_values"][0].numpy()).mean() < 0.01


@given(st.lists(st.integers(1, 3), max_size=5), st.integers(0, 100))
def test_the_chance_of_a_sequence_is_that_of_ctc(labels, seed):
    steps = np.random.default_rng(seed).dirichlet(np.ones(4), 9)
    lengths = torch.tensor(9), torch.tensor(len(labels))
    loss = torch.nn.functional.ctc_loss(
        torch.tensor(steps).log(), torch.tensor(labels).long(), *lengths, reduction="sum"
    )
    assert sequence_chance(steps, labels) == pytest.approx(float(torch.exp(-loss)))
