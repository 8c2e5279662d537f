"""The `full` profile's architectures and the batching code, on random weights. `make test-gpu` runs them on CUDA."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import numpy as np
import pytest
import random_models
import torch
import transformers
from PIL import Image
from support import CAT, COFFEE, CONTEXT, wait_until

from agent_app import build_agent
from agent_app.config.device import has_kernels
from agent_app.config.profiles import choose_profile
from agent_app.media.memory import forget
from agent_app.media.picture import load_picture
from agent_app.models.dense import DepthModel
from agent_app.models.detection import Detector
from agent_app.models.loading import shared, unload_idle
from agent_app.models.pytorch import decoding
from agent_app.models.pytorch.chat import ChatWeights
from agent_app.models.pytorch.constrained import ConstrainedModel
from agent_app.models.pytorch.networks import DetectionNetwork
from agent_app.models.pytorch.phrase_detection import PhraseDetector
from agent_app.models.pytorch.residency import Resident
from agent_app.models.pytorch.runtime import FixedBatches
from agent_app.models.vision_language import VisionLanguageModel
from agent_app.models.worker import Worker

cat, coffee = load_picture(CAT), load_picture(COFFEE)
ON_GPU = [pytest.mark.gpu, pytest.mark.skipif(not torch.cuda.is_available(), reason="no CUDA GPU")]


@pytest.fixture(params=["cpu", pytest.param("cuda:0", marks=ON_GPU)])
def device(request):
    return request.param


@pytest.fixture(scope="module")
def qwen(tmp_path_factory):
    return random_models.qwen3_5(tmp_path_factory.mktemp("qwen"))


@pytest.mark.parametrize("make", [random_models.detr, random_models.rf_detr])
def test_detection_agrees_with_transformers_in_fp32_on_the_cpu(make, device, tmp_path):
    folder = make(tmp_path)
    processor = transformers.AutoImageProcessor.from_pretrained(folder)
    detector = Detector(CONTEXT, folder, device, may_convert=False)
    prepared = detector.prepared(coffee)
    pixels = coffee.full().resize(prepared.size, Image.Resampling.BILINEAR)
    assert pixels.height == processor(coffee.full(), return_tensors="pt")["pixel_values"].shape[2]
    with torch.inference_mode():
        model = transformers.AutoModelForObjectDetection.from_pretrained(folder)
        output = model(**processor(pixels, do_resize=False, return_tensors="pt"))
    [stock] = processor.post_process_object_detection(output, threshold=0, target_sizes=[coffee.size[::-1]])
    [(scores, places)], best = detector.look_at_all([prepared]), stock["scores"].argmax()
    tolerance = 1e-4 if device == "cpu" else 0.02
    assert scores.max() == pytest.approx(stock["scores"][best].item(), abs=tolerance)
    centre = stock["boxes"][best].reshape(2, 2).mean(dim=0).numpy() / coffee.size
    assert np.abs(places[:, :2] - centre).max(axis=1).min() < tolerance


@pytest.mark.parametrize("make", [random_models.detr, random_models.rf_detr])
def test_a_detection_does_not_depend_on_its_neighbours(make, device, tmp_path):
    card, pixels = FixedBatches(DetectionNetwork(make(tmp_path)), device, 4), np.array(coffee.full())
    others = [np.array(cat.full()), np.array(cat.crop((0, 0, 150, 300)).full())] * 2
    [alone], [together, *rest] = card([pixels], (224, 224)), card([pixels, *others], (224, 224))
    assert all(map(np.array_equal, alone, together))
    assert not np.array_equal(alone[0], rest[0][0])
    assert rest[0][0] == pytest.approx(rest[2][0], abs=0.01)
    assert (card.half.is_usable, card.graphs.is_usable) == (True, True)


def test_a_picture_is_encoded_once_for_all_phrases(device, tmp_path):
    folder, passes = random_models.llmdet(tmp_path), []
    detector = PhraseDetector(CONTEXT, folder, device)
    detector.detect(CONTEXT, coffee, "w5")
    with detector.backbone.encoder.register_forward_hook(lambda *call: passes.append(None)):
        second = detector.detect(CONTEXT, coffee, "coin")
    assert (second, passes) == (PhraseDetector(CONTEXT, folder, device).detect(CONTEXT, coffee, "coin"), [])
    assert detector.half.is_usable


def test_a_word_outside_the_classes_goes_to_the_open_vocabulary_detector(device, tmp_path):
    folder = random_models.llmdet(tmp_path / "phrases")
    profile = f"extends: compact\ndetector: {{model: {random_models.rf_detr(tmp_path / 'classes')}, pixels: null}}\n"
    (tmp_path / "a.yaml").write_text(f"{profile}phrase_detector: {{model: {folder}, threshold: 0.1}}")
    result = build_agent(profile=tmp_path / "a.yaml", device=device).chat("图里有几枚硬币？", coffee)
    assert (result.basis != "model", {box.label for box in result.boxes}) == (True, {"coin"})
    assert result.boxes[0].score == pytest.approx(
        PhraseDetector(CONTEXT, folder, "cpu").detect(CONTEXT, coffee, "coin")[0].score, abs=0.02
    )


def test_depth(device, tmp_path):
    depth = DepthModel(CONTEXT, random_models.depth_anything(tmp_path), device).depth(CONTEXT, coffee)
    assert (depth.size, depth.mode) == (coffee.size, "L")
    assert depth.getextrema()[1] - depth.getextrema()[0] > 100


@pytest.fixture
def exact(qwen, device):
    """Half precision may choose another token from scores as close as random weights give."""
    model = VisionLanguageModel(CONTEXT, qwen, device, 128)
    weights = model.generator.weights
    weights.model.float()
    weights.decoders.drop()
    weights.decoders.shortcut.is_usable = True
    forget()
    return model, weights


def all_at_once(worker, function, requests):
    """The worker is held until every request waits, so that all but the first share a batch."""
    worker.batch_size = 8
    with ThreadPoolExecutor(len(requests)) as pool:
        with worker._busy:
            replies = pool.map(function, requests)
            wait_until(lambda: worker.load == len(requests))
        return list(replies)


def generated(weights, inputs, most, **options):
    with weights.resident:
        end = weights.tokenizer.eos_token_id
        tokens = weights.model.generate(
            **inputs.to(weights.model.device), max_new_tokens=most, eos_token_id=end, **options
        )
    return weights.tokenizer.decode(tokens[0, inputs["input_ids"].shape[1] :], skip_special_tokens=True)


@pytest.mark.parametrize("cache", ["static", "dynamic", "corrupted"])
def test_batched_answers_agree_with_plain_generate(cache, exact, monkeypatch):
    (model, weights), chat = exact, exact[0].generator.chat
    weights.decoders.shortcut.is_usable = cache != "dynamic"
    if cache == "corrupted":
        monkeypatch.setattr(decoding, "_copy_layer", lambda *parts: None)
    asked = [(cat, "What?"), (coffee, "What is in this picture, please?"), (cat.crop((0, 0, 90, 300)), "Why?")]
    asked += [(coffee, "Who?"), (cat, "And what might this be?")]
    inputs = [chat.inputs(chat.about_picture(question, ""), model._fitted(picture)) for picture, question in asked]
    expected = [generated(weights, each, 8).strip() for each in inputs]
    monkeypatch.setattr(model, "_guess", lambda opening, generation: chat.decode(generation.tokens).strip())
    assert all_at_once(model.worker, lambda pair: model.ask(CONTEXT, *pair, 8), asked) == expected
    assert (len(set(expected)), weights.decoders.shortcut.is_usable) == (5, cache == "static")


@pytest.mark.parametrize("is_together", [True, False])
def test_cached_and_batched_plans_agree_with_plain_generate(is_together, exact, qwen, device):
    """A grammar makes even a corrupted cache look valid, so this one allows any letters."""
    weights, planner = exact[1], ConstrainedModel(CONTEXT, qwen, device)
    weights.decoders.shortcut.is_usable = is_together
    system = {"role": "system", "content": "Answer with one tool at a time. " * 3}
    chats = [[system, {"role": "user", "content": f"Count {number}" * number}] for number in range(1, 6)]
    letters = weights.tokenizer.encode("abcdefghijklmnopqrstuvwxyz")
    prompts = [weights.tokenizer(weights.prompt(chat), return_tensors="pt") for chat in chats]
    expected = [generated(weights, each, 10, prefix_allowed_tokens_fn=lambda *so_far: letters) for each in prompts]
    done = all_at_once(planner.worker, lambda chat: planner.complete(CONTEXT, chat, "start: /[a-z]{40}/", 10), chats)
    assert [each.text for each in done] == expected
    assert max(each.reused_tokens for each in done) > 90
    assert weights.decoders.shortcut.is_usable == is_together


def test_an_answer_stops_at_the_end_of_its_turn(qwen, device):
    """Qwen3.5's published config names only the token that ends a document."""
    model = VisionLanguageModel(CONTEXT, qwen, device, 96)
    network, end = model.generator.weights.model, transformers.AutoTokenizer.from_pretrained(qwen).eos_token_id
    model.generator.weights.decoders.shortcut.is_usable, passes = False, []

    def end_at_once(module, inputs, scores):
        passes.append(None)
        scores[..., end] += 1000

    with network.lm_head.register_forward_hook(end_at_once):
        assert model.ask(CONTEXT, cat, "What?", 20) == ("", pytest.approx(1))
    assert len(passes) <= 2


