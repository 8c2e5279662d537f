"""Who issued a bill, when, and under which number."""

import re
from collections.abc import Iterator, Sequence
from statistics import median

from agent_app.documents.amounts import amounts_in
from agent_app.documents.dates import PrintedDate, dates_in
from agent_app.documents.field import Field, Trust, as_legible
from agent_app.documents.labels import Label, phrases, read_label
from agent_app.documents.layout import Line, Row, cell_below, row_text, shared_part

_TOP_ROWS = 8
_GREETING = re.compile(
    rf"^\W*(?:{'|'.join(each.replace(' ', ' ?') for each in phrases()['greeting'])})\W*", re.IGNORECASE
)
_TITLE = re.compile(rf" (?:{'|'.join(phrases()['title'])})$", re.IGNORECASE)
# A registration or a branch's number.
_AFTER_NAME = re.compile(r"\s*(?:[(（][^(（]*\d{4}.*|#\s*\d.*|\s\d{3,}\W*)$")
_REFERENCE = re.compile(r"(?<![\w/-])(?:[A-Z]{1,3} (?=\d))?[\w/-]*\d[\w/-]*(?![\w/-]|[.,:]\d)")


def dated(rows: Sequence[Row], orders: Sequence[str | None]) -> dict[str, Field]:
    """The bill's date and its due date. A date of birth, of an order or of a delivery is neither."""
    found = list(_labelled_dates(rows))
    own = [each for each in found if not each[0].has("due_date", "due", "other_date")]
    labelled = [each for each in own if each[0].has("date")]
    choices = {
        "date": [each for each in labelled if each[0].known > 0.9] or labelled or own,
        "due_date": [each for each in found if each[0].has("due_date", "due")],
    }
    return {name: _date_field([each[1:] for each in dates], orders) for name, dates in choices.items() if dates}


def _labelled_dates(rows: Sequence[Row]) -> Iterator[tuple[Label, PrintedDate, Line]]:
    for number, row in enumerate(rows):
        for place, line in enumerate(row):
            done = 0
            for date in dates_in(line.text):
                # Its label is before it, in the cell to its left, or in the one above.
                above = [each for each in rows[number - 1] if number and shared_part(each, line, 0) > 0.3]
                cells = [
                    each.text for each in (*row[max(0, place - 1) : place], *above) if not re.search(r"\d", each.text)
                ]
                near = (label for label in map(read_label, cells) if label.known > 0.5)
                labels = (read_label(line.text[done : date.span[0]]), *near)
                yield (
                    next((each for each in labels if each.has("date", "due_date", "due", "other_date")), Label()),
                    date,
                    line,
                )
                done = date.span[1]


def _date_field(dates: Sequence[tuple[PrintedDate, Line]], orders: Sequence[str | None]) -> Field:
    date, line = dates[0]
    if (day := date.iso(*orders)) is None:
        return Field(
            date.printed,
            date.printed,
            [line],
            "estimated",
            sorted({each.isoformat() for each in date.readings.values()}),
        )
    rivals = list(dict.fromkeys(each.printed for each, _ in dates if each.iso(*orders) not in (day, None)))
    return Field(date.printed, day, [line], "estimated" if rivals else as_legible(line), rivals)


def invoice_number(rows: Sequence[Row]) -> Field | None:
    found = []
    for number, row in enumerate(rows):
        for place, line in enumerate(row):
            own = _REFERENCE.search(line.text)
            words = line.text[: own.start() if own else None]
            label = read_label(words)
            is_titled = label.has("title") and label.known > 0.6 and not label.has("date", "total", "amount")
            is_marked = is_titled and (
                re.search(r"(?i)#|n[o°º]\b", words) or re.fullmatch(r"\D+ \d{3,}", row_text(row))
            )
            if label.has("invoice_number") or is_marked:
                for source in [line] if own else [*row[place + 1 : place + 2], *cell_below(rows, number, line)]:
                    if (
                        (match := _REFERENCE.search(source.text))
                        and not dates_in(match[0])
                        and (own or match.start() < 3)
                    ):
                        found.append(
                            (not label.has("invoice_number"), Field(match[0], match[0], [source], as_legible(source)))
                        )
                        break
    return min(found, key=lambda pair: pair[0])[1] if found else None


