"""Choose where models run, and in which precision."""

from typing import TYPE_CHECKING

from agent_app.core.errors import InputError

if TYPE_CHECKING:
    import torch


def choose_device(wanted: str | None = None) -> str:
    import torch

    if wanted in (None, "auto"):
        return "cuda:0" if torch.cuda.is_available() else "cpu"
    device = torch.device(wanted)
    if device.type != "cuda":
        return str(device)
    index = device.index or 0
    if index >= torch.cuda.device_count():
        raise InputError(f"device {wanted} is not there: PyTorch sees {torch.cuda.device_count()} CUDA GPUs")
    return f"cuda:{index}"


def pictures_at_once(device: str) -> int:
    """On a CPU, enough to decode ahead of the model. On a GPU, enough to fill one batch while another runs."""
    return 32 if is_cuda(device) else 3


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
