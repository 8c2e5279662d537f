"""2,000 mixed questions through one agent on 8 threads. Each has an answer of its own, so a crossed one shows."""

import os
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import measuring  # noqa: F401 (keeps the traces out of the user's data folder)
from PIL import Image, ImageDraw, ImageFont

from agent_app import build_agent
from agent_app.core.locations import ASSETS

agent = build_agent()
photos = [(ASSETS / name).read_bytes() for name in ("cat.jpg", "coffee.jpg")]


def is_right(number):
    kind, has_cat = number % 20, number // 20 % 2 == 0
    photo = photos[not has_cat] + str(number).encode()
    if kind == 0:
        page = Image.new("RGB", (420, 90), "white")
        ImageDraw.Draw(page).text((20, 20), f"Total {number + 1}.50", "black", ImageFont.load_default(40))
        return agent.chat("What is the total?", page).value == number + 1.5
    if kind < 3:
        return agent.chat(("How many cats?", "把猫框出来")[kind - 1], photo).value == has_cat
    if number % 100 == 3:
        return ("cat" in agent.chat("Describe the picture.", photo).answer) == has_cat
    if kind < 12:
        return agent.chat("What size is this picture?", Image.new("RGB", (number + 1, 9))).value == f"{number + 1}x9"
    return agent.chat(f"What is {number} * 3?").value == number * 3


with ThreadPoolExecutor(8) as pool:
    for start in range(0, 2000, 400):
        wrong = list(pool.map(is_right, range(start, start + 400))).count(False)
        memory = int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e9
        files, temporary = (len(list(Path(place).iterdir())) for place in ("/proc/self/fd", tempfile.gettempdir()))
        print(
            f"{start + 400}: {wrong} wrong, {memory:.2f} GB, {threading.active_count()} threads, "
            f"{files} open files, {temporary} temporary"
        )
