"""Ask a vision-language model about a picture."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from PIL import Image

from agent_app.config.device import is_cuda
from agent_app.core.errors import ToolRefusal
from agent_app.media.picture import Picture
from agent_app.models.loading import fetch, shared
from agent_app.models.openvino.smolvlm import ConvertedSmolVLM
from agent_app.models.pytorch.chat import ChatFormat, ChatWeights
from agent_app.models.worker import Worker

_KEPT_FOR_PICTURE_AND_REPLY = 1500
_THROUGH_LAST_SENTENCE = re.compile(r".*(?:[.!?](?=\s)|[。！？])", re.DOTALL)


class _Request(NamedTuple):
    picture: Picture
    image: Image.Image | None
    """Fitted on the caller's thread, unless the model may know the picture already."""
    question: str
    max_tokens: int


class VisionLanguageModel:
    def __init__(self, name: str, device: str, longest_side: int, may_convert: bool = True) -> None:
        self._format = ChatFormat(name)
        if not self._format.sees_images:
            raise ValueError("it is not a vision-language model")
        self._longest_side = longest_side
        self._options: dict[str, Any] = {}
        self._converted = None
        images = self._format.processor.image_processor
        if hasattr(images, "do_image_splitting"):
            # Left alone, these models enlarge every picture to 17 tiles, at twelve times the cost.
            is_one_tile = longest_side <= images.max_image_size["longest_edge"]
            self._options = {"do_image_splitting": not is_one_tile, "size": {"longest_edge": longest_side}}
            if is_one_tile and may_convert and not is_cuda(device):
                self._converted = ConvertedSmolVLM.load(
                    name, fetch(name), self._format.config, self._format.tokenizer.all_special_ids
                )
        if self._converted is None:
            self._weights = shared(ChatWeights, name, device)
        self.worker = Worker(self._answer_all, batch_size=8 if is_cuda(device) else 1)

    def ask(self, picture: Picture, question: str, max_tokens: int) -> str:
        def answer() -> str:
            image = None if self._converted else self._fitted(picture)
            return self.worker(_Request(picture, image, question, max_tokens))

        return picture.remember((self, question, max_tokens), answer)

    def _fitted(self, picture: Picture) -> Image.Image:
        image = picture.at_least(self._longest_side)
        scale = min(1.0, self._longest_side / max(image.size))
        width, height = (max(32, round(side * scale)) for side in image.size)
        return image.resize((width, height), Image.Resampling.LANCZOS, reducing_gap=2)

    def _answer_all(self, requests: list[_Request]) -> list[str]:
        prompts = [self._format.prompt([{"role": "user", "content": each.question}], True) for each in requests]
        room = self._format.context_tokens - _KEPT_FOR_PICTURE_AND_REPLY
        if any(len(self._format.tokenizer.encode(prompt, verbose=False)) > room for prompt in prompts):
            raise ToolRefusal(f"The question is longer than the {room} tokens that the vision model can read.")
        if self._converted:
            replies = [self._generate_converted(self._converted, requests[0], prompts[0])]
        else:
            inputs = self._inputs(prompts, [each.image for each in requests])
            replies = self._generate(inputs, max(each.max_tokens for each in requests))
        return [self._text(reply, each.max_tokens) for reply, each in zip(replies, requests, strict=True)]

    def _inputs(self, prompts: list[str], images: Sequence[Image.Image | None]) -> Any:
        layout = {"padding": True, "padding_side": "left", "return_tensors": "pt"}
        return self._format.processor(text=prompts, images=[[each] for each in images], **layout, **self._options)

    def _generate_converted(self, model: ConvertedSmolVLM, request: _Request, prompt: str) -> list[int]:
        picture, (opening, mark, rest) = request.picture, prompt.partition(self._format.processor.image_token)
        seen = picture.remember(model, lambda: model.look(self._inputs([opening + mark], [self._fitted(picture)])))
        question = self._format.tokenizer.encode(rest, add_special_tokens=False)
        return model.generate(seen, question, request.max_tokens, self.worker.is_abandoned)

    def _generate(self, inputs: Any, max_tokens: int) -> list[list[int]]:
        model = self._weights.model
        with self._weights.resident:
            generated = model.generate(
                **inputs.to(model.device, model.dtype),
                max_new_tokens=max_tokens,
                do_sample=False,
                stopping_criteria=[self._is_abandoned],
                pad_token_id=self._format.tokenizer.pad_token_id,
            )
        return generated[:, inputs["input_ids"].shape[1] :].tolist()

    def _is_abandoned(self, tokens: torch.Tensor, scores: object) -> torch.Tensor:
        return torch.full(tokens.shape[:1], self.worker.is_abandoned(), device=tokens.device)

    def _text(self, tokens: list[int], max_tokens: int) -> str:
        tokenizer = self._format.tokenizer
        text = tokenizer.decode(tokens[:max_tokens], skip_special_tokens=True).strip()
        was_cut = len(tokens) >= max_tokens and tokens[max_tokens - 1] not in tokenizer.all_special_ids
        whole = _THROUGH_LAST_SENTENCE.match(text + " ") if was_cut else None
        return whole[0] if whole else text
