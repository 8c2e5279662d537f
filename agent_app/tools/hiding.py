"""The Blur tool."""

import bisect
import functools
import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Any, ClassVar

from agentlego.types import ImageIO, Info
from PIL import Image

from agent_app.core.errors import Message, NothingFound, ToolRefusal
from agent_app.core.results import Box, Observation
from agent_app.documents.page import Page
from agent_app.documents.plates import registration
from agent_app.language.wording import wording_of
from agent_app.media.picture import Picture
from agent_app.program.geometry import FACE, HEAD, PLATE, around, head_of, quarters, widened, without_faces
from agent_app.program.regions import Phrase, Regions
from agent_app.program.rewriting import members
from agent_app.tools.base import picture_of
from agent_app.tools.finding import FindingTool, PictureFinder, things_in
from agent_app.tools.pages import PictureIO
from agent_app.tools.plates import print_on, vehicles_among
from agent_app.tools.reading import read_page
from agent_app.tools.regions import has_boxes, parse_boxes

_MARGIN = 0.1
# Face boxes leave out the hair and ears, and a plate is larger than its number.
_MARGINS = {FACE: 0.15, HEAD: 0.0, PLATE: 0.25}
# A region keeps this many average colours each way. Blurring proper could be undone, and fine mosaics can be read.
_CELLS = 3
# A thing may move this many times its size between two samples of a video.
_FRAMES_A_SECOND, _FURTHEST_MOVE = 5, 3
# The scores from which a face is hidden, and the share of the picture below which it is small.
_LEAST_IF_SMALL, _LEAST_IF_LARGE, _SMALL = 0.15, 0.5, 0.003
_FINEST = 192
_STYLES = {"blur": Image.Resampling.BILINEAR, "pixelate": Image.Resampling.NEAREST, "solid": None}


class Blur(FindingTool):
    edit = "hide"
    default_desc = (
        "Hide faces, number plates, people, other objects or text in a copy of an image, for good. Gives the new image."
    )
    patterns: ClassVar = FindingTool.patterns | {"style": f"({'|'.join(_STYLES)})"}

    def apply(
        self,
        image: ImageIO,
        text: Annotated[str, Info("What to hide, such as faces, people or text, or boxes.")] = "people",
        style: Annotated[str, Info("blur, pixelate or solid.")] = "blur",
    ) -> tuple[str, ImageIO]:
        picture = picture_of(image)
        seen, boxes = self._find_in([picture], text, style)
        return seen, ImageIO(hide(picture.full(), boxes[0], style))

    def on_video(self, video: Picture, arguments: dict[str, Any]) -> Any:
        text, style, times = arguments.get("text", "people"), arguments.get("style", "blur"), list[float]()

        def samples() -> Iterator[Picture]:
            for frame in video.frames(_FRAMES_A_SECOND):
                times.append(frame.seconds or 0)
                yield frame

        def hidden() -> Iterator[tuple[float, Image.Image]]:
            for frame in video.clip.frames() if video.clip else ():
                self.context.check()
                # A thing that one sample missed is in the next but one.
                after = bisect.bisect_right(times, frame.seconds)
                yield frame.seconds, hide(frame.image(), _swept(boxes[max(0, after - 2) : after + 2]), style)

        if isinstance(text, Observation):
            raise ToolRefusal("Those regions are of one frame, and things move. Name what to hide.")
        assert video.clip
        seen, boxes = self._find_in(samples(), text, style)
        return seen, PictureIO(Picture(video.clip.with_frames(hidden()), video.name))

    def _find_in(self, pictures: Iterable[Picture], text: str, style: str) -> tuple[Observation, list[list[Box]]]:
        """Find what to hide in each picture. The observation is that of the picture with the most."""
        if style not in _STYLES:
            raise ToolRefusal(f"The style is one of {', '.join(_STYLES)}.")
        parts = [] if not isinstance(text, Phrase) and has_boxes(text) else members(things_in(text))
        missing, found, has_no_face_model, passed_over = parts, [], False, 0
        for picture in pictures:
            self.context.check()
            finder = _GenerousFinder(self, picture)
            each = [finder.find(part) for part in parts] or [Regions(parse_boxes(text, picture.size))]
            boxes = [box.model_copy(update={"seconds": picture.seconds}) for regions in each for box in regions.boxes]
            found.append(functools.reduce(Regions.relying_on, each, Regions(_without_covered(boxes))))
            missing = [
                part for part, regions in zip(parts, each, strict=False) if part in missing and not regions.boxes
            ]
            has_no_face_model |= finder.has_no_face_model
            passed_over = max(passed_over, finder.passed_over)
        most = functools.reduce(Regions.relying_on, found, max(found, key=lambda regions: len(regions.boxes)))
        if not most.boxes:
            # A copy that hides nothing must not pass for one that does.
            raise NothingFound(Message("No {} found, so nothing was hidden.", text))
        said = f"Hid {len(most.boxes)} region{'s' * (len(most.boxes) != 1)}."
        said += " There is no face model, so whole heads were hidden." * has_no_face_model
        said += f" A model judged that {passed_over} others do not fit, and they may be visible." * bool(passed_over)
        said += "".join(f" No {wording_of('en').words(part)} found." for part in missing)
        # A text box's label is the very text that is being hidden.
        shown = [box.model_copy(update={"label": box.category, "is_text": False, "text": None}) for box in most.boxes]
        details = {"heads_for_faces": has_no_face_model, "missing": missing, "is_guess": most.basis == "model"}
        details |= {"passed_over": passed_over}
        seen = Observation(said, basis=most.basis, value=len(shown), boxes=shown, doubt=most.doubt, details=details)
        return seen, [list(regions.boxes) for regions in found]


