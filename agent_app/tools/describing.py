"""Tools that ask a vision-language model."""

from typing import Annotated, ClassVar

from agentlego.types import ImageIO, Info

from agent_app.core.errors import ToolRefusal
from agent_app.core.text import language_of
from agent_app.language.replies import typed_value
from agent_app.media.picture import Picture
from agent_app.models.loading import shared
from agent_app.models.vision_language import VisionLanguageModel
from agent_app.tools.base import Observation, Tool, picture_of
from agent_app.tools.regions import BOX_PATTERN, Region, parse_boxes, region_of

_CAPTION_REQUESTS = {"en": "Describe this image in one sentence.", "zh": "请用一句中文描述这张图片。"}
_MAX_TOKENS = 80


class LookingTool(Tool):
    def reads(self, language: str) -> bool:
        return language in self.profile.vision_language.languages

    def ask(self, picture: Picture, question: str, max_tokens: int = _MAX_TOKENS) -> str:
        config = self.profile.vision_language
        model = shared(VisionLanguageModel, config.model, self.device, config.longest_side)
        answer = model.ask(picture, question, max_tokens)
        if not answer:
            raise ToolRefusal("The vision model gave no answer.")
        return answer


class _RedirectableTool(LookingTool):
    """Only these two are ever pointed at a vision endpoint."""

    def reads(self, language: str) -> bool:
        return bool(self.profile.vision) or super().reads(language)

    def ask(self, picture: Picture, question: str, max_tokens: int = _MAX_TOKENS) -> str:
        address = self.profile.vision
        if address is None:
            return super().ask(picture, question, max_tokens)
        from agent_app.models.remote_vision import RemoteVisionModel

        if not (answer := shared(RemoteVisionModel, address.model or "", address).ask(picture, question)):
            raise ToolRefusal("The vision endpoint gave no answer.")
        return answer


class ImageCaption(_RedirectableTool):
    default_desc = "Describe an image in one sentence."
    patterns: ClassVar = {"language": "(en|zh)"}

    def apply(self, image: ImageIO, language: Annotated[str, Info("en or zh.")] = "en") -> str:
        request = _CAPTION_REQUESTS[language if language in _CAPTION_REQUESTS and self.reads(language) else "en"]
        return Observation(self.ask(picture_of(image), request), basis="model")


class ImageDescription(ImageCaption):
    """AgentLego 0.2's name for the same tool."""


class VQA(_RedirectableTool):
    default_desc = "Ask a vision model about an image: colours, actions, the scene, or what other tools cannot find."

    def apply(self, image: ImageIO, question: Annotated[str, Info("A whole question, in English.")]) -> str:
        if not question.strip():
            raise ToolRefusal("The question is empty.")
        answer = self.ask(picture_of(image), question)
        if not self.reads(language_of(question)):
            doubt = "The vision model does not read this language well; ask it in English."
            return Observation(answer, basis="model", doubt=doubt)
        return Observation(answer, basis="model", value=typed_value(question, answer))


class RegionAttributeDescription(LookingTool):
    default_desc = "Ask a vision model about one attribute of what is inside a box."
    patterns: ClassVar = {"bbox": BOX_PATTERN}

    def apply(self, image: ImageIO, bbox: Region, attribute: Annotated[str, Info("Such as color, in English.")]) -> str:
        picture = picture_of(image)
        region, thing = region_of(picture, bbox, margin=0.05), parse_boxes(bbox, picture.size)[0].label or "main object"
        question = attribute if attribute.endswith("?") else f"What is the {attribute} of the {thing}?"
        return Observation(self.ask(region, question), basis="model")
