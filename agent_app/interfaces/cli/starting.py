"""Import the agent quickly. These short cuts touch the whole process, so only the command takes them."""

import gc
import sys
import threading
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from agent_app.agent import Agent
    from agent_app.core.approvals import Approvals


def start_agent(approve: "Approvals | None" = None, **options: Any) -> "Agent":
    from agent_app.config.settings import load_settings

    # A fault in the settings is refused before the seconds that importing the agent takes.
    load_settings(**options)
    if "agent_app.agent" not in sys.modules:
        from agent_app.language.reader.weights import shipped_weights

        # Unpacking them leaves Python free for the imports.
        threading.Thread(target=shipped_weights, daemon=True).start()
        # Lagent imports jsonschema, which would spend over a second building this optional parser of IRIs.
        sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
        # The imports make a million objects that all live on, and collecting among them is a fifth of the time.
        gc.disable()
        try:
            import agent_app.agent  # noqa: F401
        finally:
            gc.freeze()
            gc.enable()
    from agent_app.agent import build_agent

    return build_agent(approve=approve, **options)
