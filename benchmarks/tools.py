"""Time every tool through each interface, on a thumbnail and on a 50-megapixel photo."""

import re
import sys
from pathlib import Path

from measuring import COMMAND, copies, process, timed
from serving import visitor, web_server

from agent_app import build_agent
from agent_app.core.locations import ASSETS

QUESTIONS = {
    "CountGivenObject": "How many cups are there?",
    "TextToBbox": "Where is the spoon?",
    "ObjectDetection": "What objects are there?",
    "ImageCaption": "Describe the picture.",
    "VQA": "Is the cup full?",
    "RegionAttributeDescription": "What colour is the largest cup?",
    "OCR": "Read the text.",
    "ReadField": "What is the total?",
    "ReadBarcode": "Scan the barcode.",
    "DrawBox": "Draw a box around the cup.",
    "Crop": "Crop the cup.",
    "AddText": 'Write "Sold" at the top.',
    "Blur": "Blur the cup.",
    "SegmentObject": "Cut out the cup.",
    "ImageInfo": "Is the picture blurry?",
    "CompareImages": "How similar are these pictures?",
    "Calculator": "What is 6*7?",
}
SIZES = {"thumbnail": 40_000, "50 MP": 50e6}

agent, chosen = build_agent(), sys.argv[1:] or QUESTIONS
originals = {
    (source, size): next(copies(f"{source} {size}", [ASSETS / source], 1, pixels).iterdir())
    for source in ("coffee.jpg", "receipt.png")
    for size, pixels in SIZES.items()
}
print("| tool | Python | batch | web | new process |\n|---|---|---|---|---|")
with web_server() as (url, server), visitor(url) as ask:
    for number, tool in enumerate(chosen):
        question, count, cells = QUESTIONS[tool], 1 + (tool == "CompareImages"), []
        for size in SIZES:
            source = originals["receipt.png" if tool in ("OCR", "ReadField") else "coffee.jpg", size]
            # Two ends that no other tool's copies have, for the server's warm-up and its measurement.
            folder = copies(f"{tool} {size}", [source], 2 * count)
            for path in folder.iterdir():
                path.write_bytes(path.read_bytes() + bytes(number))
            warm, paths = sorted(folder.iterdir())[:count], sorted(folder.iterdir())[count:]
            if size == "thumbnail":
                agent.chat(question, warm)
                ask(question, warm)
            in_batch = timed(list, agent.batch(folder, question))[0] / 2 if count == 1 else float("nan")
            new = process(*COMMAND, "ask", question, *paths)[0] if size != "thumbnail" else float("nan")
            cells.append((timed(agent.chat, question, paths)[0], in_batch, ask(question, paths)[1], new))
        print(
            f"| {tool} | "
            + " | ".join(
                " / ".join(f"{each:.2f}" for each in pair).replace("nan", "–") for pair in zip(*cells, strict=True)
            )
            + " |",
            flush=True,
        )
    peak = int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{server}/status").read_text())[1]) * 1024 / 1e9
    print(f"\nThe server's peak memory: {peak:.2f} GB")
