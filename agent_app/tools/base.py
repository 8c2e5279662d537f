"""What the tools of this project add to AgentLego's BaseTool."""

from collections.abc import Callable, Hashable
from pathlib import Path
from typing import Any, ClassVar, Self

from agentlego.parsers import DefaultParser
from agentlego.tools import BaseTool
from agentlego.types import ImageIO

from agent_app.config.device import choose_device
from agent_app.config.profiles import Profile, choose_profile
from agent_app.core.context import CallContext
from agent_app.core.errors import Message, ToolRefusal
from agent_app.core.locations import private_folder
from agent_app.core.results import Edit, Observation, Value
from agent_app.core.trace import new_run_id, pictures_folder
from agent_app.media.drawing import save_new, write_new
from agent_app.media.picture import Picture, load_picture
from agent_app.models.loading import shared
from agent_app.tools.pages import Pages, PictureIO, over_pages


def picture_of(image: ImageIO) -> Picture:
    return image.picture if isinstance(image, PictureIO) else load_picture(image.value)


class Tool(BaseTool):
    edit: ClassVar[Edit] = "view"
    """What a picture that it makes is to the one that it was given."""
    patterns: ClassVar[dict[str, str]] = {}
    """Regular expressions that hold a local planner's text arguments to what the tool can use."""
    pages: ClassVar[Pages] = "one"
    """Of a document, it takes only one page, or each in turn, or all at once."""

    def __init__(
        self,
        device: str | None = None,
        profile: Profile | str | None = None,
        toolmeta: Any = None,
        parser: Callable[..., Any] = DefaultParser,
    ) -> None:
        super().__init__(toolmeta=toolmeta, parser=parser)
        self.device = choose_device(device)
        self.profile = profile if isinstance(profile, Profile) else choose_profile(profile, self.device)
        self.context = CallContext()

    def within(self, context: CallContext) -> Self:
        """A twin for one call, since AgentLego leaves `apply` no room for a context."""
        twin = object.__new__(type(self))
        twin.__dict__ = self.__dict__ | {"context": context}
        return twin

    def model[T](self, build: Callable[..., T], name: str, *options: Hashable) -> T:
        return shared(self.context, build, name, *options)

    def canonical(self, name: str, text: str) -> str:
        """One spelling for all the ways of writing an argument that mean the same."""
        return " ".join(text.casefold().split())

    def added_up(self, values: list[Any]) -> Value:
        """The values of a document's pages as one."""
        return None if None in values else sum(values)

    def on_video(self, video: Picture, arguments: dict[str, Any]) -> Any:
        raise ToolRefusal(Message("{} takes a still picture, and this is a video.", self.name))

    def on_frames(self, video: Picture, arguments: dict[str, Any], rate: float) -> list[tuple[float, Observation]]:
        seen = []
        for frame in video.frames(rate):
            self.context.check()
            seen.append((frame.seconds or 0, self.apply(**arguments | {"image": PictureIO(frame)})))
        return seen

    def run(self, arguments: dict[str, Any]) -> Any:
        """`apply`, for pictures that may be documents or videos."""
        given = {name: each.picture for name, each in arguments.items() if isinstance(each, PictureIO)}
        if videos := [each for each in given.values() if each.is_video]:
            return self.on_video(videos[0], arguments)
        documents = {name: each for name, each in given.items() if each.is_document}
        if self.pages == "all" or not documents:
            return self.apply(**arguments)
        if self.pages == "one":
            if (count := max(each.page_count for each in documents.values())) > 1:
                limit = Message("The file has {} pages, and {} takes one.", count, self.name)
                raise ToolRefusal(limit.then("Name it, as in: on page 2.")).telling_llm(
                    f"{limit} Call SelectPage first."
                )
            return self.apply(**arguments | {name: PictureIO(each.page(1)) for name, each in documents.items()})

        def on_page(page: Picture) -> Any:
            self.context.check()
            own = {name: _on_page(each, page) for name, each in arguments.items()}
            return self.apply(**own | {"image": PictureIO(page)})

        return over_pages(
            on_page, documents["image"], any(each.type is ImageIO for each in self.outputs), self.added_up
        )

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        """A call from outside an agent. It takes every image source, and never overwrites a picture that it made."""
        kwargs |= {parameter.name: value for parameter, value in zip(self.inputs, args, strict=False)}
        for parameter in self.inputs:
            value = kwargs.get(parameter.name)
            if parameter.type is ImageIO and value is not None and not isinstance(value, ImageIO):
                kwargs[parameter.name] = PictureIO(load_picture(value))
        output = self.within(CallContext()).run(self.parser.parse_inputs(**kwargs)[1])
        return self.parser.parse_outputs(
            tuple(map(self._saved, output)) if isinstance(output, tuple) else self._saved(output)
        )

    def _saved(self, output: Any) -> Any:
        if not isinstance(output, ImageIO) or not isinstance(self.parser, DefaultParser):
            return output
        return ImageIO(
            str(save_output(output, picture_of(output), private_folder(pictures_folder(new_run_id())), self.name))
        )


def _on_page(argument: Any, page: Picture) -> Any:
    """An argument for one page: of regions that were found in a document, only those on it."""
    if not isinstance(argument, Observation):
        return argument
    return Observation(argument, boxes=[box for box in argument.boxes if box.page == page.page_number])


def save_output(image: ImageIO, picture: Picture, folder: Path, stem: str) -> Path:
    """A mask or a cut-out is saved as it is. `picture` is the plain RGB that later tools look at."""
    if isinstance(image, PictureIO) and (picture.is_pdf or picture.is_video):
        return write_new(picture.encoded or b"", folder, stem, ".pdf" if picture.is_pdf else ".mp4")
    made = image.value if image.type == "pil" and not isinstance(image, PictureIO) else None
    return save_new(made if made is not None and made.mode in ("L", "RGBA") else picture.full(), folder, stem)
