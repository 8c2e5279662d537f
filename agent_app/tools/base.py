"""What the tools of this project add to AgentLego's BaseTool."""

from collections.abc import Callable, Hashable
from typing import Any, ClassVar, Self

from agentlego.parsers import DefaultParser
from agentlego.tools import BaseTool
from agentlego.types import ImageIO

from agent_app.config.device import choose_device
from agent_app.config.profiles import Profile, choose_profile
from agent_app.core.context import CallContext
from agent_app.core.locations import private_folder
from agent_app.core.results import Edit
from agent_app.core.trace import new_run_id, pictures_folder
from agent_app.media.drawing import save_new
from agent_app.media.picture import Picture, load_picture
from agent_app.models.loading import shared


class PictureIO(ImageIO):
    """A loaded picture in the form that any AgentLego tool accepts."""

    def __init__(self, picture: Picture) -> None:
        self.picture = picture
        self.type = "pil"

    @property
    def value(self) -> Any:
        # A copy, since a tool may draw on what it is given.
        return self.picture.full().copy()


def picture_of(image: ImageIO) -> Picture:
    return image.picture if isinstance(image, PictureIO) else load_picture(image.value)


class Tool(BaseTool):
    edit: ClassVar[Edit] = "view"
    """What a picture that it makes is to the one that it was given."""
    patterns: ClassVar[dict[str, str]] = {}
    """Regular expressions that hold a local planner's text arguments to what the tool can use."""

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

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        """A call from outside an agent. It takes every image source, and never overwrites a picture that it made."""
        kwargs |= {parameter.name: value for parameter, value in zip(self.inputs, args, strict=False)}
        for parameter in self.inputs:
            value = kwargs.get(parameter.name)
            if parameter.type is ImageIO and value is not None and not isinstance(value, ImageIO):
                kwargs[parameter.name] = PictureIO(load_picture(value))
        output = self.within(CallContext()).apply(**self.parser.parse_inputs(**kwargs)[1])
        return self.parser.parse_outputs(
            tuple(map(self._saved, output)) if isinstance(output, tuple) else self._saved(output)
        )

    def _saved(self, output: Any) -> Any:
        if not isinstance(output, ImageIO) or not isinstance(self.parser, DefaultParser):
            return output
        return ImageIO(str(save_new(output.value, private_folder(pictures_folder(new_run_id())), self.name)))
