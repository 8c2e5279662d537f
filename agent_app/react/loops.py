"""Notice when a run has stopped finding out anything new."""

import json
from collections import Counter
from collections.abc import Hashable
from typing import Any

from agentlego.tools import BaseTool
from agentlego.types import ImageIO

from agent_app.media.handles import Album
from agent_app.planners.base import Outcome
from agent_app.tools.definition import definition

_MAX_REPEATS = 2
_MAX_FAILED_TURNS = 3


def call_key(tool: BaseTool, arguments: dict[str, Any], album: Album) -> Hashable:
    """A key that calls share if they have the same tool, normalised arguments and image content."""
    canonical = definition(tool).canonical
    values = []
    for parameter in tool.inputs:
        value = arguments.get(parameter.name, parameter.default)
        if isinstance(value, str):
            value = album[value].digest if parameter.type is ImageIO else canonical(parameter.name, value)
        values.append(json.dumps(value, sort_keys=True, default=str))
    return tool.name, *values


class LoopDetector:
    """It judges whole turns, since one turn may rightly make the same call for two copies of a picture."""

    def __init__(self) -> None:
        self._memory: dict[Hashable, Outcome] = {}
        self._repeats: Counter[Hashable] = Counter()
        self._stale_turns = self._failed_turns = 0

    def recall(self, key: Hashable) -> Outcome | None:
        return self._memory.get(key)

    def forget(self) -> None:
        """Forget all calls, since what was looked up before a side effect may no longer hold."""
        self._memory.clear()

    def remember(self, key: Hashable, outcome: Outcome) -> bool:
        """Keep the outcome, and say whether the same call had the same one before."""
        before = self._memory.get(key)
        self._memory[key] = outcome
        return before is not None and (before.observation, before.step.error) == (
            outcome.observation,
            outcome.step.error,
        )

    def end_turn(self, repeated: set[Hashable], found_news: bool, all_failed: bool) -> None:
        self._repeats.update(repeated if not found_news else ())
        self._stale_turns = self._stale_turns + 1 if repeated and not found_news else 0
        self._failed_turns = self._failed_turns + 1 if all_failed else 0

    @property
    def is_looping(self) -> bool:
        """One call repeated twice, two repeats in a row (any cycle ends so), or failure after failure."""
        most_repeats = max([self._stale_turns, *self._repeats.values()])
        return most_repeats >= _MAX_REPEATS or self._failed_turns >= _MAX_FAILED_TURNS
