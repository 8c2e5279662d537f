"""Scenes, any word, relations and GQA: python benchmarks/seeing.py scenes|lvis|vsr|gqa LABELS.json

Each file has `items` with `file` and that data set's labels.
"""

import argparse
import random
from collections import defaultdict
from pathlib import Path

import numpy as np
from make_cases import read

from agent_app import build_agent
from agent_app.media.memory import forget

_BY_BOXES = "on, on top of, in, inside, within, under, below, beneath, above, left of, right of, at the left side of"
_BY_BOXES += ", at the right side of, next to, beside, near, close to, by, alongside"


def scenes(agent, path, item, items):
    *first, last = sorted({each["label"] for each in items})
    result = agent.chat(f"Is this {', '.join(first)} or {last}?", path)
    yield "asked", result, item["label"]
    yield "Classify", agent.call("Classify", path, labels=", ".join([*first, last])), item["label"]


def lvis(agent, path, item, items):
    """Things outside COCO that cover 1% of the picture, and as many that are known to be absent."""

    def is_large(box):
        return (box[2] - box[0]) * (box[3] - box[1]) > 0.01 * item["width"] * item["height"]

    present = [
        x["label"] for x in item["classes"] if not x["in_coco"] and any(is_large(y["box"]) for y in x["objects"])
    ]
    absent = random.Random(0).sample(item["absent"], min(len(item["absent"]), max(1, len(present))))
    for label in (*present, *absent):
        yield "is there", agent.chat(f"Is there a {label}?", path), label in present


def vsr(agent, path, item, items):
    for each in item["statements"]:
        first, _, rest = each["caption"].rstrip(".").partition(" is ")
        if rest:
            kind = "by boxes" if each["relation"] in _BY_BOXES.split(", ") else "by depth or pose"
            yield kind, agent.chat(f"Is {first[0].lower()}{first[1:]} {rest}?", path), each["true"]


def gqa(agent, path, item, items):
    for each in (each for each in item["questions"] if each["from"] == "xgqa"):
        truth = {"yes": True, "no": False}.get(each["answer"], each["answer"])
        yield "planner", agent.chat(each["question"], path), truth
        yield "asked outright", agent.call("VQA", path, question=each["question"]), truth


def is_shown(result, truth):
    """An unsure answer still shows its guess."""
    said = {True: "yes", False: "no"}.get(truth, truth)
    return result.value == truth or (
        result.status == "unsure" and result.answer.lower().rpartition("guess: ")[2].startswith(f"{said}.")
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("kind", choices=["scenes", "lvis", "vsr", "gqa"])
    parser.add_argument("labels", type=Path)
    parser.add_argument("--half", type=int, choices=[0, 1], help="only every second picture, from this one")
    options = parser.parse_args()
    items, agent, rows = read(options.labels)["items"], build_agent(), defaultdict(list)
    for item in items if options.half is None else items[options.half :: 2]:
        forget()
        for name, result, truth in globals()[options.kind](agent, options.labels.parent / item["file"], item, items):
            is_right, is_answered = result.value == truth, result.status == "answered"
            is_measured = is_answered and result.basis == "measured"
            rows[name].append(
                (is_right, is_shown(result, truth), is_answered and not is_right, is_measured, result.seconds)
            )
    for name, each in rows.items():
        right, shown, wrong, measured, seconds = np.mean(each, axis=0)
        print(
            f"{name}, {len(each)}: {right:.0%} right ({shown:.0%} with unsure guesses), {wrong:.0%} wrong but answered,"
        )
        print(f"  {measured:.0%} measured, {seconds:.2f} s")
