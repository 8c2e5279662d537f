"""Rows for the table that both the report and the web app show. The table itself is results.js."""

import json
from pathlib import Path
from typing import Any

from agent_app.batch.rows import Row
from agent_app.batch.workbook import WorkbookTable
from agent_app.language.page_texts import Texts, answer_for

VIEWER = Path(__file__).parent
_LONGEST_OBSERVATION = 600


def viewer_file(name: str) -> str:
    return (VIEWER / name).read_text(encoding="utf-8")


def heads_of(table: WorkbookTable, texts: Texts) -> list[str]:
    return [texts["heads"].get(head, head) for head in table.heads]


def shown_row(table: WorkbookTable, row: Row, texts: Texts) -> dict[str, Any]:
    lines = [
        {"label": record.label, "cells": [cell._asdict() for cell in record.cells], "bill": record.bill}
        for record in table.records(row)
    ]
    steps = [
        {
            "thought": step.thought,
            "action": step.action and f"{step.action} {json.dumps(step.action_input, ensure_ascii=False)}",
            "observation": (step.observation or "")[:_LONGEST_OBSERVATION],
            "failure": step.error,
        }
        for result in row.results().values()
        for step in result.steps
    ]
    state = "corrected" if row.is_corrected and row.state == "measured" else row.state
    return {"file": row.file, "state": state, "answer": answer_for(texts, row), "lines": lines, "steps": steps}
