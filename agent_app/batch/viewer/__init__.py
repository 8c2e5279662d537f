"""Rows for the table that both the report and the web app show. The table itself is results.js."""

import json
from pathlib import Path
from typing import Any

from agent_app.batch.rows import Row
from agent_app.batch.workbook import WorkbookTable
from agent_app.core.results import Step
from agent_app.language.page_texts import Texts, answer_for

VIEWER = Path(__file__).parent
_LONGEST_OBSERVATION = 600


def viewer_file(name: str) -> str:
    return (VIEWER / name).read_text(encoding="utf-8")


def heads_of(table: WorkbookTable, texts: Texts) -> list[str]:
    return [texts["heads"].get(head, head) for head in table.heads]


def shown_row(table: WorkbookTable, row: Row, texts: Texts) -> dict[str, Any]:
    records = list(table.records(row))
    lines = [
        {
            "label": record.label,
            "name": texts["part"].format(row.file, number, len(records)) if record.label != row.file else row.file,
            "cells": [cell._asdict() for cell in record.cells],
            "bill": record.bill,
        }
        for number, record in enumerate(records, 1)
    ]
    steps = [
        {
            "thought": step.thought,
            "action": step.action and f"{step.action} {_arguments(step, row.file)}",
            "observation": (step.observation or "")[:_LONGEST_OBSERVATION],
            "failure": step.error,
        }
        for result in row.results().values()
        for step in result.steps
    ]
    state = "corrected" if row.is_corrected and row.state == "measured" else row.state
    return {"file": row.file, "state": state, "answer": answer_for(texts, row), "lines": lines, "steps": steps}


def _arguments(step: Step, file: str) -> str:
    """With the file's name in place of its handle."""
    named = {name: file if each == "image_1" else each for name, each in step.action_input.items()}
    return json.dumps(named, ensure_ascii=False)
