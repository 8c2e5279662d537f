"""Tools that read one value: a bill's field, an item's price or a table's cell."""

import functools
import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, ClassVar, TypedDict

from agentlego.types import ImageIO, Info

from agent_app import documents
from agent_app.core.errors import Message, ModelUnavailable, ToolRefusal
from agent_app.core.results import Box, Observation, weakest
from agent_app.documents.bill import Bill, bills_in, field_named, label_in
from agent_app.documents.field import Field
from agent_app.documents.labels import phrases
from agent_app.documents.layout import in_rows
from agent_app.documents.lookup import beside, cell_of, price_of
from agent_app.documents.page import Page
from agent_app.media.index import kept_as_json
from agent_app.media.picture import Picture
from agent_app.models.encoder import meanings
from agent_app.tools.base import Tool, picture_of
from agent_app.tools.reading import read_pages

_WORDS = r"[\p{L}0-9' -]{1,40}"
_GUESSED, _LEAST_COSINE = ("total", "final", "subtotal", "tax", "paid", "change"), 0.7


def _observed(field: Field, bill: Bill, pages: Sequence[Page], **details: object) -> Observation:
    is_illegible = field.trust != "measured" and any(page.doubt for page in pages)
    # "$" alone is most likely USD, and surely not the GBP of another bill.
    currency = bill.currency.label if bill.currency else ""
    details |= {
        "printed": field.printed,
        "rivals": list(field.rivals),
        "currency": currency if field.is_money else None,
    }
    return Observation(
        field.printed + (f" (or {', '.join(field.rivals)})" if field.rivals else ""),
        basis="measured" if field.trust == "measured" else "estimated",
        value=field.value,
        boxes=[line.box for line in field.lines],
        doubt="illegible" if is_illegible else "not_borne_out" if field.trust == "unsure" else None,
        details=details | {"page": bill.rows[0][0].box.page},
    )


def _not_found(what: Message, pages: Sequence[Page]) -> ToolRefusal:
    said = Message("No {} could be found in the text of the image.", what)
    return ToolRefusal(said.then("Much of it is illegible.") if any(page.doubt for page in pages) else said)


class _Record(TypedDict):
    text: str
    boxes: list[Box]
    facts: dict[str, Any]


def _as_record(seen: Observation) -> _Record:
    return {"text": str(seen), "boxes": seen.boxes, "facts": {x: y for x, y in vars(seen).items() if x != "boxes"}}


@functools.cache
def _rules_digest() -> str:
    """A digest of the rules' source, so that a release with other rules works each field out again."""
    sources = [Path(__file__), *sorted(Path(documents.__file__).parent.glob("*.*"))]
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:12]


class ReadField(Tool):
    pages: ClassVar = "all"
    default_desc = "Read one value from a receipt, invoice or form: total, tax, date, merchant, items, or any label's."
    patterns: ClassVar = {"field": _WORDS}

    def apply(self, image: ImageIO, field: Annotated[str, Info("total, date, merchant, or a printed label.")]) -> str:
        picture = picture_of(image)
        kind = f"field {field} {self.profile.date_order} {self.profile.encoder} {_rules_digest()}"
        if not picture.index or picture.is_document:
            return self._read(picture, field)
        # Working a field out takes a hundred times as long as looking it up in a folder's index.
        kept = picture.remember(kind, lambda: _as_record(self._read(picture, field)), kept_as_json(kind, _Record))
        return Observation(kept["text"], boxes=kept["boxes"], **kept["facts"])

    def _read(self, picture: Picture, field: str) -> Observation:
        name = field_named(field)

        def read() -> tuple[list[Page], list[Bill]]:
            pages = list(read_pages(self, picture))
            return pages, list(bills_in([in_rows(page.lines) for page in pages], self.profile.date_order))

        pages, bills = picture.remember((Bill, self.profile.date_order), read)
        found = [bill.field(name, self._guess) if name else beside(bill.rows, label_in(field)) for bill in bills]
        seen = [_observed(each, bill, pages) for each, bill in zip(found, bills, strict=True) if each]
        if not seen:
            raise _not_found(Message(field), pages)
        if len(bills) == 1:
            return seen[0]
        values = [each and each.value for each in found]
        return Observation(
            "\n".join(f"Page {each.details['page']}: {each}" for each in seen),
            basis=weakest(*(each.basis or "model" for each in seen)),
            value=[item for each in seen if isinstance(each.value, list) for item in each.value] or values,
            boxes=[box for each in seen for box in each.boxes],
            doubt="not_on_every_bill" if None in found else next(filter(None, (each.doubt for each in seen)), None),
            details={"bills": seen},
        )

    def _guess(self, labels: Sequence[str]) -> list[str | None]:
        known = [(meaning, phrase) for meaning in _GUESSED for phrase in phrases()[meaning] if len(phrase) > 3]
        try:
            vectors = meanings(self.context, self.profile.encoder, [*map(str.lower, labels), *(x[1] for x in known)])
        except ModelUnavailable:
            return [None] * len(labels)
        cosines = vectors[: len(labels)] @ vectors[len(labels) :].T
        return [known[row.argmax()][0] if row.max() >= _LEAST_COSINE else None for row in cosines]


class LookUp(Tool):
    pages: ClassVar = "all"
    default_desc = "Look up an item's printed price on a menu, tag or receipt, or one cell of a printed table."
    patterns: ClassVar = {"row": _WORDS, "column": _WORDS}

    def apply(
        self,
        image: ImageIO,
        row: Annotated[str, Info("The item or entry, as printed.")],
        column: Annotated[str, Info("The quantity, if not the price.")] = "",
    ) -> str:
        pages = list(read_pages(self, picture_of(image)))
        bill = Bill([each for page in pages for each in in_rows(page.lines)])
        found = (cell_of(bill.rows, row, column) if column else None) or (
            None if column not in ("", "price") else price_of(bill, row)
        )
        if found is None:
            raise _not_found(Message("{} for {}", column or Message("price"), row), pages)
        seen = _observed(found, bill, pages, row=found.item or row)
        return seen.reworded(f"{found.item}: {seen}") if found.item else seen
