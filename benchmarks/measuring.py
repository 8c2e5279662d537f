"""What the benchmarks share."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PIL import Image

from agent_app.media.memory import forget

COMMAND = [sys.executable, "-m", "agent_app"]
_scratch = tempfile.TemporaryDirectory(prefix="agent-app-benchmark-")
SCRATCH = Path(_scratch.name)
os.environ["AGENT_APP_HOME"] = str(SCRATCH / "home")
# A child would otherwise report this large process's memory as its own peak.
_LAUNCHER = """
import resource, subprocess, sys, time
started = time.perf_counter()
subprocess.run(sys.argv[1:], stderr=subprocess.DEVNULL)
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(time.perf_counter() - started, peak * 1024 / 1e9, file=sys.stderr)
"""


def timed(function, *arguments, remember=False):
    """Seconds and the result, with nothing known from earlier questions."""
    if not remember:
        forget()
    started = time.perf_counter()
    result = function(*arguments)
    return time.perf_counter() - started, result


def process(*command):
    """Seconds, peak gigabytes and stdout of a new process."""
    done = subprocess.run([sys.executable, "-c", _LAUNCHER, *map(str, command)], capture_output=True, text=True)
    return *map(float, done.stderr.split()), done.stdout


def copies(name, sources, count, pixels=None):
    """A folder of pictures that all differ in content, so that no run can reuse another's work."""
    folder = SCRATCH / name
    folder.mkdir()
    for number in range(count):
        source, target = Path(sources[number % len(sources)]), folder / f"{number:06}.jpg"
        if pixels:
            image = Image.open(source).convert("RGB")
            scale = (pixels / image.width / image.height) ** 0.5
            image.resize((round(image.width * scale), round(image.height * scale))).save(target, quality=92)
        target.write_bytes((target if pixels else source).read_bytes() + f"{name} {number}".encode())
    return folder
