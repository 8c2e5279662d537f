"""Where shipped files, user data and caches live."""

import functools
import os
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

import platformdirs

_PACKAGE = Path(__file__).parents[1]
# A wheel holds these folders inside the package; a checkout holds them beside it.
_SHIPPED = _PACKAGE if (_PACKAGE / "prompts").is_dir() else _PACKAGE.parent
PROMPTS = _SHIPPED / "prompts"
ASSETS = _SHIPPED / "assets"
TOOL_CONFIGS = _SHIPPED / "tool_configs"


def data_home() -> Path:
    return _data_home(os.environ.get("AGENT_APP_HOME"))


@functools.lru_cache(1)
def _data_home(chosen: str | None) -> Path:
    """Each of a batch's runs asks, and the platform's folder takes a while to work out."""
    return Path(chosen or platformdirs.user_data_dir("agent-app")).expanduser()


def cache_home() -> Path:
    return Path(os.environ.get("AGENT_APP_CACHE") or platformdirs.user_cache_dir("agent-app")).expanduser()


def private_folder(path: Path) -> Path:
    """Create a folder that only its owner can enter."""
    if not path.parent.exists():
        private_folder(path.parent)
    path.mkdir(mode=0o700, exist_ok=True)
    return path


def owner_only_file(path: Path) -> Path:
    """Create the file, if it is missing, so that only its owner can read it."""
    # Closing a file that exists would release this process's SQLite locks on it.
    if not path.exists():
        path.touch(0o600)
    return path


def _lock(file: IO[bytes]) -> None:
    """Raises OSError if another process has it. Windows needs no lock, as it deletes no open file."""
    if sys.platform != "win32":
        import fcntl

        # Some network drives have no locks.
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            if isinstance(error, BlockingIOError):
                raise


def clear_partials(folder: Path) -> None:
    """Delete what killed writers left. A live writer holds a lock on its file."""
    for partial in folder.glob(f".{'[0-9a-f]' * 12}.partial"):
        with suppress(OSError):
            with partial.open("ab") as file:
                _lock(file)
            partial.unlink()


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """Write a file whole or not at all."""
    partial = path.with_name(f".{secrets.token_hex(6)}.partial")
    try:
        with partial.open("xb") as file:
            _lock(file)
            yield file
        if path.exists():
            partial.chmod(path.stat().st_mode)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
