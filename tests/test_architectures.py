"""The `full` profile's architectures and the batching code, on random weights. `make test-gpu` runs them on CUDA."""

import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import random_models
import torch
import transformers
from support import CAT, COFFEE, CONTEXT, wait_until

from agent_app import build_agent
from agent_app.media.memory import forget
from agent_app.media.picture import load_picture
from agent_app.models.dense import DepthModel
from agent_app.models.detection import Detector, PhraseDetector
from agent_app.models.pytorch.residency import Resident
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
    pixels = detector.prepared(coffee)
    assert pixels.shape[:2] == processor(coffee.full(), return_tensors="pt")["pixel_values"].shape[2:]
    with torch.inference_mode():
        model = transformers.AutoModelForObjectDetection.from_pretrained(folder)
        output = model(**processor(pixels, do_resize=False, return_tensors="pt"))
    [stock] = processor.post_process_object_detection(output, threshold=0, target_sizes=[coffee.size[::-1]])
    [(scores, places)], best = detector.look_at_all([pixels]), stock["scores"].argmax()
    tolerance = 1e-4 if device == "cpu" else 0.02
    assert scores.max() == pytest.approx(stock["scores"][best].item(), abs=tolerance)
    centre = stock["boxes"][best].reshape(2, 2).mean(dim=0).numpy() / coffee.size
    assert np.abs(places[:, :2] - centre).max(axis=1).min() < tolerance


def test_a_padded_batch_agrees_with_single_pictures(device, tmp_path):
    detector = Detector(CONTEXT, random_models.detr(tmp_path), device, pixels=90_000, may_convert=False)
    images = [detector.prepared(picture) for picture in (coffee, cat.crop((0, 0, 150, 300)))]
    for image, together in zip(images, detector.look_at_all(images), strict=True):
        for one, other in zip(detector.look_at_all([image])[0], together, strict=True):
            assert one == pytest.approx(other, abs=0.02)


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


def test_batched_questions_agree_with_single_ones(qwen, device):
    model = VisionLanguageModel(CONTEXT, qwen, device, 128)
    # Half precision may choose another token from scores as close as random weights give.
    model.generator.weights.model.float()
    asked = [(cat, "What?"), (coffee, "What is in this picture, please?"), (cat.crop((0, 0, 90, 300)), "Why?")] * 2
    alone = [model.ask(CONTEXT, picture, question, 6).text for picture, question in asked]
    forget()
    model.worker.batch_size = 8
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(lambda pair: model.ask(CONTEXT, *pair, 6).text, asked)) == alone
    assert len(set(alone)) > 1


def test_an_answer_stops_at_the_end_of_its_turn(qwen, device):
    """Qwen3.5's published config names only the token that ends a document."""
    model = VisionLanguageModel(CONTEXT, qwen, device, 96)
    network, end = model.generator.weights.model, transformers.AutoTokenizer.from_pretrained(qwen).eos_token_id
    passes = []

    def end_at_once(module, inputs, scores):
        passes.append(None)
        scores[..., end] += 1000

    with network.lm_head.register_forward_hook(end_at_once):
        assert model.ask(CONTEXT, cat, "What?", 20) == ("", pytest.approx(1))
    assert len(passes) <= 2


def test_even_random_weights_can_write_only_valid_steps(qwen, device):
    agent = build_agent(model=qwen, device=device, tools=["ImageInfo"], examples=0, max_turn=2)
    result = agent.chat("How large? <|im_end|>", [cat, coffee])
    assert result.status != "error", result.answer
    assert result.tokens.completion > 0
    assert not any(step.invalid for step in result.steps)


def test_a_batch_that_runs_out_of_memory_is_halved():
    sizes, go = [], threading.Event()

    def run(requests):
        go.wait()
        sizes.append(len(requests))
        if len(requests) > 2:
            raise torch.OutOfMemoryError
        return [-each for each in requests]

    worker = Worker(run, batch_size=8)
    with ThreadPoolExecutor(16) as pool:
        replies = pool.map(lambda number: worker(CONTEXT, number), range(16))
        wait_until(lambda: worker._queue.qsize() + len(worker._running) == 16)
        go.set()
        assert list(replies) == [-each for each in range(16)]
    assert (max(sizes), worker.batch_size <= 2) == (8, True)


def test_an_idle_model_makes_room_and_comes_back():
    class Weights:
        place = "cpu"

        def to(self, place):
            if place != "cpu" and place in (first.place, second.place):
                raise torch.OutOfMemoryError
            self.place = place

    def serve(weights):
        def run(request):
            with resident:
                return first.place, second.place

        resident = Resident(weights, "card")
        return Worker.one_by_one(run)

    first, second = Weights(), Weights()
    one, other = serve(first), serve(second)
    assert [each(CONTEXT, 0) for each in (one, other, one)] == [("card", "cpu"), ("cpu", "card"), ("card", "cpu")]
