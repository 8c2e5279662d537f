"""Greedy decoding under a grammar, reusing the attention cache of earlier prompts."""

import copy
import functools
import re
import weakref
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import llguidance
import llguidance.hf
import llguidance.numpy
import torch
from torch import Tensor
from transformers.cache_utils import DynamicCache, DynamicLayer

from agent_app.core.context import CallContext
from agent_app.core.errors import PlannerError
from agent_app.models.loading import shared
from agent_app.models.prompt_lookup import LONGEST_DRAFT, PromptLookup, common_length
from agent_app.models.pytorch.chat import ChatWeights
from agent_app.models.pytorch.decoding import Prefilled, Reference, cache_argument
from agent_app.models.worker import Worker

_KEPT_PREFIXES, _MOST_AT_ONCE = 6, 16
_SHORTEST_PREFIX, _LONGEST_STOP = 32, 12


class Completion(NamedTuple):
    text: str
    prompt_tokens: int
    reused_tokens: int
    new_tokens: int


class _Draft:
    """One reply as it is written."""

    def __init__(
        self,
        matcher: llguidance.LLMatcher,
        prompt: list[int],
        history_length: int,
        max_tokens: int,
        is_stop: Callable[[list[int]], object],
    ) -> None:
        self.matcher, self.prompt, self.history_length, self.max_tokens = matcher, prompt, history_length, max_tokens
        self.written: list[int] = []
        self.reused, self._is_stop = 0, is_stop

    @property
    def is_finished(self) -> bool:
        return len(self.written) >= self.max_tokens or self.matcher.is_stopped() or bool(self._is_stop(self.written))

    def write(self, tokens: list[int]) -> None:
        if not self.matcher.consume_tokens(tokens):
            raise PlannerError(f"Constrained decoding failed: {self.matcher.get_error()}")
        self.written += tokens


def _chosen(drafts: Sequence[_Draft], scores: Tensor) -> Tensor:
    """The best token that each draft's grammar allows. Its mask goes to the scores, one bit a token."""
    bits = llguidance.numpy.allocate_token_bitmask(len(drafts), scores.shape[1])
    for row, draft in enumerate(drafts):
        if not draft.is_finished:
            llguidance.numpy.fill_next_token_bitmask(draft.matcher, bits, row)
    allowed = torch.from_numpy(bits).to(scores.device)[..., None] >> torch.arange(32, device=scores.device).int() & 1
    return scores.masked_fill(allowed.flatten(1)[:, : scores.shape[1]] == 0, -torch.inf).argmax(1)


