"""Each picture that a tool made records what it was made from, so that later edits can build on it."""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

revision, down_revision = "2", "1"
_EDITS = {"Blur": "hide", "DrawBox": "mark", "AddText": "mark", "SegmentObject": "extract", "ImageToDepth": "extract"}


def _origin(handle: str, steps: list[dict[str, Any]]) -> list[str] | None:
    for step in steps:
        source = step["action_input"].get("image") if isinstance(step["action_input"], dict) else None
        if source and f"Made {handle}." in (step["observation"] or ""):
            return [source, _EDITS.get(step["action"], "view")]
    return None


def upgrade() -> None:
    turns, connection = sa.table("turns", *map(sa.column, ("conversation", "number", "record"))), op.get_bind()
    for conversation, number, text in connection.execute(sa.select(turns)).all():
        record = json.loads(text)
        for picture in record["pictures"]:
            picture["origin"] = _origin(picture["handle"], record["result"]["steps"])
        is_this = (turns.c.conversation == conversation) & (turns.c.number == number)
        connection.execute(turns.update().where(is_this).values(record=json.dumps(record, ensure_ascii=False)))
