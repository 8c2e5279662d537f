"""What each operator means. Its words are in `language/en/operators.yaml` and `language/zh/operators.yaml`."""

from agent_app.program.operators import dialogue, edits, logic, numbers, pictures, seeing, things

__all__ = ["dialogue", "edits", "logic", "numbers", "pictures", "seeing", "things"]
