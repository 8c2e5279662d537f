"""Run a network on arrays with PyTorch."""

import numpy as np
import torch

from agent_app.config.device import is_cuda
from agent_app.models.interfaces import Network
from agent_app.models.pytorch.residency import Resident


def on_pytorch(module: torch.nn.Module, device: str) -> Network:
    resident, on_gpu = Resident(module, device), is_cuda(device)

    def run(*arrays: np.ndarray) -> list[np.ndarray]:
        tensors = (torch.from_numpy(array) for array in arrays)
        inputs = [tensor.pin_memory().to(device, non_blocking=True) if on_gpu else tensor for tensor in tensors]
        with resident, torch.inference_mode(), torch.autocast("cuda", torch.float16, enabled=on_gpu):
            return [output.float().cpu().numpy() for output in module(*inputs)]

    return run
