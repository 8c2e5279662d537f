"""Ask a vision-language model about a picture."""

import functools
import math
import re
from typing import NamedTuple

from PIL import Image

from agent_app.config.device import is_cuda
from agent_app.core.context import CallContext
from agent_app.core.errors import ToolRefusal
from agent_app.media.index import kept_as_json
from agent_app.media.picture import Picture
from agent_app.models.interfaces import Generation, Prompt, TextGenerator
from agent_app.models.loading import fetch, shared
from agent_app.models.openvino.smolvlm import ConvertedSmolVLM
from agent_app.models.pytorch.chat import ChatWeights, VisionChatFormat
from agent_app.models.pytorch.vision_language import PublishedVisionModel
from agent_app.models.worker import Worker

_KEPT_FOR_PICTURE_AND_REPLY = 1500
_THROUGH_LAST_SENTENCE = re.compile(r".*(?:[.!?](?=\s)|[。！？])", re.DOTALL)


class Guess(NamedTuple):
    text: str
    confidence: float
    """The product of its tokens' probabilities."""


class VisionLanguageModel:
    def __init__(
        self, context: CallContext, name: str, device: str, longest_side: int, may_convert: bool = True
    ) -> None:
        self._chat, self._longest_side = VisionChatFormat(context, name, longest_side), longest_side
        self._name = name
        is_convertible = self._chat.is_one_tile and may_convert and not is_cuda(device)
        converted = ConvertedSmolVLM.load(context, name, fetch(context, name), self._chat) if is_convertible else None
        self.generator: TextGenerator = converted or PublishedVisionModel(
            shared(context, ChatWeights, name, device), self._chat, device
        )
        self.worker = Worker(self._answer_all, self.generator.batch_size)

    def ask(self, context: CallContext, picture: Picture, question: str, max_tokens: int, opening: str = "") -> Guess:
        def answer() -> Guess:
            image = functools.cache(lambda: self._fitted(picture))
            # A batch's pictures are scaled on their callers' threads, while the model is busy with the last batch.
            if self.generator.batch_size > 1:
                image()
            return self.worker(context, Prompt(picture, image, question, max_tokens, opening))

        kept = kept_as_json(f"reply {(self._name, self._longest_side, question, max_tokens, opening)}", Guess)
        return picture.remember((self, question, max_tokens, opening), answer, kept)

    def _fitted(self, picture: Picture) -> Image.Image:
        image = picture.at_least(self._longest_side)
        scale = min(1.0, self._longest_side / max(image.size))
        width, height = (max(32, round(side * scale)) for side in image.size)
        return image.resize((width, height), Image.Resampling.LANCZOS, reducing_gap=2)

    def _answer_all(self, questions: list[Prompt]) -> list[Guess]:
        chat, room = self._chat, self._chat.context_tokens - _KEPT_FOR_PICTURE_AND_REPLY
        prompts = [
            each._replace(text=chat.prompt([{"role": "user", "content": each.text}], True, opening=each.opening))
            for each in questions
        ]
        if any(len(chat.tokenizer.encode(prompt.text, verbose=False)) > room for prompt in prompts):
            raise ToolRefusal(f"The question is longer than the {room} tokens that the vision model can read.")
        return list(map(self._guess, prompts, self.generator.generate(prompts, self.worker.is_abandoned)))

    def _guess(self, prompt: Prompt, generation: Generation) -> Guess:
        tokenizer = self._chat.tokenizer
        text = (prompt.opening + tokenizer.decode(generation.tokens, skip_special_tokens=True)).strip()
        was_cut = set(generation.tokens[-1:]).isdisjoint(tokenizer.all_special_ids)
        whole = _THROUGH_LAST_SENTENCE.match(text + " ") if was_cut else None
        return Guess(whole[0] if whole else text, math.prod(generation.probabilities))
