"""The page in one language: a side panel, and a tab each for chat and batch."""

import json

import gradio as gr

from agent_app.interfaces.web.batch_tab import BatchTab
from agent_app.interfaces.web.chat_tab import ChatTab
from agent_app.interfaces.web.parts import part
from agent_app.interfaces.web.rendering import render
from agent_app.interfaces.web.service import WebService
from agent_app.language.page_texts import Texts


def build_page(service: WebService, texts: Texts, has_password: bool) -> gr.Blocks:
    agent, names = service.agent, list(service.agent.tools)
    with gr.Blocks(title="agent-app", analytics_enabled=False, fill_width=True) as page:
        with gr.Sidebar(width=300, open=False):
            part("title", render("title.html", texts, has_password=has_password))
            new = gr.Button(texts["new"], variant="primary", size="md")
            part("past", "<nav></nav>", "chat.mountList(element)")
            with gr.Accordion(texts["settings"], open=False):
                part("facts", render("facts.html", texts, agent=agent))
                choices = [(texts["tool_names"].get(name, name), name) for name in names]
                tools = gr.CheckboxGroup(choices, value=names, label=texts["tools"])
                turns = gr.Slider(1, service.most_turns, agent.settings.max_turn, step=1, label=texts["max_turn"])
        with gr.Tabs(elem_id="tabs"):
            with gr.Tab(texts["chat"], id="chat", elem_id="chat-tab", render_children=True):
                chat = ChatTab(service, texts)
            with gr.Tab(texts["batch"], id="batch", elem_id="batch-tab", render_children=True):
                batch = BatchTab(service, texts)
        chat.connect([tools, turns])
        batch.connect([tools, turns], chat.name)
        new.click(None, js="() => chat.open(newName())")
        # What the visitor has typed and chosen is kept in their browser, where it outlives a reload and a restart.
        every, usual = json.dumps(names), [agent.settings.max_turn, service.most_turns]
        tools.input(None, tools, js=f"(on) => keep('off', {every}.filter((name) => !on.includes(name)))")
        turns.change(None, turns, js=f"(turns) => keep('turns', turns === {usual[0]} ? null : turns)")
        page.load(None, None, [chat.box, batch.question, tools, turns], js=f"() => restore({every}, ...{usual})")
    return page.queue(api_open=False)
