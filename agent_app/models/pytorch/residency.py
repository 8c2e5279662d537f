"""Keep models on the GPU while there is room, and move idle ones off when there is not."""

import threading
import time
import weakref
from collections.abc import Callable

import torch

from agent_app.models.pytorch.graphs import free_cached_memory

_residents: weakref.WeakSet["Resident"] = weakref.WeakSet()


class Resident:
    """Inside `with`, the module is on its device, keeps no gradients, and nobody else is using it."""

    def __init__(self, module: torch.nn.Module, device: str, on_leaving: Callable[[], None] = lambda: None) -> None:
        """`on_leaving` drops what points into the weights, as a CUDA graph does."""
        self._module, self._device, self._on_leaving = module, device, on_leaving
        self._lock = threading.Lock()
        self._is_there = False
        self.last_used = 0.0
        _residents.add(self)

    def __enter__(self) -> None:
        self._lock.acquire()
        try:
            if not self._is_there:
                # Set first, so that a move that runs out of memory halfway is undone like any other.
                self._is_there = True
                self._module.to(self._device)
        except BaseException:
            self._leave()
            self._lock.release()
            raise
        self._inference = torch.inference_mode()
        self._inference.__enter__()

    def __exit__(self, *error: object) -> None:
        self._inference.__exit__(None, None, None)
        self.last_used = time.monotonic()
        self._lock.release()

    def evict(self) -> bool:
        if self._device == "cpu" or not self._is_there or not self._lock.acquire(blocking=False):
            return False
        try:
            self._leave()
        finally:
            self._lock.release()
        return True

    def _leave(self) -> None:
        self._on_leaving()
        self._module.to("cpu")
        self._is_there = False


def make_room(idle_since: float) -> bool:
    """Move off the model that has been idle the longest. False if there is none."""
    idle = sorted((each for each in list(_residents) if each.last_used < idle_since), key=lambda each: each.last_used)
    has_moved = any(each.evict() for each in idle)
    if has_moved:
        free_cached_memory()
    return has_moved
