"""Import the agent quickly. These short cuts touch the whole process, so only the command takes them."""

import gc
import importlib
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from agent_app.agent import Agent
    from agent_app.core.approvals import Approvals


def start_agent(approve: "Approvals | None" = None, **options: Any) -> "Agent":
    from agent_app.config.settings import load_settings
    from agent_app.language.reader.weights import shipped_weights

    if "agent_app.agent" not in sys.modules:
        # Unpacking them leaves Python free for the imports.
        threading.Thread(target=shipped_weights, daemon=True).start()
        # Lagent imports jsonschema, which would spend over a second building this optional parser of IRIs.
        sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
        # The imports make a million objects that all live on, and collecting among them is a fifth of the time.
        gc.disable()
        try:
            # A fault in the settings is refused before the agent is imported.
            load_settings(**options)
            with _torch_put_off():
                import agentlego  # noqa: F401
            import agent_app.agent  # noqa: F401
        finally:
            gc.freeze()
            gc.enable()
    from agent_app.agent import build_agent

    return build_agent(approve=approve, **options)


@contextmanager
def _torch_put_off() -> Iterator[None]:
    """AgentLego imports PyTorch for tools of its own. They get a stand-in that imports it when one of them runs."""
    if "torch" in sys.modules:
        yield
        return

    def real(name: str) -> Any:
        if sys.modules.get("torch") is stand_in:
            raise AttributeError(name)
        return getattr(importlib.import_module("torch"), name)

    stand_in = sys.modules["torch"] = ModuleType("torch")
    # Tensor is named only in annotations.
    vars(stand_in).update(__getattr__=real, Tensor=object)
    try:
        yield
    finally:
        del sys.modules["torch"]
