"""Time each job through each interface, on a small and a large input: python benchmarks/tools.py [JOB]..."""

import io
import secrets
import sys
from pathlib import Path

import av
from measuring import COMMAND, SCRATCH, process, timed
from PIL import Image
from serving import visitor, web_server

from agent_app import build_agent
from agent_app.core.locations import ASSETS

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from support import bill, encoded, pdf


def photo(name):
    """A thumbnail, or 50 megapixels."""

    def make(is_large):
        image = Image.open(ASSETS / name).convert("RGB")
        scale = ((50e6 if is_large else 40_000) / image.width / image.height) ** 0.5
        return ".jpg", encoded(image.resize([round(side * scale) for side in image.size]), "JPEG", quality=92)

    return make


def document(is_large):
    return ".pdf", pdf(*[["Terms and conditions"] * 30] * (199 * is_large), bill())


def clip(is_large):
    """A pan over a photo: 2 s of 240p, or 10 s of 720p."""
    (width, height), frames = ((1280, 720), 250) if is_large else ((426, 240), 50)
    scene = Image.open(ASSETS / "astronaut.jpg").resize((width + 2 * frames, height))
    with av.open(file := io.BytesIO(), "w", "mp4") as target:
        stream = target.add_stream("libx264", 25, width=width, height=height, options={"preset": "ultrafast"})
        for left in range(0, 2 * frames, 2):
            target.mux(stream.encode(av.VideoFrame.from_image(scene.crop((left, 0, left + width, height)))))
        target.mux(stream.encode())
    return ".mp4", file.getvalue()


coffee, receipt, person = map(photo, ("coffee.jpg", "receipt.png", "astronaut.jpg"))
JOBS = {
    "count": ("How many cups are there?", coffee),
    "caption": ("Describe the picture.", coffee),
    "open question": ("What is on the saucer?", coffee),
    "classify": ("Is this a beach or a cafe?", coffee),
    "read text": ("Read the text.", receipt),
    "line items": ("List the line items", receipt),
    "barcode": ("Scan the barcode.", coffee),
    "draw boxes": ("Draw a box around the cup.", coffee),
    "blur faces": ("Blur the faces", person),
    "cut out": ("Cut out the cup.", coffee),
    "PDF total": ("What is the total?", document),
    "video count": ("How many people are there?", clip),
    "video blur": ("Blur the people", clip),
}


def unseen(suffix, content):
    """In a folder of its own, and ending in an empty MP4 box that every reader passes over and no cache knows."""
    (folder := SCRATCH / secrets.token_hex(8)).mkdir()
    (folder / f"a{suffix}").write_bytes(content + b"\0\0\0\x10free" + secrets.token_bytes(8))
    return folder / f"a{suffix}"


agent = build_agent()
print("| job | Python | batch | web | command |\n|---|---|---|---|---|")
with web_server() as (url, _), visitor(url) as ask:
    for job in sys.argv[1:] or JOBS:
        (question, make), cells = JOBS[job], []
        agent.chat(question, unseen(*make(False)))
        ask(question, [unseen(*make(False))])
        for made in map(make, (False, True)):
            seconds, result = timed(agent.chat, question, unseen(*made))
            assert result.steps and result.status != "error", result.answer
            in_batch, on_page = (
                timed(list, agent.batch(unseen(*made).parent, question))[0],
                ask(question, [unseen(*made)]),
            )
            cells.append((seconds, in_batch, on_page[1], process(*COMMAND, "ask", question, unseen(*made))[0]))
        print(f"| {job} |", *(f"{small:.2f} / {large:.2f} |" for small, large in zip(*cells, strict=True)), flush=True)
