"""A beam search over the network's actions that can only write well-typed programs."""

import functools
import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from agent_app.language.reader.network import Cache, Network
from agent_app.language.reader.tokens import Tokenizer, Tokens
from agent_app.language.reader.weights import Weights
from agent_app.program.tree import OPERATORS, Node, Parameter, Program

MOST_TOKENS, MOST_ACTIONS = 128, 64
STOP = "stop"
_BEAM, _LEAST_PROBABILITY = 4, 0.01
# The second half of a span.
_SPAN_END = ("end",)


def symbol_names() -> list[str]:
    learned = [each for each in OPERATORS.values() if each.is_learned]
    choices = {choice for each in learned for kind in each.parameters if isinstance(kind, tuple) for choice in kind}
    return [STOP, *(each.name for each in learned), *(f"={choice}" for choice in sorted(choices))]


class _Hypothesis(NamedTuple):
    probability: float
    actions: tuple[int, ...]
    wanted: tuple[Parameter, ...]
    """The arguments that are still to be written, the next first."""
    cache: Cache


class Decoder:
    def __init__(self, weights: Weights) -> None:
        self._embeddings, self._symbols = weights.arrays["pieces"], weights.symbols
        self._network, self._tokenize = Network(weights.arrays), Tokenizer(weights.pieces)
        self._fitting = functools.cache(self._symbols_for)

    def programs(self, text: str) -> list[tuple[Program, float]]:
        """The likeliest readings, with their probabilities. There are none for a text that is too long."""
        tokens = self._tokenize(text)
        if not tokens.starts or len(tokens.ids) > MOST_TOKENS:
            return []
        vectors, cache = self._network.encode(self._embeddings[None, tokens.ids], 0)
        beam, finished = [_Hypothesis(1.0, (), ("request",), cache)], list[_Hypothesis]()
        for step in range(MOST_ACTIONS):
            longer = [each for known in beam for each in self._extended(known, step, vectors, tokens)]
            longer.sort(key=lambda each: -each.probability)
            # The best is always finished, so that even a question that is not understood has a nearest reading.
            kept = [
                each
                for rank, each in enumerate(longer[:_BEAM])
                if each.probability >= _LEAST_PROBABILITY or not (rank or finished)
            ]
            finished += [each for each in kept if each.actions[-1] == 0]
            if not (beam := [each for each in kept if each.actions[-1]]):
                break
        return [(self._program(each.actions, text, tokens), each.probability) for each in finished]

    def _extended(self, known: _Hypothesis, step: int, vectors: np.ndarray, tokens: Tokens) -> Iterator[_Hypothesis]:
        previous = vectors[:, [known.actions[-1] if known.actions else 0]]
        scores, cache = self._network.decode(previous, step, vectors, known.cache, 0)
        # Ill-typed actions keep their share, since a network that wanted one is in doubt.
        odds = np.exp(scores[0, 0] - scores.max())
        chances, allowed = (odds / math.fsum(odds)).tolist(), self._allowed(known, tokens)
        for action in sorted(allowed, key=chances.__getitem__)[-_BEAM:]:
            wanted = (*allowed[action], *known.wanted[1:])
            yield _Hypothesis(known.probability * chances[action], (*known.actions, action), wanted, cache)

    def _allowed(self, known: _Hypothesis, tokens: Tokens) -> dict[int, tuple[Parameter, ...]]:
        """Each action that may come next, with the arguments that it then wants."""
        starts, ends = len(self._symbols), len(self._symbols) + len(tokens.ids)
        if not known.wanted:
            return {0: (), **self._fitting("request")}
        if known.wanted[0] == "span":
            return {starts + token: (_SPAN_END,) for token in tokens.starts}
        if known.wanted[0] == _SPAN_END:
            return {ends + token: () for token in tokens.ends if token >= known.actions[-1] - starts}
        return self._fitting(known.wanted[0])

    def _symbols_for(self, wanted: Parameter) -> dict[int, tuple[Parameter, ...]]:
        symbols = enumerate(self._symbols)
        if isinstance(wanted, tuple):
            return {number: () for number, name in symbols if name[0] == "=" and name[1:] in wanted}
        known = ((number, OPERATORS[name]) for number, name in symbols if name in OPERATORS)
        return {number: each.expects(wanted) for number, each in known if each.fits(wanted)}

    def _program(self, actions: tuple[int, ...], text: str, tokens: Tokens) -> Program:
        waiting = list(reversed(actions))

        def node() -> Node:
            operator = OPERATORS[self._symbols[waiting.pop()]]
            return Node(operator.name, tuple(map(argument, operator.parameters)))

        def argument(kind: Parameter) -> Node | str:
            if kind == "span":
                start, end = waiting.pop() - len(self._symbols), waiting.pop() - len(self._symbols) - len(tokens.ids)
                return text[tokens.starts[start] : tokens.ends[end]]
            return self._symbols[waiting.pop()][1:] if isinstance(kind, tuple) else node()

        requests = []
        while len(waiting) > 1:
            requests.append(node())
        return tuple(requests)
