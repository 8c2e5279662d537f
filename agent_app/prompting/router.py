"""Pick the recipe for a question and mark its slots, with two heads on a sentence encoder.

One head tags each word as part of a slot, of the question's frame, or as extra. The other picks the recipe.
A recipe is used only if it accounts for every word, which keeps "How many people have beards?" from becoming a count.
"""

import contextlib
import hashlib
import itertools
import logging
import random
import threading
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from agent_app.activity import current_activity
from agent_app.locations import cache_home, replacing
from agent_app.models.encoder import MAX_TOKENS, Encoding, SentenceEncoder
from agent_app.models.loading import shared
from agent_app.prompting.heads import Head, fit_head
from agent_app.prompting.library import Library
from agent_app.prompting.phrasings import Word, split_words
from agent_app.prompting.recipes import FALLBACK, Recipe
from agent_app.prompting.samples import Sample, Span, draw_samples

# Raise this when features or fitting change, so that cached heads are fitted again.
_HEADS_VERSION = 1
_FRAME, _EXTRA = ":frame", ":extra"
_SURE_OF_RECIPE = 0.4
_SURE_OF_NEW_WORD = 0.9
_LONGEST_KNOWN_FILLER = 6
_PUNCTUATION = set(',.?!:;。、~"“”')

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Route:
    recipe: Recipe
    slots: dict[str, str]
    nearest: list[Recipe]
    """All recipes, the most like the question first."""
    spans: list[Span]
    """Where the question names things, whether or not a recipe covers it."""


class Router:
    def __init__(self, library: Library, encoder: str) -> None:
        self._library = library
        self._encoder_name = encoder
        self._heads: tuple[Head, Head] | None = None
        self._lock = threading.Lock()
        common = set(_PUNCTUATION)
        for fragments, name in itertools.product(library.fragments.values(), ("opening", "closing", "filler")):
            common |= fragments[name].words()
        self._own_words = {
            name: common.union(*(phrasing.words() for each in phrasings.values() for phrasing in each))
            for name, phrasings in library.phrasings.items()
        }
        self._known_words = set().union(*self._own_words.values())
        self._frame_words = set().union(*(words for name, words in self._own_words.items() if name != FALLBACK))
        self._fillers = {
            tuple(word.text for word in split_words(example)): kind
            for kind, examples in library.slot_examples.items()
            for example in itertools.chain(*examples.values())
        }

    def route(self, question: str) -> Route:
        tagger, chooser = self._fitted_heads()
        [encoding] = self._encoder().encode([question])
        words = split_words(question)[:MAX_TOKENS]
        inputs = zip(_word_vectors(words, encoding), self._word_features(words), strict=True)
        word_odds = [tagger.probabilities(vector, features) for vector, features in inputs]
        tags = [tagger.classes[odds.argmax()] for odds in word_odds]
        spans = _spans(words, tags)
        odds = chooser.probabilities(_sentence_vector(encoding), _sentence_features(words, tags))
        nearest = [self._library.recipes[chooser.classes[index]] for index in np.argsort(-odds)]

        recipe = nearest[0]
        frame = tagger.classes.index(_FRAME)
        is_covered = (
            len(encoding.tokens) < MAX_TOKENS
            and len(words) < MAX_TOKENS
            and odds.max() >= _SURE_OF_RECIPE
            and [span.kind for span in spans] == list(recipe.slots.values())
            and all(
                self._accounts_for(recipe, word, each[frame])
                for word, tag, each in zip(words, tags, word_odds, strict=True)
                if tag in (_FRAME, _EXTRA)
            )
        )
        if recipe.name == FALLBACK or not is_covered:
            return Route(self._library.fallback, {}, nearest, spans)
        slots = {name: question[span.start : span.end] for name, span in zip(recipe.slots, spans, strict=True)}
        return Route(recipe, slots, nearest, spans)

    def meanings(self, texts: Sequence[str]) -> np.ndarray:
        """A vector of unit length for each text."""
        return np.stack([encoding.sentence for encoding in self._encoder().encode(texts)])

    def _accounts_for(self, recipe: Recipe, word: Word, frame_odds: float) -> bool:
        """A word that only other recipes use asks for something else. A new word must surely be mere wording."""
        if word.text in self._own_words[recipe.name]:
            return True
        return word.text not in self._known_words and frame_odds >= _SURE_OF_NEW_WORD

    def _encoder(self) -> SentenceEncoder:
        return shared(SentenceEncoder, self._encoder_name)

    def _word_features(self, words: Sequence[Word], forget: random.Random | None = None) -> list[list[str]]:
        """With `forget`, some words are treated as never seen, so that the head also learns to do without."""
        texts = [word.text for word in words]
        listed = [""] * len(texts)
        start = 0
        while start < len(texts):
            ends = range(min(len(texts), start + _LONGEST_KNOWN_FILLER), start, -1)
            end = next((end for end in ends if tuple(texts[start:end]) in self._fillers), None)
            if end and not (forget and forget.random() < 0.35):
                listed[start:end] = [self._fillers[tuple(texts[start:end])]] * (end - start)
            start = end or start + 1
        shown = ["^", "^"]
        for text, kind in zip(texts, listed, strict=True):
            is_known = text in self._known_words or not text.isalpha()
            shown.append(text if is_known and not (forget and forget.random() < 0.08) else f"<{kind}>")
        shown += ["$", "$"]
        return [
            [
                "bias",
                f"listed={kind}",
                f"listed={kind} {shown[index + 2]}",
                *(f"{offset}={shown[index + offset]}" for offset in range(5)),
                *(f"{offset}+={shown[index + offset]} {shown[index + offset + 1]}" for offset in range(4)),
            ]
            for index, kind in enumerate(listed)
        ]

    def _fitted_heads(self) -> tuple[Head, Head]:
        with self._lock:
            if self._heads is None:
                key = f"{_HEADS_VERSION} {self._encoder_name} {self._library.fingerprint()}"
                path = cache_home() / "heads" / f"{hashlib.sha256(key.encode()).hexdigest()[:24]}.npz"
                self._heads = _read_heads(path)
                if self._heads is None:
                    self._heads = self._fit(self._encoder())
                    _write_heads(path, self._heads)
            return self._heads

    def _fit(self, encoder: SentenceEncoder) -> tuple[Head, Head]:
        with current_activity().loading("the recipes (learning their phrasings, once)"):
            samples = list(draw_samples(self._library))
            encodings = encoder.encode([sample.text for sample in samples])
            forget = random.Random(0)
            vectors, word_features, all_tags, sentence_features = [], [], [], []
            for sample, encoding in zip(samples, encodings, strict=True):
                words = split_words(sample.text)
                tags = [self._true_tag(word, sample) for word in words]
                vectors.append(_word_vectors(words, encoding))
                word_features += self._word_features(words, forget)
                all_tags += tags
                sentence_features.append(_sentence_features(words, tags))
            sentences = np.stack([_sentence_vector(encoding) for encoding in encodings])
            return (
                fit_head(np.concatenate(vectors), word_features, all_tags, penalty=0.5),
                fit_head(sentences, sentence_features, [sample.recipe for sample in samples], penalty=0.1),
            )

    def _true_tag(self, word: Word, sample: Sample) -> str:
        kind = next((span.kind for span in sample.spans if span.start <= word.start < span.end), None)
        return kind or (_FRAME if word.text in self._frame_words else _EXTRA)


