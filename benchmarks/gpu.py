"""The `full` profile beside stock `transformers` at its best on the same card: half precision, batched, with loaders.

The weights are random, in the sizes of RF-DETR Medium and Qwen3.5-4B, so this needs no network and says nothing of
accuracy. Random weights never end a caption, so both sides write all of its 80 tokens.
"""

import argparse
import json
import logging
import os
import statistics
import sys
from pathlib import Path

import torch
import transformers
from measuring import SCRATCH, copies, timed
from PIL import Image

from agent_app import build_agent
from agent_app.core.locations import ASSETS
from agent_app.language.wording import wording_of

sys.path.append(str(Path(__file__).parent.parent / "tests"))
import random_models

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--device", default="cuda", help="cpu only checks that this runs, with tiny models")
parser.add_argument("--count", type=int, default=2048, help="pictures to count in; an eighth as many get captions")
parser.add_argument("--only", choices=["count", "caption"])
options = parser.parse_args()
device, is_real = options.device, options.device != "cpu"
PHOTOS, PIXELS = [ASSETS / name for name in ("cat.jpg", "coffee.jpg", "astronaut.jpg")], 640 * 480
TEXT = {"vocab_size": 248_320, "hidden_size": 2560, "intermediate_size": 9216, "tie_word_embeddings": True}
VISION = {"depth": 24, "hidden_size": 1024, "intermediate_size": 4096, "num_heads": 16, "out_hidden_size": 2560}
logging.basicConfig()
transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()


def rf_detr_medium():
    backbone = transformers.RfDetrConfig().backbone_config.to_dict()
    backbone |= {"image_size": 576, "patch_size": 16, "num_windows": 2}
    names = {number: "person" if number == 0 else f"class {number}" for number in range(91)}
    model = transformers.RfDetrForObjectDetection(
        transformers.RfDetrConfig(backbone_config=backbone, decoder_layers=4, id2label=names)
    ).eval()
    processor = transformers.RfDetrImageProcessor(size={"height": 576, "width": 576})
    # As in a real photo, about one query in twenty is worth sifting.
    with torch.no_grad():
        best = model(**processor(Image.open(PHOTOS[0]), return_tensors="pt")).logits.amax(-1)
        model.class_embed.bias -= best.quantile(0.95) - torch.tensor(0.1).logit()
    model.save_pretrained(SCRATCH / "detector")
    processor.save_pretrained(SCRATCH / "detector")
    return str(SCRATCH / "detector")


def batches(paths, prepare, size):
    """Only a folder has the loader's processes, whose start would swamp one question."""
    workers = min(os.cpu_count() - 1, 12) * (len(paths) > size)
    return torch.utils.data.DataLoader(
        paths,
        size,
        collate_fn=prepare,
        num_workers=workers,
        multiprocessing_context="fork" if workers else None,
        pin_memory=is_real,
    )


def stock_counter(folder):
    processor = transformers.AutoImageProcessor.from_pretrained(folder)
    model = transformers.AutoModelForObjectDetection.from_pretrained(folder).to(device)

    def prepare(paths):
        return processor([Image.open(path).convert("RGB") for path in paths], return_tensors="pt")["pixel_values"]

    @torch.inference_mode()
    @torch.autocast("cuda", torch.float16, enabled=is_real)
    def count(paths):
        outputs = (model(pixel_values=pixels.to(device, non_blocking=True)) for pixels in batches(paths, prepare, 32))
        return [
            int((x["labels"] == 0).sum()) for each in outputs for x in processor.post_process_object_detection(each)
        ]

    return count


def stock_captioner(folder):
    processor = transformers.AutoProcessor.from_pretrained(folder)
    model = transformers.AutoModelForImageTextToText.from_pretrained(folder).to(device)
    request = wording_of("en").say("describe", style="sentence", prefix="")
    chat = [{"role": "user", "content": [{"type": "image"}, {"type": "text", "text": request}]}]
    text = processor.apply_chat_template(chat, add_generation_prompt=True)

    def prepare(paths):
        images = [Image.open(path).convert("RGB") for path in paths]
        return dict(
            processor(text=[text] * len(paths), images=images, padding=True, padding_side="left", return_tensors="pt")
        )

    def caption(paths):
        captions = []
        for inputs in batches(paths, prepare, 32):
            tokens = model.generate(**{name: each.to(device) for name, each in inputs.items()}, max_new_tokens=80)
            captions += processor.batch_decode(tokens[:, -80:])
        return captions

    return caption


def compare(job, question, stock, count):
    for turn in ("warm-up", "measured"):
        folder = copies(f"{job} {turn}", PHOTOS, count, PIXELS)
        ours, rows = timed(list, agent.batch(folder, question, SCRATCH / f"{job} {turn}.jsonl"))
        theirs = timed(stock, paths := sorted(folder.iterdir()))[0]
        assert not is_real or all(row.status == "answered" for row in rows), rows[0].answer
    print(
        f"| {job}, pictures a second | {count / ours:.1f} | {count / theirs:.1f} | {theirs / ours:.2f}x |", flush=True
    )
    pairs = [(timed(agent.chat, question, path)[0], timed(stock, [path])[0]) for path in paths[:7]]
    ours, theirs = map(statistics.median, zip(*pairs, strict=True))
    print(f"| {job}, one question, ms | {1000 * ours:.0f} | {1000 * theirs:.0f} | {theirs / ours:.2f}x |", flush=True)


detector = rf_detr_medium()
qwen = random_models.qwen3_5(SCRATCH / "qwen", *(TEXT, VISION, device) if is_real and options.only != "count" else ())
profile = {"extends": "full", "detector": {"model": detector}, "vision_language": {"model": qwen}, "llm": qwen}
(SCRATCH / "random.yaml").write_text(json.dumps(profile))
agent = build_agent(profile=SCRATCH / "random.yaml", device=device)
print(torch.cuda.get_device_name(agent.device) if is_real else "CPU")
print("| job | ours | stock | ratio |\n|---|---|---|---|")
if options.only != "caption":
    compare("count", "How many people are there?", stock_counter(detector), options.count)
if options.only != "count":
    compare("caption", "Describe this picture.", stock_captioner(qwen), max(1, options.count // 8))