def merchant(rows: Sequence[Row]) -> Field | None:
    """A name with a company's legal form, or else the most prominent one at the top. A customer's is neither."""
    lines = [line for row in rows for line in row]
    usual, is_past_address = median(line.height for line in lines), False
    names: list[tuple[float, int, Line, str, bool]] = []
    for number, row in enumerate(rows):
        for line in row:
            name = _TITLE.sub("", _AFTER_NAME.sub("", _GREETING.sub("", line.text))).strip(" *-=,")
            # An invoice's issuer often signs its foot, with an address, while its head is the customer's.
            is_signed = line.is_typeset and len(rows) - number <= _TOP_ROWS < number and _is_signature(rows, number)
            is_company = (
                read_label(name).has("company")
                and not read_label(name).has("tax")
                and len(name) < 60
                and not _is_address(name)
            )
            if (
                _is_name(name, is_company)
                and (number < _TOP_ROWS or is_company or is_signed)
                and not _is_customer(rows, number, line)
            ):
                points = (
                    min(1.0, max(0.0, line.height / usual - 1.1)) + 2 * is_company + bool(_GREETING.match(line.text))
                )
                points -= (
                    0.4 * min(len(names), 3) + 1.5 * is_past_address + (number >= _TOP_ROWS) + 3 * (1 - line.box.score)
                )
                names.append((max(points, 0.2) if is_signed else points, number, line, name, is_company))
        is_past_address |= bool(names) and _is_address(row_text(row))
    if not names:
        return None
    (points, number, line, name, is_company), *others = sorted(names, key=lambda each: -each[0])
    parts = _whole_name(rows, number, line, [each[2] for each in others])
    text = " ".join(name if each is line else _AFTER_NAME.sub("", each.text) for each in parts)
    rivals = [each[3] for each in others if points - each[0] < 0.3 and each[2] not in parts and each[3] not in text]
    trust: Trust = (
        "unsure"
        if line.box.score < 0.85
        else "estimated"
        if rivals or not (is_company or number == 0)
        else as_legible(*parts)
    )
    return Field(text, text, parts, trust, rivals[:2])


def _is_signature(rows: Sequence[Row], number: int) -> bool:
    return len(row_text(rows[number]).split()) <= 4 and any(
        _is_address(row_text(x)) for x in rows[number + 1 : number + 2]
    )


def _is_address(text: str) -> bool:
    return read_label(text).has("street") and bool(re.search(r"\d|www", text, re.IGNORECASE))


def _is_name(name: str, is_company: bool) -> bool:
    letters, is_priced = sum(map(str.isalpha, name)), any(each.is_money for each in amounts_in(name))
    is_other = dates_in(name) or (
        read_label(name).known > 0.6
        or _is_address(name)
        or re.search(r"\d{4}|^\d{3}|:( |$)|[a-z] \S+ [a-z]+[.!?]$", name)
    )
    return letters >= max(2 + name.isascii(), len(name) / 2) and not is_priced and (is_company or not is_other)


def _is_customer(rows: Sequence[Row], number: int, line: Line) -> bool:
    above = [each for row in rows[max(0, number - 2) : number] for each in row if shared_part(each, line, 0) > 0.5]
    labels = map(read_label, (each.text for each in (*above, *rows[number][: rows[number].index(line)])))
    is_labelled = any(label.meanings == ("customer",) and label.known > 0.8 for label in labels)
    return is_labelled or read_label(line.text).has("customer")


def _whole_name(rows: Sequence[Row], number: int, line: Line, names: Sequence[Line]) -> list[Line]:
    """A name may be broken in its row, or run over two, so that little more than its legal form is left."""

    def is_near(other: Line) -> bool:
        return 0.6 < other.height / max(1, line.height) < 1.6 and other in names

    beside = [
        x
        for x in rows[number]
        if x is line or (is_near(x) and max(x.place[0] - line.place[2], line.place[0] - x.place[2]) < 2 * line.height)
    ]
    label = read_label(row_text(beside))
    is_end = label.has("company") and (label.known > 0.5 or beside[0].text.startswith(("(", "&")))
    return [*(filter(is_near, rows[number - 1]) if is_end and number else ()), *beside]
