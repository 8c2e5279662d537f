"""Look a value up in print: beside a label, an item's price, or a table's cell."""

import itertools
import re
from collections.abc import Iterator, Sequence

from rapidfuzz import fuzz

from agent_app.core.results import Value
from agent_app.documents.amounts import Amount, amounts_in
from agent_app.documents.bill import Bill
from agent_app.documents.dates import dates_in
from agent_app.documents.field import Field, as_legible
from agent_app.documents.labels import plain
from agent_app.documents.layout import Line, Row, cell_below, shared_part

_LEAST_LIKENESS = 84
# With no more, half the words of the printed name were not asked for, and it may be another thing.
_SAME_ITEM = 0.75
_PHONE = ("phone number", "phone", "telephone", "tel", "电话", "电话号码")
# A figure with its unit, such as 72°F, 15% or 140 mg.
_MEASURE = re.compile(r"[^\w-]{0,2}(-?\d+(?:,\d{3})*(?:\.\d+)?) ?(?:[°º%]|[°º]?[CF]|[mk]?g|k?cal|[mk]?m|m?l)?")
_EXTREMES = {"high": max, "highest": max, "max": max, "最高": max, "low": min, "lowest": min, "min": min, "最低": min}


def likeness(asked: str, printed: str) -> float:
    """1 if they are the same words, less if the print has more words or a short form, and 0 if it lacks one."""
    wanted, words = (re.findall(r"\d+", text) + plain(text).split() for text in (asked, printed))
    if not (wanted and words):
        return 0
    if not asked.isascii() and "".join(wanted) in "".join(words):
        return 0.5 + len("".join(wanted)) / len("".join(words)) / 2
    if fuzz.ratio("".join(wanted), "".join(words)) >= 95:
        return 1
    if not all(any(_is_same_word(each, word) for word in words) for each in wanted):
        return 0
    return 0.5 + min(1, len(wanted) / len(words)) / 2


def _is_same_word(asked: str, printed: str) -> bool:
    if asked.isdecimal() or printed.isdecimal():
        return asked == printed
    return fuzz.ratio(asked.removesuffix("s"), printed.removesuffix("s")) >= _LEAST_LIKENESS or (
        len(printed) >= 3 and asked.startswith(printed) and asked.endswith("day")
    )


def _heads(asked: str, printed: str) -> float:
    """A column's heading is often cut short, as Pts or W."""
    short, whole = plain(printed).replace(" ", ""), plain(asked).replace(" ", "")
    is_short = 0 < len(short) <= 4 and re.match(".*".join(map(re.escape, short)), whole)
    return likeness(asked, printed) or (0.3 + 0.04 * len(short) if is_short else 0)


def _best(found: Sequence[tuple[float, Field]]) -> Field | None:
    """Unsure if another match that is as good has another value."""
    if not found:
        return None
    score, best = max(found, key=lambda pair: pair[0])
    rivals = [each for other, each in found if each.value != best.value and (other == score or score < 1)]
    printed = list(dict.fromkeys([*best.rivals, *(each.printed for each in rivals)]))
    return best._replace(trust="unsure", rivals=printed) if printed else best


def price_of(bill: Bill, name: str) -> Field | None:
    """An item's price. Where a receipt's line is for several, this is the price of one."""
    listed, found = bill.field("items"), []
    if bill.is_closed and listed and isinstance(listed.value, list):
        for item, line in zip(listed.value, listed.lines, strict=True):
            price = item.get("price", round(item["amount"] / (item.get("quantity") or 1), 2))
            if score := likeness(name, item["name"]):
                trust = as_legible(line) if score > _SAME_ITEM else "estimated"
                found.append((score, Field(f"{price:.2f}", price, [line], trust, is_money=True, item=item["name"])))
    return _best(found or list(_prices(bill.rows, name)))


def _prices(rows: Sequence[Row], name: str) -> Iterator[tuple[float, Field]]:
    """The prices after a name in its row, up to the next name. On a tag or a board they are under it."""
    for number, row in enumerate(rows):
        for place, line in enumerate(row):
            own = [each for each in amounts_in(line.text) if each.is_money]
            item = line.text[: own[0].span[0] if own else None].strip(" .:·…-")
            if not (score := likeness(name, item)):
                continue
            prices = [(each, line) for each in own]
            for cell in row[place + 1 :]:
                if not (price := _price_in(cell)):
                    break
                prices.append((price, cell))
            below = [(price, cell) for cell in cell_below(rows, number, line) if (price := _price_in(cell))]
            if chosen := prices or below:
                (price, cell), rivals = chosen[0], [each.printed for each, _ in chosen[1:]]
                trust = as_legible(cell) if prices and score > _SAME_ITEM else "estimated"
                yield score, Field(price.printed, price.value, [cell], trust, rivals, is_money=True, item=item)


