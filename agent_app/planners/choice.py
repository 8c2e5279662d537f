"""Which planner the settings mean."""

import re
import warnings
from pathlib import Path

from agent_app.config.device import DeviceWarning, is_cuda
from agent_app.config.profiles import Profile
from agent_app.config.settings import Settings, Stage
from agent_app.core.errors import InputError
from agent_app.planners.base import Planner
from agent_app.planners.interpreter import Interpreter
from agent_app.planners.local import LocalPlanner

_OPENAI_MODEL = re.compile(r"(gpt-(?!oss)|chatgpt-|o\d)[\w.-]*")


def make_planners(settings: Settings, profile: Profile, device: str) -> list[Planner]:
    stages = settings.planner or [
        Stage.model_validate({"planner": name}) for name in _default(settings, profile, device).split(",")
    ]
    endpoints = [stage for stage in stages if stage.planner == "api"]
    planners: list[Planner] = []
    for stage in stages:
        if stage.planner == "recipes":
            planners.append(Interpreter(may_look=all(each.planner != "api" for each in stages[stages.index(stage) :])))
        elif stage.planner == "local":
            # With an endpoint among the planners, the settings' model is that one's.
            model = stage.model or (None if endpoints else settings.model) or profile.llm
            planners.append(LocalPlanner(model, device, settings.max_tokens, settings.context_tokens))
        else:
            # The general key is meant for one endpoint: that of the settings, or the only one.
            is_main = not stage.is_endpoint or (len(endpoints) == 1 and not settings.is_endpoint)
            own = stage.model_dump(exclude={"planner"}, exclude_none=not stage.is_endpoint)
            planners.append(_api_planner(settings.model_copy(update=own), is_main))
    return planners


def _api_planner(settings: Settings, is_main: bool) -> Planner:
    # A question goes only where the user sent it, so a model that could be anyone's is not sent to OpenAI.
    if not settings.is_endpoint:
        if not _OPENAI_MODEL.fullmatch(settings.model or ""):
            raise InputError(
                "say where the model is served with --provider or --base-url (such as http://localhost:11434/v1), "
                "or name an OpenAI model or a Hugging Face one (owner/name) with --model"
            )
        settings = settings.model_copy(update={"provider": "openai"})
    from agent_app.planners.api import ApiPlanner

    return ApiPlanner(settings, is_main)


def _default(settings: Settings, profile: Profile, device: str) -> str:
    if settings.is_endpoint:
        return "api"
    if settings.model:
        return "local" if "/" in settings.model or Path(settings.model).is_dir() else "api"
    if profile.fits(device):
        return profile.planner
    if is_cuda(device) and profile.planner != "recipes":
        warnings.warn(f"{device} has too little free memory for the local planner, so it is not used", DeviceWarning, 2)
    return "recipes"
