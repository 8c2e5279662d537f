"""Where shipped files, user data and caches live."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parent
# A wheel holds these folders inside the package; a checkout holds them beside it.
_SHIPPED = _PACKAGE if (_PACKAGE / "prompts").is_dir() else _PACKAGE.parent
PROMPTS = _SHIPPED / "prompts"
TOOL_CONFIGS = _SHIPPED / "tool_configs"


def data_home() -> Path:
    return Path(os.environ.get("AGENT_APP_HOME") or platformdirs.user_data_dir("agent-app")).expanduser()


def cache_home() -> Path:
    return Path(os.environ.get("AGENT_APP_CACHE") or platformdirs.user_cache_dir("agent-app")).expanduser()


def private_folder(path: Path) -> Path:
    """Create a folder that only its owner can enter."""
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    return path
