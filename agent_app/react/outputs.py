"""Turn what a tool returned into an observation, and give its pictures and regions their handles."""

from typing import Any

from agentlego.tools import BaseTool
from agentlego.types import ImageIO

from agent_app.core.locations import private_folder
from agent_app.core.results import Basis, Observation
from agent_app.core.text import well_formed
from agent_app.media.handles import Origin
from agent_app.react.state import RunState
from agent_app.tools.base import Tool, picture_of, save_output
from agent_app.tools.definition import definition


def pictures_in(tool: BaseTool, arguments: dict[str, Any]) -> dict[str, str]:
    return {name: handle for name, handle in arguments.items() if tool.arguments[name].type is ImageIO}


def observe(
    state: RunState, tool: BaseTool, arguments: dict[str, Any], output: Any
) -> tuple[Observation, tuple[str, ...]]:
    """A tool's output as text. Each picture in it is saved, and only then given a handle."""
    parts, sources = output if isinstance(output, tuple) else (output,), list(pictures_in(tool, arguments).values())
    origin = Origin(sources[0], definition(tool).edit) if sources else None
    handles = tuple(_keep(state, part, origin) for part in parts if isinstance(part, ImageIO))
    texts = [well_formed(str(part)) for part in parts if not isinstance(part, ImageIO)]
    text = " ".join([*texts, *(f"Made {handle}." for handle in handles)])
    if source := next((part for part in parts if isinstance(part, Observation)), None):
        seen = source.reworded(text)
    else:
        value = output if isinstance(output, bool | int | float) else " ".join(texts) or None
        seen = Observation(text, basis=_usual_basis(tool) if texts else None, value=value)
    seen.basis = seen.basis and (definition(tool).basis or seen.basis)
    given = [state.task.album[handle] for handle in sources]
    # Another's tool is handed only the first page or frame.
    if any(
        each.has_more_frames or ((each.page_count > 1 or each.is_video) and not isinstance(tool, Tool))
        for each in given
    ):
        seen.doubt = "more_frames"
    return seen, handles


def _usual_basis(tool: BaseTool) -> Basis:
    """AgentLego's own tools run neural networks, as those on its servers may. Any other is the user's code."""
    module = type(tool).__module__
    return "model" if module.startswith("agentlego.tools.") and module != "agentlego.tools.func" else "measured"


def _keep(state: RunState, image: ImageIO, origin: Origin | None) -> str:
    folder, album = private_folder(state.pictures_folder), state.task.album
    picture = picture_of(image)
    state.saved_pictures[album.next_handle()] = save_output(image, picture, folder, album.next_handle())
    return album.add(picture, origin)


def placed(state: RunState, tool: BaseTool, arguments: dict[str, Any], observation: Observation) -> Observation:
    """Tools know pictures and not handles, so the boxes are told here which image they are on, and are named."""
    picture, seen = next(iter(pictures_in(tool, arguments).values()), None), observation.reworded(observation)
    seen.boxes = [box.model_copy(update={"image": picture}) for box in observation.boxes]
    if seen.boxes and definition(tool).names_regions:
        name = next((name for name, each in state.regions.items() if each.boxes == seen.boxes), None)
        name = name or f"regions_{len(state.regions) + 1}"
        seen = state.regions[name] = seen.reworded(f"{seen.partition(' Named regions_')[0]} Named {name}.")
        seen.details = {**seen.details, "regions": name}
    return seen
