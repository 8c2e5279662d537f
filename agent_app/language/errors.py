"""Errors in the user's language. They are raised in English, and `zh/errors.yaml` translates them."""

import functools
from pathlib import Path

from agent_app.config.yaml_files import YamlFile
from agent_app.core.errors import AgentAppError, Message, one_line
from agent_app.core.text import Language
from agent_app.language.wording import wording_of


def explained_in(language: Language, error: BaseException) -> str:
    """One line. What has no translation, such as a server's own words, stays as it is."""
    if language == "en" or not isinstance(error, AgentAppError):
        return one_line(error)
    return _in_chinese(error.message).strip().partition("\n")[0]


@functools.cache
def translations() -> dict[str, str]:
    return dict(YamlFile(Path(__file__).with_name("zh") / "errors.yaml").data)


def _in_chinese(message: Message) -> str:
    template = translations().get(message.template) or wording_of("zh").choices.get(message.template, message.template)
    return str(Message(template, *(_in_chinese(each) if isinstance(each, Message) else each for each in message.parts)))
