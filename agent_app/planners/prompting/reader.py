"""Read a question with two heads on a sentence encoder, fitted from the recipes' phrasings.

One head tags each word as part of a slot, of the question's frame, or as extra. The other weighs the recipes.
"""

import contextlib
import hashlib
import itertools
import logging
import random
import threading
import zipfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache

from agent_app.core.context import current_activity
from agent_app.core.locations import cache_home, replacing
from agent_app.models.encoder import MAX_TOKENS, Encoding, SentenceEncoder
from agent_app.models.loading import shared
from agent_app.planners.prompting.heads import Head, fit_head
from agent_app.planners.prompting.library import Library
from agent_app.planners.prompting.phrasings import PUNCTUATION, Word, split_words
from agent_app.planners.prompting.samples import Sample, Span, draw_samples

# Raise this when features or fitting change, so that cached heads are fitted again.
_HEADS_VERSION = 2
FRAME, EXTRA = ":frame", ":extra"
_LONGEST_KNOWN_FILLER = 6

log = logging.getLogger(__name__)


class Reading(NamedTuple):
    spans: list[Span]
    odds: dict[str, float]
    """For each recipe, the likeliest first."""


class Reader:
    def __init__(self, library: Library, encoder: str) -> None:
        self._library = library
        self._encoder_name = encoder
        self._heads: tuple[Head, Head] | None = None
        self._lock = threading.Lock()
        self._fillers: dict[tuple[str, ...], str] = {}
        self._meanings: LRUCache[str, np.ndarray] = LRUCache(maxsize=10_000)
        self._meanings_lock = threading.Lock()

    def read(self, question: str) -> Reading:
        tagger, chooser = self._fitted_heads()
        [encoding] = self._encoder().encode([question])
        words = split_words(question)[:MAX_TOKENS]
        inputs = zip(_word_vectors(words, encoding), self._word_features(words), strict=True)
        tags = [tagger.classes[tagger.probabilities(vector, features).argmax()] for vector, features in inputs]
        odds = chooser.probabilities(_sentence_vector(encoding), _sentence_features(words, tags))
        return Reading(_spans(words, tags), {chooser.classes[index]: odds[index] for index in np.argsort(-odds)})

    def meanings(self, texts: Sequence[str]) -> np.ndarray:
        """A vector of unit length for each text."""
        with self._meanings_lock:
            vectors = {text: self._meanings[text] for text in texts if text in self._meanings}
            if new := [text for text in texts if text not in vectors]:
                vectors.update(zip(new, (each.sentence for each in self._encoder().encode(new)), strict=True))
                self._meanings.update(vectors)
        return np.stack([vectors[text] for text in texts])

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
            is_known = text in self._library.known_words or not text.isalpha()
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
                self._fillers = {
                    tuple(word.text for word in split_words(example)): kind
                    for kind, examples in self._library.slot_examples.items()
                    for example in itertools.chain(*examples.values())
                }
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
        return kind or (FRAME if word.text in self._library.frame_words else EXTRA)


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
        text = word.text if tag == FRAME else f"<{tag}>"
        if text not in PUNCTUATION and (tag == FRAME or text != shown[-1]):
            shown.append(text)
    shown.append("$")
    return [*shown, *(f"{first} {second}" for first, second in itertools.pairwise(shown))]


def _spans(words: Sequence[Word], tags: Sequence[str]) -> list[Span]:
    spans = []
    for tag, group in itertools.groupby(zip(words, tags, strict=True), key=lambda pair: pair[1]):
        if tag not in (FRAME, EXTRA):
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
