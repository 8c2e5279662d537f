"""How often the recipe planner picks the right tool and argument: python benchmarks/routing.py LABELLED.json...

Each file is a list of `question`, `tool` (null if no recipe should cover it) and, where the tool takes one, `text`.
"""

import json
import sys
from contextlib import closing
from pathlib import Path

import measuring  # noqa: F401 (keeps the traces out of the user's data folder)

from agent_app import build_agent
from agent_app.core.locations import ASSETS
from agent_app.evaluation.trial import rate
from agent_app.media.picture import load_picture
from agent_app.tools.phrases import in_english

agent, picture = build_agent(planner="recipes"), load_picture(ASSETS / "coffee.jpg")


def first_call(question):
    with closing(agent.stream(question, picture, attach_paths=False)) as events:
        return next(((each.action, each.action_input) for each in events if each.type == "step_started"), (None, {}))


def shown(scores):
    return "{rate:.1%} ({low:.1%} to {high:.1%}) of {of}".format(**rate(scores)) if scores else "none"


# Only the choice is wanted, so no tool gets to run a model.
for tool in agent.tools.values():
    tool.apply = lambda **arguments: ""
for path in sys.argv[1:]:
    right, overreach = [], []
    for item in json.loads(Path(path).read_text(encoding="utf-8")):
        tool, arguments = first_call(item["question"])
        if item["tool"]:
            text = arguments.get("text") or arguments.get("field") or ""
            right.append(tool == item["tool"] and in_english(text) == in_english(item.get("text", text)))
        else:
            overreach.append(tool not in (None, "VQA", "ImageCaption"))
        if (not right[-1]) if item["tool"] else overreach[-1]:
            print(f"  {item['question']} -> {tool} {arguments.get('text', '')}", file=sys.stderr)
    print(f"{path}: right {shown(right)}; not covered but sent to a measuring tool {shown(overreach)}")
