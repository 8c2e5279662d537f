"""Sandboxed Jinja, for answers, prompts and recipes."""

import functools
from typing import Any

import jinja2
from jinja2.sandbox import ImmutableSandboxedEnvironment

JINJA = ImmutableSandboxedEnvironment(undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True)


@functools.cache
def _compiled(source: str) -> jinja2.Template:
    template = JINJA.from_string(source)
    # Each rendering copies these, which from Jinja's ChainMap is half of its time.
    template.globals = dict(template.globals)
    return template


@functools.cache
def _expression(source: str) -> Any:
    return JINJA.compile_expression(source, undefined_to_none=False)


def render(source: str, context: dict[str, Any]) -> str:
    if "{" not in source:
        return source.strip()
    return _compiled(source).render(context).strip()


def evaluate(source: str, context: dict[str, Any]) -> Any:
    value = _expression(source)(context)
    return str(value) if isinstance(value, jinja2.Undefined | str) else value
