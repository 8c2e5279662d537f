"""`agent-app doctor`"""

import importlib.metadata
import platform
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from agent_app.core.errors import one_line
from agent_app.interfaces.cli.options import AgentOptions, with_agent_options

if TYPE_CHECKING:
    from agent_app.agent import Agent

Finding = tuple[Literal["ok", "note", "FAIL"], str]


@with_agent_options
def doctor(
    options: AgentOptions,
    download: Annotated[
        bool, typer.Option("--download", help="Fetch and convert every model, for use offline.")
    ] = False,
) -> None:
    """Check the set-up: libraries, device, folders, weights and endpoint."""
    from agent_app.interfaces.cli.display import StepPrinter, make_console

    printer, is_healthy = StepPrinter(make_console()), True
    for level, text in _findings(options, download):
        printer.line(level, text, {"ok": "green", "note": "yellow", "FAIL": "red"}[level])
        is_healthy &= level != "FAIL"
    raise typer.Exit(0 if is_healthy else 1)


def _findings(options: AgentOptions, download: bool) -> Iterator[Finding]:
    names = ("agent-app", "lagent", "agentlego", "torch", "transformers")
    versions = ", ".join(f"{name} {importlib.metadata.version(name)}" for name in names)
    yield "ok", f"Python {platform.python_version()}, {versions}"
    try:
        import torchvision  # noqa: F401

        from agent_app.agent import build_agent
    except Exception as error:
        # griffelib overwrites the griffe that Lagent needs, and `pip check` does not notice.
        is_griffe = isinstance(error, IndexError) or "griffe" in str(error)
        cure = (
            "pip install --force-reinstall --no-deps griffe==0.49.0" if is_griffe else "reinstall in a new environment"
        )
        yield "FAIL", f"The libraries do not import ({one_line(error)}). Cure: {cure}"
        return

    agent = build_agent(**options)
    yield "ok", f"Device {agent.device}, profile {agent.profile.name}, planner {agent.planner.name}"
    yield from _folders()

    yield from _weights(agent, download)
    for planner in agent.planners:
        if planner.uses_endpoint:
            small: AgentOptions = {"max_turn": 1, "tools": [], "examples": 0, "retries": 0}
            asker = build_agent(**options | small)
            result = asker.changed(planners=[asker.planners[agent.planners.index(planner)]]).chat("Hello!")
            yield ("FAIL", result.answer) if result.status == "error" else ("ok", "The endpoint answers")
    if agent.profile.vision:
        from PIL import Image

        result = agent.call("VQA", Image.new("RGB", (64, 64), "red"), question="What colour is this?")
        yield ("ok", "The vision endpoint answers") if result.status == "answered" else ("FAIL", result.answer)


def _weights(agent: "Agent", download: bool) -> Iterator[Finding]:
    from agent_app.core.context import CallContext
    from agent_app.core.errors import ModelUnavailable
    from agent_app.core.overlapping import overlapped
    from agent_app.models.loading import fetch, fetch_file, on_disk

    profile = agent.profile
    models = list(dict.fromkeys([*profile.models(), *(each.model for each in agent.planners if each.name == "local")]))
    if not download:
        for model in models:
            yield ("ok", f"{model} is on disk") if on_disk(model) else ("note", f"{model} will be fetched on first use")
        return

    def fetched(model: str) -> Finding:
        try:
            fetch(CallContext(), model)
        except ModelUnavailable as error:
            # Without this one, VQA stands in.
            is_optional = profile.phrase_detector and model == profile.phrase_detector.model
            cause = one_line(error.__cause__ or error)[:200]
            return "note" if is_optional else "FAIL", f"{model} could not be fetched ({cause})"
        return "ok", f"{model} is on disk"

    yield "note", "Fetching and converting the models. The first time, this takes a few minutes."
    # Each model is converted while the next ones download. OCR's weights come with their package.
    downloads = overlapped(fetched, models, len(models))
    with ThreadPoolExecutor(1) as converting:
        ready = [converting.submit(_prepared, agent, None)]
        for model, finding in downloads:
            yield finding
            ready += [converting.submit(_prepared, agent, model)] if finding[0] == "ok" else []
        yield from (finding for each in ready for finding in each.result())
    if faces := profile.face_detector:
        try:
            yield "ok", f"{fetch_file(faces.model, faces.file).name} is on disk"
        except ModelUnavailable:
            yield "note", f"{faces.model} could not be fetched, so whole heads are hidden in place of faces"


def _prepared(agent: "Agent", model: str | None) -> list[Finding]:
    """Use a model once, which converts it."""
    from agent_app.core.context import CallContext
    from agent_app.core.locations import ASSETS
    from agent_app.models.encoder import meanings

    profile = agent.profile
    if model == profile.encoder:
        meanings(CallContext(), profile.encoder, ["Ready?"])
        return [("ok", "The sentence encoder is ready")]
    tools = {None: "OCR", profile.detector.model: "ObjectDetection", profile.classifier: "Classify"}
    name = (tools | ({} if profile.vision else {profile.vision_language.model: "ImageCaption"})).get(model)
    if not (name and agent.tools.find(name)):
        return []
    result = agent.call(name, ASSETS / "cat.jpg", **{"labels": "cat"} if name == "Classify" else {})
    return [("FAIL", result.answer) if result.status == "error" else ("ok", f"{name} is ready")]


def _folders() -> Iterator[Finding]:
    from agent_app.core.locations import cache_home, data_home, private_folder

    for folder, variable in ((data_home(), "AGENT_APP_HOME"), (cache_home(), "AGENT_APP_CACHE")):
        try:
            tempfile.TemporaryFile(dir=private_folder(folder)).close()
            yield "ok", f"{folder} can be written"
        except OSError as error:
            yield "FAIL", f"{folder} cannot be written ({error.strerror}). Set {variable} to another folder."
