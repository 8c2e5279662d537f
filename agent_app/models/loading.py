"""Fetch weights, and share one loaded copy of each model in the process."""

import ctypes
import gc
import logging
import os
import platform
import sys
import threading
import time
import weakref
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from agent_app.core.context import CallContext
from agent_app.core.errors import AgentAppError, Cancelled, Message, ModelUnavailable, one_line
from agent_app.media.memory import forget

log = logging.getLogger(__name__)

# Without this pause, every question on an offline machine would wait for the network again.
RETRY_SECONDS = 60
IDLE_SECONDS = 15 * 60
_FILES: dict[str, Any] = {
    "allow_patterns": ["*.json", "*.safetensors", "*.txt", "*.model", "*.jinja"],
    "ignore_patterns": ["onnx/*", "openvino/*"],
}

_loaded: dict[Hashable, Any] = {}
_alive: weakref.WeakValueDictionary[Hashable, Any] = weakref.WeakValueDictionary()
"""Also those that were dropped as idle, but that another model still holds."""
_last_used: dict[Hashable, float] = {}
_failed: dict[Hashable, tuple[float, Message]] = {}
_locks: dict[Hashable, threading.Lock] = {}
# from_pretrained swaps process-wide torch defaults while it works, and transformers' lazy imports race.
_building = threading.RLock()
_origin: set[int] = set()
"""The process in which the first model was loaded."""


def shared[T](context: CallContext, build: Callable[..., T], name: str, *options: Hashable) -> T:
    """`build(context, name, *options)`, made on first use and dropped when long idle."""
    # A fork copies the models but not their threads, nor those of OpenVINO and CUDA, so a call would never return.
    if _origin - {os.getpid()}:
        raise AgentAppError(
            "This process was forked after a model was loaded, and models do not survive that. "
            'Use multiprocessing.get_context("spawn"), threads, or agent.batch().'
        )
    if not _origin:
        _origin.add(os.getpid())
        threading.Thread(target=_unload_in_time, name="agent-app-unloader", daemon=True).start()
    key = (build, name, options)
    _last_used[key] = time.monotonic()
    if (model := _loaded.get(key)) is None:
        failed_at, cause = _failed.get(key, (-RETRY_SECONDS, None))
        if cause and time.monotonic() - failed_at < RETRY_SECONDS:
            raise ModelUnavailable(cause)
        with context.loading(name), _locks.setdefault(key, threading.Lock()):
            if (model := _loaded.get(key)) is None:
                model = _load(key, name, lambda: build(context, name, *options))
    context.used(name)
    return model


def _unload_in_time() -> None:
    while True:
        time.sleep(60)
        unload_idle(IDLE_SECONDS)


def unload_idle(seconds: float) -> None:
    """A caller that still holds a model can go on using it."""
    idle = [key for key in list(_loaded) if time.monotonic() - _last_used[key] >= seconds]
    for key in idle:
        _loaded.pop(key, None)
    if idle:
        # Remembered results are kept under their model, which they would keep alive.
        forget()
        gc.collect()
        if "torch" in sys.modules:
            from agent_app.models.pytorch.graphs import free_cached_memory

            free_cached_memory()
        _return_memory()


def _load(key: Hashable, name: str, build: Callable[[], Any]) -> Any:
    log.info("Loading %s", name)
    try:
        model = _alive[key] = _alive.get(key) or build()
    except Cancelled:
        raise
    except Exception as error:
        unexplained = Message("The model {} could not be loaded ({})", name, one_line(error))
        cause = error.message if isinstance(error, ModelUnavailable) else unexplained
        _failed[key] = (time.monotonic(), cause)
        raise ModelUnavailable(cause) from error
    _last_used[key], _loaded[key] = time.monotonic(), model
    # Loading frees far more memory than it keeps.
    _return_memory()
    return model


def _return_memory() -> None:
    """glibc holds on to freed memory unless asked."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)


def on_disk(name: str) -> Path | None:
    """The folder of a model that needs no download."""
    from huggingface_hub import snapshot_download

    if Path(name).expanduser().is_dir():
        return Path(name).expanduser()
    try:
        folder = Path(snapshot_download(name, local_files_only=True, **_FILES))
    except (OSError, ValueError):
        return None
    # Another program may have fetched single files of the model.
    is_whole = any(folder.glob("*.safetensors")) and (folder / "config.json").exists()
    return folder if is_whole and not _damaged_files(folder) else None


def _damaged_files(folder: Path) -> list[Path]:
    """Those that a crash or a full disk left short. Reading a header costs next to nothing."""
    from safetensors import SafetensorError, safe_open

    damaged = []
    for path in folder.iterdir():
        try:
            if path.suffix == ".safetensors":
                safe_open(path, "numpy")
            elif path.suffix == ".json" and not path.read_bytes().rstrip().endswith((b"}", b"]")):
                damaged.append(path)
        except (OSError, SafetensorError):
            damaged.append(path)
    return damaged


def fetch(context: CallContext, name: str) -> Path:
    """The folder of a model, downloaded with progress bars if need be. With weights on disk no request is made."""
    from huggingface_hub import snapshot_download

    try:
        if folder := on_disk(name):
            return folder
        folder = Path(snapshot_download(name, tqdm_class=_reporting_bar(context, name), **_FILES))
        if damaged := [path.name for path in _damaged_files(folder)]:
            snapshot_download(
                name, tqdm_class=_reporting_bar(context, name), allow_patterns=damaged, force_download=True
            )
        return folder
    except Exception as error:
        raise _unfetched(name) from error


def fetch_file(name: str, file: str) -> Path:
    """A model of one file: `name` is that file, a folder that holds it, or its repository on the hub."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    path = Path(name).expanduser()
    if path.exists():
        return path / file if path.is_dir() else path
    try:
        cached = try_to_load_from_cache(name, file)
        return Path(cached if isinstance(cached, str) else hf_hub_download(name, file))
    except Exception as error:
        raise _unfetched(name) from error


def _unfetched(name: str) -> ModelUnavailable:
    return ModelUnavailable(
        Message(
            "The model {} could not be fetched from the Hugging Face Hub "
            "(`agent-app doctor --download` fetches it, with a network)",
            name,
        )
    )


def _reporting_bar(context: CallContext, name: str) -> type:
    """The hub's progress bar, which also tells the run of every fifth percent."""
    from huggingface_hub.utils.tqdm import tqdm

    told = set()

    class Bar(tqdm):
        def update(self, n: float = 1) -> Any:
            # The small files come first, and would make the total look reached.
            if getattr(self, "unit", "") == "B" and self.total and self.total > 20e6:
                share = int(20 * min(1, (self.n + (n or 0)) / self.total)) / 20
                if share not in told:
                    told.add(share)
                    context.on_load(name, share)
            return super().update(n)

    return Bar


@contextmanager
def weights(context: CallContext, name: str) -> Iterator[Path]:
    """The folder to call from_pretrained on, with transformers' reports and progress bars kept off the terminal."""
    folder = fetch(context, name)
    with _building:
        from transformers.utils import logging as reports

        verbosity = reports.get_verbosity()
        reports.set_verbosity_error()
        hook = reports.set_tqdm_hook(lambda bar, args, options: bar(*args, **options | {"disable": True}))
        try:
            yield folder
        finally:
            reports.set_verbosity(verbosity)
            reports.set_tqdm_hook(hook)
