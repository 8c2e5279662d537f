"""Read a question once, and say how sure that reading is."""

import functools
import re
from collections import defaultdict
from typing import NamedTuple

from agent_app.core.text import LANGUAGES
from agent_app.language.clauses import is_conjunction, quotations
from agent_app.language.numbers import number_in, ordinal_in
from agent_app.language.reader.decoding import Decoder
from agent_app.language.reader.weights import shipped_weights
from agent_app.language.vocabulary import tidy, vocabulary
from agent_app.language.wording import wording_of
from agent_app.program.rewriting import canonical, points_back
from agent_app.program.tree import Node, Program, has_hiding, nodes_of

# Below this probability the reader abstains. `benchmarks/reading.py` shows what each value costs.
LEAST_CONFIDENCE = 0.95
# The vision model's own confidence is a second check on what is sent to it.
_LEAST_FOR_VISION_MODEL = 0.7
_MAY_HIDE = 0.1
_LONG_SUM, _SHORT_SUM = re.compile(r"(?<![\d.])(?:[\d.]++ *+[-+*/×÷] *+){12,}[\d.]*\d"), "317+42+8"


class Reading(NamedTuple):
    program: Program
    """The nearest reading, even of a question that was not understood."""
    confidence: float
    may_hide: bool = False
    """Whether any likely reading hides something."""

    @property
    def is_understood(self) -> bool:
        only_looks = all(request.operator.is_guess for request in self.program) and not self.may_hide
        # With a part that cannot be done the run ends unsure anyway, and can name that part.
        is_partial = any(request.op == "other" for request in self.program) and not self.may_hide
        return self.confidence >= (_LEAST_FOR_VISION_MODEL if only_looks or is_partial else LEAST_CONFIDENCE)


@functools.cache
def _shipped() -> Decoder:
    return Decoder(shipped_weights())


@functools.lru_cache(maxsize=1024)
def read_request(text: str) -> Reading:
    """The reader sees a long sum as a short one, since it takes only a hundred words."""
    long = _LONG_SUM.search(text)
    if not long or _SHORT_SUM in text.replace(long[0], "", 1):
        return reading_of(_shipped(), text)

    def restored(node: Node) -> Node:
        return Node(node.op, tuple(x.replace(_SHORT_SUM, long[0]) if isinstance(x, str) else x for x in node.args))

    reading = reading_of(_shipped(), text.replace(long[0], _SHORT_SUM, 1))
    program = tuple(request.mapped(restored) for request in reading.program)
    is_whole = any(long[0] in each for node in nodes_of(program) for each in node.args if isinstance(each, str))
    return reading._replace(program=program) if is_whole else reading_of(_shipped(), text)


def reading_of(decoder: Decoder, text: str) -> Reading:
    chances: dict[Program, float] = defaultdict(float)
    for program, probability in decoder.programs(text):
        chances[grounded(program, text)] += probability
    best = max(chances, key=chances.__getitem__, default=(Node("other", (text,)),))
    return Reading(
        best, chances.get(best, 1.0), sum(chance for each, chance in chances.items() if has_hiding(each)) >= _MAY_HIDE
    )


def grounded(program: Program, text: str) -> Program:
    """The program with its numbers in digits, and one form for each way of naming a thing."""
    try:
        joined = (_with_conjunctions(request, text) for request in program)
        requests = canonical(tuple(request.mapped(lambda node: _grounded(node, text)) for request in joined))
    except ValueError:
        return (Node("other", (text,)),)
    if len(requests) == 1 and requests[0].op in ("look", "other"):
        return (Node(requests[0].op, (text,)),)
    return requests


def _with_conjunctions(request: Node, text: str) -> Node:
    """The reader takes any list for a union, but "Is there a cat and a dog?" asks for both. A denial is of either."""

    def settled(node: Node) -> Node:
        match node:
            case Node("exists", (Node("union") as things,)):
                places = [text.find(x) for part in things.walk() for x in part.args if isinstance(x, str)]
                if is_conjunction(text[min(places, default=0) : max(places, default=0)]):
                    return all_of(things)
        return node

    def all_of(things: Node) -> Node:
        return Node("both", tuple(map(all_of, things.args))) if things.op == "union" else Node("exists", (things,))

    return request if any(node.op == "isnt" for node in request.walk()) else request.mapped(settled)


def _grounded(node: Node, text: str = "") -> Node:
    known = vocabulary()
    match node:
        case Node("number", (words,)):
            return Node("number", (_required(number_in(words)),))
        case Node("words", (words,)) if words not in (quoted := quotations(text)):
            # Quotation marks say where the words start and end, whatever the reader points at.
            return Node("words", (next((each for each in quoted if words in each), words),))
        case Node("nth", (things, words, extreme)):
            return Node("nth", (things, _required(ordinal_in(words)), extreme))
        case Node("on_page", (words, request)):
            return Node("on_page", (_required(ordinal_in(words)), request))
        case Node("in_picture", (words, request)):
            return Node("in_picture", (ordinal_in(words) or words, request))
        case Node("filter", (Node("find", (noun,)), words)) if name := known.compound(words, noun):
            return Node("find", (name,))
        case Node("find", (noun,)) if parts := known.coloured(noun):
            return Node("filter", (Node("find", (parts[1],)), parts[0]))
    return node


def _required(digits: str | None) -> str:
    if digits is None:
        raise ValueError("not a number")
    return digits


def read_things(phrase: str) -> Node:
    """What a planner or a caller names. A phrase that is not understood stays whole, as the name of one thing."""
    for node in (Node("text"), Node("objects")):
        if tidy(phrase) in (wording_of(language).words(node) for language in LANGUAGES):
            return node
    if not vocabulary().knows(phrase):
        reading = read_request(f"find {phrase}" if phrase.isascii() else f"找出{phrase}")
        if reading.is_understood and not points_back(reading.program):
            match reading.program:
                case (Node("where", (things,)),):
                    return things
    return _grounded(Node("find", (phrase,)))
