"""Operators on print: text, codes, number plates, a bill's fields and a table's cells."""

from dataclasses import replace
from typing import Literal

from agent_app.core.results import Observation, weakest
from agent_app.program.geometry import PLATE, RELATIONS
from agent_app.program.operators.logic import basis_of, pair_of
from agent_app.program.operators.numbers import worked_out
from agent_app.program.operators.seeing import as_seen
from agent_app.program.scope import Finding, Refused, Scope, Unsure
from agent_app.program.tree import Node, Program, Same, Span, Things, operator

Amount = Literal["total", "subtotal", "tax", "tip", "discount", "change", "paid", "amount_due"]
Field = Literal[Amount, "date", "due_date", "merchant", "invoice_number", "currency"]


def field_names(program: Program) -> list[str]:
    """The fields that a program asks for, or none if it asks for anything else too."""
    return [each.args[0] for each in program] if all(each.op in ("field", "label") for each in program) else []


@operator("request", "one")
async def read(scope: Scope) -> Finding:
    return as_seen(await scope.call("OCR", image=scope.picture))


@operator("request")
async def read_on(scope: Scope, things: Things) -> Finding:
    [found] = await pair_of(scope, things)
    if texts := [box.text for box in found.boxes if box.text]:
        return Finding(
            texts[0] if len(texts) == 1 else texts,
            basis_of([found], not found.range),
            text=scope.say("plates", texts=texts),
        )
    page = await scope.call("OCR", image=scope.picture)
    lines = [line.label for line in page.boxes if any(RELATIONS["inside"](line, box) for box in found.boxes)]
    if not lines:
        raise Refused(scope.say("no_text_on", things=things))
    return Finding("\n".join(lines), weakest(basis_of([found], True), page.basis or "model"))


@operator("request", "one")
async def plates(scope: Scope) -> Finding:
    return await read_on(scope, Node("find", (PLATE,)))


@operator("request", "one")
async def barcode(scope: Scope) -> Finding:
    return as_seen(await scope.call("ReadBarcode", image=scope.picture))


def _as_printed(seen: Observation) -> Finding:
    facts = {
        "printed": str(seen),
        "rivals": [],
        "currency": "" if isinstance(seen.value, float) else None,
        **seen.details,
    }
    return Finding(seen.value, seen.basis or "model", facts=facts, currency=facts["currency"])


async def _read_field(scope: Scope, name: str) -> Finding:
    """A file of several bills gives each, and the sum of their amounts."""
    seen = await scope.call("ReadField", image=scope.picture, field=name)
    bills = [_as_printed(each) for each in seen.details.get("bills", ())]
    if not bills:
        return _as_printed(seen)
    whole, currencies = Finding(seen.value, seen.basis or "model"), [each.currency for each in bills]
    if all(each.is_money for each in bills) and len({each.rstrip("?") for each in currencies if each}) <= 1:
        whole = await worked_out(scope, " + ".join(["{}"] * len(bills)), sum, bills)
    text = scope.say("of_bills", bills=[each.facts for each in bills], sum=whole.value if whole.is_money else None)
    return replace(whole, facts={"each": seen.value, "currencies": currencies}, text=text)


@operator("number", "one")
async def field(scope: Scope, name: Field) -> Finding:
    return await _read_field(scope, name.replace("_", " "))


@operator("number", "one")
async def label(scope: Scope, printed: Span) -> Finding:
    return await _read_field(scope, printed)


@operator("number", "one")
async def price(scope: Scope, item: Span) -> Finding:
    return _as_printed(await scope.call("LookUp", image=scope.picture, row=item))


@operator("number", "one")
async def cell(scope: Scope, row: Span, column: Span) -> Finding:
    return _as_printed(await scope.call("LookUp", image=scope.picture, row=row, column=column))


@operator("request", "one")
async def items(scope: Scope) -> Finding:
    return as_seen(await scope.call("ReadField", image=scope.picture, field="items"))


async def _by_price(scope: Scope, sign: int) -> Finding:
    listed = await items(scope)
    assert isinstance(listed.value, list)
    prices = {each["name"]: each.get("price", each["amount"]) for each in listed.value if each["amount"] > 0}
    if len(prices) < 2:
        raise Unsure(scope.say("too_few_items"))
    best = min(prices.values(), key=lambda amount: sign * amount)
    names = [name for name, amount in prices.items() if amount == best]
    return Finding(names[0] if len(names) == 1 else names, listed.basis, facts={"names": names, "amount": best})


@operator("request", "one")
async def cheapest(scope: Scope) -> Finding:
    return await _by_price(scope, 1)


@operator("request", "one")
async def dearest(scope: Scope) -> Finding:
    return await _by_price(scope, -1)


@operator("request", "one")
async def table(scope: Scope) -> Finding:
    return as_seen(await scope.call("ReadTable", image=scope.picture))


@operator("same")
async def on_page(scope: Scope, ordinal: Span, request: Same) -> Finding:
    finding = await (await scope.on_page(int(ordinal))).evaluate(request)
    return replace(finding, text=scope.say("of_page", number=ordinal, text=finding.text))
