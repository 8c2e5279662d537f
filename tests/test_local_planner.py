import re

import llguidance
import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from support import COFFEE, CONTEXT, answer, call

from agent_app import build_agent
from agent_app.media.handles import Album
from agent_app.models.loading import shared
from agent_app.models.prompt_lookup import PromptLookup
from agent_app.models.pytorch.constrained import ConstrainedModel, _chosen, _Draft
from agent_app.planners import local
from agent_app.planners.base import Turn

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


@pytest.mark.parametrize(("question", "images"), [("How many cups are there?", COFFEE), ("What is 17*23?", None)])
def test_a_tiny_model_makes_only_valid_calls(question, images):
    result = build_agent(planner="local", max_turn=2).chat(question, images)
    assert result.steps[0].action == ("CountGivenObject" if images else "Calculator")
    assert not [step for step in result.steps if "was not run" in (step.error or "") or not step.action]


@pytest.mark.parametrize(
    ("meant", "said"),
    [
        (call("Calculator", expression="2.50 + " * 9 + "2.50"), None),
        (answer("The items are:\n- tea\n\nThat is all."), "The items are:\n- tea\n\nThat is all."),
        (answer("Hello!\n\nImages: none\nQuestion: Why?"), "Hello!"),
    ],
)
def test_the_grammar_changes_nothing_that_the_model_meant(meant, said, agent):
    model, task = shared(CONTEXT, ConstrainedModel, MODEL, "cpu"), agent.task("Go", Album())
    grammar, tokenizer = (
        local._grammar(Turn(task, CONTEXT, [], list, lambda: task.tools, False)),
        model.weights.tokenizer,
    )
    draft = _Draft(llguidance.LLMatcher(model._vocabulary, grammar), [], 0, 1000, lambda tokens: False)
    for token in tokenizer.encode(meant):
        if not draft.is_finished:
            draft.write(_chosen([draft], (torch.arange(len(tokenizer)) == token).float()[None]).tolist())
    decision = local._read(written := tokenizer.decode(draft.written))
    assert (meant.startswith(written), decision.answer, bool(decision.calls)) == (True, said, not said)


def test_a_reply_ends_at_its_stop():
    model, chat = shared(CONTEXT, ConstrainedModel, MODEL, "cpu"), [{"role": "user", "content": "Count from 1 to 20."}]
    assert model.complete(CONTEXT, chat, "start: /[0-9, ]{60}/", 60, re.compile("3")).text.endswith("2, 3")


def test_an_answer_at_its_limit_counts_as_cut():
    assert local._read(answer("a" * 1000)) is None


def test_the_kept_cache_changes_no_word():
    grammar = "start: /[A-Za-z .,]{1,60}/"
    first = [{"role": "user", "content": "Name a fruit, and be brief about it. " * 12}]
    second = [*first, {"role": "assistant", "content": "Apple."}, {"role": "user", "content": "Name another."}]
    warm = shared(CONTEXT, ConstrainedModel, MODEL, "cpu")
    warm.complete(CONTEXT, first, grammar, 8)
    again, cold = (
        warm.complete(CONTEXT, second, grammar, 8),
        ConstrainedModel(CONTEXT, MODEL, "cpu").complete(CONTEXT, second, grammar, 8),
    )
    assert (again.text, cold.reused_tokens) == (cold.text, 0)
    assert again.reused_tokens > 100
    other = [{"role": "user", "content": "Name a fruit, and be brief about it. " * 8 + "Now name a city."}]
    again, cold = (
        warm.complete(CONTEXT, other, grammar, 8),
        ConstrainedModel(CONTEXT, MODEL, "cpu").complete(CONTEXT, other, grammar, 8),
    )
    assert (again.text, again.reused_tokens > 80) == (cold.text, True)


@given(st.lists(st.integers(0, 3), min_size=1, max_size=12), st.integers(0, 7))
def test_guessing_ahead_changes_no_token(prompt, longest):
    def follows(text):
        return (text[-1] + (sum(text) % 7 == 0)) % 4

    def read(kept, tokens, wanted):
        cache[kept:] = tokens
        return np.eye(4)[[follows(cache[: end + 1]) for end in range(len(cache))[-wanted:]]]

    cache, text = [], list(prompt)
    lookup = PromptLookup(read, [], longest)
    for _ in range(20):
        assert lookup.scores_after(text).argmax() == follows(text)
        text = [*text, follows(text)]
