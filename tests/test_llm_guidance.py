"""What an LLM is shown, the programs that it may hand over, and how far its answers are believed."""

import json
import random
import shutil

import llguidance
import llguidance.hf
import numpy as np
import pytest
import transformers
from support import ASTRONAUT, CAT, COFFEE, CONTEXT, RECEIPT, answer, call, chunk

from agent_app.media.inputs import read_question
from agent_app.models.loading import fetch
from agent_app.planners.base import Turn
from agent_app.planners.handing_over import program_grammar, with_run_program
from agent_app.planners.local import _grammar
from agent_app.program.notation import parse_program

READ = call("OCR", image="image_1")


def test_all_tools_the_lessons_and_the_size_are_shown_where_there_is_room(scripted, server):
    agent = scripted(answer("I cannot tell."), examples=4)
    agent.chat("Would my aunt like this?", COFFEE)
    system, asked = (each["content"] for each in server.requests[0]["messages"])
    assert all(f"\n{name}: " in system for name in [*agent.tools, "RunProgram"])
    assert all(each in system for each in ("(2*4.50+7.20)*1.10", "in doubt: between", "Error: No gate"))
    assert asked.startswith("Images: image_1 (600x400)\nQuestion: ")

    scripted(answer("I cannot tell."), examples=4, context_tokens=4096).chat("Do what my aunt would do with it", COFFEE)
    system = server.requests[1]["messages"][0]["content"]
    assert ("\nImageCaption: " in system, "\nRunProgram: " in system) == (True, False)


def test_a_refusal_is_worded_for_whoever_reads_it(scripted, server):
    result = scripted(call("TextToBbox", text="anvil"), answer("I cannot tell.")).chat("Where is the anvil?", CAT)
    told = server.requests[1]["messages"][-1]["content"]
    assert [("doctor" in each, "VQA" in each) for each in (told, result.steps[0].error)] == [
        (False, True),
        (True, False),
    ]


@pytest.mark.parametrize(
    ("expression", "said", "value", "basis"),
    [
        ("3*3.20+4.20", "3 x 3.20 + 4.20 = $13.80", 13.8, "measured"),
        ("(3*3.2+4.2)*1.15", "With the tip, 15.87.", 15.87, "measured"),
        ("round((3*3.2+4.2)*(1+15/100),2)", "With the tip, 15.87.", 15.87, "measured"),
        ("(3.2+4.2)/2", "They cost 3.70 on average.", 3.7, "measured"),
        ("(4.2/3.2-1)*100", "It is 31.25.", 31.25, "measured"),
        ("3.20*100", "They cost 320.", 320, "model"),
        ("3*3.20+4.20+100", "They cost 113.80.", 113.8, "model"),
        ("3*3.70+4.20", "They cost 15.30.", 15.3, "model"),
        ("3*3.20+4.20", "They cost 13.90.", 13.9, "model"),
    ],
)
def test_a_sum_is_as_sure_as_its_figures(expression, said, value, basis, scripted):
    agent = scripted(call("ImageCaption"), READ, call("Calculator", expression=expression), answer(said))
    result = agent.chat("How much are three croissants and a juice, maybe with a 15% tip?", RECEIPT)
    assert (result.status, result.value, result.basis) == ("answered", value, basis)


@pytest.mark.parametrize(
    ("question", "expression", "basis"),
    [("the cakes", "2*3.5", "model"), ("my share", "3.5*4/2", "model"), ("half", "3.5*4/2", "measured")],
)
def test_a_small_number_needs_a_source_too(question, expression, basis, scripted):
    agent = scripted(call("Calculator", expression=expression), answer("7"))
    result = agent.chat(f"A cake is 3.5, and a box holds 4. How much is {question}?")
    assert (result.value, result.basis) == (7, basis)


@pytest.mark.parametrize(
    ("question", "replies"),
    [
        ("Make it fit to post", [answer("I blurred it and saved it as out.png")]),
        ("Make it fit to post", [call("ImageInfo"), answer("I saved the result as out.png.")]),
        ("Crop the cat", [call("TextToBbox", text="cat"), answer("I cropped it.")]),
        ("How many cats?", [answer("There is 1.")]),
    ],
)
def test_what_no_tool_did_is_not_answered(question, replies, scripted):
    result = scripted(*replies).chat(question, CAT)
    assert (result.status, result.value, "No tool" in result.answer) == ("unsure", None, True)


