"""Read a ReAct reply as models really write it. The first action or final answer decides; the rest is dropped."""

import ast
import itertools
import json
import re
import warnings
from collections import Counter
from dataclasses import dataclass
from typing import Any, NamedTuple

import json_repair

from agent_app.core.text import well_formed

_KINDS = {
    "input": r"Action[ _]?Input|行动输入|动作输入",
    "action": r"Action|行动|动作",
    "answer": r"Final[ _]Answer|最终答案|最终回答",
    "thought": r"Thought|思考",
    "observation": r"Observation|Response|观察",
}
_NAMES = "|".join(_KINDS.values())
# In mid-line only the exact spelling is a label, since "my next action: count" is prose.
_LABEL = re.compile(
    rf"(?:^[ \t>#*_`-]{{0,8}}(?P<first>(?i:{_NAMES}))|(?<!\w)[*_`]{{0,3}}(?P<inline>(?=[A-Z])(?:{_NAMES})))"
    r" ?\d{0,2}[*_`]{0,3} ?[:：](?:\*\*|__)?",
    re.MULTILINE,
)
_OPENING_FENCE = re.compile(r"\s*(?:```(?:json|python|text)?|`)?\s*", re.IGNORECASE)
_TOOL_NAME = re.compile(r"[\s*`'\"\[]*([^\s*`'\"\[\](){}]*)[*`'\"\]]*")
_STRING_OR_BRACKET = re.compile(r'"(?:\\.|[^"\\])*(?:"|\\?$)|(?<=[\s:,{\[])\'(?:\\.|[^\'\\])*\'|[{}\[\]]', re.DOTALL)
# A line, with any further ones over which a sum is broken.
_BARE_INPUT = re.compile(r"(?:[^\n]|(?<=[\d)] [-+*/^])\n|\n(?= *[-+*/^] *[\d(]))*")
_FINISH = re.compile(r"\W*(final[ _]?answer|finish(action)?)\W*", re.IGNORECASE)
# A small model runs on from its answer into a new question or heading, as in its prompt.
RUN_ON = re.compile(r"\n(# |(Images|Question|图片|问题)[:：])")
_NO_TOOL = {"", "none", "n/a", "null", "no", "无"}
_LONGEST_INPUT = 20_000
Message = dict[str, Any]


class Call(NamedTuple):
    name: str
    input: Any
    id: str = ""


@dataclass(frozen=True)
class Decision:
    """Calls, or an answer, or neither when the reply could not be read."""

    thought: str = ""
    calls: tuple[Call, ...] = ()
    answer: str | None = None
    is_closed: bool = False
    """Whether more text could not change the call."""

    def as_text(self) -> str:
        lines = [f"Thought: {self.thought}"] if self.thought else []
        for call in self.calls:
            lines += [f"Action: {call.name}", f"Action Input: {json.dumps(call.input, ensure_ascii=False)}"]
        if self.answer is not None:
            lines.append(f"Final Answer: {self.answer}")
        return "\n".join(lines)


class _Section(NamedTuple):
    kind: str
    start: int
    end: int
    starts_line: bool


def parse_reply(reply: str) -> Decision:
    text = without_reasoning(well_formed(reply))
    preamble, sections = _sections(text)
    thought = preamble
    for index, section in enumerate(sections):
        body = text[section.start : section.end]
        following = sections[index + 1] if index + 1 < len(sections) else None
        if section.kind == "thought":
            thought = body.strip(" \n`")
        elif not section.starts_line and following and _overrules(following, section, text):
            continue
        elif section.kind == "answer":
            return Decision(thought, answer=_undisputed_answer(text, sections[index:]))
        elif section.kind == "action":
            input_section = following if following and following.kind == "input" else None
            if _FINISH.fullmatch(body):
                if input_section:
                    return Decision(thought, answer=_answer(text, input_section.start))
                continue
            if not (name := _tool_named(body)):
                continue
            if input_section:
                value, is_closed = _read_input(text[input_section.start :], input_section.end - input_section.start)
            else:
                inline = body[name.end() :].strip().removeprefix("(").removesuffix(")")
                value = _read_input(inline, len(inline))[0]
                is_closed = following is not None and following.kind in ("observation", "answer")
            return Decision(thought, calls=(Call(name[1].rstrip(".,:。"), value),), is_closed=is_closed)
    return Decision(thought)


def _tool_named(body: str) -> re.Match[str] | None:
    name = _TOOL_NAME.match(body)
    return None if not name or name[1].lower().rstrip(".") in _NO_TOOL or _FINISH.fullmatch(body) else name


def _is_call(section: _Section, text: str) -> bool:
    return section.starts_line and section.kind == "action" and bool(_tool_named(text[section.start : section.end]))


def _overrules(line: _Section, mention: _Section, text: str) -> bool:
    """A thought may mention a label in mid-line, just before the line that really decides."""
    return _is_call(line, text) or (line.starts_line and line.kind == mention.kind == "answer")


