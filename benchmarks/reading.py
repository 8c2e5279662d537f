"""How often requests are read into the right program: python benchmarks/reading.py tests/requests/blind.txt

Each line of a file is `request => program`. A request is in scope unless its program is only `look()` or `other()`.
"""

import argparse
import time
from collections import Counter
from pathlib import Path

import numpy as np

from agent_app.language.reader.decoding import Decoder
from agent_app.language.reader.reading import LEAST_CONFIDENCE, grounded, reading_of
from agent_app.language.reader.weights import SHIPPED, load_weights
from agent_app.language.vocabulary import vocabulary
from agent_app.program.notation import parse_program, write_program
from agent_app.program.rewriting import resolved
from agent_app.program.tree import Node

# These only put the question to the vision model or the classifier.
_UNMEASURED = {"look", "other", "scene", "attribute", "fits", "is_a", "choose", "choose_for"}


def meaning(program):
    """Equal for programs that run alike: synonyms, and the ends of a span that is only quoted, make no difference."""

    def plain(node):
        if node.op in ("look", "other"):
            return Node(node.op)
        if node.op == "find":
            return Node("find", (vocabulary().english(node.args[0]),))
        if node.op == "filter" and node.args[0].op == "find" and not vocabulary().knows(node.args[0].args[0]):
            return Node("find", (f"{node.args[1]} {node.args[0].args[0]}".lower(),))
        return node

    return [request.mapped(plain) for request in resolved(program)]


def outcomes(decoder, path):
    """Each request's kind (in scope or not), how it ended, and the details."""
    for line in path.read_text(encoding="utf-8").splitlines():
        request, _, notation = line.rpartition(" => ")
        if not request or line.startswith("#"):
            continue
        truth, started = grounded(parse_program(notation, request), request), time.perf_counter()
        reading = reading_of(decoder, request)
        seconds, ops = time.perf_counter() - started, {each.op for each in reading.program}
        is_in_scope = any(each.op not in ("look", "other") for each in truth)
        is_right = meaning(reading.program) == meaning(truth)
        if is_in_scope and is_right:
            end = "right" if reading.is_understood else "right but unsure"
        elif not reading.is_understood or "other" in ops:
            end = "unsure"
        elif ops <= _UNMEASURED:
            end = "right" if is_in_scope and {each.op for each in truth} <= _UNMEASURED else "vision model"
        else:
            end = "wrong"
        yield is_in_scope, end, request, truth, reading, seconds


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--weights", default=SHIPPED)
    parser.add_argument("--misses", action="store_true", help="list them, after which the file is no longer blind")
    options = parser.parse_args()
    decoder = Decoder(load_weights(options.weights))
    for path in options.files:
        rows = list(outcomes(decoder, path))
        print(path)
        for scope, name in ((True, "in scope"), (False, "out of scope")):
            ends = Counter(row[1] for row in rows if row[0] == scope)
            print(
                f"  {ends.total()} {name}: "
                + ", ".join(f"{count / ends.total():.1%} {end}" for end, count in ends.most_common())
            )
        wrong, times = [row[4].confidence for row in rows if row[1] == "wrong"], [1000 * row[5] for row in rows]
        p50, p95 = np.percentile(times, [50, 95])
        print(f"  wrong and answered: {len(wrong) / len(rows):.1%}; p50 {p50:.0f} ms, p95 {p95:.0f} ms")
        for least in (least for least in (0.6, 0.7, 0.8, 0.9, 0.95) if least >= LEAST_CONFIDENCE):
            right = np.mean([row[1] == "right" and row[4].confidence >= least for row in rows if row[0]])
            print(f"  from {least}: {right:.1%} right, {sum(each >= least for each in wrong) / len(rows):.1%} wrong")
        for is_in_scope, end, request, truth, reading, _ in rows if options.misses else ():
            if end == "wrong" or (is_in_scope and end != "right"):
                print(
                    f"{end} {reading.confidence:.2f}", request, *map(write_program, (truth, reading.program)), sep=" | "
                )
