"""Run a tool that looks at one picture over each page of a document."""

from collections.abc import Callable, Iterator
from typing import Any, Literal

from agentlego.types import ImageIO
from PIL import Image

from agent_app.core.errors import NothingFound
from agent_app.core.results import Observation, Value, weakest
from agent_app.media.pdf import as_pdf
from agent_app.media.picture import Picture

Pages = Literal["one", "each", "all"]


class PictureIO(ImageIO):
    """A loaded picture in the form that any AgentLego tool accepts."""

    def __init__(self, picture: Picture) -> None:
        self.picture = picture
        self.type = "pil"

    @property
    def value(self) -> Any:
        # A copy, since a tool may draw on what it is given.
        return self.picture.full().copy()


def over_pages(
    apply: Callable[[Picture], Any], document: Picture, makes_pictures: bool, add_up: Callable[[list[Any]], Value]
) -> Any:
    """The pages' observations as one. What is drawn or hidden comes back as a PDF of pictures."""
    seen: dict[int, Observation] = {}
    misses: list[NothingFound] = []

    def pixels() -> Iterator[Image.Image]:
        for number, page in enumerate(document.pages(), 1):
            try:
                output = apply(page)
            except NothingFound as miss:
                misses.append(miss.with_traceback(None))
                output = PictureIO(page)
            for part in output if isinstance(output, tuple) else (output,):
                if isinstance(part, Observation):
                    seen[number] = part
                elif isinstance(part, ImageIO):
                    yield part.value

    made = PictureIO(Picture(as_pdf(pixels()), document.name)) if makes_pictures else list(pixels())
    if len(misses) == document.page_count:
        raise misses[0]
    if not makes_pictures:
        return _joined(seen, document.page_count, add_up)
    return (_joined(seen, document.page_count, add_up), made) if seen else made


def _joined(seen: dict[int, Observation], page_count: int, add_up: Callable[[list[Any]], Value]) -> Observation:
    parts = list(seen.values())
    boxes = [box.model_copy(update={"page": number}) for number, each in seen.items() for box in each.boxes]
    told = {number: each for number, each in seen.items() if each.boxes} or seen
    text = "\n".join(f"Page {number}: {each}" for number, each in told.items()) if page_count > 1 else parts[0]
    extent = None
    if any(each.range for each in parts):
        extent = [sum(side) for side in zip(*(each.range or [len(each.boxes)] * 2 for each in parts), strict=True)]
    details = dict(parts[0].details)
    if "missing" in details:
        details["missing"] = [part for part in details["missing"] if all(part in x.details["missing"] for x in parts)]
    return Observation(
        text,
        basis=weakest(*(each.basis or "model" for each in parts)),
        value=add_up([each.value for each in parts]) if page_count > 1 else parts[0].value,
        boxes=boxes,
        range=extent,
        doubt=next(filter(None, (each.doubt for each in parts)), None),
        details=details,
    )
