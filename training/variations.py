"""Make many examples of each written one: other nouns and numbers, deeper phrases, remarks, joins and slips."""

import itertools
import random
import re
from collections import Counter, defaultdict

from grammar import Grammar

from agent_app.core.text import LANGUAGES, language_of
from agent_app.language.clauses import is_conjunction
from agent_app.language.numbers import in_digits
from agent_app.language.vocabulary import vocabulary
from agent_app.language.wording import wording_of
from agent_app.program.rewriting import points_back
from agent_app.program.tree import Node, nodes_of
from examples import REQUESTS, Example, Span, labelled_lines, written_examples

_SWAPPED = ("find", "number", "filter", "words", "write", "label", "calc", "in_picture", "on_page")
_SWAPPED += ("price", "cell", "option", "is_a", "fits", "search", "dated", "shot")
_COMMON = 400
_NARROWING = ("filter", "filter_out", "relate", "side", "select", "nth", "union", "excluding")


def _kind(op, span):
    """Spans of one kind can stand for each other."""
    shape = (
        span[0].isdigit(),
        "." in span,
        span.endswith("s"),
        span.endswith(("one", "body")),
        " " in span and op != "find",
    )
    return op, span.isascii(), shape if op != "find" else shape[2:]


def _weight(program, uses):
    """A long program has more to teach, and so has one with an operator that few requests show."""
    counts = [uses[node.op] for node in nodes_of(program)]
    return len(counts) ** 0.5 * max(1, (_COMMON / min(counts)) ** 0.4)


