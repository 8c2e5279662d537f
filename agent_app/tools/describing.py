"""Tools that ask a vision-language model."""

from typing import Annotated, Any, ClassVar

from agentlego.types import ImageIO, Info

from agent_app.core.errors import ToolRefusal
from agent_app.core.results import Observation, Value
from agent_app.core.text import LANGUAGES, language_of
from agent_app.language.replies import as_caption, gives_up, tags_in, typed_value
from agent_app.language.vocabulary import vocabulary
from agent_app.language.wording import wording_of
from agent_app.media.picture import Picture
from agent_app.models.vision_language import Guess, VisionLanguageModel
from agent_app.tools.base import Tool, picture_of
from agent_app.tools.frames import in_turn
from agent_app.tools.pages import PictureIO
from agent_app.tools.regions import BOX_PATTERN, Region, parse_boxes, region_of

_MAX_TOKENS = 80
_LONGEST_VALUE, _MOST_FRAMES = 40, 4
# Each with the most tokens that it may take.
_STYLES = {"sentence": _MAX_TOKENS, "short": 40, "long": 160, "alt_text": _MAX_TOKENS, "tags": 40}


class LookingTool(Tool):
    def reads(self, language: str) -> bool:
        return language in self.profile.vision_language.languages

    def ask(self, picture: Picture, question: str, max_tokens: int = _MAX_TOKENS, opening: str = "") -> Guess:
        config = self.profile.vision_language
        model = self.model(VisionLanguageModel, config.model, self.device, config.longest_side)
        guess = model.ask(self.context, picture, question, max_tokens, opening)
        if not guess.text:
            raise ToolRefusal("The vision model gave no answer.")
        return guess

    def answer(self, picture: Picture, question: str) -> Observation:
        """A short answer is right more often than a sentence, and its probability says how often."""
        language = language_of(question)
        text, confidence = self.ask(picture, wording_of(language).say("briefly", question=question))
        if not self.reads(language):
            return Observation(text, basis="model", doubt="unread_language")
        if confidence < self.profile.vision_language.least_confidence:
            return Observation(text, basis="model", doubt="low_confidence")
        value = typed_value(question, text)
        if value is None and len(text) <= _LONGEST_VALUE:
            value = text.rstrip(".。").lower()
        return Observation(text, basis="model", value=value, details={"is_guess": True})


class _RedirectableTool(LookingTool):
    """Only these two are ever pointed at a vision endpoint."""

    pages: ClassVar = "each"

    def on_video(self, video: Picture, arguments: dict[str, Any]) -> Any:
        """A few frames, spread over the time in which things change."""
        times = [frame.seconds for frame in video.frames(1)]
        count = min(_MOST_FRAMES, -(-len(times) // 4))
        chosen = {times[len(times) * (2 * at + 1) // (2 * count)] for at in range(count)}
        frames = (frame for frame in video.frames(1) if frame.seconds in chosen)
        return in_turn([(each.seconds or 0, self.apply(**arguments | {"image": PictureIO(each)})) for each in frames])

    def added_up(self, values: list[Any]) -> Value:
        return values[0] if values.count(values[0]) == len(values) else values

    def reads(self, language: str) -> bool:
        return bool(self.profile.vision) or super().reads(language)

    def ask(self, picture: Picture, question: str, max_tokens: int = _MAX_TOKENS, opening: str = "") -> Guess:
        address = self.profile.vision
        if address is None:
            return super().ask(picture, question, max_tokens, opening)
        from agent_app.models.remote_vision import RemoteVisionModel

        if not (
            text := self.model(RemoteVisionModel, address.model or "", address).ask(self.context, picture, question)
        ):
            raise ToolRefusal("The vision endpoint gave no answer.")
        # Few endpoints give probabilities, so one is taken at its word unless it says that it cannot tell.
        return Guess(text, float(not gives_up(text)))


class ImageCaption(_RedirectableTool):
    default_desc = "Describe an image, in one sentence unless a style is given."
    patterns: ClassVar = {"language": "(en|zh)", "style": f"({'|'.join(_STYLES)})"}

    def apply(
        self,
        image: ImageIO,
        language: Annotated[str, Info("en or zh.")] = "en",
        style: Annotated[str, Info("sentence, short, long, alt_text or tags.")] = "sentence",
        prefix: Annotated[str, Info("Words to start with.")] = "",
    ) -> str:
        if style not in _STYLES:
            raise ToolRefusal(f"The style is one of {', '.join(_STYLES)}.")
        spoken = next((each for each in LANGUAGES if each == language and self.reads(each)), "en")
        # An endpoint's reply cannot be begun for it, so it is told how to begin.
        request = wording_of(spoken).say("describe", style=style, prefix=prefix if self.profile.vision else "")
        text = self.ask(picture_of(image), request, _STYLES[style], prefix.strip()).text
        if style != "tags":
            return Observation(text if prefix else as_caption(text, is_short=style == "short"), basis="model")
        tags = tags_in(text)
        if language == "zh" and not self.reads("zh"):
            tags = [vocabulary().in_chinese(tag) or tag for tag in tags]
        return Observation(", ".join(tags), basis="model", value=tags)


class ImageDescription(ImageCaption):
    """AgentLego 0.2's name for the same tool."""


class VQA(_RedirectableTool):
    default_desc = "Ask a vision model about an image: colours, actions, the scene, or what other tools cannot find."

    def apply(self, image: ImageIO, question: Annotated[str, Info("A whole question, in English.")]) -> str:
        if not question.strip():
            raise ToolRefusal("The question is empty.")
        return self.answer(picture_of(image), question)


class RegionAttributeDescription(LookingTool):
    default_desc = "Ask a vision model about one attribute of what is inside a box."
    patterns: ClassVar = {"bbox": BOX_PATTERN}

    def apply(self, image: ImageIO, bbox: Region, attribute: Annotated[str, Info("Such as color, in English.")]) -> str:
        picture = picture_of(image)
        region, thing = region_of(picture, bbox, margin=0.05), parse_boxes(bbox, picture.size)[0].label or "main object"
        return self.answer(region, attribute if attribute.endswith("?") else f"What is the {attribute} of the {thing}?")
