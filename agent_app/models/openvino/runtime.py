"""Run a network on arrays with OpenVINO, from a copy that is converted once."""

import contextlib
import functools
import hashlib
import importlib.metadata
import json
import logging
import os
import shutil
import subprocess
import sys
import threading
import time
import zlib
from collections.abc import Callable, Sequence
from pathlib import Path
from subprocess import PIPE, STDOUT
from typing import Any

import numpy as np
from filelock import FileLock

from agent_app.core.context import CONVERTING, CallContext
from agent_app.core.locations import cache_home, private_folder
from agent_app.models.interfaces import Network
from agent_app.models.loading import fetch, on_disk

# Each of these libraries reports its use to its maker unless told otherwise before it is imported.
for _switch in ("OPENVINO_TELEMETRY_OPTOUT", "NNCF_CI", "HF_HUB_DISABLE_TELEMETRY"):
    os.environ.setdefault(_switch, "1")

_MODEL_FILE = "model.blob"
_OPTIONS = {
    # Left alone, OpenVINO picks 16-bit or 8-bit arithmetic on some processors, and answers would vary with the machine.
    "INFERENCE_PRECISION_HINT": "f32",
    "DYNAMIC_QUANTIZATION_GROUP_SIZE": 0,
    "ENABLE_CPU_PINNING": False,
    # It keeps kernels for each input shape that it has seen, which by default grows for thousands of pictures.
    "CPU_RUNTIME_CACHE_CAPACITY": 500,
}
PROGRESS_MARK = "share done: "
# Raise this when a network or its conversion changes.
_CONVERSION_VERSION = 4
_RETRY_SECONDS = 24 * 3600
_idle_converters: list[subprocess.Popen[str]] = []
log = logging.getLogger(__name__)


def compile_model(model: Any, kind: str = "") -> Network:
    return _as_network(_core().compile_model(model, "CPU", _options(kind)))


def compile_for_any_size(file: Path) -> tuple[Network, list[str]]:
    """An ONNX network for one picture, whatever size it was exported with, and the names of its outputs."""
    model = _core().read_model(file)
    model.reshape([1, 3, -1, -1])
    return compile_model(model), [each.any_name for each in model.outputs]


def save_compiled(model: Any, kind: str, folder: Path) -> None:
    """Loading this takes half as long as compiling the model again."""
    (folder / _MODEL_FILE).write_bytes(_core().compile_model(model, "CPU", _options(kind)).export_model().getbuffer())


def _options(kind: str) -> dict[str, Any]:
    """Several threads call the line reader at once; any other network has all the cores to itself."""
    return _OPTIONS | {"PERFORMANCE_HINT": "THROUGHPUT" if kind == "line_reader" else "LATENCY"}


def _core() -> Any:
    import openvino

    return openvino.Core()


def _as_network(compiled: Any, weights: object = None) -> Network:
    """`weights` is memory that the network points into, and that must live as long."""
    own = threading.local()

    def run(*inputs: np.ndarray) -> Sequence[np.ndarray]:
        if not hasattr(own, "request"):
            own.request, own.weights = compiled.create_infer_request(), weights
        return own.request.infer(list(inputs), share_inputs=True).to_tuple()

    return run


def converted(context: CallContext, kind: str, name: str, weights: Path) -> Network | None:
    """The converted network, made on first use. None if that fails; the published one then does the work."""
    label = f"{name} {CONVERTING}"
    try:
        folder = private_folder(cache_home() / "converted") / f"{kind}-{_fingerprint(weights)}"
        if not _is_whole(folder):
            with context.loading(label), FileLock(f"{folder}.lock"):
                if not _is_whole(folder):
                    _convert(kind, weights, folder, functools.partial(context.on_load, label))
        return _imported(folder / _MODEL_FILE, kind)
    except (OSError, ImportError, RuntimeError) as error:
        log.warning("%s runs unconverted, which is slower: %s", name, error)
        return None


def _imported(file: Path, kind: str) -> Network:
    """The file is mapped and not read, which saves two copies of the weights."""
    import openvino

    content = openvino.Tensor(np.memmap(file, mode="c"), shared_memory=True)
    return _as_network(_core().import_model(content, "CPU", _options(kind)), content)


def _fingerprint(weights: Path) -> str:
    paths = sorted(weights.glob("*.safetensors")) if weights.is_dir() else [weights]
    files = [(path.name, path.stat().st_size, path.stat().st_mtime_ns) for path in paths]
    # Machines may share a home folder, and a network is checked and compiled for one kind of processor.
    processor = _core().get_property("CPU", "FULL_DEVICE_NAME"), np.show_config("dicts")["SIMD Extensions"]
    source = (_CONVERSION_VERSION, weights.resolve(), files, importlib.metadata.version("openvino"), processor)
    return hashlib.sha256(repr(source).encode()).hexdigest()[:20]


def _checksum(folder: Path) -> bytes:
    return str(zlib.crc32(np.memmap(folder / _MODEL_FILE, mode="r").data)).encode()


def _is_whole(folder: Path) -> bool:
    """The checksum is written last, so it also tells a finished conversion from one that was cut short."""
    with contextlib.suppress(FileNotFoundError, ValueError):
        return (folder / "checksum").read_bytes() == _checksum(folder)
    return False


def fetch_to_convert(context: CallContext, name: str, conversions: int) -> Path:
    """As `fetch`. A converter spends its first ten seconds on imports, which it can do during the download."""
    if folder := on_disk(name):
        return folder
    started = [_new_converter() for _ in range(conversions)]
    try:
        folder = fetch(context, name)
    except BaseException:
        for process in started:
            process.kill()
            process.communicate()
        raise
    _idle_converters.extend(started)
    return folder


def _new_converter() -> subprocess.Popen[str]:
    """It waits for its job on stdin, and ends if none comes within ten minutes or before this process ends."""
    command = [sys.executable, "-P", "-m", "agent_app.models.openvino.conversion"]
    return subprocess.Popen(command, stdin=PIPE, stdout=PIPE, stderr=STDOUT, text=True, errors="replace")


def _converter() -> subprocess.Popen[str]:
    with contextlib.suppress(IndexError):
        while (process := _idle_converters.pop()).poll() is not None:
            process.communicate()
        return process
    return _new_converter()


def _convert(kind: str, weights: Path, folder: Path, report: Callable[[float], None]) -> None:
    failure = folder.with_suffix(".failed")
    if failure.exists() and time.time() - failure.stat().st_mtime < _RETRY_SECONDS:
        raise RuntimeError(f"it could not be converted; see {failure}")
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    said = [""]
    with _converter() as process:
        assert process.stdin and process.stdout
        with process.stdin:
            json.dump([kind, str(weights.absolute()), str(folder.absolute())], process.stdin)
        for line in process.stdout:
            if line.startswith(PROGRESS_MARK):
                report(float(line.removeprefix(PROGRESS_MARK)))
            else:
                said.append(line)
    if process.returncode:
        # Ctrl-C and the out-of-memory killer say nothing about the next try.
        if process.returncode == 1:
            failure.write_text("".join(said), encoding="utf-8")
        raise RuntimeError(f"it could not be converted ({said[-1].strip()})")
    (folder / "checksum").write_bytes(_checksum(folder))
