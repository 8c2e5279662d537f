"""A chat model's prompt format and weights. One copy serves the vision tools and the local planner."""

from collections.abc import Sequence
from typing import Any

from PIL import Image

from agent_app.config.device import language_model_dtype
from agent_app.core.context import CallContext
from agent_app.models.loading import weights
from agent_app.models.pytorch.residency import Resident


class ChatFormat:
    def __init__(self, context: CallContext, name: str) -> None:
        with weights(context, name) as folder:
            import transformers

            self.config = transformers.AutoConfig.from_pretrained(folder)
            self.sees_images = type(self.config) in transformers.MODEL_FOR_IMAGE_TEXT_TO_TEXT_MAPPING
            self.processor = transformers.AutoProcessor.from_pretrained(folder)
        self.context_tokens: int = getattr(self.config.get_text_config(), "max_position_embeddings", 4096)
        self.tokenizer = getattr(self.processor, "tokenizer", self.processor)
        if not self.processor.chat_template:
            raise ValueError("it has no chat template; choose an instruction-tuned model")
        added = self.tokenizer.added_tokens_decoder.values()
        self._control_tokens = [token.content for token in added if token.special or token.content.startswith("<")]

    def prompt(self, messages: list[dict[str, Any]], image: bool = False, reply: bool = True, opening: str = "") -> str:
        """The chat as the model reads it. With `image`, one is placed before the last message's text."""
        chat: list[dict[str, Any]] = [{**message, "content": self._as_text(message["content"])} for message in messages]
        if self.sees_images:
            chat = [{**message, "content": [{"type": "text", "text": message["content"]}]} for message in chat]
        if image:
            chat[-1]["content"].insert(0, {"type": "image"})
        thinking = {"enable_thinking": False} if "enable_thinking" in str(self.processor.chat_template) else {}
        text = self.processor.apply_chat_template(chat, tokenize=False, add_generation_prompt=reply, **thinking)
        return text + " " * bool(opening and not text[-1].isspace()) + self._as_text(opening)

    def _as_text(self, text: str) -> str:
        """Break up control tokens such as <|im_end|>, so that typed or scanned text cannot end its message."""
        for token in self._control_tokens:
            if token in text:
                text = text.replace(token, f"{token[0]} {token[1:]}")
        return text


class VisionChatFormat(ChatFormat):
    def __init__(self, context: CallContext, name: str, longest_side: int) -> None:
        super().__init__(context, name)
        if not self.sees_images:
            raise ValueError("it is not a vision-language model")
        images = self.processor.image_processor
        self._options: dict[str, Any] = {}
        self.is_one_tile = False
        if hasattr(images, "do_image_splitting"):
            # Left alone, these models enlarge every picture to 17 tiles, at twelve times the cost.
            self.is_one_tile = longest_side <= images.max_image_size["longest_edge"]
            self._options = {"do_image_splitting": not self.is_one_tile, "size": {"longest_edge": longest_side}}

    def inputs(self, prompts: list[str], images: Sequence[Image.Image]) -> Any:
        layout = {"padding": True, "padding_side": "left", "return_tensors": "pt"}
        return self.processor(text=prompts, images=[[each] for each in images], **layout, **self._options)


class ChatWeights(ChatFormat):
    def __init__(self, context: CallContext, name: str, device: str) -> None:
        super().__init__(context, name)
        with weights(context, name) as folder:
            import transformers

            auto = transformers.AutoModelForImageTextToText if self.sees_images else transformers.AutoModelForCausalLM
            self.model = auto.from_pretrained(folder, dtype=language_model_dtype(device))
        self.resident = Resident(self.model, device)
