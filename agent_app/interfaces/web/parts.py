"""Small pieces that the tabs build their layout from."""

import html
from typing import Any

import gradio as gr

# Each handler returns at once, so it needs no queue, and no stream that a lost connection would break.
UNQUEUED: dict[str, Any] = {"queue": False, "show_progress": "hidden"}


def part(name: str, content: str = "", on_load: str | None = None) -> gr.HTML:
    """HTML in our own styles. `on_load` is JavaScript, to which it is `element`."""
    return gr.HTML(content, elem_id=name, elem_classes="app-part", js_on_load=on_load, apply_default_css=False)


def notice(*lines: str) -> str:
    text = "\n".join(lines)
    return f'<p class="notice" role="alert">{html.escape(text)}</p>' if text else ""
