"""Draw examples from the phrasings in each language's `operators.yaml`."""

import re

from agent_app.language.phrasings import Slot, parse_phrasing
from agent_app.language.wording import wording_of
from agent_app.program.notation import parse_program
from examples import Example, Span


class Grammar:
    def __init__(self, language, nouns):
        file, fragments = wording_of(language).file, wording_of(language).fragments
        self._choices, self._fillers = file.choices, file.slots | {"noun": nouns, "thing": nouns}
        self._fillers["amount"] = self._fillers["number"]
        self._rules = {"request": [], "thing": [], "amount": []}
        for entry in file.operators.values():
            for kind, patterns in (("request", entry.asked), ("thing", entry.things), ("amount", entry.amounts)):
                for pattern, texts in patterns.items():
                    self._rules[kind].append((pattern, [parse_phrasing(text, fragments) for text in texts]))
        self._weights = {kind: [len(texts) ** 0.7 for _, texts in rules] for kind, rules in self._rules.items()}

    def draw(self, chance, kind="request", depth=0):
        """A request, or the phrase for a thing or an amount."""
        [(pattern, phrasings)] = chance.choices(self._rules[kind], self._weights[kind])
        parts, slots = [], {}
        for part in chance.choice(phrasings).sample(chance):
            if isinstance(part, Slot) and part.name in self._choices:
                choice, words = chance.choice(list(self._choices[part.name].items()))
                pattern, part = pattern.replace(part.name.upper(), choice), chance.choice(words)
            parts.append(slots.setdefault(part.name, Span(part.name)) if isinstance(part, Slot) else part)
        # A thing or an amount is parsed as the argument of a request.
        wrapped = {"request": "{}", "thing": "count({})", "amount": "sum({})"}[kind].format(pattern)
        program = parse_program(wrapped, span=slots.__getitem__)
        example = Example(tuple(parts), program if kind == "request" else program[0].args)
        for name, slot in slots.items():
            example = example.spliced(slot, *self._filler(chance, re.sub(r"\d", "", name), depth))
        return example

    def _filler(self, chance, kind, depth):
        share = {"thing": 0.3, "amount": 1, "request": 1}.get(kind, 0) * (0.35**depth if kind != "request" else 1)
        if chance.random() < share:
            inner = self.draw(chance, kind, depth + 1)
            return inner.parts, inner.program[0]
        span = Span(chance.choice(self._fillers[kind]))
        return [span], span
