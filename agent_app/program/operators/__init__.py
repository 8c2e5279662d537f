"""What each operator means. Its words are in `language/en/operators.yaml` and `language/zh/operators.yaml`."""

from agent_app.program.operators import classifying, dialogue, edits, logic, numbers, pictures, reading, seeing, things

__all__ = ["classifying", "dialogue", "edits", "logic", "numbers", "pictures", "reading", "seeing", "things"]
