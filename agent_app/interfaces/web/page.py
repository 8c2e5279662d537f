"""The page: a side panel, and a tab each for chat and batch."""

import gradio as gr

from agent_app.interfaces.web.batch_tab import BatchTab
from agent_app.interfaces.web.chat_tab import ChatTab
from agent_app.interfaces.web.messages import text
from agent_app.interfaces.web.service import UNQUEUED, WebService, texts_for

MAX_RUNNING, MAX_WAITING = 64, 256
_CLOSE_PANEL_ON_PHONES = (
    "() => { if (innerWidth < 768) document.querySelector('.sidebar.open .toggle-button')?.click() }"
)


def build_page(service: WebService, say: gr.I18n) -> gr.Blocks:
    agent = service.agent

    def set_up(request: gr.Request) -> str:
        texts, planner = texts_for(request), agent.planner
        facts = {
            "planner": texts["recipes"] if planner.name == "recipes" else f"{planner.name} {planner.model}",
            "device": agent.device,
            "profile": agent.profile.name,
        }
        rows = "".join(f"<b>{texts[name]}</b><span>{text(fact)}</span>" for name, fact in facts.items())
        return f'<div class="step">{rows}</div>'

    def leave(request: gr.Request) -> None:
        service.stop(request, "chat", "batch")

    with gr.Blocks(title="agent-app", analytics_enabled=False, fill_width=True) as page:
        chat = ChatTab(service, say)
        with gr.Sidebar(width=290):
            gr.HTML("<h2>agent-app</h2>", padding=False)
            facts = gr.HTML(padding=False, elem_id="facts")
            chat.lay_out_list()
            with gr.Accordion(say("settings"), open=False):
                tools = gr.CheckboxGroup(list(agent.tools), value=list(agent.tools), label=say("tools"))
                turns = gr.Slider(1, service.most_turns, agent.settings.max_turn, step=1, label=say("max_turn"))
        with gr.Tabs(elem_id="tabs"):
            with gr.Tab(say("chat"), id="chat"):
                chat.lay_out()
            with gr.Tab(say("batch"), id="batch"):
                batch = BatchTab(service, say)
        chat.connect(page, [tools, turns])
        batch.connect([tools, turns])
        page.load(set_up, outputs=facts, **UNQUEUED)
        page.load(None, js=_CLOSE_PANEL_ON_PHONES)
        page.unload(leave)
    page.max_threads = 2 * MAX_RUNNING
    return page.queue(max_size=MAX_WAITING, default_concurrency_limit=MAX_RUNNING, api_open=False)
