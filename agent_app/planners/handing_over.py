"""Let an LLM hand over a whole program as one action. The interpreter then takes its steps, with no more replies."""

import itertools
import json
from dataclasses import replace
from typing import Annotated

from agentlego.types import Info

from agent_app.core.errors import ToolRefusal
from agent_app.language.clauses import clauses
from agent_app.language.reader.reading import Reading, grounded
from agent_app.planners.base import Policy, Reply, Task, Turn
from agent_app.planners.interpreter import Interpreter
from agent_app.planners.prompting.parsing import Call
from agent_app.program.notation import parse_program
from agent_app.program.tree import OPERATORS, Operator, Parameter, Program, nodes_of
from agent_app.tools.base import Tool
from agent_app.tools.toolbox import Toolbox

# These belong to a conversation, or are written as a bare quotation.
_LEFT_OUT = {"hello", "thanks", "other", "again", "instead", "them", "last", "those", "original", "option"}
_LEFT_OUT |= {"find", "number"}
_LETTERS = {"things": "X", "number": "N", "truth": "T", "options": "L", "span": "'text'", "same": "R"}
_KINDS: tuple[Parameter, ...] = ("things", "number", "truth", "options", "request")
# Without a limit, a small model can nest operators until its tokens run out.
_DEEPEST = 5


def _operators() -> list[Operator]:
    return [each for each in OPERATORS.values() if each.is_learned and each.name not in _LEFT_OUT]


def _signatures(gives: str) -> str:
    def signature(operator: Operator) -> str:
        parameters = [_LETTERS[each] if isinstance(each, str) else "|".join(each) for each in operator.parameters]
        return f"{operator.name}({','.join(parameters)})" if parameters else operator.name

    return " ".join(signature(each) for each in _operators() if each.gives == gives)


class RunProgram(Tool):
    default_desc = (
        "Hand over the whole question as one program. Its steps are taken for you, and its result becomes the answer, "
        "in a plain sentence. Prefer it whenever these operators say all that is asked, above all for a folder. "
        "Join several requests with ;.\n"
        f"    X, things: a noun such as 'cups', or {_signatures('things')}\n"
        f"    N, a number: digits such as '2.5', or {_signatures('number')}\n"
        f"    T, yes or no: {_signatures('truth')}\n"
        "    L, choices: among('a','b',...)\n"
        f"    R, a request: N, T, or {_signatures('request')} {_signatures('same')}\n"
        "    price and cell look up print, label gives the value beside a printed label, and look asks VQA. "
        "sum, mean, most, least, which, count_pictures, every and only go over all the files."
    )

    def canonical(self, name: str, text: str) -> str:
        return text

    def apply(self, program: Annotated[str, Info("Such as: mul(count('cups'),price('Latte'))")]) -> str:
        """A sound program that comes alone never gets here, so this only says what is wrong."""
        program_in(program)
        raise ToolRefusal("A program must be the only action of its reply.")


def program_in(text: str) -> Program:
    try:
        program = grounded(parse_program(text), text)
    except (ValueError, RecursionError, MemoryError) as error:
        raise ToolRefusal(f"The program was not run: {error}.") from error
    known = {each.name for each in _operators()} | {"find", "number", "option"}
    if not program or any(node.op not in known for node in nodes_of(program)):
        raise ToolRefusal("The program was not run. Use only the listed operators, and write numbers in digits.")
    # The reader gives a lone `look` the user's whole question, but here the LLM has worded it.
    return parse_program(text) if [each.op for each in program] == ["look"] else program


def program_grammar() -> str:
    """Rules in llguidance's Lark syntax, under which `program` is well typed and of bounded depth."""
    rules = {"a_span": r"""/'[^'"\\\x00-\x1f]{1,120}'/"""}
    leaves = {"things": ["a_span"], "options": ["a_span"], "number": [r"/'[0-9]{1,12}(\.[0-9]{1,6})?'/"]}

    def rule(wanted: Parameter, depth: int) -> str | None:
        """None if nothing of that kind can be written within the depth."""
        if isinstance(wanted, tuple):
            return f"({' | '.join(map(json.dumps, wanted))})"
        name = "a_span" if wanted == "span" else f"a_{wanted}_{depth}"
        return name if name in rules else None

    for depth, kind in itertools.product(range(_DEEPEST + 1), _KINDS):
        choices = list(leaves.get(str(kind), ()))
        for operator in (each for each in _operators() if each.fits(kind) and depth):
            arguments = [rule(wanted, depth - 1) for wanted in operator.expects(kind)]
            if None not in arguments:
                listed = ' "," '.join(map(str, arguments))
                choices.append(f'"{operator.name}(" {listed} ")"' if listed else f'"{operator.name}"')
        if choices:
            rules[f"a_{kind}_{depth}"] = " | ".join(choices)
    rules["program"] = f'a_request_{_DEEPEST} ("; " a_request_{_DEEPEST}){{0,5}}'
    return "\n".join(f"{name}: {body}" for name, body in rules.items())


def with_run_program(task: Task) -> Task:
    """Add RunProgram to a task that has pictures, and tools of ours that a program could call."""
    ours = next((tool for tool in task.tools.values() if isinstance(tool, Tool)), None)
    if not (ours and task.attached):
        return task
    return replace(task, tools=Toolbox([*task.tools.values(), RunProgram(ours.device, ours.profile)]))


def handed_over(call: Call, task: Task) -> Program | None:
    text = call.input.get("program") if isinstance(call.input, dict) else call.input
    if not (isinstance(task.tools.find(call.name), RunProgram) and isinstance(text, str)):
        return None
    try:
        return program_in(text)
    except ToolRefusal:
        return None


def taking_programs(llm: Policy, task: Task) -> Policy:
    """A program goes back to the LLM, which sees its steps, unless it has a sure result for each request."""
    interpreter: Policy | None = None
    is_whole = False

    def reply(turn: Turn) -> Reply:
        nonlocal interpreter, is_whole
        if interpreter:
            step = interpreter(turn)
            is_final = is_whole and step.verdict and step.verdict.status == "answered"
            if is_final or (step.decision.calls and not turn.must_finish):
                return _numbered(step, turn)
            interpreter = None
        said = llm(turn)
        calls = said.decision.calls
        if len(calls) != 1 or turn.must_finish or not (program := handed_over(calls[0], task)):
            return said
        is_whole = len(program) >= len(task.reading.program if task.reading.is_understood else clauses(task.question))
        # With its words spelt out, no operator falls back on the user's own.
        interpreter = Interpreter().begin(replace(task, reading=Reading(program, 1.0), spelt_out=said.text or " "))
        return replace(_numbered(interpreter(turn), turn), text=said.text, tokens=said.tokens)

    return reply


def _numbered(reply: Reply, turn: Turn) -> Reply:
    """Native tool calls need ids when they are shown to the LLM."""
    calls = (call._replace(id=f"call{at:05}") for at, call in enumerate(reply.decision.calls, len(turn.outcomes)))
    return replace(reply, decision=replace(reply.decision, calls=tuple(calls)))