def _swept(samples: Sequence[Sequence[Box]]) -> list[Box]:
    """Each box, grown to take in the nearest of the next sample's, so that the way between them is covered."""
    swept = list(samples[-1])
    for boxes, later in itertools.pairwise(samples):
        for box in boxes:
            near = [x for x in later if x.category == box.category and _gap(box, x) < _FURTHEST_MOVE * box.area**0.5]
            nearest = min(near, key=lambda each: math.dist(box.box, each.box), default=box)
            swept.append(box.model_copy(update={"box": list(around([box, nearest]))}))
    return swept


def _gap(box: Box, other: Box) -> float:
    return max(-box.shared_length(other, axis) for axis in (0, 1))


class _GenerousFinder(PictureFinder):
    """A miss exposes someone and a false alarm only hides some background, so what is in doubt is hidden too."""

    has_no_face_model, passed_over = False, 0

    def _faces(self) -> Regions:
        """And the head of anyone whose face was not found, since it may be turned, small or half covered."""
        seen = self._face_boxes()
        if seen is None:
            self.has_no_face_model = True
            return Regions([head_of(person, is_generous=True) for person in self.named("person").boxes])
        # To hide a small false alarm costs next to nothing.
        small = _SMALL * self.size[0] * self.size[1]
        faces = [box for box in seen if box.score >= (_LEAST_IF_SMALL if box.area < small else _LEAST_IF_LARGE)]
        found = super()._faces()
        likely = [box for box in (*found.boxes, *found.candidates) if box in found.boxes or box in faces]
        faceless = without_faces(self.strict().named("person").boxes, likely)
        return Regions([*likely, *faces, *(head_of(person, is_generous=False) for person in faceless)])

    def _page(self) -> Page:
        """A logo or a stamp holds print that a text layer lacks."""
        return read_page(self._tool, self._picture, trusts_text_layer=False)

    def _means_number_plate(self) -> bool:
        return True

    def _plates(self) -> Regions:
        """All print on a vehicle, since a plate that OCR misreads may still be legible to a person."""
        vehicles = vehicles_among(self._detections())
        found = (line for each in print_on(self._tool, self._picture, vehicles) for line in each)
        lines = [line for line in found if vehicles or registration([line])]
        return Regions([Box(label=PLATE, score=line.box.score, box=line.box.box) for line in lines])

    def _of_classes(self, labels: set[str]) -> Regions:
        threshold = self._tool.profile.detector.threshold
        boxes = [box for box in self._detections() if box.score >= threshold * 0.3]
        boxes += [box for box in self._in_quarters() if box.score >= threshold * 0.75]
        # A strong box in front of another is a thing of its own, which a later filter may treat differently.
        strong = [box for box in self._detections() if box.score >= threshold * 0.75]
        return Regions(_without_covered([box for box in boxes if box.label in labels], strong))

    def _open_vocabulary(self, name: str, limit: Message) -> Regions:
        found = super()._open_vocabulary(name, limit)
        if not (found.boxes or found.candidates):
            raise ToolRefusal(
                Message("{}. The open-vocabulary detector found none, which is too weak to rely on.", limit)
            )
        return Regions([*found.boxes, *found.candidates])

    def _in_quarters(self) -> Iterator[Box]:
        for left, top, right, bottom in quarters(self.size) if self._picture.seconds is None else ():
            for box in self._tool.detector().detect(self._tool.context, self._picture.crop((left, top, right, bottom))):
                yield box.shifted(left, top)

    def _kept(self, regions: Regions, verdicts: Sequence[bool | None]) -> Regions:
        self.passed_over += verdicts.count(False)
        return super()._kept(regions, [verdict is not False for verdict in verdicts])


def _without_covered(boxes: Sequence[Box], apart: Sequence[Box] = ()) -> list[Box]:
    """A box that lies mostly in a surer one enlarges that one, so that each thing is counted once."""
    kept: list[Box] = []
    for box in boxes:
        # A line of a PDF is found both in its text layer and by OCR.
        least = (0.5 if box.is_text else 0.8) * box.area
        host = next((each for each in kept if box.category == each.category and box.overlap(each) >= least), None)
        if host is None or box in apart:
            kept.append(box)
        else:
            corners = list(around([box, host]))
            kept[kept.index(host)] = host.model_copy(update={"box": corners})
    return kept


def hide(image: Image.Image, boxes: Sequence[Box], style: str = "blur") -> Image.Image:
    hidden, enlarging = image.copy(), _STYLES[style]
    for box in boxes:
        corners = left, top, right, bottom = widened(box, _MARGINS.get(box.category, _MARGIN), image.size)
        if enlarging is None:
            hidden.paste((0, 0, 0), corners)
            continue
        # Filtering every pixel of a large region is most of a video's time, and the result is smooth anyway.
        size = right - left, bottom - top
        coarse = min(size[0], _FINEST), min(size[1], _FINEST)
        sample = hidden.resize(coarse, Image.Resampling.NEAREST, corners)
        cells = sample.resize((1, 1) if box.is_text else (_CELLS, _CELLS), Image.Resampling.BOX)
        hidden.paste(cells.resize(coarse, enlarging).resize(size, Image.Resampling.NEAREST), corners)
    return hidden