class Variations:
    def __init__(self, focus=()):
        self._focus = set(focus)
        self._written, self._spans, self._remarks = defaultdict(list), defaultdict(set), defaultdict(list)
        for example in written_examples():
            self._written[example.language].append(example)
            for op, span in self._swappable(example):
                self._spans[_kind(op, span)].add(str(span))
        uses = Counter(node.op for each in self._written.values() for x in each for node in nodes_of(x.program))
        self._odds = {
            language: list(itertools.accumulate(_weight(each.program, uses) for each in examples))
            for language, examples in self._written.items()
        }
        self._grammars, self._nouns = {}, {}
        for language in LANGUAGES:
            known = vocabulary().words(language)
            for word in known:
                self._spans[_kind("find", word)].add(word)
            kinds = [kind for kind in self._spans if kind[:2] == ("find", language == "en")]
            nouns = sorted({noun for kind in kinds for noun in self._spans[kind]})
            common = [span for each in self._written[language] for op, span in self._swappable(each) if op == "find"]
            self._grammars[language] = Grammar(language, nouns + common)
            words = "|".join(word for word in sorted(known, key=len, reverse=True) if len(word) > 1)
            self._nouns[language] = re.compile(rf"\b(?:{words})\b" if language == "en" else words)
        self._spans = {kind: sorted(spans) for kind, spans in self._spans.items()}
        for place, remark in labelled_lines(REQUESTS.with_name("remarks.txt")):
            self._remarks[language_of(remark), place].append(remark)

    @staticmethod
    def _swappable(example):
        found = {
            id(arg): (node.op, arg) for node in nodes_of(example.program) for arg in node.args if isinstance(arg, Span)
        }
        # "Double" and "half" are numbers, but fit no other number's sentence.
        return [
            (op, span)
            for op, span in found.values()
            if op in _SWAPPED and (op != "number" or in_digits(span.lower())[0].isdigit())
        ]

    def draw(self, chance: random.Random):
        language = "en" if chance.random() < 0.6 else "zh"
        example = self._single(chance, language)
        while _mistakes_and_for_or(example):
            example = self._single(chance, language)
        for share in (0.12, 0.15):
            if chance.random() > share:
                break
            example = self._joined(chance, example, self._single(chance, language), language)
        return self._slipped(chance, self._with_remarks(chance, example, language))

    def _single(self, chance, language):
        is_drawn = chance.random() < 0.25
        if self._focus and chance.random() < 0.55:
            is_drawn = chance.random() < 0.5
            tries = (self._one(chance, language, is_drawn) for _ in itertools.count())
            return next(each for each in tries if not self._focus.isdisjoint(x.op for x in nodes_of(each.program)))
        return self._one(chance, language, is_drawn)

    def _one(self, chance, language, is_drawn):
        if is_drawn:
            return self._grammars[language].draw(chance)
        [example] = chance.choices(self._written[language], cum_weights=self._odds[language])
        if chance.random() < 0.35:
            return example
        narrowed = [arg for node in nodes_of(example.program) if node.op in _NARROWING for arg in node.walk()]
        for op, span in self._swappable(example):
            # A word that the request says twice must change in both places or in neither.
            if example.text.count(span) > 1 or chance.random() < 0.3:
                continue
            if op == "find" and Node(op, (span,)) not in narrowed and chance.random() < 0.15:
                phrase = self._grammars[language].draw(chance, "thing", 1)
                example = example.spliced(span, phrase.parts, phrase.program[0])
            else:
                new = Span(chance.choice(self._spans[_kind(op, span)]))
                example = example.spliced(span, [new], new)
        # Otherwise an odd noun would be a sign that a question is one for the detector.
        for node in example.program:
            if node.op in ("look", "other") and chance.random() < 0.4:
                words = self._nouns[language].sub(
                    lambda noun: chance.choice(self._spans[_kind("find", noun[0])]), node.args[0], 1
                )
                new = Span(words)
                example = example.spliced(node.args[0], [new], new)
        return example

    def _joined(self, chance, first, second, language):
        ops = {node.op for node in nodes_of(first.program + second.program)}
        is_statement = any(
            len(each.program) == 1 and each.program[0].op == "other" and not _is_request(each.text)
            for each in (first, second)
        )
        if (
            ops & {"hello", "thanks", "again", "instead"}
            or points_back(first.program)
            or is_statement
            or len(first.text + second.text) > 150
        ):
            return first
        joint = "".join(wording_of(language).fragments["joint"].sample(chance))
        *start, end = first.parts
        is_closed = first.text.endswith(tuple(".?!。？！"))
        if is_closed and chance.random() < 0.5:
            joint = " "
        elif not isinstance(end, Span):
            end = end.rstrip(".?!。？！")
        return Example((*start, end, joint, *second.parts), first.program + second.program)

    def _with_remarks(self, chance, example, language):
        parts, fragments, space = list(example.parts), wording_of(language).fragments, " " * (language == "en")
        if example.program[0].op in ("hello", "thanks"):
            return example
        if chance.random() < 0.07:
            parts = [*fragments["opening"].sample(chance), space, *parts]
        if chance.random() < 0.1:
            parts = [chance.choice(self._remarks[language, "before"]), space, *parts]
        if not example.text.endswith(tuple(".?!。？！")):
            parts += [space, *fragments["closing"].sample(chance)] if chance.random() < 0.07 else []
            parts.append(chance.choice(("?", ".", "", "") if language == "en" else ("？", "。", "", "")))
        if chance.random() < 0.08:
            parts += [" ", chance.choice(self._remarks[language, "after"])]
        return Example(tuple(parts), example.program)

    def _slipped(self, chance, example):
        def slip(word):
            if chance.random() > 0.15:
                return word[0]
            at = chance.randrange(1, len(word[0]) - 1)
            start, letter, rest = word[0][:at], word[0][at], word[0][at + 1 :]
            return chance.choice([start + rest, start + rest[0] + letter + rest[1:], start + 2 * letter + rest])

        has_slips, is_bare = chance.random() < 0.15, chance.random() < 0.12
        for part in example.parts:
            if has_slips and isinstance(part, Span):
                new = Span(re.sub("[a-z]{4,}", slip, part))
                example = example.spliced(part, [new], new)
        parts = []
        for part in example.parts:
            if not isinstance(part, Span):
                part = re.sub("[a-z]{4,}", slip, part) if has_slips else part
                part = re.sub(r"[?!，。？！]|[.,](?!\w)", " ", part).replace("'s ", "s ") if is_bare else part
            parts.append(part)
        return Example(tuple(parts), example.program)


def _mistakes_and_for_or(example):
    """A drawn list fits most operators, but "Is there a cat and a dog?" asks for both and not for their union."""
    has_union = any(node.op == "exists" and node.args[0].op == "union" for node in nodes_of(example.program))
    return has_union and is_conjunction(example.text) and all(node.op != "isnt" for node in nodes_of(example.program))


def _is_request(text):
    """A statement that stands beside a request is a remark, and no part of its program."""
    return text.endswith(("?", "？")) or not re.search(r"(?i)\b(i|we|my|that|this|it|you|no)\b|[我你这那不]", text)
