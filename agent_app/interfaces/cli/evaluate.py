"""`agent-app eval`"""

import functools
import json
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Option

from agent_app.interfaces.cli.options import AgentOptions, AsJson, with_agent_options


@with_agent_options
def evaluate(
    options: AgentOptions,
    cases: Annotated[Path, typer.Argument(help="JSON Lines, JSON or YAML, or GTA's dataset.json.")],
    against: Annotated[
        list[Path] | None, Option(metavar="FILE|FOLDER", help="Compare with these settings, or prompts. Repeatable.")
    ] = None,
    baseline: Annotated[
        list[str] | None, Option(metavar="vlm|lagent|smolagents", help="Compare with this. Repeatable.")
    ] = None,
    failures: Annotated[int, Option(min=0, help="How many failures to list.")] = 20,
    as_json: AsJson = False,
) -> None:
    """Score the agent on a file of cases."""
    from agent_app.evaluation.cases import read_cases

    loaded = read_cases(cases)

    from tqdm import tqdm

    from agent_app.agent import build_agent
    from agent_app.evaluation import baselines, trial

    agent = build_agent(**options)
    agents = {"agent": agent}
    for path in against or ():
        other: AgentOptions = options | {"prompts": path} if path.is_dir() else {"config": path}
        agents[str(path)] = build_agent(**other)
    systems: dict[str, trial.System] = {
        name: functools.partial(each.chat, attach_paths=False) for name, each in agents.items()
    }
    systems |= {name: baselines.baseline(name, agent) for name in baseline or ()}
    done = list(tqdm(trial.attempts(loaded, systems, agent.tools), total=len(loaded) * len(systems), disable=None))
    failed = [
        {"system": each.system, "case": each.case.model_dump(exclude_defaults=True)}
        | each.result.model_dump(mode="json", include={"answer", "value", "status", "basis", "trace"})
        for each in done
        if each.has_failed
    ]
    if as_json:
        typer.echo(json.dumps({"version": 1, "groups": trial.summarise(done), "failures": failed}, ensure_ascii=False))
    else:
        _show(trial.summarise(done), failed, failures)


def _show(groups: dict[str, dict[str, dict[str, Any]]], failed: list[dict[str, Any]], most: int) -> None:
    from rich.table import Table

    from agent_app.interfaces.cli.display import StepPrinter, make_console, printable

    console = make_console()
    for group, systems in groups.items():
        table = Table(printable(group), *systems, box=None, padding=(0, 2, 0, 0))
        for measure in next(iter(systems.values())):
            if any(cells := [_cell(measures[measure]) for measures in systems.values()]):
                table.add_row(measure.replace("_", " "), *cells)
        console.print(table, "")
    printer = StepPrinter(console)
    for each in failed[:most]:
        case = dict(each["case"])
        printer.line("Failed", f"{each['system']}, case {case.pop('id')}: {case.pop('question')}", "red")
        expected = {name: part for name, part in case.items() if name not in ("images", "group")}
        printer.line("  expected", json.dumps(expected, ensure_ascii=False)[:200])
        printer.line("  got", f"{each['answer'][:200]} ({each['status']}, {each['basis']})")
        if each["trace"]:
            printer.line("  trace", each["trace"])
    if len(failed) > most:
        printer.line("", f"{len(failed) - most} more failures; --json lists them all")


def _cell(measure: dict[str, float] | float | None) -> str:
    if isinstance(measure, dict):
        return f"{measure['rate']:.0%} ({measure['low']:.0%} to {measure['high']:.0%}) of {measure['of']}"
    return f"{measure:.2f}" if measure else ""
