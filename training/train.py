"""Train the question reader: python training/train.py [--start WEIGHTS] [--examples N]

By default it goes on from the shipped weights, which is enough after adding an operator or some phrasings.
`--start pretrained` begins again from the encoder on the hub.
"""

import argparse
import functools
import math
import multiprocessing
import random
import time
from pathlib import Path

import numpy as np
import torch
from torch.nn import functional
from variations import Variations

from agent_app.language.reader.decoding import MOST_ACTIONS, MOST_TOKENS, symbol_names
from agent_app.language.reader.network import Network
from agent_app.language.reader.tokens import Tokenizer
from agent_app.language.reader.weights import SHIPPED, Weights, load_weights, save_weights
from agent_app.program.tree import Node
from examples import Span

_CHUNK = 8192
# As fine a rounding as keeps the file under 15 MB.
_LEVELS = 6


class TrainedNetwork(Network):
    def __init__(self, weights, dropout):
        super().__init__(weights)
        self._dropout = functools.partial(functional.dropout, p=dropout)
        self._gelu, self._joined = functools.partial(functional.gelu, approximate="tanh"), torch.cat
        self._attention = functional.scaled_dot_product_attention

    def _linear(self, name, states):
        return functional.linear(states, self._weights[f"{name}.weight"].T, self._weights[f"{name}.bias"])

    def _norm(self, name, states):
        weight, bias = (self._weights[f"{name}.{part}"] for part in ("weight", "bias"))
        return functional.layer_norm(states, weight.shape, weight, bias, 1e-6)


def actions_of(example, tokens, symbols):
    """Symbols, and starts and ends of spans as if every text had MOST_TOKENS. None if a span splits a word."""
    starts, ends = ({place: token for token, place in each.items()} for each in (tokens.starts, tokens.ends))
    places, at = {}, 0
    for part in example.parts:
        if isinstance(part, Span):
            places.setdefault(id(part), (starts.get(at), ends.get(at + len(part.rstrip()))))
        at += len(part)
    if len(example.program) == 1 and example.program[0].op in ("look", "other"):
        places[id(example.program[0].args[0])] = (1, len(tokens.ids) - 2)

    def written(arg):
        if isinstance(arg, Node):
            return [symbols[arg.op], *(action for each in arg.args for action in written(each))]
        if isinstance(arg, Span):
            start, end = places[id(arg)]
            return [len(symbols) + start, len(symbols) + MOST_TOKENS + end]
        return [symbols[f"={arg}"]]

    if any(None in pair for pair in places.values()):
        return None
    return [*(action for request in example.program for action in written(request)), 0]


def batches_of(seed, size):
    """Examples of like length share a batch."""
    chance, symbols, rows = random.Random(seed), {name: number for number, name in enumerate(symbol_names())}, []
    while len(rows) < _CHUNK:
        example = variations.draw(chance)
        tokens = tokenize(example.text)
        actions = actions_of(example, tokens, symbols) if len(tokens.ids) <= MOST_TOKENS else None
        if actions and len(actions) <= MOST_ACTIONS:
            rows.append((tokens.ids, actions))
    rows.sort(key=lambda row: (round(math.log(len(row[0]), 1.3)), len(row[1]) * chance.uniform(0.5, 1.5)))
    groups = [zip(*rows[start : start + size], strict=True) for start in range(0, _CHUNK, size)]
    chance.shuffle(groups)
    return [tuple(map(_padded, group)) for group in groups]


def _padded(rows):
    array = np.full((len(rows), max(map(len, rows))), -1, np.int16)
    for target, row in zip(array, rows, strict=True):
        target[: len(row)] = row
    return array


