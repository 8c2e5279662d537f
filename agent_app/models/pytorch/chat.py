"""A chat model's prompt format and weights. One copy serves the vision tools and the local planner."""

from collections.abc import Sequence
from typing import Any

import torch
from PIL import Image
from torch.nn.utils.rnn import pad_sequence

from agent_app.config.device import free_gigabytes, is_cuda, language_model_dtype
from agent_app.core.context import CallContext
from agent_app.models.chat_text import ControlTokens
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
        self._control = ControlTokens(self.tokenizer.added_tokens_decoder.values())

    def prompt(self, messages: list[dict[str, Any]], image: bool = False, reply: bool = True, opening: str = "") -> str:
        """The chat as the model reads it. With `image`, one is placed before the last message's text."""
        chat: list[dict[str, Any]] = [
            {**message, "content": self._control.broken_up(message["content"])} for message in messages
        ]
        if self.sees_images:
            chat = [{**message, "content": [{"type": "text", "text": message["content"]}]} for message in chat]
        if image:
            chat[-1]["content"].insert(0, {"type": "image"})
        thinking = {"enable_thinking": False} if "enable_thinking" in str(self.processor.chat_template) else {}
        text = self.processor.apply_chat_template(chat, tokenize=False, add_generation_prompt=reply, **thinking)
        return self._control.with_opening(text, opening)


class VisionChatFormat(ChatFormat):
    def __init__(self, context: CallContext, name: str, longest_side: int) -> None:
        super().__init__(context, name)
        if not self.sees_images:
            raise ValueError("it is not a vision-language model")
        images = self.processor.image_processor
        self._options: dict[str, Any] = {}
        self.special_tokens = set(self.tokenizer.all_special_ids)
        if hasattr(images, "do_image_splitting"):
            # Left alone, these models enlarge every picture to 17 tiles, at twelve times the cost.
            is_one_tile = longest_side <= images.max_image_size["longest_edge"]
            self._options = {"do_image_splitting": not is_one_tile, "size": {"longest_edge": longest_side}}

    def about_picture(self, question: str, opening: str) -> str:
        return self.prompt([{"role": "user", "content": question}], True, opening=opening)

    def encode(self, text: str) -> list[int]:
        return list(self.tokenizer.encode(text, verbose=False))

    def decode(self, tokens: list[int]) -> str:
        return str(self.tokenizer.decode(tokens, skip_special_tokens=True))

    def inputs(self, prompt: str, image: Image.Image) -> Any:
        """For one prompt, so that each caller's thread can make its own while the model is busy."""
        return self.processor(text=[prompt], images=[[image]], return_tensors="pt", **self._options)

    def joined(self, parts: Sequence[Any], device: torch.device, dtype: torch.dtype) -> dict[str, torch.Tensor]:
        """Join single prompts' inputs into one batch, padded on the left."""
        batch = {}
        for name in parts[0]:
            tensors = [part[name].to(device) for part in parts]
            if all(each.shape == part["input_ids"].shape for each, part in zip(tensors, parts, strict=True)):
                padding = self.tokenizer.pad_token_id if name == "input_ids" else 0
                batch[name] = pad_sequence([each[0] for each in tensors], True, padding or 0, "left")
            elif len({each.shape[1:] for each in tensors}) > 1:
                # Pictures of different numbers of tiles. The model passes over a tile of zeros.
                batch[name] = pad_sequence([each[0] for each in tensors], True)
            else:
                batch[name] = torch.cat(tensors)
        return {name: each.to(dtype) if each.is_floating_point() else each for name, each in batch.items()}


class ChatWeights(ChatFormat):
    def __init__(self, context: CallContext, name: str, device: str) -> None:
        super().__init__(context, name)
        with weights(context, name) as folder:
            import transformers

            from agent_app.models.pytorch.decoding import Decoders

            auto = transformers.AutoModelForImageTextToText if self.sees_images else transformers.AutoModelForCausalLM
            self.model = auto.from_pretrained(folder, dtype=language_model_dtype(device))
        self.decoders = Decoders(self.model, is_wanted=is_cuda(device))
        self.resident = Resident(self.model, device, self.decoders.drop)
        self.batch_size = (32 if free_gigabytes(device) > 30 else 8) if is_cuda(device) else 1
