"""Turn what a tool returned into an observation, and its pictures into handles."""

from typing import Any

from agentlego.tools import BaseTool
from agentlego.types import ImageIO

from agent_app.core.locations import private_folder
from agent_app.core.results import Step
from agent_app.core.text import well_formed
from agent_app.media.drawing import save_new
from agent_app.react.state import RunState
from agent_app.tools.base import Observation, picture_of


def observe(state: RunState, output: Any) -> tuple[Observation, tuple[str, ...]]:
    """A tool's output as text. Each picture in it is saved, and only then given a handle."""
    parts = output if isinstance(output, tuple) else (output,)
    handles = tuple(_keep(state, part) for part in parts if isinstance(part, ImageIO))
    texts = [well_formed(str(part)) for part in parts if not isinstance(part, ImageIO)]
    text = " ".join([*texts, *(f"Made {handle}." for handle in handles)])
    if source := next((part for part in parts if isinstance(part, Observation)), None):
        return source.changed(text=text), handles
    # Nothing is known of how another AgentLego tool comes by its text.
    value = output if isinstance(output, bool | int | float) else None
    return Observation(text, basis="model" if texts else None, value=value), handles


def _keep(state: RunState, image: ImageIO) -> str:
    picture, made = picture_of(image), image.value if image.type == "pil" else None
    # A mask or a cut-out is saved as it is. Tools that look at it later get plain RGB.
    pixels = made if made is not None and made.mode in ("L", "RGBA") else picture.full()
    folder, album = private_folder(state.pictures_folder), state.task.album
    state.saved_pictures.append(save_new(pixels, folder, album.next_handle()))
    return album.add(picture)


def placed(observation: Observation | None, tool: BaseTool, step: Step) -> Observation | None:
    """Tools know pictures and not handles, so the boxes are told here which image they are on."""
    if observation is None:
        return None
    handle = next((step.action_input.get(each.name) for each in tool.inputs if each.type is ImageIO), None)
    return observation.changed(boxes=[box.model_copy(update={"image": handle}) for box in observation.boxes])
