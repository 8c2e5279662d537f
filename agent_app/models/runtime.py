"""Run a network on arrays: with OpenVINO on a CPU, from a copy that is converted once, or else with PyTorch."""

import hashlib
import importlib.metadata
import logging
import os
import platform
import shutil
import subprocess
import sys
import threading
import time
import zlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from filelock import FileLock

from agent_app.activity import current_activity
from agent_app.device import is_cuda
from agent_app.locations import cache_home, private_folder

if TYPE_CHECKING:
    import torch

# Each of these libraries reports its use to its maker unless told otherwise before it is imported.
for _switch in ("OPENVINO_TELEMETRY_OPTOUT", "NNCF_CI", "HF_HUB_DISABLE_TELEMETRY"):
    os.environ.setdefault(_switch, "1")

MODEL_FILE = "model.xml"
# Raise this when a network or its conversion changes.
_CONVERSION_VERSION = 1
_RETRY_SECONDS = 24 * 3600
Network = Callable[..., Sequence[np.ndarray]]
log = logging.getLogger(__name__)


def compile_model(model: Any, side_by_side: bool = False) -> Network:
    """`side_by_side` suits a small network that several threads call at once."""
    import openvino

    # Left alone, OpenVINO picks 16-bit or 8-bit arithmetic on some processors, and answers would vary with the machine.
    options = {"INFERENCE_PRECISION_HINT": "f32", "DYNAMIC_QUANTIZATION_GROUP_SIZE": 0, "ENABLE_CPU_PINNING": False}
    # It keeps kernels for each input shape that it has seen, which by default grows for thousands of pictures.
    options |= {"CPU_RUNTIME_CACHE_CAPACITY": 500, "PERFORMANCE_HINT": "THROUGHPUT" if side_by_side else "LATENCY"}
    compiled, own = openvino.Core().compile_model(model, "CPU", options), threading.local()

    def run(*inputs: np.ndarray) -> Sequence[np.ndarray]:
        if not hasattr(own, "request"):
            own.request = compiled.create_infer_request()
        return own.request.infer(list(inputs), share_inputs=True).to_tuple()

    return run


def converted(kind: str, name: str, weights: Path) -> Network | None:
    """None if it cannot be had, in which case PyTorch does the work."""
    try:
        files = [
            (path.name, path.stat().st_size, path.stat().st_mtime_ns) for path in sorted(weights.glob("*.safetensors"))
        ]
        source = (
            _CONVERSION_VERSION,
            weights.resolve(),
            files,
            importlib.metadata.version("openvino"),
            platform.machine(),
        )
        folder = (
            private_folder(cache_home() / "converted")
            / f"{kind}-{hashlib.sha256(repr(source).encode()).hexdigest()[:20]}"
        )
        if not _is_whole(folder):
            with current_activity().loading(f"{name} (converting it for this CPU, once)"), FileLock(f"{folder}.lock"):
                if not _is_whole(folder):
                    _convert(kind, weights, folder)
        return compile_model(folder / MODEL_FILE)
    except (OSError, ImportError, RuntimeError) as error:
        log.warning("%s runs on PyTorch, which is slower: %s", name, error)
        return None


def _checksum(folder: Path) -> str:
    checksum = 0
    for path in sorted(folder.glob("model.*")):
        with path.open("rb") as file:
            while block := file.read(1 << 20):
                checksum = zlib.crc32(block, checksum)
    return str(checksum)


def _is_whole(folder: Path) -> bool:
    """The checksum is written last, so it also tells a finished conversion from one that was cut short."""
    return (folder / "checksum").exists() and (folder / "checksum").read_bytes() == _checksum(folder).encode()


def _convert(kind: str, weights: Path, folder: Path) -> None:
    failure = folder.with_suffix(".failed")
    if failure.exists() and time.time() - failure.stat().st_mtime < _RETRY_SECONDS:
        raise RuntimeError(f"it could not be converted; see {failure}")
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    command = [sys.executable, "-P", "-m", "agent_app.models.conversion", kind, str(weights), str(folder)]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace")
    if done.returncode:
        # Ctrl-C and the out-of-memory killer say nothing about the next try.
        if done.returncode == 1:
            failure.write_text(done.stderr, encoding="utf-8")
        raise RuntimeError(f"it could not be converted ({done.stderr.strip().rpartition(chr(10))[2]})")
    (folder / "checksum").write_text(_checksum(folder))


def on_pytorch(module: "torch.nn.Module", device: str) -> Network:
    import torch

    from agent_app.models.residency import Resident

    resident, on_gpu = Resident(module, device), is_cuda(device)

    def run(*arrays: np.ndarray) -> list[np.ndarray]:
        tensors = (torch.from_numpy(array) for array in arrays)
        inputs = [tensor.pin_memory().to(device, non_blocking=True) if on_gpu else tensor for tensor in tensors]
        with resident, torch.inference_mode(), torch.autocast("cuda", torch.float16, enabled=on_gpu):
            return [output.float().cpu().numpy() for output in module(*inputs)]

    return run
