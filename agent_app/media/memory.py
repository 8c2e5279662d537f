"""What models found in recent pictures, by content, so that another question about one need not look again."""

import threading
import weakref
from collections.abc import Callable, Hashable
from typing import Any

from cachetools import LRUCache

# Room for 128 lists of boxes or answers, or for some 50 MB of arrays.
_results: LRUCache[Hashable, Any] = LRUCache(128, getsizeof=lambda result: 1 + getattr(result, "nbytes", 0) // 400_000)
_in_progress: weakref.WeakValueDictionary[Hashable, threading.Lock] = weakref.WeakValueDictionary()
_lock = threading.Lock()


def remembered[T](key: Hashable, compute: Callable[[], T]) -> T:
    with _lock:
        turn = _in_progress.setdefault(key, threading.Lock())
    with turn:
        with _lock:
            if key in _results:
                return _results[key]
        result = compute()
        with _lock:
            _results[key] = result
        return result


def forget() -> None:
    """So that a model can be unloaded, or every question of a measurement pays for its own work."""
    with _lock:
        _results.clear()
