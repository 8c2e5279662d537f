"""What each operator means. Its words are in `language/en/operators.yaml` and `language/zh/operators.yaml`."""

from agent_app.program.operators import (
    classifying,
    collections,
    dialogue,
    edits,
    logic,
    numbers,
    pictures,
    reading,
    seeing,
    things,
    video,
)

__all__ = [
    "classifying",
    "collections",
    "dialogue",
    "edits",
    "logic",
    "numbers",
    "pictures",
    "reading",
    "seeing",
    "things",
    "video",
]