def loss_of(network, embeddings, ids, actions):
    length, steps, symbols = ids.shape[1], actions.shape[1], len(symbol_names())
    actions = torch.where(actions >= symbols + MOST_TOKENS, actions - MOST_TOKENS + length, actions)
    padding = (ids < 0) * -1e4
    # Some pieces become unknown, so that no reading hangs on one of them.
    embedded = embeddings[ids.clamp(0) * (torch.rand_like(padding) > 0.02)]
    vectors, cache = network.encode(embedded, padding[:, None, None])
    before = functional.pad(actions[:, :-1].clamp(0), (1, 0))
    previous = vectors.gather(1, before[..., None].expand(-1, -1, vectors.shape[2]))
    later = torch.full((steps, steps), -1e4, device=ids.device).triu(1).expand(len(ids), -1, -1)
    mask = torch.cat([padding[:, None].expand(-1, steps, -1), later], 2)[:, None]
    scores = network.decode(previous, 0, vectors, cache, mask)[0]
    scores = scores + functional.pad(padding.repeat(1, 2), (symbols, 0))[:, None]
    return functional.cross_entropy(scores.flatten(0, 1), actions.flatten(), ignore_index=-1, reduction="sum") / len(
        ids
    )


def with_all_symbols(weights):
    """A new operator starts from a random vector."""
    known, chance = dict(zip(weights.symbols, weights.arrays["symbols"], strict=True)), np.random.default_rng(0)
    rows = [known.get(name, chance.normal(0, 0.3, weights.arrays["symbols"].shape[1])) for name in symbol_names()]
    return Weights(weights.arrays | {"symbols": np.stack(rows)}, weights.pieces, symbol_names())


def train(weights, chunks, options):
    """Gives the weights after each tenth of the work."""
    device = "cuda" if torch.cuda.is_available() else "cpu"
    torch.backends.cuda.matmul.allow_tf32 = True
    tensors = {name: torch.tensor(array, dtype=torch.float32, device=device) for name, array in weights.arrays.items()}
    # The pieces stay as they are, so that words which no example has keep their place among the others.
    frozen = ("pieces", "text", *(f"encoder.{layer}." for layer in range(options.frozen)))
    trained = {name: each.requires_grad_() for name, each in tensors.items() if not name.startswith(frozen)}
    groups = [
        {"params": [each for name, each in trained.items() if name.startswith("encoder") == is_pretrained]}
        for is_pretrained in (True, False)
    ]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.99), weight_decay=0.01, fused=True)
    rates, steps = [options.rate, 4 * options.rate], len(chunks) * _CHUNK // options.batch
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, rates, steps, pct_start=0.03, anneal_strategy="linear", cycle_momentum=False
    )
    network = TrainedNetwork(tensors, options.dropout)
    for number, chunk in enumerate(chunks, 1):
        losses = []
        for batch in chunk.get():
            loss = loss_of(network, tensors["pieces"], *(torch.from_numpy(each).to(device).long() for each in batch))
            loss.backward()
            torch.nn.utils.clip_grad_norm_(trained.values(), 1, foreach=True)
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()
            losses.append(loss.detach())
        if (len(chunks) - number) % max(1, len(chunks) // 10) == 0:
            print(f"{time.strftime('%X')} {number / len(chunks):.0%}: loss {sum(losses) / len(losses):.3f}", flush=True)
            yield weights._replace(arrays={name: each.detach().cpu().numpy() for name, each in tensors.items()})


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--start", default=SHIPPED)
    parser.add_argument("--out", type=Path, default=SHIPPED)
    parser.add_argument("--examples", type=int, default=60_000)
    parser.add_argument("--batch", type=int, default=64)
    parser.add_argument("--rate", type=float, default=4e-5)
    parser.add_argument("--dropout", type=float, default=0.1)
    parser.add_argument("--frozen", type=int, default=0, help="lower layers to leave as they are, for speed")
    parser.add_argument("--focus", nargs="*", default=(), help="new operators, to be in half of the examples")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if options.start == "pretrained":
        from pretrained import pretrained_weights

        start = pretrained_weights()
    else:
        start = load_weights(options.start)
    # The workers inherit these two.
    variations, tokenize = Variations(options.focus), Tokenizer(start.pieces)
    with multiprocessing.get_context("fork").Pool(max(1, multiprocessing.cpu_count() // 4)) as pool:
        seeds = [f"{options.seed} {number}" for number in range(-(-options.examples // _CHUNK))]
        chunks = [pool.apply_async(batches_of, (seed, options.batch)) for seed in seeds]
        for weights in train(with_all_symbols(start), chunks, options):
            save_weights(weights, options.out, _LEVELS)