def _word_vectors(words: Sequence[Word], encoding: Encoding) -> np.ndarray:
    """Each word's tokens, averaged, less the sentence: this encoder's tokens all lean towards their sentence."""
    edges = np.array([(word.start, word.end) for word in words]).reshape(-1, 2)
    overlaps = (encoding.spans[:, 0] < edges[:, 1:]) & (encoding.spans[:, 1] > edges[:, :1])
    means = (overlaps / overlaps.sum(axis=1, keepdims=True).clip(1)).astype(np.float32) @ encoding.tokens
    return (means - encoding.tokens.mean(axis=0)) * 0.5


def _sentence_vector(encoding: Encoding) -> np.ndarray:
    return encoding.sentence * 2


def _sentence_features(words: Sequence[Word], tags: Sequence[str]) -> list[str]:
    """Words and pairs with each slot blanked, so that the choice does not depend on what is asked about."""
    shown = ["^"]
    for word, tag in zip(words, tags, strict=True):
        text = word.text if tag == _FRAME else f"<{tag}>"
        if text not in _PUNCTUATION and (tag == _FRAME or text != shown[-1]):
            shown.append(text)
    shown.append("$")
    return [*shown, *(f"{first} {second}" for first, second in itertools.pairwise(shown))]


def _spans(words: Sequence[Word], tags: Sequence[str]) -> list[Span]:
    spans = []
    for tag, group in itertools.groupby(zip(words, tags, strict=True), key=lambda pair: pair[1]):
        if tag not in (_FRAME, _EXTRA):
            run = [word for word, _ in group]
            spans.append(Span(tag, run[0].start, run[-1].end))
    return spans


def _read_heads(path: Path) -> tuple[Head, Head] | None:
    with contextlib.suppress(OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile), path.open("rb") as file:
        arrays = dict(np.load(file))
        return Head.from_arrays(arrays, "tagger"), Head.from_arrays(arrays, "chooser")
    return None


def _write_heads(path: Path, heads: tuple[Head, Head]) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as file:
            np.savez(file, allow_pickle=False, **heads[0].arrays("tagger"), **heads[1].arrays("chooser"))
    except OSError as error:
        log.warning("The fitted recipes cannot be cached in %s: %s", path.parent, error.strerror)
