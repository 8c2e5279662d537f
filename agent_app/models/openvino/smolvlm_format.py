"""SmolVLM's prompt and pixels for one tile, as its processor makes them, which takes seconds to import."""

import json
from pathlib import Path

import numpy as np
from jinja2.sandbox import ImmutableSandboxedEnvironment
from PIL import Image
from tokenizers import Tokenizer

from agent_app.models.chat_text import ControlTokens

IMAGE_TOKEN, TILE_SIDE = "<image>", 512


class SmolFormat:
    def __init__(self, folder: Path) -> None:
        self.config = json.loads((folder / "config.json").read_bytes())
        self.context_tokens: int = self.config["text_config"]["max_position_embeddings"]
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        added = self._tokenizer.get_added_tokens_decoder()
        self._control, self.special_tokens = ControlTokens(added.values()), {x for x in added if added[x].special}
        source = json.loads((folder / "chat_template.json").read_bytes())["chat_template"]
        self._template = ImmutableSandboxedEnvironment(trim_blocks=True, lstrip_blocks=True).from_string(source)
        length = json.loads((folder / "processor_config.json").read_bytes())["image_seq_len"]
        self.tile = f"<fake_token_around_image><global-img>{IMAGE_TOKEN * length}<fake_token_around_image>"

    @staticmethod
    def fits(folder: Path, longest_side: int) -> bool:
        """Whether the model has the shape that was checked, and is to see one tile."""
        config = json.loads((folder / "config.json").read_bytes())
        text, vision = config.get("text_config", {}), config.get("vision_config", {})
        shape = config["model_type"], text.get("model_type"), vision.get("image_size")
        has_files = all((folder / name).exists() for name in ("chat_template.json", "processor_config.json"))
        return shape == ("idefics3", "llama", TILE_SIDE) and has_files and longest_side <= TILE_SIDE

    def about_picture(self, question: str, opening: str) -> str:
        content = [{"type": "image"}, {"type": "text", "text": self._control.broken_up(question)}]
        prompt = self._template.render(messages=[{"role": "user", "content": content}], add_generation_prompt=True)
        return self._control.with_opening(prompt, opening)

    def encode(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def decode(self, tokens: list[int]) -> str:
        return str(self._tokenizer.decode(tokens))

    def pixels(self, image: Image.Image) -> np.ndarray:
        tile = np.asarray(image.resize((TILE_SIDE, TILE_SIDE), Image.Resampling.LANCZOS))
        return np.ascontiguousarray(tile.transpose(2, 0, 1)[None], np.float32) / 127.5 - 1