class ConstrainedModel:
    def __init__(self, context: CallContext, name: str, device: str) -> None:
        self.weights = shared(context, ChatWeights, name, device)
        config = self.weights.model.config.get_text_config()
        self.context_tokens = self.weights.context_tokens
        self._vocabulary = llguidance.hf.from_tokenizer(self.weights.tokenizer, n_vocab=config.vocab_size)
        # Oldest first. Recurrent and sliding-window caches cannot be cut back, and serve only as a whole.
        self._prefixes: dict[tuple[int, ...], Any] = {}
        self.weights.resident.cache_droppers.append(self._prefixes.clear)
        # The weights, and with them that list, may outlive this model.
        weakref.finalize(self, self._prefixes.clear)
        self._last_prompt: list[int] = []
        self._new_cache = functools.partial(DynamicCache, config=self.weights.model.config)
        self._can_go_back = all(type(layer) is DynamicLayer for layer in self._new_cache().layers)
        self._cache_argument = cache_argument(self.weights.model)
        self.worker = Worker(self._write_all, min(self.weights.batch_size, _MOST_AT_ONCE))

    def complete(
        self,
        context: CallContext,
        messages: list[dict[str, Any]],
        lark_grammar: str,
        max_tokens: int,
        stop: re.Pattern[str] | None = None,
    ) -> Completion:
        """The text ends with its grammar, or soon after a match of `stop`."""

        def is_stop(tokens: list[int]) -> object:
            return stop and stop.search(self.weights.tokenizer.decode(tokens[-_LONGEST_STOP:]))

        matcher = llguidance.LLMatcher(self._vocabulary, lark_grammar, log_level=0)
        if matcher.is_error():
            raise PlannerError(f"The tools cannot be turned into a grammar: {matcher.get_error()}")
        prompt, history = (self._tokens(messages, reply) for reply in (True, False))
        if len(prompt) + max_tokens > self.context_tokens:
            raise PlannerError(f"The prompt of {len(prompt)} tokens does not fit the model's {self.context_tokens}.")
        shared_length = min(common_length(prompt, history), len(prompt) - 1)
        # A batch that fails is tried again in halves, so each try starts a draft of its own.
        draft = self.worker(context, lambda: _Draft(matcher.deep_copy(), prompt, shared_length, max_tokens, is_stop))
        text = self.weights.tokenizer.decode(draft.written, skip_special_tokens=True)
        return Completion(text, len(prompt), draft.reused, len(draft.written))

    def _write_all(self, requests: list[Callable[[], _Draft]]) -> list[_Draft]:
        drafts = [start() for start in requests]
        with self.weights.resident:
            if not (self.weights.decoders.shortcut.is_usable and self._write_together(drafts)):
                for draft in drafts:
                    self._write_alone(draft)
        return drafts

    def _write_alone(self, draft: _Draft) -> None:
        cache, position = self._read_prompt(draft)
        lookup = PromptLookup(
            functools.partial(self._read_on, cache), draft.prompt[:position], LONGEST_DRAFT * self._can_go_back
        )
        while not (draft.is_finished or self.worker.is_abandoned()):
            # Text that the grammar dictates needs no choosing, and is read in one pass with the last choice.
            forced = draft.matcher.compute_ff_tokens()
            draft.write(forced or _chosen([draft], lookup.scores_after(draft.prompt + draft.written)[None]).tolist())

    def _write_together(self, drafts: list[_Draft]) -> bool:
        """A token for each draft at a step, from a static cache. False if this model cannot use one."""
        device, prompts, first_scores = self.weights.model.device, [], []
        for draft in drafts:
            cache, position = self._read_prompt(draft)
            first_scores.append(self._read_on(cache, position, draft.prompt[position:], 1))
            mask = torch.ones((1, len(draft.prompt)), dtype=torch.bool, device=device)
            prompts.append(Prefilled(cache, mask, mask.sum(1)))

        def plain() -> Reference:
            tokens, length = drafts[0].prompt[-2:], len(drafts[0].prompt)
            scores = self._read_on(copy.deepcopy(prompts[0].cache), length, tokens, 1)
            return Reference(torch.tensor([tokens], device=device), scores)

        if not (decoder := self.weights.decoders.loaded(prompts, max(x.max_tokens for x in drafts) + 2, plain)):
            return False
        prompts.clear()
        scores = torch.cat(first_scores)
        while not self.worker.is_abandoned():
            tokens = _chosen(drafts, scores)
            for draft, token in zip(drafts, tokens.tolist(), strict=True):
                if not draft.is_finished:
                    draft.write([token])
            if all(draft.is_finished for draft in drafts):
                break
            # The card works on this while the grammars work out their next masks.
            scores = decoder.step(tokens)
        return True

    def _tokens(self, messages: list[dict[str, Any]], reply: bool) -> list[int]:
        return self.weights.tokenizer.encode(self.weights.prompt(messages, reply=reply), add_special_tokens=False)

    def _read_prompt(self, draft: _Draft) -> tuple[Any, int]:
        """Keep a cache at the prompt's end, for later steps and, as far as they share its start, other questions."""
        prompt, history_length = draft.prompt, draft.history_length

        def usable(prefix: tuple[int, ...]) -> int:
            length = min(common_length(prefix, prompt), history_length)
            return length if self._can_go_back or length == len(prefix) else 0

        best = max(self._prefixes, key=usable, default=())
        draft.reused = reused = position = usable(best)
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
        return cache, position

    def _read_on(self, cache: Any, position: int, tokens: list[int], wanted: int) -> Tensor:
        model = self.weights.model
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
        scores: Tensor = output.logits[0, -wanted:].float()
        return scores