@pytest.mark.parametrize("native", [False, True])
def test_a_program_is_planned_once_for_a_batch_and_for_a_folder(native, scripted, server, tmp_path):
    def handing_over(program):
        function = {"name": "RunProgram", "arguments": json.dumps({"program": program})}
        calls = [chunk(tool_calls=[{"index": 0, "id": "1", "function": function}]), chunk("tool_calls")]
        return calls if native else call("RunProgram", program=program)

    for path in (CAT, COFFEE):
        shutil.copy(path, tmp_path)
    agent = scripted(
        handing_over("mul(count('cups'),'2.5')"), handing_over("which(exists('cat'))"), native_tools=native
    )
    rows = list(agent.batch(tmp_path, "Tot up the crockery at 2.50 apiece"))
    assert [(row.value, row.basis) for row in rows] == [(0, "measured"), (2.5, "measured")]
    assert [step.action for step in rows[1].steps] == ["CountGivenObject", "Calculator"]
    assert (agent.chat("Any moggies in here?", tmp_path).value, len(server.requests)) == (["cat.jpg"], 2)


def test_a_faulty_or_unsure_program_goes_back_to_the_llm(scripted, server):
    programs = [call("RunProgram", program=each) for each in ("count(3, 4)", "field(total)")]
    result = scripted(*programs, answer("I cannot tell.")).chat("What is the damage?", CAT)
    assert [step.action for step in result.steps] == ["RunProgram", "ReadField"]
    assert (result.status, "was not run" in server.requests[1]["messages"][-1]["content"]) == ("unsure", True)


@pytest.mark.parametrize("program", ["count('cups', on='table')", "count('cups'); x = hide('faces')"])
def test_no_part_of_a_program_is_passed_over(program):
    with pytest.raises(ValueError, match=r"named argument|not a program"):
        parse_program(program)


def test_a_program_for_part_of_a_question_goes_back_to_the_llm(scripted):
    agent = scripted(call("RunProgram", program="mul('17','23')"), answer("It is 600 wide, and the product is 391."))
    assert "600" in agent.chat("How wide is this picture, and what is 17 times 23?", COFFEE).answer


@pytest.mark.parametrize("said", ['<tool_call>{"name": "Calculator"}</tool_call>', "Thought: I need the Calculator."])
def test_a_native_reply_that_meant_to_call_is_no_answer(said, scripted):
    result = scripted(said, "It is 4.", native_tools=True).chat("Go")
    assert (result.answer, result.steps[0].invalid) == ("It is 4.", True)


def test_json_that_cannot_be_read_is_no_argument(scripted):
    result = scripted('Action: AddText\nAction Input: {"text": 12 * 34}', answer("I cannot tell.")).chat("Go", CAT)
    assert (result.images, "must be a JSON object" in result.steps[0].error) == ([], True)


def test_a_program_is_checked_like_any_answer(scripted):
    invented = scripted(call("RunProgram", program="mul(count('cups'),'4.5')")).chat("What is the damage?", COFFEE)
    beside_the_point = scripted(call("RunProgram", program="count('cats')")).chat("Crop the cat", CAT)
    assert (invented.value, invented.basis, beside_the_point.status) == (4.5, "model", "unsure")


def test_a_program_that_hides_withholds_the_original(scripted):
    result = scripted(call("RunProgram", program="hide('people')")).chat("Make it fit to post", ASTRONAUT)
    assert (result.status, result.withheld, len(result.images)) == ("answered", True, 1)


def test_the_grammar_allows_only_well_typed_programs(agent):
    tokenizer = transformers.AutoTokenizer.from_pretrained(fetch(CONTEXT, agent.profile.llm))
    vocabulary, chance, whole = llguidance.hf.from_tokenizer(tokenizer), random.Random(0), 0
    for _ in range(30):
        matcher, tokens = llguidance.LLMatcher(vocabulary, f'start: program "\\n"\n{program_grammar()}'), []
        while not matcher.is_stopped() and len(tokens) < 300:
            tokens.append(int(chance.choice(np.flatnonzero(np.frombuffer(matcher.compute_logit_bias(), np.uint8)))))
            assert matcher.consume_token(tokens[-1]), matcher.get_error()
        whole += matcher.is_stopped() and bool(parse_program(tokenizer.decode(tokens)))
    assert whole > 10


def test_a_local_planner_may_write_a_program(agent):
    task = with_run_program(agent.task(*read_question("How many cups?", COFFEE)))
    tokenizer = transformers.AutoTokenizer.from_pretrained(fetch(CONTEXT, agent.profile.llm))
    grammar = _grammar(Turn(task, CONTEXT, [], list, lambda: task.tools, False))
    matcher = llguidance.LLMatcher(llguidance.hf.from_tokenizer(tokenizer), grammar)
    assert matcher.consume_tokens(tokenizer.encode(call("RunProgram", program="count(side('cups',left)); caption")))
    assert matcher.is_accepting()
