"""Fuzz the reply parser (pip install atheris): python benchmarks/fuzz_replies.py -max_total_time=60"""

import json
import sys

import atheris

with atheris.instrument_imports(include=["agent_app", "json_repair"]):
    from agent_app.planners.prompting.parsing import parse_reply

PIECES = ["Thought: ", "\nAction: ", "\nAction Input: ", "\nFinal Answer: ", "\nObservation: ", "<think>", "</think>"]
PIECES += ["**", "```", "行动：", "Echo", '{"a": ', "\\ud800", "1e999"]


def check(data):
    reply = "".join(PIECES[byte % len(PIECES)] if byte > 127 else chr(byte) for byte in data)
    decision = parse_reply(reply)
    # A decision has no place for an observation, and what it does hold must be fit to store.
    assert not (decision.calls and decision.answer)
    json.dumps(decision.calls, ensure_ascii=False).encode()


atheris.Setup(sys.argv, check)
atheris.Fuzz()
