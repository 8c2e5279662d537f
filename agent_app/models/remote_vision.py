"""A vision model behind an OpenAI-compatible endpoint. This is the only code that sends a picture anywhere."""

import base64

from agent_app.config.providers import Address
from agent_app.core.context import CallContext
from agent_app.core.errors import ToolRefusal
from agent_app.media.drawing import as_jpeg
from agent_app.media.picture import Picture
from agent_app.models.endpoint import CUT, Endpoint

_LONGEST_SIDE = 1280
_TIMEOUT, _RETRIES = 120, 3


class RemoteVisionModel:
    def __init__(self, context: CallContext, name: str, address: Address) -> None:
        self._name, self._endpoint = name, Endpoint(address.service(), _TIMEOUT, _RETRIES)

    def ask(self, context: CallContext, picture: Picture, question: str) -> str:
        """Ask the endpoint, which is sent a scaled copy of the picture without metadata."""
        url = f"data:image/jpeg;base64,{base64.b64encode(as_jpeg(picture, [], _LONGEST_SIDE)).decode()}"
        content = [{"type": "image_url", "image_url": {"url": url}}, {"type": "text", "text": question}]
        request = self._endpoint.request(self._name, [{"role": "user", "content": content}])

        def receive() -> str:
            pieces = []
            for chunk in self._endpoint.chunks(context, request):
                if any(choice.finish_reason in CUT for choice in chunk.choices or ()):
                    raise ToolRefusal("The vision endpoint cut its answer short.")
                pieces += [getattr(choice.delta, "content", None) or "" for choice in chunk.choices or ()]
            return "".join(pieces).rpartition("</think>")[2].strip()

        return self._endpoint.attempt(context, receive, self._name)
