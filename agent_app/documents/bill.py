"""One reading of a bill, from which every field comes."""

import functools
import re
from collections.abc import Callable, Iterator, Sequence

from agent_app.config.profiles import DateOrder
from agent_app.documents.currencies import currency_of
from agent_app.documents.dates import dates_in, order_of
from agent_app.documents.entries import entries_of, roles_of
from agent_app.documents.field import Field
from agent_app.documents.heading import dated, invoice_number, merchant
from agent_app.documents.items import items_of
from agent_app.documents.labels import Label, read_label
from agent_app.documents.layout import Row, row_text
from agent_app.documents.totals import amount_fields, readings_of, sum_of_items

# The meaning in labels.yaml that each of some unknown labels is near, if any.
Guess = Callable[[Sequence[str]], Sequence[str | None]]
_FIELD_BY_MEANING = {"final": "total", "amount": "total", "due": "amount_due"}
_FIELD_BY_MEANING |= {each: each for each in ("total", "subtotal", "tax", "tip", "discount", "paid", "change")}
_FIELD_BY_MEANING |= {each: each for each in ("date", "due_date", "invoice_number")}
_OTHER_NAMES = {
    "merchant": r"(merchant|shop|store|company|vendor|seller|restaurant|business)( name)?|店名|商家|商户|商店|公司",
    "items": r"(line )?items|明细",
    "currency": r"currency|币种",
    "total": r"total (price|cost)",
}


def label_in(words: str) -> str:
    """The label in a planner's words, without quotes, a colon or an article."""
    return " ".join(words.lower().split()).strip("\"'“”:： ").removeprefix("the ")


def field_named(words: str) -> str | None:
    """The field that a planner means, by any word that a bill may print for it."""
    name = label_in(words.replace("_", " "))
    label = read_label(name)
    meanings = {_FIELD_BY_MEANING.get(each) for each in label.meanings if each != "amount" or len(label.meanings) == 1}
    printed = meanings.pop() if len(meanings) == 1 and label.known == 1 and not re.search(r"\d", name) else None
    # "Visa" and "CGST" ask for one of several such lines.
    is_general = printed not in ("paid", "tax") or name in (
        "paid",
        "payment",
        "cash",
        "tax",
        "vat",
        "gst",
        "税额",
        "现金",
    )
    return next(
        (field for field, pattern in _OTHER_NAMES.items() if re.fullmatch(pattern, name)),
        printed if is_general else None,
    )


class Bill:
    def __init__(self, rows: Sequence[Row], date_order: DateOrder | None = None) -> None:
        self.rows, self._date_order = rows, date_order
        self._text = "\n".join(map(row_text, rows))
        self.currency = currency_of(self._text)
        self.decimals = 3 if self.currency and self.currency.decimals == 3 else 2
        self._entries = entries_of(rows, self.decimals)
        self._readings = readings_of(self._entries)

    @property
    def is_closed(self) -> bool:
        """Whether it has a total, and not only a subtotal to carry forward."""
        return any(each.total.roles.get("total", 0) >= 3 for each in self._readings)

    def field(self, name: str, guess: Guess | None = None) -> Field | None:
        match name:
            case "merchant":
                return merchant(self.rows) if self._entries else None
            case "invoice_number":
                return invoice_number(self.rows)
            case "currency":
                return self.currency and Field(
                    self.currency.code, self.currency.code, [], "measured" if self.currency.is_sure else "estimated"
                )
            case "date" | "due_date":
                clue = order_of(dates_in(self._text), self._text, self.currency)
                return dated(self.rows, [self._date_order, clue]).get(name)
            case "items":
                sums = [self._amounts[each].value for each in ("subtotal", "total") if each in self._amounts]
                sums += sum_of_items(self._entries, self._readings)
                return items_of(self.rows, self._entries, [each for each in sums if isinstance(each, float)])
        if name == "total" and not self._readings and guess:
            return self._total_by_meaning(guess)
        return self._amounts.get(name)

    @functools.cached_property
    def _amounts(self) -> dict[str, Field]:
        return amount_fields(self._entries, self._readings)

    def _total_by_meaning(self, guess: Guess) -> Field | None:
        """For a language that labels.yaml lacks. Such a label is never clear, so arithmetic has to bear it out."""
        entries = entries_of(self.rows, self.decimals)
        unknown = [each for each in entries if not each.roles and each.words][-12:]
        for entry, meaning in zip(unknown, guess([each.words for each in unknown]) if unknown else (), strict=True):
            entry.roles = roles_of(Label((meaning,), 1)) if meaning else {}
        return amount_fields(entries, readings_of(entries)).get("total")


def bills_in(pages: Sequence[Sequence[Row]], date_order: DateOrder | None) -> Iterator[Bill]:
    """After a total, a page starts a new bill if it has another number, or a heading and a total of its own."""
    if len(pages) == 1:
        yield Bill(pages[0], date_order)
        return
    rows: list[Row] = []
    number, is_closed = None, False
    for page in pages:
        own = Bill(page)
        own_number = (found := invoice_number(page)) and found.value
        is_other = (
            own_number != number
            if own_number and number
            else own.is_closed and bool(own.field("date") or own.field("merchant"))
        )
        if is_closed and is_other:
            yield Bill(rows, date_order)
            rows, number, is_closed = [], None, False
        rows += page
        number, is_closed = number or own_number, is_closed or own.is_closed
    yield Bill(rows, date_order)