def test_even_random_weights_can_write_only_valid_steps(qwen, device):
    """This tokenizer spends a token on each byte, so a valid program can run past the usual limit."""
    agent = build_agent(model=qwen, device=device, tools=["ImageInfo"], examples=0, max_turn=2, max_tokens=4000)
    result = agent.chat("How large? <|im_end|>", [cat, coffee])
    assert result.status != "error", result.answer
    assert result.tokens.completion > 0
    assert not any(step.invalid for step in result.steps)


def test_a_batch_that_runs_out_of_memory_is_halved_and_grows_again():
    sizes, go, room = [], threading.Event(), 2

    def run(requests):
        go.wait()
        sizes.append(len(requests))
        time.sleep(0.002)
        if len(requests) > room:
            raise torch.OutOfMemoryError
        return [-each for each in requests]

    worker = Worker(run, batch_size=8)
    with ThreadPoolExecutor(16) as pool:
        replies = pool.map(lambda number: worker(CONTEXT, number), range(16))
        wait_until(lambda: worker._queue.qsize() + len(worker._running) == 16)
        go.set()
        assert list(replies) == [-each for each in range(16)]
        assert (max(sizes), worker.batch_size <= 2) == (8, True)
        room = 8
        list(pool.map(lambda number: worker(CONTEXT, number), range(400)))
    assert worker.batch_size == 8


