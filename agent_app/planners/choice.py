"""Which planner the settings mean."""

import re
from pathlib import Path

from agent_app.errors import InputError
from agent_app.planners.base import Planner
from agent_app.planners.local import LocalPlanner
from agent_app.planners.recipes import RecipePlanner
from agent_app.profiles import Profile
from agent_app.prompting.library import Library
from agent_app.prompting.router import Router
from agent_app.settings import Settings, Stage

_OPENAI_MODEL = re.compile(r"(gpt-(?!oss)|chatgpt-|o\d)[\w.-]*")


def make_planners(settings: Settings, profile: Profile, device: str, library: Library, router: Router) -> list[Planner]:
    stages = settings.planner or [Stage.model_validate({"planner": _default(settings, profile, device)})]
    planners: list[Planner] = []
    for stage in stages:
        if stage.planner == "recipes":
            planners.append(RecipePlanner(library, router, profile.encoder, is_last=stage is stages[-1]))
        else:
            # The settings' model is the endpoint's when a local planner comes before it.
            shares_model = stage.planner == "api" or all(each.planner != "api" for each in stages)
            own = ({} if shares_model else {"model": None}) | stage.model_dump(exclude={"planner"}, exclude_none=True)
            planners.append(_llm_planner(stage.planner, settings.model_copy(update=own), profile, device))
    return planners


def _llm_planner(name: str, settings: Settings, profile: Profile, device: str) -> Planner:
    if name == "local":
        return LocalPlanner(settings.model or profile.llm, device, settings.max_tokens)
    # A question goes only where the user sent it, so a model that could be anyone's is not sent to OpenAI.
    if not settings.base_url and not _OPENAI_MODEL.fullmatch(settings.model or ""):
        raise InputError(
            "say where the model is served with --base-url (such as http://localhost:11434/v1), "
            "or name an OpenAI model or a Hugging Face one (owner/name) with --model"
        )
    from agent_app.planners.api import ApiPlanner

    return ApiPlanner(settings)


def _default(settings: Settings, profile: Profile, device: str) -> str:
    if settings.base_url:
        return "api"
    if settings.model:
        return "local" if "/" in settings.model or Path(settings.model).is_dir() else "api"
    return profile.planner if profile.fits(device) else "recipes"
