"""Use every model of the compact profile in one process, and print how many were loaded."""

from agent_app import build_agent
from agent_app.core.locations import ASSETS

cat, coffee, receipt = (ASSETS / name for name in ("cat.jpg", "coffee.jpg", "receipt.png"))
agent = build_agent()
runs = [
    agent.stream("How many cups are there?", coffee),
    agent.stream("What is the total?", receipt),
    agent.stream("Describe this picture.", cat),
    agent.stream("How similar are these pictures?", [cat, coffee]),
    build_agent(planner="local", max_turn=1).stream("How many cats are there?", cat),
]
print(len({model for events in runs for event in events for model in getattr(event, "models", ())}))
