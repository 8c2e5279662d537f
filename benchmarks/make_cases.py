"""Turn public labels into cases for `agent-app eval`.

    python benchmarks/make_cases.py coco instances_val2017.json --images val2017 > cases.jsonl
    python benchmarks/make_cases.py sroie FOLDER >> cases.jsonl

A COCO-style file is COCO's own, or has `items` with `file` and `objects` (label, box as x1 y1 x2 y2, iscrowd).
SROIE is a folder in which each picture has a .txt or .json of its fields, or a file of `items` with `file` and those.
VQA is a file of `items` with `image`, `question` and `answers`.
"""

import argparse
import json
import random
from collections import Counter, defaultdict
from pathlib import Path

from agent_app.documents.amounts import amounts_in
from agent_app.documents.dates import dates_in
from agent_app.language.vocabulary import vocabulary


def read(path):
    return json.loads(path.read_text(encoding="utf-8-sig"))


def coco_items(path):
    labels = read(path)
    if "items" in labels:
        return labels["items"]
    names, objects = {each["id"]: each["name"] for each in labels["categories"]}, defaultdict(list)
    for each in labels["annotations"]:
        x, y, width, height = each["bbox"]
        found = {
            "label": names[each["category_id"]],
            "box": [x, y, x + width, y + height],
            "iscrowd": each.get("iscrowd"),
        }
        objects[each["image_id"]].append(found)
    return [{"file": image["file_name"], "objects": objects[image["id"]]} for image in labels["images"]]


def coco(path):
    items = [item for item in coco_items(path) if item["objects"]]
    classes = sorted({each["label"] for item in items for each in item["objects"]})
    for item in items:
        chance, counts = random.Random(item["file"]), Counter(each["label"] for each in item["objects"])
        crowds = {each["label"] for each in item["objects"] if each.get("iscrowd")}
        [(commonest, count)] = counts.most_common(1)
        cases = []
        if commonest not in crowds:
            question = f"How many {vocabulary().plural(commonest)} are there?"
            cases.append(
                {"group": "count", "question": question, "value": count, "tools": [call("CountGivenObject", commonest)]}
            )
        if "person" not in crowds:
            cases.append({"group": "people", "question": "How many people are there?", "value": counts["person"]})
        absent = [name for name in classes if name not in counts]
        for names in filter(None, (sorted(counts), absent)):
            name = chance.choice(names)
            question = f"Is there {'an' if name[0] in 'aeiou' else 'a'} {name}?"
            cases.append({"group": "is there", "question": question, "value": name in counts})
        if single := [each for each in item["objects"] if counts[each["label"]] == 1 and not each.get("iscrowd")]:
            thing = chance.choice(single)
            cases.append({"group": "where", "question": f"Where is the {thing['label']}?", "box": thing["box"]})
        yield item["file"], cases


def call(tool, text):
    return {"tool": tool, "arguments": {"text": text}}


def sroie(path):
    if path.is_dir():
        keys = {
            each.stem: each
            for each in sorted(path.rglob("*"))
            if each.suffix in (".txt", ".json") and each.read_bytes().lstrip()[:1] == b"{"
        }
        items = [
            read(keys[each.stem]) | {"file": each.absolute()}
            for each in sorted(path.rglob("*.jpg"))
            if each.stem in keys
        ]
    else:
        items = read(path)["items"]
    for item in items:
        cases = [
            {"group": "total", "question": "What is the total?", "value": each.value}
            for each in amounts_in(item.get("total", ""))[:1]
        ]
        if printed := item.get("date"):
            days = [day.isoformat() for each in dates_in(printed) for day in each.readings.values()]
            cases.append({"group": "date", "question": "What is the date?", "accept": [printed, *days]})
        yield item["file"], cases


def vqa(path):
    for item in read(path)["items"]:
        yield item["image"], [{"group": "vqa", "question": item["question"], "votes": item["answers"]}]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("kind", choices=["coco", "sroie", "vqa"])
    parser.add_argument("labels", type=Path)
    parser.add_argument("--images", type=Path, help="the pictures' folder, if not that of the labels")
    parser.add_argument("--half", type=int, choices=[0, 1], help="only every second picture, from this one")
    options = parser.parse_args()
    pictures = list({"coco": coco, "sroie": sroie, "vqa": vqa}[options.kind](options.labels))
    for file, cases in pictures if options.half is None else pictures[options.half :: 2]:
        for case in cases:
            print(json.dumps(case | {"images": [str(((options.images or options.labels.parent) / file).resolve())]}))
