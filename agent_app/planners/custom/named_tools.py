"""A request that names a user's tool, such as "days_between 2027-01-01 and 2027-02-01", needs no recipe."""

import re

from agentlego.tools import BaseTool
from agentlego.types import ImageIO

from agent_app.language.clauses import quotations
from agent_app.planners.custom.running import CallTool
from agent_app.tools.definition import definition

_FIGURE = re.compile(r"(?<![A-Za-z\d_.])-?\d(?:[\d:/-]|[.,T](?=\d))*")


def mention(tool: BaseTool, text: str) -> re.Match[str] | None:
    """Match the tool's name, with or without spaces between its words."""
    words = re.findall(r"[A-Z]?[^\W_A-Z]+|[A-Z]+(?![a-z])", tool.name)
    return re.search(rf"(?<![a-z]){'[ _-]?'.join(map(re.escape, words))}(?![a-z])", text, re.IGNORECASE)


def call_in(tool: BaseTool, text: str) -> CallTool | None:
    """Arguments are `name=value`, or else quotations and figures in order. None unless each value has its place."""
    if not (named := mention(tool, text)):
        return None
    rest, arguments = f"{text[: named.start()]}\0{text[named.end() :]}", {}
    parameters = [each for each in tool.inputs if each.type is not ImageIO]
    for parameter in parameters:
        if match := re.search(rf"""\b{re.escape(parameter.name)} ?[=:] ?("[^"]*"|'[^']*'|[^\s,;)]+)""", rest):
            arguments[parameter.name], rest = match[1].strip("\"'"), rest.replace(match[0], " ")
    quoted = quotations(rest)
    figures = [match[0] for match in _FIGURE.finditer(rest) if not any(match[0] in each for each in quoted)]
    values, free = (
        sorted([*quoted, *figures], key=rest.index),
        [each for each in parameters if each.name not in arguments],
    )
    required = [each for each in free if not each.optional]
    if len(required) == 1 and required[0].type is str and not quoted and not definition(tool).adapters:
        values = list(filter(None, [rest.partition("\0")[2].strip(" :：?？.。()")]))
    if not len(required) <= len(values) <= len(free):
        return None
    arguments |= {parameter.name: value for parameter, value in zip(free, values, strict=False)}
    return CallTool(
        tool.name, tuple(arguments.items()), tuple(each.name for each in tool.inputs if each.type is ImageIO)
    )
