"""Pictures, small tools and a scripted OpenAI-compatible server for the tests."""

import contextlib
import io
import json
import socket
import struct
import subprocess
import sys
import threading
import time
import zlib
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from agentlego.tools import BaseTool
from agentlego.types import ImageIO
from PIL import Image, ImageDraw, ImageFont

from agent_app.core.context import CallContext

CONTEXT = CallContext()
ROOT = Path(__file__).parent.parent
ASTRONAUT, CAT, COFFEE, COINS, RECEIPT = (
    ROOT / "assets" / name for name in ("astronaut.jpg", "cat.jpg", "coffee.jpg", "coins.jpg", "receipt.png")
)
COMMAND = [sys.executable, "-m", "agent_app"]


def encoded(image, format="PNG", **options):
    buffer = io.BytesIO()
    image.save(buffer, format, **options)
    return buffer.getvalue()


def png_header(width, height):
    def part(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    return (
        b"\x89PNG\r\n\x1a\n" + part(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)) + part(b"IDAT", b"")
    )


def plain(colour, size=(40, 30)):
    return Image.new("RGB", size, colour)


def printed(*lines, width=640):
    """A page with a row for each line. A pair is a label on the left and a value on the right."""
    page = plain("white", (width, 60 * len(lines) + 40))
    draw, font = ImageDraw.Draw(page), ImageFont.load_default(32)
    for row, line in enumerate(lines):
        label, value = (line, "") if isinstance(line, str) else line
        draw.text((20, 30 + 60 * row), label, "black", font)
        draw.text((width - 20, 30 + 60 * row), value, "black", font, "ra")
    return page


def pdf(*pages, password=None, columns=(20, 110, 160)):
    """Each page is rows of cells parted by bars, or a picture."""
    from fpdf import FPDF

    document = FPDF()
    document.set_font("Helvetica", size=12)
    if password:
        document.set_encryption("owner", password)
    for page in pages:
        document.add_page()
        if not isinstance(page, list):
            document.image(page, 10, 10, h=200)
            continue
        for number, row in enumerate(page):
            for left, cell in zip(columns, row.split("|"), strict=False):
                document.text(left, 20 + 7 * number, cell)
    return bytes(document.output())


def bill(shop="Quill Print Ltd", day="21 May 2026", sign="$", net=40):
    return [
        shop,
        f"Date: {day}",
        f"Paper|{sign}{net:.2f}",
        f"Subtotal|{sign}{net:.2f}",
        f"Tax|{sign}{net / 10:.2f}",
        f"Total|{sign}{net * 1.1:.2f}",
    ]


def call(tool, **arguments):
    return f"Thought: I need {tool}.\nAction: {tool}\nAction Input: {json.dumps(arguments)}"


def answer(text):
    return f"Thought: I know.\nFinal Answer: {text}"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.02)
    return result


@contextlib.contextmanager
def started(command, **options):
    """A process that is gone after the block, even if the test fails or the process hangs."""
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Echo(BaseTool):
    default_desc = "Repeat the text."

    def __init__(self, **options):
        super().__init__(**options)
        self.calls = []

    def apply(self, text: str, loud: bool = False, times: int = 1) -> str:
        self.calls.append((text, loud, times))
        return (text.upper() if loud else text) * times


class Colour(BaseTool):
    default_desc = "The colour of the first pixel."

    def apply(self, image: ImageIO) -> str:
        return str(image.to_pil().getpixel((0, 0)))


def chunk(finish_reason=None, **delta):
    choice = {"index": 0, "delta": delta, "finish_reason": finish_reason}
    return {"id": "1", "object": "chat.completion.chunk", "created": 0, "model": "scripted", "choices": [choice]}


def text_chunks(text, finish_reason="stop"):
    return [*(chunk(content=text[start : start + 7]) for start in range(0, len(text), 7)), chunk(finish_reason)]


class Failure:
    def __init__(self, status, body="", **headers):
        self.status, self.body, self.headers = status, body, headers


class ScriptedServer(ThreadingHTTPServer):
    """A reply is text, an iterable of chunks, a Failure, or a function from the request to one of those."""

    daemon_threads = True
    request_queue_size = 128

    def __init__(self, path="/v1"):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.path, self.url = path, f"http://127.0.0.1:{self.server_port}{path}"
        self.replies, self.requests, self.headers = [], [], []
        self.models = ["scripted"]
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *arguments):
        pass

    def do_GET(self):
        is_known = self.path == f"{self.server.path}/models"
        models = {"object": "list", "data": [{"id": name, "object": "model"} for name in self.server.models]}
        self._send(Failure(200, models) if is_known else Failure(404, "Not Found"))

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.path != f"{self.server.path}/chat/completions":
            return self._send(Failure(404, "Not Found"))
        self.server.requests.append(request)
        self.server.headers.append(self.headers)
        replies = self.server.replies
        reply = replies.pop(0) if len(replies) > 1 else replies[0]
        reply = reply(request) if callable(reply) else reply
        if isinstance(reply, Failure):
            return self._send(reply)
        with contextlib.suppress(OSError):
            self.send_response(200)
            self.send_header("Content-Type", "text/event-stream")
            self.end_headers()
            for each in text_chunks(reply) if isinstance(reply, str) else reply:
                self.wfile.write(f"data: {json.dumps(each)}\n\n".encode())

    def _send(self, reply):
        is_json = isinstance(reply.body, dict)
        self.send_response(reply.status)
        self.send_header("Content-Type", "application/json" if is_json else "text/html")
        for name, value in reply.headers.items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        self.wfile.write((json.dumps(reply.body) if is_json else reply.body).encode())
