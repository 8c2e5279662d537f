"""A request with its program, in which each span knows its place, so that parts can be swapped and joined."""

from dataclasses import dataclass
from pathlib import Path

from agent_app.core.text import language_of
from agent_app.language.reader.tokens import words_of
from agent_app.program.notation import parse_program
from agent_app.program.tree import Node

REQUESTS = Path(__file__).with_name("requests")


class Span(str):
    """The same object stands in an example's text and in its program."""


@dataclass(frozen=True)
class Example:
    parts: tuple
    program: tuple

    @property
    def text(self):
        return "".join(self.parts)

    @property
    def language(self):
        return language_of(self.text)

    def spliced(self, span, parts, value):
        """With `parts` in place of a span. `value` is a new span, or a node in place of the one that held it."""

        def change(node):
            if isinstance(value, Node) and any(arg is span for arg in node.args):
                return value
            return Node(node.op, tuple(value if arg is span else arg for arg in node.args))

        text = tuple(new for part in self.parts for new in (parts if part is span else [part]))
        return Example(text, tuple(request.mapped(change) for request in self.program))


def labelled_lines(path):
    """Each request of a file of `request => program`, with its program as text."""
    lines = path.read_text(encoding="utf-8").splitlines()
    return [line.rpartition(" => ")[::2] for line in lines if " => " in line and not line.startswith("#")]


def example_of(request, notation):
    """None if a span is not in the request, or overlaps another."""
    spans, places = {}, {}
    program = parse_program(notation, request, lambda words: spans.setdefault(words, Span(words)))
    _, starts, ends = zip(*words_of(request), strict=True)
    for span in sorted(spans.values(), key=len, reverse=True):
        found = [(at, at + len(span)) for at in range(len(request)) if request.startswith(span, at)]
        found = [each for each in found if each[0] in starts and each[1] in ends]
        free = [each for each in found if all(each[1] <= start or each[0] >= end for start, end in places)]
        if not free:
            return None
        places[free[0]] = span
    parts, done = [], 0
    for (start, end), span in sorted(places.items()):
        parts += [request[done:start], span]
        done = end
    return Example((*parts, request[done:]), program)


def written_examples():
    pairs = [pair for path in sorted(REQUESTS.glob("*.txt")) for pair in labelled_lines(path)]
    return list(filter(None, (example_of(*pair) for pair in pairs)))
