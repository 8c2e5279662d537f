"""What the page's tabs share: the agent as one visitor has set it, and the work that goes on without them."""

from collections.abc import Sequence

from agent_app.agent import Agent
from agent_app.core.text import in_script_of
from agent_app.interfaces.web.batches import Batches
from agent_app.interfaces.web.turns import RunningTurns
from agent_app.interfaces.web.visitors import Uploads
from agent_app.language.errors import explained_in
from agent_app.language.page_texts import Texts
from agent_app.tools.toolbox import Toolbox


class WebService:
    def __init__(self, agent: Agent, uploads: Uploads) -> None:
        self.agent, self.uploads = agent, uploads
        self.most_turns = max(12, agent.settings.max_turn)
        self.turns, self.batches = RunningTurns(), Batches(self.agent_with)

    def agent_with(self, tools: Sequence[str], max_turn: int) -> Agent:
        settings, turns = self.agent.settings, min(max(int(max_turn), 1), self.most_turns)
        settings = settings if turns == settings.max_turn else settings.model_copy(update={"max_turn": turns})
        chosen = Toolbox(tool for name, tool in self.agent.tools.items() if name in tools)
        return self.agent.changed(tools=chosen, settings=settings)

    def sweep(self) -> None:
        self.uploads.sweep()
        self.batches.sweep()


def explained(error: Exception, texts: Texts) -> str:
    return in_script_of(texts["locale"], explained_in(texts["language"], error))
