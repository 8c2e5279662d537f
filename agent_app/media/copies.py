"""Whether two pictures are copies of one, resized or saved again. Looking alike is not enough."""

import numpy as np
from PIL import Image, ImageFilter

from agent_app.media.picture import Picture

_LONGEST_SIDE, _SHAPE_TOLERANCE = 1024, 0.02
# In grey levels, over a patch about the size of a printed digit. Resizing and JPEG stay well below it.
_PATCH, _MOST_DIFFERENCE = 7, 16


def are_copies(first: Picture, second: Picture) -> bool:
    """Whether every patch matches. Two receipts of one shop differ only in a few figures."""
    import cv2

    (width, height), (other_width, other_height) = sorted((first.size, second.size))
    if abs(width * other_height / (height * other_width) - 1) > _SHAPE_TOLERANCE:
        return False
    scale = min(1.0, _LONGEST_SIDE / (width * height) ** 0.5)
    size = max(1, round(width * scale)), max(1, round(height * scale))
    one, other = (
        np.asarray(
            each.at_least(max(size))
            .convert("L")
            .resize(size, Image.Resampling.LANCZOS)
            .filter(ImageFilter.GaussianBlur(1)),
            np.float32,
        )
        for each in (first, second)
    )
    return bool(cv2.blur(np.abs(one - other), (_PATCH, _PATCH)).max() <= _MOST_DIFFERENCE)
