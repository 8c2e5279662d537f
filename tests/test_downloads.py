"""Downloads that go wrong, from a hub on loopback."""

import contextlib
import hashlib
import json
import os
import signal
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np
import pytest
import safetensors.numpy
from support import CAT, COMMAND, started

COMMIT = "a" * 40
FILES = {"config.json": b"{}", "model.safetensors": safetensors.numpy.save({"weights": np.arange(3_000_000)})}


class Hub(BaseHTTPRequestHandler):
    def log_message(self, *arguments):
        pass

    def do_HEAD(self):
        name = self.path.partition("?")[0].rpartition("/")[2]
        listing = [{"type": "file", "path": path, "size": len(data), "oid": COMMIT} for path, data in FILES.items()]
        facts = listing if "/tree/" in self.path else {"id": "ours/model", "sha": COMMIT}
        body = FILES.get(name) or json.dumps(facts).encode()
        self.send_response(200)
        self.send_header("X-Repo-Commit", COMMIT)
        self.send_header("ETag", hashlib.sha256(body).hexdigest())
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        return body

    def do_GET(self):
        body = self.do_HEAD()
        half = len(body) // 2
        with contextlib.suppress(OSError):
            self.wfile.write(body[:half])
            if body is FILES["model.safetensors"]:
                self.server.is_halfway.set()
                self.server.may_go_on.wait()
            self.wfile.write(body[half:])


@pytest.fixture
def hub(tmp_path, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.is_halfway, server.may_go_on = threading.Event(), threading.Event()
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))
        monkeypatch.setenv("HF_HUB_DISABLE_IMPLICIT_TOKEN", "1")
        # Mirrors of the hub ask for a timeout of years, since they may have to fetch a model before they reply.
        monkeypatch.setenv("HF_HUB_ETAG_TIMEOUT", "1500000000")
        monkeypatch.delenv("HF_HUB_OFFLINE", raising=False)
        yield server
        server.may_go_on.set()
        server.shutdown()


def fetched():
    script = "from agent_app.models.loading import CallContext, fetch; print(fetch(CallContext(), 'ours/model'))"
    return Path(subprocess.check_output([sys.executable, "-c", script], text=True).strip())


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("fault", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_download_ends_at_once_and_heals(fault, hub, tmp_path):
    (tmp_path / "a.yaml").write_text("extends: compact\ndetector: {model: ours/model}")
    with started([*COMMAND, "ask", "How many cats?", CAT, "--profile", tmp_path / "a.yaml"]) as process:
        assert hub.is_halfway.wait(120)
        process.send_signal(fault)
        assert process.wait(30) in (130, -signal.SIGKILL)
    hub.may_go_on.set()
    assert contents(fetched()) == FILES


def test_damaged_weights_are_fetched_again(hub):
    hub.may_go_on.set()
    for path in fetched().iterdir():
        os.truncate(path, path.stat().st_size // 2)
    assert contents(fetched()) == FILES
