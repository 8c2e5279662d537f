import json
import os
import runpy
import shutil
import sys
import threading
from datetime import date, timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest
from aiosmtpd.controller import Controller
from support import RECEIPT, ROOT, free_port, printed


@pytest.fixture
def run(monkeypatch, capsys):
    def example(name, *arguments):
        script = ROOT / "examples" / name / f"{name}.py"
        monkeypatch.syspath_prepend(script.parent)
        monkeypatch.setattr(sys, "argv", [str(script), *map(os.fspath, arguments)])
        runpy.run_path(str(script), run_name="__main__")
        return capsys.readouterr().out.splitlines()

    return example


class OpenMeteo(BaseHTTPRequestHandler):
    def do_GET(self):
        query = dict(parse_qsl(urlsplit(self.path).query))
        # A search with no match leaves `results` out.
        reply = {"generationtime_ms": 0.1}
        if query.get("name") == "北京" and query["language"] == "zh":
            reply["results"] = [{"name": "北京", "latitude": 39.9, "longitude": 116.4}]
        elif query.get("latitude") == "39.9":
            reply["current"] = dict(zip(query["current"].split(","), (-3.5, 73), strict=True))
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())


def test_assistant(run, monkeypatch, tmp_path):
    with HTTPServer(("127.0.0.1", 0), OpenMeteo) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        for name in ("PLACES_URL", "FORECAST_URL"):
            monkeypatch.setenv(name, f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.setenv("SCHEDULE", str(tmp_path / "schedule.txt"))
        asked = [
            "现在几点了？帮我安排明天上午十点开会",
            "北京天气怎么样？顺便算一下(12+8)*3",
            "亚特兰蒂斯天气怎么样？",
            "Show my schedule",
        ]
        now, planned, weather, sum, unknown, schedule = run("assistant", *asked)
        server.shutdown()
    event = f"{date.today() + timedelta(1)} 10:00 开会"
    assert (str(date.today()) in now, planned, schedule) == (True, f"已安排：{event}。", event)
    assert (weather, sum) == ("北京: 雪, -3.5 °C", "(12+8)*3 等于 60。")
    assert unknown.endswith("找不到名叫“亚特兰蒂斯”的城市。")


def test_expenses(run, tmp_path):
    class Inbox(list):
        async def handle_DATA(self, server, session, envelope):
            self.append(envelope.content.decode())
            return "250 OK"

    folder, inbox, port = tmp_path / "in", Inbox(), free_port()
    folder.mkdir()
    for name in ("a.png", "b.png"):
        shutil.copy(RECEIPT, folder / name)
    printed(("Date", "2026-04-20"), ("Total", "180.00")).save(folder / "c.png")
    printed("CORNER SHOP", ("Total", "8.00")).save(folder / "d.png")
    policy = tmp_path / "policy.toml"
    policy.write_text((ROOT / "examples/expenses/policy.toml").read_text().replace("8025", str(port)))
    assert run("expenses", folder, policy, tmp_path)[0].startswith("a.png: not sent")
    mail = Controller(inbox, "127.0.0.1", port)
    mail.start()
    first, second = (run("expenses", folder, policy, tmp_path) for _ in range(2))
    mail.stop()
    assert (
        first
        == second
        == [
            "a.png: approved",
            "b.png: already approved as a.png: 14.30 on 2026-03-14",
            "c.png: the total 180.00 is not within 50.00",
            "d.png: no date could be read",
        ]
    )
    assert ["14.30" in message for message in inbox] == [True]
    queue = [json.loads(line) for line in (tmp_path / "review.jsonl").read_text().splitlines()]
    assert [all(Path(trace).exists() for trace in each["traces"]) for each in queue] == [True] * 3
