"""How well faces and number plates are hidden: python benchmarks/hiding.py faces|plates LABELS.json

LABELS has `items` with `file` and `faces` (box, invalid) or `plates` (box, text). A box counts as hidden when four
fifths of it lie under a solid box.
"""

import argparse
import time
from pathlib import Path

import numpy as np
from make_cases import read
from PIL import Image

from agent_app import build_agent

_LEAST_FACE, _COVERED = 20, 0.8


def covered(agent, path, things):
    """Which pixels were hidden. Black ones that stay black are, as good as."""
    result = agent.call("Blur", path, text=things, style="solid")
    before = np.asarray(Image.open(path).convert("RGB")).max(2)
    after = np.asarray(Image.open(result.images[0]).convert("RGB")).max(2) if result.images else before
    return after <= 8, (after <= 8) & (before > 8)


def is_hidden(mask, box):
    left, top, right, bottom = (max(0, round(edge)) for edge in box)
    return mask[top:bottom, left:right].mean() >= _COVERED


def faces(agent, path, item):
    mask, changed = covered(agent, path, "faces")
    sides = [(each["box"][2] - each["box"][0], each["box"][3] - each["box"][1]) for each in item["faces"]]
    for face, size in zip(item["faces"], sides, strict=True):
        if not face["invalid"] and max(size) >= _LEAST_FACE:
            yield "hidden", is_hidden(mask, face["box"])
    yield "little else changed", changed.sum() <= 3 * np.prod(sides, axis=1).sum() + 0.03 * mask.size


def plates(agent, path, item):
    mask, _ = covered(agent, path, "license plates")
    found = agent.call("TextToBbox", path, text="license plate").boxes
    for plate in item["plates"]:
        yield "hidden", is_hidden(mask, plate["box"])
        yield "read exactly", any(box.text == plate["text"] for box in found)
        yield (
            "read, with O and 0 as one",
            plate["text"].replace("O", "0") in [box.text.replace("O", "0") for box in found],
        )
        if found and not found[0].is_doubtful:
            yield "right when not in doubt", found[0].text.replace("O", "0") == plate["text"].replace("O", "0")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("kind", choices=["faces", "plates"])
    parser.add_argument("labels", type=Path)
    parser.add_argument("--half", type=int, choices=[0, 1], help="only every second picture, from this one")
    options = parser.parse_args()
    items, agent, scores, seconds = read(options.labels)["items"], build_agent(), {}, []
    for item in items if options.half is None else items[options.half :: 2]:
        started = time.perf_counter()
        for name, is_met in globals()[options.kind](agent, options.labels.parent / item["file"], item):
            scores.setdefault(name, []).append(is_met)
        seconds.append(time.perf_counter() - started)
    for name, each in scores.items():
        print(f"{name}: {np.mean(each):.1%} of {len(each)}")
    print(f"median {np.median(seconds):.2f} s a picture")