def _undisputed_answer(text: str, sections: list[_Section]) -> str | None:
    """None if a whole call follows it. Either may then be a draft, or text that was read from a picture."""
    start = sections[0].start
    pairs = itertools.pairwise(sections)
    if not (call := next((one for one, other in pairs if _is_call(one, text) and other.kind == "input"), None)):
        return _answer(text, start)
    run_on = RUN_ON.search(text, start, call.start)
    return _answer(text[: run_on.start()], start) if run_on else None


def without_reasoning(reply: str) -> str:
    """Drop <think> blocks. One that comes after the deciding label is part of the answer or of an argument."""
    before, closer, after = reply.partition("</think>")
    # Some chat templates open the block themselves, so the reply holds only its end.
    if closer and "<think>" not in before and not _is_quoted(before, after):
        reply = after
    while "<think>" in reply:
        before, _, inside = reply.partition("<think>")
        if any(section.kind in ("action", "answer") for section in _sections(before)[1]):
            break
        reply = before + inside.partition("</think>")[2]
    return reply.strip(" ")


def _is_quoted(before: str, after: str) -> bool:
    """Whether what stands between these is inside an action's argument, or in the line of a final answer."""
    sections = _sections(before)[1]
    deciding = next((each for each in sections if each.kind in ("input", "answer")), None)
    if deciding is None:
        return False
    so_far = before[deciding.start :]
    if deciding.kind == "input":
        return (
            so_far.lstrip().startswith(("{", "["))
            and "\n" not in so_far.strip()
            and not _read_input(so_far, len(so_far))[1]
        )
    is_said = deciding.starts_line or is_react(before)
    return is_said and "\n" not in so_far and not _LABEL.search(after) and not after.startswith("\n")


def is_react(reply: str) -> bool:
    """Whether it starts with a label."""
    return not _sections(reply)[0]


def _sections(text: str) -> tuple[str, list[_Section]]:
    labels = list(_LABEL.finditer(text))
    ends = [label.start() for label in labels] + [len(text)]
    sections = [
        _Section(_kind(label["first"] or label["inline"]), label.end(), end, bool(label["first"]))
        for label, end in zip(labels, ends[1:], strict=True)
    ]
    return text[: ends[0]].strip(" \n`"), sections


def _kind(label: str) -> str:
    return next(kind for kind, names in _KINDS.items() if re.fullmatch(names, label, re.IGNORECASE))


def _answer(text: str, start: int) -> str | None:
    answer = text[start:].strip()
    if text[:start].count("```") % 2:
        answer = answer.removesuffix("```").strip()
    return answer or None


def _read_input(text: str, section_length: int) -> tuple[Any, bool]:
    """The value at the start of `text`, and whether its end was seen."""
    fence = _OPENING_FENCE.match(text)
    assert fence
    body, section = text[fence.end() : _LONGEST_INPUT], text[fence.end() : min(section_length, _LONGEST_INPUT)]
    if not body.startswith(("{", "[")):
        bare = _BARE_INPUT.match(section)
        assert bare
        return read_value(bare[0].strip(" \r`")), "\n" in section[bare.end() + 1 :] or section_length < len(text)
    depth = 0
    for token in _STRING_OR_BRACKET.finditer(body):
        depth += {"{": 1, "[": 1, "}": -1, "]": -1}.get(token[0], 0)
        if depth == 0:
            return read_value(body[: token.end()]), True
    return read_value(re.sub(r"\n(```|Obs\w*|Resp\w*)\s*$", "", section).strip()), False


def read_value(text: str) -> Any:
    """JSON, a Python literal, mended JSON, or else the text itself."""
    try:
        return json.loads(well_formed(json.dumps(_decoded(text), ensure_ascii=False)))
    except (ValueError, RecursionError, MemoryError):
        return text


def _decoded(text: str) -> Any:
    try:
        return json.loads(text, strict=False, parse_constant=str) if text else None
    except ValueError:
        if not text.startswith(("{", "[", "'")):
            return text
    try:
        with warnings.catch_warnings(action="ignore"):
            return json.loads(json.dumps(ast.literal_eval(text)))
    except (ValueError, SyntaxError, TypeError):
        mended = json_repair.loads(text)
        return mended if mended and _is_only_tidied(text, mended) else text


def _is_only_tidied(text: str, mended: Any) -> bool:
    """A repair may add quotes and brackets. It may not drop a letter or digit, or end a string that was cut short."""
    *_, last = ["", *_STRING_OR_BRACKET.findall(text)]
    written, kept = (
        Counter(filter(str.isalnum, each.lower())) for each in (text, json.dumps(mended, ensure_ascii=False))
    )
    return written <= kept and not (last.startswith('"') and not last[1:].endswith('"'))
