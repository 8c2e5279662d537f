"""Any vision-language model of `transformers`, in batches on a GPU."""

from collections.abc import Callable, Sequence
from typing import Any

import torch
from PIL import Image
from torch import Tensor

from agent_app.models.interfaces import Generation, Prompt
from agent_app.models.pytorch.chat import ChatWeights, VisionChatFormat
from agent_app.models.pytorch.decoding import Prefilled, Reference

# Asking the card whether every reply has ended makes Python wait for it, so that is done only this often.
_STEPS_BETWEEN_CHECKS = 2


class PublishedVisionModel:
    def __init__(self, weights: ChatWeights, chat: VisionChatFormat) -> None:
        self.weights, self.chat, self.batch_size = weights, chat, weights.batch_size
        # Qwen3.5's config ends only a document, and its tokenizer names the end of a turn.
        configured = weights.model.generation_config.eos_token_id
        ends = configured if isinstance(configured, list) else [configured]
        self._last_tokens = [token for token in {*ends, chat.tokenizer.eos_token_id} if token is not None]

    def prepared(self, text: str, image: Callable[[], Image.Image]) -> Any:
        return self.chat.inputs(text, image())

    def generate(self, prompts: Sequence[Prompt], is_abandoned: Callable[[], bool]) -> list[Generation]:
        model, most = self.weights.model, max(each.max_tokens for each in prompts)
        with self.weights.resident:
            inputs = self.chat.joined([each.prepared for each in prompts], model.device, model.dtype)
            tokens, chances = self._decoded(inputs, most, is_abandoned) or self._generated(inputs, most, is_abandoned)
        generations = []
        for prompt, row, row_chances in zip(prompts, tokens.tolist(), chances.tolist(), strict=True):
            end = next((index + 1 for index, token in enumerate(row) if token in self._last_tokens), len(row))
            end = min(end, prompt.max_tokens)
            generations.append(Generation(row[:end], row_chances[:end]))
        return generations

    def _generate(self, inputs: dict[str, Tensor], most: int, **options: Any) -> Any:
        usual = {"eos_token_id": self._last_tokens, "pad_token_id": self.chat.tokenizer.pad_token_id}
        return self.weights.model.generate(
            **inputs, max_new_tokens=most, do_sample=False, return_dict_in_generate=True, **usual | options
        )

    def _generated(
        self, inputs: dict[str, Tensor], most: int, is_abandoned: Callable[[], bool]
    ) -> tuple[Tensor, Tensor]:
        """The plain way: tokens and their probabilities."""
        chances = []

        def note_chance(tokens: Tensor, scores: Tensor) -> Tensor:
            chances.append(scores.softmax(-1).amax(-1))
            return scores

        def stop(tokens: Tensor, scores: object) -> Tensor:
            return torch.full(tokens.shape[:1], is_abandoned(), device=tokens.device)

        written = self._generate(inputs, most, logits_processor=[note_chance], stopping_criteria=[stop]).sequences
        written = written[:, inputs["input_ids"].shape[1] :]
        return written, torch.stack(chances, 1)[:, : written.shape[1]]

    def _decoded(
        self, inputs: dict[str, Tensor], most: int, is_abandoned: Callable[[], bool]
    ) -> tuple[Tensor, Tensor] | None:
        """The same from a static cache, or None if this model cannot use one."""
        model, decoders, mask = self.weights.model, self.weights.decoders, inputs["attention_mask"]
        if not decoders.shortcut.is_usable:
            return None
        first = self._generate(inputs, 1, output_logits=True)
        # Qwen's pictures take fewer positions than tokens.
        shifts = getattr(model.base_model, "rope_deltas", None)
        positions = mask.sum(1) + (0 if shifts is None else shifts.flatten())

        def plain() -> Reference:
            output = self._generate(inputs, 3, output_logits=True, min_new_tokens=3)
            return Reference(output.sequences[:, -3:-1], output.logits[-1])

        cache = first.get("cache", first.get("past_key_values"))
        if not (decoder := decoders.loaded([Prefilled(cache, mask, positions)], most + 2, plain)):
            return None
        scores, ends, steps = first.logits[0], torch.tensor(self._last_tokens, device=model.device), []
        del first, cache
        has_ended = torch.zeros_like(positions, dtype=torch.bool)
        for count in range(1, most + 1):
            steps.append(scores.softmax(-1).max(-1))
            has_ended |= (steps[-1].indices[:, None] == ends).any(1)
            if count == most or is_abandoned() or (count % _STEPS_BETWEEN_CHECKS == 0 and has_ended.all()):
                break
            scores = decoder.step(steps[-1].indices)
        return torch.stack([each.indices for each in steps], 1), torch.stack([each.values for each in steps], 1)
