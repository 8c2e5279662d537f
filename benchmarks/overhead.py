"""How many rows a second a batch can do around a model that takes no time: python benchmarks/overhead.py PHOTOS

No card can make a batch faster than this. Each row has its ReAct run, its trace, and its place in the index.
"""

import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from measuring import SCRATCH, copies, timed
from PIL import Image

from agent_app import build_agent
from agent_app.media.picture import load_picture

QUESTION, ROWS = "How many people are there?", 3000
agent, photos = build_agent(profile="compact", device="cpu"), sorted(Path(sys.argv[1]).glob("*.jpg"))
detector = agent.tools["CountGivenObject"].detector()
[found] = detector.look_at_all([detector.prepared(load_picture(photos[0]))])
# In the place of a card, so that the work before and after it is that of the GPU path.
detector.on_card, detector.worker.batch_size = lambda images, size: [found] * len(images), 64
Image.new("RGB", (8, 8)).save(SCRATCH / "tiny.jpg")

for name, sources in (("nothing to decode", [SCRATCH / "tiny.jpg"]), ("photos", photos)):
    folder = copies(name, sources, ROWS)
    seconds, rows = timed(list, agent.batch(folder, QUESTION, SCRATCH / f"{name}.jsonl"))
    assert all(row.status == "answered" and row.trace.exists() for row in rows)
    with ThreadPoolExecutor(cores := os.process_cpu_count()) as pool:
        decoding = timed(list, pool.map(lambda path: np.array(Image.open(path).convert("RGB")).size, folder.iterdir()))[
            0
        ]
    print(f"{name}, {cores} cores: {ROWS / seconds:.0f} rows a second, {seconds / decoding:.2f}x decoding alone")
