"""Every sample in the README and the docs, in the order of its page."""

import re
import shlex
import shutil

import pytest
import typer.main
from support import ROOT

from agent_app.config.settings import Settings
from agent_app.interfaces.cli import app

PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/**/*.md")])
# These wait for a person or a service, and have tests of their own. Here their words are only checked.
NOT_RUN = re.compile(r"agent-app (web|chat|mcp)|--provider|--base-url|--ray|--download")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_samples(page, cli, home, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "assets", tmp_path / "assets")
    monkeypatch.chdir(tmp_path)
    text, printed = page.read_text(), ""
    for target in re.findall(r"\]\((?!http)([^)#]+)", text):
        assert (page.parent / target).exists(), target
    for language, name, code in re.findall(r'^```(\w+)(?: title="(.+?)")?\n(.*?)^```', text, re.DOTALL | re.MULTILINE):
        if name:
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(code)
        elif language == "python":
            exec(code, {"__name__": "sample"})
        elif language == "output":
            # An ellipsis stands for what is left out.
            assert re.search(".*".join(map(re.escape, code.strip().split("…"))), printed, re.DOTALL), printed
        elif language != "text":
            printed = "".join(check_command(line, cli) or "" for line in code.splitlines())


def check_command(line, cli):
    program, *words = shlex.split(line.removeprefix(".venv/bin/"), comments=True)
    if program == "make":
        assert f"\n{words[0]}:" in (ROOT / "Makefile").read_text()
    elif program == "python":
        assert (ROOT / words[0]).is_file()
    elif NOT_RUN.search(line):
        typer.main.get_command(app).commands[words[0]].make_context(words[0], words[1:])
    else:
        done = cli(*words)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout or done.stderr


def test_every_setting_is_documented():
    assert [name for name in Settings.model_fields if f"`{name}`" not in (ROOT / "docs/settings.md").read_text()] == []