def test_a_card_needs_kernels_of_its_generation_or_ptx():
    built = ["sm_75", "sm_80", "sm_90a", "sm_100"]
    assert [has_kernels(built, card) for card in ((6, 1), (7, 0), (8, 9), (9, 0), (12, 0))] == [0, 0, 1, 1, 0]
    assert has_kernels([*built, "compute_100"], (12, 0))


def test_a_busy_card_is_named_when_it_changes_the_profile(monkeypatch):
    monkeypatch.setattr("agent_app.config.profiles.free_gigabytes", lambda device: 3.0)
    with pytest.warns(UserWarning, match="cuda:0 has 3.0 GB free .* the compact one"):
        assert choose_profile(None, "cuda:0").name == "compact"


class Card:
    """It has room for one model's weights."""

    def __init__(self):
        self.holder = None

    def worker(self, work=lambda: None):
        def move(place):
            if place != "cpu" and self.holder:
                raise torch.OutOfMemoryError
            self.holder = weights if place != "cpu" else None if self.holder is weights else self.holder

        def run(request):
            with resident:
                work()
                return self.holder is weights

        weights = SimpleNamespace(to=move)
        resident = Resident(weights, "card")
        return Worker.one_by_one(run)


def test_an_idle_model_makes_room_and_comes_back():
    card = Card()
    one, other = card.worker(), card.worker()
    assert [each(CONTEXT, 0) for each in (one, other, one)] == [True] * 3


def test_a_busy_model_makes_room_when_its_batch_ends():
    card = Card()
    slow, other = card.worker(lambda: time.sleep(0.3)), card.worker()
    with ThreadPoolExecutor(1) as pool:
        first = pool.submit(slow, CONTEXT, 0)
        wait_until(lambda: card.holder)
        assert (other(CONTEXT, 0), first.result()) == (True, True)


def test_a_request_that_never_fits_fails_and_frees_the_caches():
    def run(request):
        with resident:
            raise torch.OutOfMemoryError

    cache = {"prefix": 1}
    resident = Resident(torch.nn.Identity(), "cpu", cache.clear)
    with pytest.raises(torch.OutOfMemoryError):
        Worker.one_by_one(run)(CONTEXT, 0)
    assert cache == {}


def test_weights_that_a_model_still_holds_are_not_loaded_again(qwen):
    held = shared(CONTEXT, ChatWeights, qwen, "cpu")
    unload_idle(0)
    assert shared(CONTEXT, ChatWeights, qwen, "cpu") is held
