"""Approve receipts by e-mail, or queue them for review: python expenses.py RECEIPTS POLICY.toml STATE_FOLDER"""

import json
import re
import smtplib
import sys
import tomllib
from email.message import EmailMessage
from pathlib import Path

from agent_app import Row, build_agent, tool

receipts, policy_file, state = map(Path, sys.argv[1:])
policy = tomllib.loads(policy_file.read_text(encoding="utf-8-sig"))
sent = state / "sent"


def objection(row: Row) -> str | None:
    """Only what was read from the receipt counts. A vision model's guess is a missing field."""
    for name, result in row.columns.items():
        if (result.status, result.basis) != ("answered", "measured"):
            return result.answer if result.status == "error" else f"no {name} could be read"
    total, date = row.value["total"], row.value["date"]
    if not re.fullmatch(r"\d{4}-\d\d-\d\d", date):
        return f"the date {date} can be read in more than one way"
    if date < str(policy["earliest"]):
        return f"the date {date} is before {policy['earliest']}"
    return None if 0 < total <= policy["limit"] else f"the total {total:.2f} is not within {policy['limit']:.2f}"


@tool(side_effects=True, timeout=60)
def send_approval(digest: str, text: str) -> str:
    """E-mail an approval to accounts."""
    message = EmailMessage()
    message["From"], message["To"], message["Subject"] = policy["sender"], policy["recipient"], "Expense approved"
    message.set_content(text)
    with smtplib.SMTP(policy["smtp_host"], policy["smtp_port"], timeout=30) as server:
        # Claimed before it is sent: after a crash in between, a person checks, and nothing goes twice.
        (sent / digest).touch(exist_ok=False)
        server.send_message(message)
    (sent / digest).write_text(text, encoding="utf-8")
    return "Sent."


def decide(row: Row) -> tuple[str | None, list[object]]:
    """The reason for review, if any, and the traces that the decision rests on."""
    traces = [result.trace for result in row.columns.values()]
    if reason := objection(row):
        return reason, traces
    text, record = f"{row.file}: {row.value['total']:.2f} on {row.value['date']}", sent / row.digest
    if not record.exists():
        result = agent.call("send_approval", digest=row.digest, text=text)
        return (None if result.status == "answered" else f"not sent: {result.answer}"), [*traces, result.trace]
    before = record.read_text(encoding="utf-8")
    return (None if before == text else f"already approved as {before}" if before else "it may have been sent"), traces


agent = build_agent(planner="recipes", tools=["ReadField", send_approval], approve=lambda name, arguments: True)
sent.mkdir(parents=True, exist_ok=True)
questions = {"total": "What is the total?", "date": "What is the date?"}
with (state / "decisions.jsonl").open("a") as decisions, (state / "review.jsonl").open("w") as review:
    for row in agent.batch(receipts, questions, state / "read.jsonl"):
        reason, traces = decide(row)
        line = json.dumps({"file": row.file, **row.value, "reason": reason, "traces": traces}, default=str)
        for file in (decisions, review) if reason else (decisions,):
            print(line, file=file, flush=True)
        print(f"{row.file}: {reason or 'approved'}")
