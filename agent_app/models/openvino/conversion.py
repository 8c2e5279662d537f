"""Convert one network for OpenVINO. This runs as a process of its own, whose memory is then given back."""

import importlib
import json
import logging
import os
import platform
import random
import string
import sys
import threading
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

# Before OpenVINO and NNCF, whose telemetry it turns off.
from agent_app.models.openvino.runtime import PROGRESS_MARK, compile_model, save_compiled  # isort: skip

import nncf
import numpy as np
import openvino as ov
import torch
from nncf.quantization import advanced_parameters as advanced
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from agent_app.core.locations import ASSETS
from agent_app.models.openvino import smolvlm_networks
from agent_app.models.openvino.line_reader import line_input
from agent_app.models.pytorch import networks

_SECONDS_TO_WAIT = 600
# Arm's 8-bit kernels have not been checked against these models.
_MAY_QUANTISE = platform.machine().lower() in ("x86_64", "amd64")


def _report(share: float) -> None:
    """Tell the parent process that a stage has ended. The share says little about the time that is left."""
    print(f"\n{PROGRESS_MARK}{share}", flush=True)  # noqa: T201


def _samples(size: tuple[int, int], *names: str) -> list[np.ndarray]:
    return [np.array(Image.open(ASSETS / name).convert("RGB").resize(size))[None] for name in names]


def _exported(network: torch.nn.Module, examples: list[torch.Tensor], shapes: list[list[int]]) -> ov.Model:
    """A size of -1 in `shapes` may vary."""
    _report(0.25)
    varying = [{axis: torch.export.Dim.DYNAMIC for axis, size in enumerate(shape) if size < 0} for shape in shapes]
    with torch.no_grad():
        program = torch.export.export(network, tuple(examples), dynamic_shapes=varying)
        model = ov.convert_model(program, input=[ov.PartialShape(shape) for shape in shapes])
    _name_by_layer(model, program)
    _report(0.5)
    return model


def _name_by_layer(model: ov.Model, program: torch.export.ExportedProgram) -> None:
    """An exported operation is only numbered, but what stays in full precision is chosen by its layer's name."""
    layers = {
        node.name: path for node in program.graph.nodes for path, _ in node.meta.get("nn_module_stack", {}).values()
    }
    for operation in model.get_ops():
        name = operation.get_friendly_name()
        if layer := layers.get(name.partition("/")[0]):
            operation.set_friendly_name(f"{layer}/{name}")


def _quantised(
    model: ov.Model,
    samples: list[np.ndarray],
    is_left: Callable[[Any], bool],
    agrees: Callable[[np.ndarray, np.ndarray], bool],
    **options: Any,
) -> ov.Model:
    """In 8 bits, unless on this processor that changes the first sample's result, which calibration does not see."""
    if not _MAY_QUANTISE:
        return model
    test, *calibration = samples
    left = [each.get_friendly_name() for each in model.get_ops() if is_left(each)]
    # Seven-bit weights keep the sums from overflowing on a processor without VNNI.
    tuning = {"overflow_fix": advanced.OverflowFix.ENABLE, **options.pop("tuning", {})}
    small = nncf.quantize(
        model.clone(),
        nncf.Dataset(calibration),
        subset_size=len(calibration),
        preset=nncf.QuantizationPreset.MIXED,
        ignored_scope=nncf.IgnoredScope(names=left, validate=False),
        advanced_parameters=advanced.AdvancedQuantizationParameters(**tuning),
        **options,
    )
    _report(0.85)
    return small if agrees(*(compile_model(each)(test)[0] for each in (model, small))) else model


def detector(folder: Path) -> ov.Model:
    """Convert DETR. Only its backbone gets 8 bits, which in the transformer cost a third of the right counts."""
    samples = _samples((512, 384), "coffee.jpg", "cat.jpg", "astronaut.jpg", "coins.jpg", "receipt.png")
    samples += [each[:, ::-1, :, ::-1].copy() for each in samples[:3]]
    model = _exported(networks.DetectionNetwork(folder), [torch.from_numpy(samples[0])], [[1, -1, -1, 3]])

    def agrees(exact: np.ndarray, rounded: np.ndarray) -> bool:
        best, best_rounded = exact.max(axis=1), rounded.max(axis=1)
        return bool((best_rounded[best > 0.95] > 0.7).all() and (best[best_rounded > 0.95] > 0.5).all())

    return _quantised(model, samples, lambda each: "backbone" not in each.get_friendly_name(), agrees)


def encoder(folder: Path) -> ov.Model:
    tokens = torch.arange(5, 29).reshape(2, 12)
    model = _exported(networks.EncoderNetwork(folder), [tokens, torch.ones_like(tokens)], [[-1, -1]] * 2)
    return nncf.compress_weights(model)


