"""Keep models on the GPU while there is room, and move idle ones off when there is not."""

import threading
import time
import weakref
from collections.abc import Callable

import torch

from agent_app.models.pytorch.graphs import free_cached_memory

_LONGEST_BATCH_SECONDS = 60
_residents: weakref.WeakSet["Resident"] = weakref.WeakSet()


class Resident:
    """Inside `with`, the module is on its device, keeps no gradients, and nobody else is using it."""

    def __init__(self, module: torch.nn.Module, device: str, *cache_droppers: Callable[[], None]) -> None:
        self._module, self._device = module, device
        self.cache_droppers = list(cache_droppers)
        """Each drops something that is kept on the card beside the weights, such as a CUDA graph."""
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

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self._inference.__exit__(None, None, None)
        if isinstance(error, torch.OutOfMemoryError):
            self._drop_caches()
        self.last_used = time.monotonic()
        self._lock.release()

    def evict(self, patience: float = 0) -> bool:
        if self._device == "cpu" or not self._is_there or not self._lock.acquire(timeout=patience):
            return False
        try:
            self._leave()
        finally:
            self._lock.release()
        return True

    def _drop_caches(self) -> None:
        for drop in self.cache_droppers:
            drop()

    def _leave(self) -> None:
        self._drop_caches()
        self._module.to("cpu")
        self._is_there = False


def evict_one_idle(idle_since: float) -> bool:
    """Move off the model that has been idle the longest. False if there is none."""
    idle = sorted((each for each in list(_residents) if each.last_used < idle_since), key=lambda each: each.last_used)
    has_moved = any(each.evict() for each in idle)
    if has_moved:
        free_cached_memory()
    return has_moved


def clear_card() -> None:
    """The last resort: move off every model, each when its batch has ended."""
    for each in list(_residents):
        each.evict(_LONGEST_BATCH_SECONDS)
    free_cached_memory()
