"""The reader's starting point: the lower layers of a multilingual encoder, and its English and Chinese pieces."""

import json
import re
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file

from agent_app.core.text import HAN, folded
from agent_app.language.reader.decoding import MOST_ACTIONS, MOST_TOKENS
from agent_app.language.reader.tokens import END, START, UNKNOWN, Tokenizer, words_of
from agent_app.language.reader.weights import Weights
from examples import written_examples

ENCODER, WORD_LIST = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2", "google-bert/bert-base-uncased"
_LAYERS, _DECODER_LAYERS, _COMMON_WORDS, _COMMON_CHARACTERS = 8, 2, 14_000, 3000
_NAMES = {"query": "attention.self.query", "key": "attention.self.key", "value": "attention.self.value"}
_NAMES |= {"out": "attention.output.dense", "norm1": "attention.output.LayerNorm", "up": "intermediate.dense"}
_NAMES |= {"down": "output.dense", "norm2": "output.LayerNorm"}


def _kept_pieces(pieces):
    """Those of common English words, of common Chinese characters, and of the examples."""
    with Path(hf_hub_download(WORD_LIST, "vocab.txt")).open(encoding="utf-8") as file:
        common = [word for word in file.read().split() if re.fullmatch("[a-z]+", word)][:_COMMON_WORDS]
    short = [(piece, score) for piece, score in pieces if not re.search(f"[{HAN}].|.[{HAN}]", piece)]
    tokenize, ids = Tokenizer(short), {piece: number for number, (piece, _) in enumerate(pieces)}
    texts = [*common, *(example.text for example in written_examples())]
    kept = {short[number][0] for text in texts for number in tokenize(text).ids}
    characters = [each for each in short if re.fullmatch(f"[{HAN}]", each[0]) and folded(each[0]) == each[0]]
    kept |= {piece for piece, _ in sorted(characters, key=lambda each: -each[1])[:_COMMON_CHARACTERS]}
    kept |= {piece for piece, _ in short if re.fullmatch("▁?[a-z]?|[!-~]", piece)}
    kept |= {word for word, _, _ in words_of("2 20 200 2000 x2 x20 x200 x2000")} & set(ids)
    return [ids[UNKNOWN], *sorted(ids[piece] for piece in (kept | {START, END}) - {UNKNOWN})]


def pretrained_weights():
    with Path(hf_hub_download(ENCODER, "tokenizer.json")).open(encoding="utf-8") as file:
        pieces = json.load(file)["model"]["vocab"]
    source, kept = load_file(hf_hub_download(ENCODER, "model.safetensors")), _kept_pieces(pieces)
    chance, width = np.random.default_rng(0), source["embeddings.LayerNorm.bias"].size
    arrays = {
        "pieces": source["embeddings.word_embeddings.weight"][kept],
        "text.places": source["embeddings.position_embeddings.weight"][:MOST_TOKENS]
        + source["embeddings.token_type_embeddings.weight"][0],
        "program.places": chance.normal(0, 0.2, (MOST_ACTIONS, width)),
        "symbols": np.zeros((0, width)),
    }
    shapes = dict.fromkeys(("start", "end", "choose"), (width, width)) | {"program.norm": (width,)}
    for part in ("weight", "bias"):
        arrays[f"text.norm.{part}"] = source[f"embeddings.LayerNorm.{part}"]
        for ours, theirs in _NAMES.items():
            for layer in range(_LAYERS):
                arrays[f"encoder.{layer}.{ours}.{part}"] = source[f"encoder.layer.{layer}.{theirs}.{part}"].T
            shape = {"up": (width, 2 * width), "down": (2 * width, width)}.get(ours, (width,) * (2 - ("norm" in ours)))
            shapes |= {f"decoder.{layer}.{ours}": shape for layer in range(_DECODER_LAYERS)}
    for name, shape in shapes.items():
        arrays[f"{name}.weight"] = np.ones(shape) if "norm" in name else chance.normal(0, 0.03, shape)
        arrays[f"{name}.bias"] = np.zeros(shape[-1])
    return Weights(arrays, [[pieces[number][0], round(pieces[number][1], 2)] for number in kept], [])
