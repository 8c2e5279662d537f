"""Time agent-app beside the stock stack, on the same weights and pictures: python benchmarks/speed.py CASES.jsonl

The cases come from make_cases.py, and need the groups count, people, vqa and total.
"""

import argparse
import json
import os
import statistics
import sys
from pathlib import Path

import numpy as np
import torch
from measuring import COMMAND, SCRATCH, copies, process, timed
from PIL import Image

from agent_app import Result, build_agent
from agent_app.core.trace import read_trace
from agent_app.documents.amounts import amounts_in
from agent_app.evaluation.baselines import baseline
from agent_app.evaluation.cases import read_cases
from agent_app.evaluation.scoring import answer_score
from agent_app.language.replies import typed_value

STOCK = [sys.executable, Path(__file__).with_name("stock_count.py")]


def report(job, ours, theirs, right=None):
    accuracy = f"{np.mean(right[0]):.1%} | {np.mean(right[1]):.1%} | {len(right[0])}" if right else " | | "
    print(f"| {job} | {ours:.2f} | {theirs:.2f} | {theirs / ours:.2f}x | {accuracy} |", flush=True)


def side_by_side(job, cases, ours, theirs):
    """Each function answers a case and says how right it was. They take turns, after a first case that is not timed."""
    runs = [[timed(side, case) for side in (ours, theirs)] for case in [cases[0], *cases]][1:]
    seconds, right = np.array(runs, float).transpose(2, 1, 0)
    report(job, *seconds.mean(axis=1), None if np.isnan(right).all() else right.tolist())


def asked(case):
    return answer_score(case, agent.chat(case.question, case.images))


def thing(case):
    return case.tools[0].arguments["text"]


def counting():
    import stock_count

    side_by_side(
        "count", groups["count"], asked, lambda case: stock_count.count(case.images[0])[thing(case)] == case.value
    )
    overheads = []
    for case in groups["count"][:20]:
        seconds, result = timed(agent.chat, case.question, case.images)
        overheads.append(seconds - sum(step.seconds for step in result.steps))
    print(f"| time outside tools, decoding included | {statistics.median(overheads):.3f} | | | | | |")


def vision_language():
    from transformers import AutoModelForImageTextToText, AutoProcessor

    name = agent.profile.vision_language.model
    processor, model = (
        AutoProcessor.from_pretrained(name),
        AutoModelForImageTextToText.from_pretrained(name, dtype=torch.float32),
    )

    def stock(case, is_tiled=False):
        chat = [{"role": "user", "content": [{"type": "image"}, {"type": "text", "text": case.question}]}]
        text = processor.apply_chat_template(chat, add_generation_prompt=True)
        tiling = {} if is_tiled else {"do_image_splitting": False, "size": {"longest_edge": 512}}
        inputs = processor(text=text, images=Image.open(case.images[0]).convert("RGB"), return_tensors="pt", **tiling)
        tokens = model.generate(**inputs, max_new_tokens=80, do_sample=False)[0, inputs["input_ids"].shape[1] :]
        answer = processor.decode(tokens, skip_special_tokens=True).strip()
        return answer_score(case, Result(answer=answer, value=typed_value(case.question, answer), status="answered"))

    def ours(case):
        return answer_score(case, agent.call("VQA", case.images, question=case.question))

    cases = groups["vqa"]
    side_by_side("VQA, one tile", cases, ours, stock)
    captions = [
        case.model_copy(update={"question": "Describe this image in one sentence.", "votes": []}) for case in cases[:20]
    ]
    side_by_side("caption, one tile", captions, asked, stock)
    report("VQA, beside default tiling", timed(ours, cases[0])[0], timed(stock, cases[0], True)[0])
    # The same question is timed in both places, since the length of its answer decides most of the cost.
    pairs = []
    for case in cases[:20]:
        first = timed(ours, case)[0]
        timed(ours, case.model_copy(update={"question": "Is this a photo?"}))
        pairs.append((first, timed(ours, case, remember=True)[0]))
    report("a second VQA question, beside our first", *np.mean(pairs, axis=0)[::-1])


