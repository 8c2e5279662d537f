"""How often a bill's fields are right: python benchmarks/bills.py LABELS.json [--part held-out]

LABELS has `items` with `file` and SROIE's, WildReceipt's or invoice2data's labels. Every third item is held out.
A merchant or an item's name is right if, without case, spaces and marks, it is 80% like the label, or one holds the
other.
"""

import argparse
import time
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
from make_cases import read
from rapidfuzz import fuzz
from scipy.optimize import linear_sum_assignment

from agent_app.documents.amounts import amounts_in
from agent_app.documents.dates import dates_in


def is_alike(first, second):
    first, second = ("".join(filter(str.isalnum, str(each))).lower() for each in (first, second))
    return fuzz.ratio(first, second) >= 80 or (
        min(len(first), len(second)) >= 3 and (first in second or second in first)
    )


def true_items(fields):
    """The labels do not link names and prices. On a tilted receipt, every price lies higher or lower than its name."""
    names, prices = fields.get("prod_item", []), fields.get("prod_price", [])
    if not (names and prices):
        return
    own, other = (np.array([(x["box"][1] + x["box"][3]) / 2 for x in each]) for each in (names, prices))
    height = np.median([each["box"][3] - each["box"][1] for each in prices])
    pairings = []
    for shift in np.linspace(-2, 2, 41) * height:
        costs = np.abs(own[:, None] + shift - other)
        rows, columns = linear_sum_assignment(costs**2)
        pairings.append((costs[rows, columns].mean() + 0.1 * abs(shift), list(zip(rows, columns, strict=True))))
    for name, price in min(pairings, key=lambda each: each[0])[1]:
        if amounts := amounts_in(prices[price]["text"]):
            yield names[name]["text"], amounts[-1].value


def labels_of(item):
    """For each field, a test of a value."""
    expected, fields = item.get("expected", {}), item.get("fields", {})
    total = item.get("total_value", item.get("total", expected.get("amount")))
    name = item.get("company") or expected.get("issuer") or "".join(x["text"] for x in fields.get("store_name", ()))
    printed = item.get("date") or expected.get("date") or "".join(each["text"] for each in fields.get("date", [])[:1])
    days = {day.isoformat() for each in dates_in(printed) for day in each.readings.values()}
    tests = {
        "total": total is not None and (lambda value: value == total),
        "tax": "tax" in item and (lambda value: value == item["tax"]),
        "merchant": name and (lambda value: is_alike(value, name)),
        "date": days and (lambda value: value in days or is_alike(value, printed)),
        "invoice_number": "invoice_number" in expected and (lambda value: value == expected["invoice_number"]),
    }
    return {field: test for field, test in tests.items() if test}


def score(items, read_field, on_miss=lambda *details: None):
    """`read_field(item, name)` gives a value and whether it was answered."""
    ends, matched = defaultdict(Counter), Counter()
    for item in items:
        for name, test in labels_of(item).items():
            value, is_answered = read_field(item, name)
            ends[name][end := "unsure" if not is_answered else "right" if test(value) else "wrong"] += 1
            if end != "right":
                on_miss(item, name, end, value)
        if truth := list(true_items(item.get("fields", {}))):
            found = read_field(item, "items")[0] or []
            matched.update(true=len(truth), found=len(found))
            for each in found:
                twin = next(
                    (x for x in truth if abs(x[1]) == abs(each["amount"]) and is_alike(x[0], each["name"])), None
                )
                if twin:
                    matched["right"] += 1
                    truth.remove(twin)
            if truth:
                on_miss(item, "items", truth, found)
    for name, counts in ends.items():
        print(
            f"{name}: {counts['right'] / counts.total():.0%} right of {counts.total()},",
            counts["wrong"],
            "wrong but answered",
        )
    if matched:
        print(f"items: F1 {2 * matched['right'] / (matched['true'] + matched['found']):.0%} on {matched['true']}")


def part_of(items, part):
    return [each for at, each in enumerate(items) if part == "all" or (at % 3 == 2) == (part == "held-out")]


if __name__ == "__main__":
    from agent_app import build_agent

    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("labels", type=Path)
    parser.add_argument("--part", choices=["all", "tuning", "held-out"], default="all")
    options = parser.parse_args()
    agent, started, chosen = build_agent(), time.perf_counter(), part_of(read(options.labels)["items"], options.part)

    def ask(item, name):
        result = agent.call("ReadField", options.labels.parent / item["file"], field=name)
        return result.value, result.status == "answered"

    score(chosen, ask)
    print(f"{(time.perf_counter() - started) / len(chosen):.2f} s a bill")