def _price_in(cell: Line) -> Amount | None:
    """If the cell holds little else."""
    amounts = amounts_in(cell.text)
    is_bare = len(amounts) == 1 and not re.search(
        r"[^\W\d_]{3}", re.sub(r"/.*", "", cell.text.replace(amounts[0].printed, ""))
    )
    return amounts[0] if is_bare else None


def cell_of(rows: Sequence[Row], entry: str, quantity: str) -> Field | None:
    """Either may head a row or a column."""
    cells, found = [(number, line) for number, row in enumerate(rows) for line in row], []
    named = [(number, line, score) for number, line in cells if (score := likeness(entry, line.text))]
    heads = [(number, line, score) for number, line in cells if (score := _heads(quantity, line.text))]
    for (number, line, score), (other_number, head, other_score) in itertools.product(named, heads):
        at, top = (number, head) if other_number < number else (other_number, line)
        crossing = [each for each in rows[at] if each not in (line, head) and shared_part(each, top, 0) > 0.2]
        if number != other_number and len(crossing) == 1:
            found.append(((score + other_score) / 2, _typed(crossing[0].text, crossing[0], is_measure=True)))
    top_score = max((score for score, _ in found), default=0)
    return _best([(1, each) for score, each in found if score > top_score - 0.01]) or _extreme(rows, named, quantity)


def _extreme(rows: Sequence[Row], named: Sequence[tuple[int, Line, float]], quantity: str) -> Field | None:
    """A forecast prints a day's high and low with no heading, beside its name or under it."""
    pick = next(
        (
            _EXTREMES[word]
            for word in _EXTREMES
            if word in quantity.lower().split() or (not word.isascii() and word in quantity)
        ),
        None,
    )
    for number, line, _ in named[:1] if pick and len(named) == 1 else ():
        below = [each for row in rows[number + 1 : number + 6] for each in row if shared_part(each, line, 0) > 0.3]
        for cells in (rows[number], below):
            degrees = [(int(each), cell) for cell in cells for each in re.findall(r"(-?\d{1,3}) ?[°º]", cell.text)]
            if pick and len(degrees) == 2:
                value, cell = pick(degrees, key=lambda pair: pair[0])
                return Field(f"{value}°", value, [cell], "estimated")
    return None


def beside(rows: Sequence[Row], name: str) -> Field | None:
    found = (
        field for label in dict.fromkeys([name, *(_PHONE if name in _PHONE else ())]) for field in _beside(rows, label)
    )
    return next(found, None) if name else None


def _beside(rows: Sequence[Row], label: str) -> list[Field]:
    """After the label in its row, or else under it. A label that stands alone wins over one inside a longer text."""
    words = [
        r"(?:number|no\b\.?|#)?" if word in ("number", "no") else r"\s*".join(map(re.escape, word))
        for word in label.split()
    ]
    pattern = re.compile(r"(?<![a-z])" + r"\s*".join(words) + r"(?![a-z])(?:\s*\(?@?[\d.]+ ?%\)?)?", re.IGNORECASE)
    found = []
    for index, row in enumerate(rows):
        for place, line in enumerate(row):
            if not (match := pattern.search(line.text)) or not match[0]:
                continue
            rest = line.text[match.end() :]
            below = cell_below(rows, index, line)
            # "Tax" is not the label of "TAX INVOICE" or "Tax ID: 1".
            if re.match(r"\s*(?!RM|USD|EUR)[A-Za-z]{2,}", rest):
                continue
            options = [(rest, line), *((each.text, each) for each in (*row[place + 1 :], *below))]
            for text, source in options:
                if re.search(r"[^\W_]", re.sub(r"^\W*(RM|USD|EUR)\W*$", "", text)):
                    found.append((match.start(), _typed(text.strip(" :：#=."), source)))
                    break
    return [field for _, field in sorted(found, key=lambda pair: pair[0])]


def _typed(text: str, line: Line, is_measure: bool = False) -> Field:
    """Elsewhere than in a table, a number that is not money stays text, or a reference would lose its zeros."""
    value: Value = text
    amounts, dates = amounts_in(text), dates_in(text)
    is_money = len(amounts) == 1 and amounts[0].is_money and len(amounts[0].printed) >= len(text) - 2
    if dates and dates[0].printed == text:
        value = dates[0].iso() or text
    elif is_money:
        value = amounts[0].value
    elif is_measure and (match := _MEASURE.fullmatch(text)):
        value = (float if "." in match[1] else int)(match[1].replace(",", ""))
    return Field(text, value, [line], as_legible(line), is_money=is_money and not dates)