def reading():
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    from rapidocr import RapidOCR

    engine = RapidOCR(params={"Global.log_level": "critical"})

    def holds_total(case, pieces):
        return any(amount.value == case.value for piece in pieces for amount in amounts_in(piece))

    side_by_side(
        "OCR (right: the text holds the total)",
        groups["total"],
        lambda case: holds_total(case, [box.label for box in agent.chat("Read the text", case.images).boxes]),
        lambda case: holds_total(case, engine(case.images[0]).txts),
    )


def batches():
    for job, count, pixels in (
        ("batch of photos", options.batch, None),
        ("batch of 12-megapixel JPEGs", options.batch // 5, 12e6),
    ):
        cases = [groups["people"][number % len(groups["people"])] for number in range(count)]
        folder, out = (
            copies(f"batch{count}", [case.images[0] for case in cases], count, pixels),
            SCRATCH / f"{count}.jsonl",
        )
        ours, memory, _ = process(*COMMAND, "batch", folder, cases[0].question, "--out", out)
        theirs, _, printed = process(*STOCK, *sorted(folder.iterdir()))
        counts = (
            [json.loads(line)["value"] for line in out.read_text().splitlines()],
            [json.loads(line).get("person", 0) for line in printed.splitlines()],
        )
        right = [[found == case.value for found, case in zip(side, groups["people"], strict=False)] for side in counts]
        report(f"{job}: {count}, whole process, {memory:.2f} GB", ours, theirs, right)


def planning():
    local = build_agent(
        planner="local",
        max_turn=1,
        tools=["CountGivenObject", "TextToBbox", "VQA", "OCR", "ImageCaption", "Calculator"],
    )
    stock, steps = baseline("lagent", local), [[], []]
    for case in groups["count"][:5]:
        result = local.chat(case.question, case.images)
        steps[0].append(
            (
                np.mean([each.seconds for each in read_trace(result.trace) if each.type == "planner_replied"]),
                answer_score(case, result),
            )
        )
        seconds, result = timed(stock, case.question, case.images)
        steps[1].append((seconds / min(2, len(result.steps) + 1), answer_score(case, result)))
    seconds, right = np.array(steps)[:, 1:].transpose(2, 0, 1)
    report("a step of the local planner", *seconds.mean(axis=1), right.tolist())


def starting():
    case = groups["count"][0]
    runs = [
        (process(*COMMAND, "ask", case.question, *case.images)[0], process(*STOCK, *case.images)[0]) for _ in range(3)
    ]
    report("one count, new process", *np.median(runs, axis=0))
    print(f"| --help | {np.median([process(*COMMAND, '--help')[0] for _ in range(5)]):.2f} | | | | | |")


def memory():
    _, peak, printed = process(sys.executable, Path(__file__).with_name("every_model.py"))
    print(f"| peak memory with {printed.strip()} models loaded: {peak:.2f} GB | | | | | | |")


if __name__ == "__main__":
    jobs = {job.__name__: job for job in (counting, vision_language, reading, planning, starting, memory, batches)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path)
    parser.add_argument("--only", nargs="+", choices=jobs, default=jobs)
    parser.add_argument("--most", type=int, default=200, help="cases of each group")
    parser.add_argument("--batch", type=int, default=200)
    options = parser.parse_args()
    cases, agent = read_cases(options.cases), build_agent(profile="compact", device="cpu")
    groups = {
        name: [case for case in cases if case.group == name][: options.most]
        for name in ("count", "people", "vqa", "total")
    }
    os.environ |= {"AGENT_APP_PROFILE": "compact", "AGENT_APP_DEVICE": "cpu"}
    print("| job | ours, s | stock, s | ratio | ours right | stock right | of |\n|---|---|---|---|---|---|---|")
    for name in options.only:
        jobs[name]()
