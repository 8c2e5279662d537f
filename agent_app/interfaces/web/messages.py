"""Turns and steps as chat messages. All text from users, pictures and models passes through `text`."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any

from agent_app.conversations.records import TurnRecord
from agent_app.core.results import Result, Step
from agent_app.interfaces.web.downloads import link

Message = dict[str, Any]
Texts = Mapping[str, str]
_PICTURE_HEIGHT = 300
_SYNTAX = re.compile(r"[!-/:-@\[-`{-~\r\n\t]")


def text(words: object) -> str:
    """With every mark as a character reference, it is neither HTML nor Markdown."""
    return _SYNTAX.sub(lambda mark: f"&#{ord(mark[0])};", str(words))


def question_message(question: str, sources: Sequence[str]) -> Message:
    pictures = "".join(f'<img class="sent" src="{text(source)}" alt="">' for source in sources)
    return {"role": "user", "content": f'<div class="said">{pictures}<div>{text(question)}</div></div>'}


def waiting_message(title: str) -> Message:
    return {"role": "assistant", "content": "", "metadata": {"title": text(title), "status": "pending"}}


def step_message(step: Step, texts: Texts, is_running: bool = False) -> Message:
    action = step.action and f"{step.action} {json.dumps(step.action_input, ensure_ascii=False)}"
    parts = {"thought": step.thought, "action": action, "observation": step.observation, "failure": step.error}
    rows = "".join(f"<b>{texts[name]}</b><span>{text(part)}</span>" for name, part in parts.items() if part)
    title = text(step.action or texts["thought"]) + (f" · {texts['failure']}" if step.error else "")
    state = {"status": "pending"} if is_running else {"status": "done", "duration": step.seconds}
    return {"role": "assistant", "content": f'<div class="step">{rows}</div>', "metadata": {"title": title, **state}}


def badge(result: Result, texts: Texts) -> str:
    """A greeting rests on nothing, and gets none."""
    if result.status == "answered":
        return (
            f'<span class="badge {result.basis}">{texts[result.basis]}</span>'
            if result.steps or result.value is not None
            else ""
        )
    return (
        f'<span class="badge doubt">{texts["max_turn_status" if result.status == "max_turn" else result.status]}</span>'
    )


def turn_messages(name: str, turn: TurnRecord, sizes: Mapping[str, tuple[int, int]], texts: Texts) -> list[Message]:
    result, place = turn.result, {"name": name, "run": turn.result.run_id}
    made = [path.stem for path in result.images]
    figures = ""
    for handle in made or result.boxes_to_show():
        shown, whole = (text(link("picture", **place, handle=handle, boxes=not made, whole=flag)) for flag in (0, 1))
        # With its size given, the chat can scroll to the end before the picture has arrived.
        width, height = (round(side * min(1, _PICTURE_HEIGHT / sizes[handle][1])) for side in sizes[handle])
        figures += (
            f'<figure><img class="found" src="{shown}" width="{width}" height="{height}" alt="{handle}">'
            f'<figcaption>{handle} · <a href="{whole}" download>{texts["download"]}</a></figcaption></figure>'
        )
    trace = f'<a href="{text(link("trace", **place))}" download>{texts["trace"]}</a>' if result.trace else ""
    facts = f'<div class="facts">{badge(result, texts)}<span>{result.seconds:.1f} s</span>{trace}</div>'
    return [
        question_message(turn.question, [link("picture", **place, handle=handle) for handle in turn.given()]),
        *(step_message(step, texts) for step in result.steps),
        {"role": "assistant", "content": f'<div><div class="answer">{text(result.answer)}</div>{figures}{facts}</div>'},
    ]
