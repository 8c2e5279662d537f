"""Read one line of print.

The work grows with the line's width. Most print reads as well when squeezed, and the rest is read again, wider.
"""

import string
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

from agent_app.core.context import CallContext
from agent_app.models.openvino.runtime import compile_model, converted

_HEIGHT, _MOST_WIDTH = 48, 4000
_STRETCHES = (0.72, 1, 1.45)
_FIGURES = string.digits + "."
_SURE_OF_LETTERS, _SURE_OF_DIGITS = 0.93, 0.85


class _Reading(NamedTuple):
    text: str
    score: float
    digit_odds: float


class LineReader:
    def __init__(self, context: CallContext, name: str, file: Path) -> None:
        import openvino
        from rapidocr.ch_ppocr_rec.utils import CTCLabelDecode

        model = openvino.Core().read_model(file)
        self._decode = CTCLabelDecode(character=model.get_rt_info(["framework", "character"]).value.splitlines())
        self._digits = [self._decode.character.index(each) for each in _FIGURES]
        self._network = converted(context, "line_reader", name, file) or compile_model(model, "line_reader")

    def read(self, line: Image.Image) -> tuple[str, float]:
        readings: list[_Reading] = []
        for stretch in _STRETCHES:
            readings.append(reading := self._read_at(line, stretch))
            is_sure = reading.score >= _SURE_OF_LETTERS and reading.digit_odds >= _SURE_OF_DIGITS
            # If more room brought out no more letters, crowding is not the trouble.
            if is_sure or (len(readings) > 1 and len(reading.text) <= len(readings[-2].text)):
                break
        best = max(readings, key=lambda reading: reading.score * reading.digit_odds)
        return best.text, best.score

    def _read_at(self, line: Image.Image, stretch: float) -> _Reading:
        [chances] = self._network(line_input(line, stretch))
        [(text, score)], _ = self._decode(chances)
        return _Reading(text, float(score), self._digit_odds(chances[0], text))

    def _digit_odds(self, chances: np.ndarray, text: str) -> float:
        """That the line has just these digits and points, with any other letter taken as a gap.

        Crowded print loses one of two like digits. The score misses that, since it is of the letters that were kept.
        """
        of_digits = chances[:, self._digits]
        steps = np.column_stack([1 - of_digits.sum(axis=1), of_digits]).clip(1e-9)
        return sequence_chance(steps, [_FIGURES.index(each) + 1 for each in text if each in _FIGURES])


def sequence_chance(steps: np.ndarray, labels: list[int]) -> float:
    """CTC's forward algorithm. `steps` has each label's chance at each step, with the blank first."""
    states = np.zeros(2 * len(labels) + 1, int)
    states[1::2] = labels
    # A path stays, moves on, or skips the blank between two labels that differ.
    moves = np.eye(len(states)) + np.eye(len(states), k=1) + np.eye(len(states), k=2) * (states != np.roll(states, 2))
    reached = np.eye(len(states))[0]
    for chances in steps[:, states]:
        reached = reached @ moves * chances
    return float(reached[-2:].sum())


def line_input(line: Image.Image, stretch: float) -> np.ndarray:
    width = min(_MOST_WIDTH, max(1, round(stretch * _HEIGHT * line.width / line.height / 16)) * 16)
    pixels = np.asarray(line.resize((width, _HEIGHT), Image.Resampling.BILINEAR))
    return np.pad(as_input(pixels), [(0, 0)] * 3 + [(0, 16)])


def as_input(pixels: np.ndarray) -> np.ndarray:
    """Pixels in the form that both of RapidOCR's networks take."""
    return np.ascontiguousarray(pixels[None, ..., ::-1].transpose(0, 3, 1, 2), np.float32) / 127.5 - 1
