"""CUDA graphs: record a network's kernels once, and replay them without Python in between."""

import functools
import logging
import threading
from collections.abc import Callable, Hashable
from typing import Any

import torch
from torch import Tensor
from torch.overrides import TorchFunctionMode

from agent_app.core.errors import one_line

# A process can record only one graph at a time, and must free no cached memory meanwhile.
_recording = threading.Lock()
_side_stream = functools.cache(torch.cuda.Stream)
log = logging.getLogger(__name__)


class _KeptConstants(TorchFunctionMode):
    """A graph cannot copy from the host, as RF-DETR does for its list of shapes. Such a tensor is made only once."""

    def __init__(self) -> None:
        super().__init__()
        self._made: dict[str, Tensor] = {}

    def __torch_function__(self, function: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        if function not in (torch.tensor, torch.as_tensor) or not args or isinstance(args[0], Tensor):
            return function(*args, **kwargs or {})
        if (key := repr((args, kwargs))) not in self._made:
            self._made[key] = function(*args, **kwargs or {})
        return self._made[key].clone()


def recorded[T](work: Callable[[], T], device: torch.device, pool: Any = None) -> Callable[[], T]:
    """`work` must read its inputs from tensors that stay in place. Each replay overwrites the last one's result.

    On a CPU there are no graphs, and `work` runs as it is, so that the code around a graph can be tested anywhere.
    """
    if device.type != "cuda":
        return work
    graph, constants, stream = torch.cuda.CUDAGraph(), _KeptConstants(), _side_stream(device)
    torch.cuda.current_stream(device).synchronize()
    with _recording, torch.cuda.device(device), torch.cuda.stream(stream), constants:
        # Libraries choose their kernels in a first run, which cannot be recorded.
        work()
        stream.synchronize()
        # The allocator cannot give back that run's memory once the recording has begun.
        torch.cuda.empty_cache()
        # Other models go on running on their own threads meanwhile.
        graph.capture_begin(pool, capture_error_mode="thread_local")
        try:
            result = work()
        finally:
            graph.capture_end()

    def replay(needed: object = constants) -> T:
        graph.replay()
        return result

    return replay


def free_cached_memory() -> None:
    with _recording:
        torch.cuda.empty_cache()


class Shortcut:
    """A faster way that is used only once it has agreed with the plain way, and never again after it has not."""

    def __init__(self, name: str) -> None:
        self._name, self.is_usable = name, True
        self._checked: set[Hashable] = set()

    def passes(self, case: Hashable, check: Callable[[], bool]) -> bool:
        if self.is_usable and case not in self._checked:
            try:
                cause = None if check() else "it disagrees with the plain way"
            except torch.OutOfMemoryError:
                raise
            except Exception as error:
                log.debug("%s failed", self._name, exc_info=True)
                cause = one_line(error)
            if cause:
                log.warning("%s is not used, which is slower: %s", self._name, cause)
                self.is_usable = False
            self._checked.add(case)
        return self.is_usable

    def forget(self, case: Hashable | None = None) -> None:
        """Check this case, or every case, again at its next use."""
        self._checked = set() if case is None else self._checked - {case}
