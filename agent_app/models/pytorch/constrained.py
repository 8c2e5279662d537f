"""Greedy decoding under a grammar, reusing the attention cache of earlier prompts."""

import copy
import functools
import inspect
from typing import Any, NamedTuple

import llguidance
import llguidance.hf
import numpy as np
import torch
from transformers.cache_utils import DynamicCache, DynamicLayer

from agent_app.core.context import CallContext
from agent_app.core.errors import PlannerError
from agent_app.models.loading import shared
from agent_app.models.prompt_lookup import LONGEST_DRAFT, PromptLookup, common_length
from agent_app.models.pytorch.chat import ChatWeights
from agent_app.models.worker import Worker

_KEPT_PREFIXES = 6
_SHORTEST_PREFIX = 32
# Greedy decoding makes small models go round in circles. No run of this many tokens may come twice in a reply.
_LONGEST_REPEAT = 16


class Completion(NamedTuple):
    text: str
    prompt_tokens: int
    reused_tokens: int
    new_tokens: int


class _Request(NamedTuple):
    messages: list[dict[str, Any]]
    grammar: str
    max_tokens: int


class ConstrainedModel:
    def __init__(self, context: CallContext, name: str, device: str) -> None:
        self._weights = shared(context, ChatWeights, name, device)
        config = self._weights.model.config.get_text_config()
        self.context_tokens = self._weights.context_tokens
        self._vocabulary = llguidance.hf.from_tokenizer(self._weights.tokenizer, n_vocab=config.vocab_size)
        # Oldest first. Recurrent and sliding-window caches cannot be cut back, and serve only as a whole.
        self._prefixes: dict[tuple[int, ...], Any] = {}
        self._last_prompt: list[int] = []
        self._new_cache = functools.partial(DynamicCache, config=self._weights.model.config)
        self._can_go_back = all(type(layer) is DynamicLayer for layer in self._new_cache().layers)
        # transformers renames this argument within the range of versions that is supported.
        arguments = inspect.signature(self._weights.model.forward).parameters
        self._cache_argument = "cache" if "cache" in arguments else "past_key_values"
        self._worker = Worker.one_by_one(self._complete)

    def complete(
        self, context: CallContext, messages: list[dict[str, Any]], lark_grammar: str, max_tokens: int
    ) -> Completion:
        return self._worker(context, _Request(messages, lark_grammar, max_tokens))

    def _complete(self, request: _Request) -> Completion:
        matcher = llguidance.LLMatcher(self._vocabulary, request.grammar, log_level=0)
        if matcher.is_error():
            raise PlannerError(f"The tools cannot be turned into a grammar: {matcher.get_error()}")
        with self._weights.resident:
            prompt, history = (self._tokens(request.messages, reply) for reply in (True, False))
            if len(prompt) + request.max_tokens > self.context_tokens:
                raise PlannerError(
                    f"The prompt of {len(prompt)} tokens does not fit the model's {self.context_tokens}."
                )
            cache, reused, position = self._read_prompt(prompt, min(common_length(prompt, history), len(prompt) - 1))
            written: list[int] = []
            lookup = PromptLookup(
                functools.partial(self._read_on, cache), prompt[:position], LONGEST_DRAFT * self._can_go_back
            )
            while len(written) < request.max_tokens and not self._worker.is_abandoned():
                # Text that the grammar dictates needs no choosing, and is read in one pass with the last choice.
                tokens = matcher.compute_ff_tokens()
                if not tokens:
                    allowed = np.frombuffer(matcher.compute_logit_bias(), np.uint8) > 0
                    scores = np.where(allowed, lookup.scores_after(prompt + written), -np.inf)
                    scores[_repeating(written)] -= 1000
                    tokens = [int(scores.argmax())]
                if not matcher.consume_tokens(tokens):
                    raise PlannerError(f"Constrained decoding failed: {matcher.get_error()}")
                written += tokens
                if matcher.is_stopped():
                    break
            text = self._weights.tokenizer.decode(written, skip_special_tokens=True)
        return Completion(text, len(prompt), reused, len(written))

    def _tokens(self, messages: list[dict[str, Any]], reply: bool) -> list[int]:
        return self._weights.tokenizer.encode(self._weights.prompt(messages, reply=reply), add_special_tokens=False)

    def _read_prompt(self, prompt: list[int], history_length: int) -> tuple[Any, int, int]:
        """Keep a cache at the prompt's end, for later steps and, as far as they share its start, other questions."""

        def usable(prefix: tuple[int, ...]) -> int:
            length = min(common_length(prefix, prompt), history_length)
            return length if self._can_go_back or length == len(prefix) else 0

        best = max(self._prefixes, key=usable, default=())
        reused = position = usable(best)
        cache = copy.deepcopy(self._prefixes[best]) if reused else self._new_cache()
        if reused:
            self._prefixes[best] = self._prefixes.pop(best)
        # A cache that cannot be cut back is also kept where this prompt parts from the last.
        parting = 0 if self._can_go_back else min(common_length(prompt, self._last_prompt), history_length)
        for stop in (parting, history_length):
            if stop - position >= _SHORTEST_PREFIX:
                if self._can_go_back and reused == len(best):
                    self._prefixes.pop(best, None)
                self._read_on(cache, position, prompt[position:stop], 1)
                self._prefixes[tuple(prompt[:stop])] = copy.deepcopy(cache)
                position = stop
        while len(self._prefixes) > _KEPT_PREFIXES:
            del self._prefixes[next(iter(self._prefixes))]
        self._last_prompt = prompt
        return cache, reused, position

    def _read_on(self, cache: Any, position: int, tokens: list[int], wanted: int) -> np.ndarray:
        model = self._weights.model
        if self._can_go_back and (extra := cache.get_seq_length() - position):
            cache.crop(-extra)
        output = model(
            input_ids=torch.tensor([tokens], device=model.device),
            # Given outright, as a vision-language model would shift them by the last picture that it saw.
            position_ids=torch.arange(position, position + len(tokens), device=model.device)[None],
            use_cache=True,
            logits_to_keep=wanted,
            **{self._cache_argument: cache},
        )
        return output.logits[0, -wanted:].float().cpu().numpy()


def _repeating(written: list[int]) -> list[int]:
    tail = written[-_LONGEST_REPEAT:]
    ends = range(_LONGEST_REPEAT, len(written))
    return [written[end] for end in ends if written[end - _LONGEST_REPEAT : end] == tail]
