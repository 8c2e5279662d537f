"""Choose where models run, and in which precision."""

import ctypes
import functools
import os
import re
import sys
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from agent_app.core.errors import InputError

if TYPE_CHECKING:
    import torch


class DeviceWarning(UserWarning):
    """The card is not used as it could be, which changes speed and perhaps answers."""


def choose_device(wanted: str | None = None) -> str:
    if wanted == "cpu" or (wanted in (None, "auto") and not _has_driver()):
        return "cpu"
    import torch

    if wanted in (None, "auto"):
        count = torch.cuda.device_count() if torch.cuda.is_available() else 0
        usable = next((index for index in range(count) if not _lack_of_kernels(index)), None)
        if count and usable is None:
            warnings.warn(f"{_lack_of_kernels(0)}, so the CPU is used", DeviceWarning, stacklevel=2)
        return "cpu" if usable is None else f"cuda:{usable}"
    device = torch.device(wanted)
    if device.type != "cuda":
        return str(device)
    index = device.index or 0
    if index >= torch.cuda.device_count():
        raise InputError(f"device {wanted} is not there: PyTorch sees {torch.cuda.device_count()} CUDA GPUs")
    if cause := _lack_of_kernels(index):
        raise InputError(f"{cause}; install a build for it, or use --device cpu")
    return f"cuda:{index}"


@functools.cache
def _has_driver() -> bool:
    """Without one there is no need to import PyTorch, which takes seconds. ROCm's build also calls its cards cuda."""
    try:
        ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1")
    except OSError:
        return Path("/dev/kfd").exists()
    return True


def _lack_of_kernels(index: int) -> str | None:
    import torch

    capability = torch.cuda.get_device_capability(index)
    if torch.version.hip or has_kernels(torch.cuda.get_arch_list(), capability):
        return None
    return f"this build of PyTorch has no kernels for the {torch.cuda.get_device_name(index)}"


def has_kernels(architectures: Sequence[str], capability: tuple[int, int]) -> bool:
    """Machine code (sm_80) runs on later cards of its generation, and PTX (compute_80) on any later card."""
    for kind, major, minor in re.findall(r"(sm|compute)_(\d+)(\d)", " ".join(architectures)):
        if (int(major), int(minor)) <= capability and (kind == "compute" or int(major) == capability[0]):
            return True
    return False


def pictures_at_once(device: str) -> int:
    """On a CPU, enough to decode ahead of the model. On a GPU, enough to fill one batch while another runs."""
    return 64 if is_cuda(device) else max(3, min(8, os.cpu_count() or 1))


def is_cuda(device: str) -> bool:
    return device.startswith("cuda")


def free_gigabytes(device: str) -> float:
    """GPU memory that this process can use, counting what it already holds."""
    if not is_cuda(device):
        return 0.0
    import torch

    return (torch.cuda.mem_get_info(device)[0] + torch.cuda.memory_reserved(device)) / 2**30


def language_model_dtype(device: str) -> "torch.dtype":
    import torch

    if not is_cuda(device):
        return torch.float32
    return torch.bfloat16 if torch.cuda.get_device_capability(device) >= (8, 0) else torch.float16
