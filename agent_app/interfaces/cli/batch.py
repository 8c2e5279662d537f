"""`agent-app batch` and `agent-app review`"""

from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option
from typer.core import TyperCommand

from agent_app.core.errors import BatchStopped, InputError
from agent_app.interfaces.cli.options import INTERRUPTED, AgentOptions, AsJson, with_agent_options
from agent_app.interfaces.cli.starting import start_agent

if TYPE_CHECKING:
    from agent_app.batch.job import Job

_Globs = list[str] | None
_MOST_NAMED = 20


class RayCommand(TyperCommand):
    def parse_args(self, ctx: typer.Context, args: list[str]) -> list[str]:  # type: ignore[override]
        """Typer has no option whose value may be left out, so a bare --ray is given its default here."""
        if "--ray" in args:
            place = args.index("--ray")
            following = args[place + 1] if place + 1 < len(args) else ""
            if following not in ("auto", "local") and not following.rpartition(":")[2].isdigit():
                args[place] = "--ray=local"
        return super().parse_args(ctx, args)


@with_agent_options
def batch(
    options: AgentOptions,
    folder: Annotated[Path, Argument(help="Searched with its sub-folders.")],
    out: Annotated[Path, Option(metavar="FILE", help="Ends in .jsonl, .csv, .parquet or .xlsx.")],
    question: Annotated[str | None, Argument(help="Asked of each picture.")] = None,
    ask: Annotated[
        list[str] | None, Option(metavar="NAME=QUESTION", help="A named column, in place of QUESTION. Repeatable.")
    ] = None,
    include: Annotated[_Globs, Option(metavar="GLOB", help="Only files that match. Repeatable.")] = None,
    exclude: Annotated[_Globs, Option(metavar="GLOB", help="Pass over files that match. Repeatable.")] = None,
    annotate: Annotated[Path | None, Option(metavar="DIR", help="Save each picture with its boxes.")] = None,
    captions: Annotated[bool, Option("--captions", help="Save each answer beside its picture, as .txt.")] = False,
    coco: Annotated[Path | None, Option(metavar="FILE", help="Save the boxes as COCO JSON.")] = None,
    yolo: Annotated[Path | None, Option(metavar="DIR", help="Save a data set for Ultralytics YOLO.")] = None,
    report: Annotated[Path | None, Option(metavar="FILE", help="Save a self-contained HTML report.")] = None,
    overwrite: Annotated[bool, Option("--overwrite", help="Start again, and replace existing outputs.")] = False,
    jobs: Annotated[int | None, Option(min=1, max=256, help="Pictures in progress at once.")] = None,
    ray: Annotated[
        str | None, Option(metavar="[ADDRESS]", help="Run on Ray: a new local cluster, or HOST:PORT.")
    ] = None,
) -> None:
    """Ask about every picture in a folder. The same command resumes a run that stopped."""
    from agent_app.media.listing import list_images

    questions = _questions(question, ask or [])
    listing = list_images(folder.expanduser(), include or (), exclude or ())
    if not listing.entries:
        reasons = "; ".join(_passed_over(listing.passed_over, 3))
        raise InputError(f"{folder} has no pictures to ask about" + f" (passed over: {reasons})" * bool(reasons))

    agent = start_agent(**options)

    from agent_app.batch.exports import Exports
    from agent_app.batch.job import Job
    from agent_app.interfaces.cli.display import StepPrinter, make_console

    printer = StepPrinter(make_console(stderr=True))
    exports = Exports(annotate, captions, coco, yolo, report, overwrite)
    job = Job(agent, folder.expanduser(), listing, questions, out, overwrite, exports.needs_pictures)
    exports.check(job, out)
    try:
        with job:
            _work_with_progress(job, jobs, ray)
            files, statuses, to_review = exports.write(job), job.journal.statuses(), job.journal.count_to_review()
            gone = job.gone()
    except (BatchStopped, KeyboardInterrupt) as stop:
        printer.line("Stopped", f"{stop} Finished rows are kept; the same command resumes.".strip(), "red")
        raise typer.Exit(1 if isinstance(stop, BatchStopped) else INTERRUPTED) from None
    finally:
        if job.edited_copy:
            rest = f"Any rows, columns or notes that you added are only in {job.edited_copy}"
            printer.line("Edited", f"Corrected values are kept. {rest}", "yellow")

    earlier = len(listing.entries) - len(job.pending)
    printer.line("Pictures", f"{len(job.pending)} new, {earlier} from earlier, {len(listing.passed_over)} passed over")
    for line in _passed_over(listing.passed_over, _MOST_NAMED):
        printer.line("Passed over", line, "dim")
    printer.line("Rows", f"{', '.join(f'{count} {status}' for status, count in statuses.most_common())}, in {out}")
    if gone:
        printer.line("Gone", f"{len(gone)} rows are kept for files that were removed, such as {gone[0]}", "yellow")
    for name in listing.unreadable_folders:
        printer.line("Unreadable", name, "red")
    if files.kept:
        printer.line("Not replaced", f"{len(files.kept)} existing files, such as {files.kept[0]}", "yellow")
    for path, cause in files.failed.items():
        printer.line("Not written", f"{path}: {cause}", "red")
    if to_review:
        printer.line("To review", f"{to_review} rows: agent-app review {out}", "yellow")
    raise typer.Exit(0 if set(statuses) == {"answered"} and not (listing.unreadable_folders or files.failed) else 1)


def _passed_over(reasons: dict[str, str], most: int) -> list[str]:
    lines = [f"{name}: {reason}" for name, reason in sorted(reasons.items())]
    return lines[:most] + [f"and {len(lines) - most} more"] * (len(lines) > most)


def _questions(question: str | None, named: list[str]) -> str | dict[str, str]:
    if (question is None) == (not named):
        raise InputError("give either one QUESTION or any number of --ask NAME=QUESTION")
    questions = {name.strip(): text for name, mark, text in (each.partition("=") for each in named) if mark}
    if len(questions) < len(named):
        raise InputError("each --ask is NAME=QUESTION, with a name of its own")
    return questions if question is None else question


def _work_with_progress(job: "Job", jobs: int | None, ray: str | None) -> None:
    from tqdm import tqdm

    from agent_app.core.events import Event

    total = len(job.listing.entries)
    with tqdm(total=total, initial=total - len(job.pending), unit=" pictures", smoothing=0.05, mininterval=0.5) as bar:

        def show(event: Event) -> None:
            if event.type == "model_loading":
                bar.set_postfix_str(f"loading {event.model} {event.progress or 0:.0%}")

        with closing(job.work(jobs, ray, show)) as rows:
            for _ in rows:
                bar.set_postfix_str("", refresh=False)
                bar.update()


def review(out: Annotated[Path, Argument(help="The --out of a batch.")], as_json: AsJson = False) -> None:
    """List the rows of a batch that are unsure, estimated or failed. On stderr, name what it passed over."""
    from agent_app.batch.journal import Journal, journal_path
    from agent_app.interfaces.cli.display import printable

    if not journal_path(out).exists():
        raise InputError(f"{out} has no record of a batch beside it")
    with closing(Journal(out)) as journal:
        for row in journal.to_review():
            state = "estimated" if row.status == "answered" else row.status
            line = f"{state:<9} {row.file}  {' '.join(row.answer.split())}"
            typer.echo(row.model_dump_json() if as_json else printable(line))
        for name, reason in sorted((journal.fact("passed over") or {}).items()):
            typer.echo(printable(f"passed over  {name}: {reason}"), err=True)
