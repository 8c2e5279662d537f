"""The web app's latency, alone and with 50 visitors at once: python benchmarks/web.py FOLDER_OF_JPEGS"""

import re
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from html import unescape
from pathlib import Path

import httpx
import numpy as np
from measuring import timed
from serving import visitor, web_server

from agent_app import build_agent

QUESTION, VISITORS = "What objects are there?", 50
photos, agent = sorted(Path(sys.argv[1]).glob("*.jpg")), build_agent()
crowd, singles = photos[:VISITORS], photos[VISITORS : VISITORS + 11]
everyone = threading.Barrier(VISITORS)


def visit(url, photo):
    """As the page does it, with a cookie of the visitor's own."""
    with httpx.Client(base_url=url, timeout=300) as client:
        client.get("/")
        [path] = client.post("/gradio_api/upload", files={"files": (photo.name, photo.read_bytes())}).json()
        typed = {"text": QUESTION, "files": [{"path": path, "meta": {"_type": "gradio.FileData"}}]}
        everyone.wait()
        started, state = time.perf_counter(), {"turns": [], "version": 0}
        client.post("/gradio_api/run/chat", json={"data": ["a", typed, None, list(agent.tools), 6]})
        while not state["turns"]:
            state = client.get("/mine/chat/state", params={"name": "a", "version": state["version"]}).json()
    return time.perf_counter() - started, unescape(re.search(r'class="answer[^>]*>(.*?)</p>', state["turns"][0])[1])


with web_server() as (url, _):
    with visitor(url) as ask:
        runs = [(*ask(QUESTION, [photo]), timed(agent.chat, QUESTION, photo)[0]) for photo in singles][1:]
    first, page, api = np.median(runs, axis=0)
    print(f"One visitor, median of {len(runs)}: first step {first:.2f} s, answer {page:.2f} s, Python API {api:.2f} s")
    expected = [agent.chat(QUESTION, photo).answer for photo in crowd]
    with ThreadPoolExecutor(VISITORS) as pool:
        seconds, answers = zip(*pool.map(lambda photo: visit(url, photo), crowd), strict=True)
    own = sum(one == other for one, other in zip(answers, expected, strict=True))
    print(
        f"{VISITORS} at once: {own} got their own answer; "
        f"p50 {np.median(seconds):.1f} s, p95 {np.percentile(seconds, 95):.1f} s"
    )