def smol_vision(folder: Path) -> ov.Model:
    network = smolvlm_networks.SmolVisionNetwork(folder)
    side = network.vision.config.image_size
    pixels = _samples((side, side), "coffee.jpg", "cat.jpg", "astronaut.jpg", "receipt.png")
    samples = [np.ascontiguousarray(each.transpose(0, 3, 1, 2), np.float32) / 127.5 - 1 for each in pixels]
    model = _exported(network, [torch.from_numpy(samples[0])], [list(samples[0].shape)])

    return _in_8_bits(model, samples, 0.9)


def _in_8_bits(model: ov.Model, samples: list[np.ndarray], least_cosine: float) -> ov.Model:
    """A vision transformer's convolutions, but for the first."""

    def is_left(operation: Any) -> bool:
        return operation.get_type_name() != "Convolution" or "patch_embedding" in operation.get_friendly_name()

    def agrees(exact: np.ndarray, rounded: np.ndarray) -> bool:
        return bool(torch.cosine_similarity(torch.tensor(exact), torch.tensor(rounded), dim=-1).mean() > least_cosine)

    smoothing = advanced.AdvancedSmoothQuantParameters(matmul=-1, convolution=0.6)
    tuning = {"disable_bias_correction": True, "smooth_quant_alphas": smoothing}
    return _quantised(model, samples, is_left, agrees, model_type=nncf.ModelType.TRANSFORMER, tuning=tuning)


def siglip_vision(folder: Path) -> ov.Model:
    network = networks.SiglipVisionNetwork(folder)
    config = network.model.config
    smolvlm_networks.as_convolutions(
        network.model.encoder, rows=config.image_size // config.patch_size, delicate=range(5, 12)
    )
    samples = _samples((config.image_size,) * 2, "coffee.jpg", "cat.jpg", "astronaut.jpg", "coins.jpg", "receipt.png")
    return _in_8_bits(_exported(network, [torch.from_numpy(samples[0])], [list(samples[0].shape)]), samples, 0.97)


def siglip_text(folder: Path) -> ov.Model:
    tokens = torch.arange(64)[None]
    return nncf.compress_weights(_exported(networks.SiglipTextNetwork(folder), [tokens], [list(tokens.shape)]))


def smol_text(folder: Path) -> ov.Model:
    network = smolvlm_networks.SmolTextNetwork(folder)
    config = network.text.config
    layers, heads = 2 * config.num_hidden_layers, config.num_key_value_heads
    examples = [
        torch.arange(5)[None],
        torch.zeros(1, 5, config.hidden_size),
        torch.zeros(layers, heads, 7, config.head_dim),
        torch.arange(3, 5),
    ]
    model = _exported(
        network, examples, [[1, -1], [1, -1, config.hidden_size], [layers, heads, -1, config.head_dim], [-1]]
    )
    # Writing a token reads every weight once, so their size is what it costs.
    return nncf.compress_weights(model)


def line_reader(file: Path) -> ov.Model:
    """Convert OCR's reader. Only its wide pointwise convolutions, three quarters of the work, get 8 bits."""

    def is_left(operation: Any) -> bool:
        if operation.get_type_name() != "Convolution" or operation.get_output_partial_shape(0)[3].is_static:
            return True
        outputs, inputs, *kernel = operation.get_input_shape(1)
        return kernel != [1, 1] or min(outputs, inputs) < 96

    def agrees(exact: np.ndarray, rounded: np.ndarray) -> bool:
        return bool((exact.argmax(axis=2) == rounded.argmax(axis=2))[exact.max(axis=2) > 0.95].all())

    chance = random.Random(0)
    lines = [_printed_line(chance, is_plain=number % 2 == 0) for number in range(48)]
    return _quantised(ov.Core().read_model(file), [line_input(line, 1) for line in lines], is_left, agrees)


def _printed_line(chance: random.Random, is_plain: bool) -> Image.Image:
    """Black on white, or else blurred and in any colours."""
    text = "".join(chance.choices(string.ascii_letters + string.digits * 3 + "  ..,:/-%", k=14))
    ink, paper = ("black", "white") if is_plain else (tuple(chance.randbytes(3)) for _ in range(2))
    line = Image.new("RGB", (300, 48), paper)
    ImageDraw.Draw(line).text((10, 24), text, ink, ImageFont.load_default(34), "lm")
    line = line.resize((chance.randrange(150, 330), 48))
    return line if is_plain else line.filter(ImageFilter.GaussianBlur(chance.uniform(0, 1.5)))


CONVERTERS = {
    each.__name__: each for each in (detector, encoder, smol_vision, smol_text, siglip_vision, siglip_text, line_reader)
}

if __name__ == "__main__":
    # The first use of these takes seconds, which may still pass during the download.
    importlib.import_module("transformers.modeling_utils")
    importlib.import_module("nncf.openvino.quantization.quantize_model")
    giving_up = threading.Timer(_SECONDS_TO_WAIT, os._exit, [2])
    giving_up.start()
    job = sys.stdin.read()
    giving_up.cancel()
    if job:
        kind, source, target = json.loads(job)
        warnings.simplefilter("ignore")
        nncf.set_log_level(logging.ERROR)
        save_compiled(CONVERTERS[kind](Path(source)), kind, Path(target))
