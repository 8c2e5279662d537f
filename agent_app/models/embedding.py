"""A vector for a whole picture."""

import numpy as np

from agent_app.core.context import CallContext
from agent_app.media.picture import Picture
from agent_app.models.loading import weights
from agent_app.models.worker import Worker

_SIDE = 224


class ImageEmbedder:
    def __init__(self, context: CallContext, name: str, device: str) -> None:
        with weights(context, name) as folder:
            from transformers import AutoImageProcessor, AutoModel

            from agent_app.models.pytorch.residency import Resident

            self._processor, self._model = AutoImageProcessor.from_pretrained(folder), AutoModel.from_pretrained(folder)
        self._resident = Resident(self._model, device)
        self._worker = Worker.one_by_one(self._embed)

    def embed(self, context: CallContext, picture: Picture) -> np.ndarray:
        """The picture's vector, of unit length."""
        return picture.remember(self, lambda: self._worker(context, picture))

    def _embed(self, picture: Picture) -> np.ndarray:
        # The processor would keep only the middle, and two pictures can differ at their edges.
        image = picture.preview.resize((_SIDE, _SIDE), reducing_gap=2)
        inputs = self._processor(images=image, do_resize=False, do_center_crop=False, return_tensors="pt")
        with self._resident:
            vector = self._model(**inputs.to(self._model.device)).pooler_output.flatten().float().cpu().numpy()
        return vector / np.linalg.norm(vector)
