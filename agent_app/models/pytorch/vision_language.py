"""Any vision-language model of `transformers`, in batches on a GPU."""

from collections.abc import Callable, Sequence

import torch

from agent_app.config.device import is_cuda
from agent_app.models.interfaces import Generation, Prompt
from agent_app.models.pytorch.chat import ChatWeights, VisionChatFormat


class PublishedVisionModel:
    def __init__(self, weights: ChatWeights, chat: VisionChatFormat, device: str) -> None:
        self.weights, self._chat = weights, chat
        self.batch_size = 8 if is_cuda(device) else 1
        # Qwen3.5's config ends only a document, and its tokenizer names the end of a turn.
        configured = weights.model.generation_config.eos_token_id
        ends = configured if isinstance(configured, list) else [configured]
        self._last_tokens = [token for token in {*ends, chat.tokenizer.eos_token_id} if token is not None]

    def generate(self, prompts: Sequence[Prompt], is_abandoned: Callable[[], bool]) -> list[Generation]:
        model, probabilities = self.weights.model, []
        inputs = self._chat.inputs([each.text for each in prompts], [each.image() for each in prompts])

        def note_probability(tokens: torch.Tensor, scores: torch.Tensor) -> torch.Tensor:
            probabilities.append(scores.softmax(-1).amax(-1))
            return scores

        def stop(tokens: torch.Tensor, scores: object) -> torch.Tensor:
            return torch.full(tokens.shape[:1], is_abandoned(), device=tokens.device)

        with self.weights.resident:
            generated = model.generate(
                **inputs.to(model.device, model.dtype),
                max_new_tokens=max(each.max_tokens for each in prompts),
                do_sample=False,
                logits_processor=[note_probability],
                stopping_criteria=[stop],
                eos_token_id=self._last_tokens,
                pad_token_id=self._chat.tokenizer.pad_token_id,
            )
        written = generated[:, inputs["input_ids"].shape[1] :].tolist()
        generations = []
        for prompt, tokens, chances in zip(prompts, written, torch.stack(probabilities, 1).tolist(), strict=True):
            end = next((index + 1 for index, token in enumerate(tokens) if token in self._last_tokens), len(tokens))
            end = min(end, prompt.max_tokens)
            generations.append(Generation(tokens[:end], chances[:end]))
        return generations
