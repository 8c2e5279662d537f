"""SmolVLM's two halves, rearranged to be quick once OpenVINO has converted them."""

from collections.abc import Container
from pathlib import Path
from typing import Any

import torch
import transformers
from torch import Tensor, nn


class _AsConvolution(nn.Module):
    """A linear layer. Without VNNI, OpenVINO has fast 8-bit kernels only for convolutions."""

    def __init__(self, linear: nn.Linear, rows: int) -> None:
        super().__init__()
        self._rows = rows
        self.weight, self.bias = nn.Parameter(linear.weight[:, :, None, None]), linear.bias

    def forward(self, tokens: Tensor) -> Tensor:
        grid = tokens.reshape(1, self._rows, -1, self.weight.shape[1]).permute(0, 3, 1, 2)
        return nn.functional.conv2d(grid, self.weight, self.bias).permute(0, 2, 3, 1).flatten(1, 2)


def as_convolutions(encoder: Any, rows: int, delicate: Container[int]) -> None:
    """For a SigLIP encoder, which SmolVLM's is too. `rows` must divide the number of tokens.

    In the `delicate` layers the last linear one stays as it is: its inputs have outliers, which 8 bits would distort.
    """
    for number, layer in enumerate(encoder.layers):
        for part in (layer.self_attn, layer.mlp):
            for name, child in list(part.named_children()):
                if isinstance(child, nn.Linear) and not (name == "fc2" and number in delicate):
                    setattr(part, name, _AsConvolution(child, rows))


class SmolVisionNetwork(nn.Module):
    """One tile of SmolVLM to the features that its language model reads.

    After the first layers, the patches that are most like another, as in sky or a wall, share that one's token.
    Sharing costs less accuracy the later it starts. The number of tokens must be a multiple of 32.
    """

    def __init__(self, folder: Path, tokens: int = 576, whole_layers: int = 3) -> None:
        super().__init__()
        model = transformers.AutoModelForImageTextToText.from_pretrained(folder, dtype=torch.float32).model
        self.vision, self.connector = model.vision_model, model.connector
        self._tokens, self._whole_layers = tokens, whole_layers
        # One patch of every 2x2 keeps a token, which others may join.
        side = self.vision.embeddings.num_patches_per_side
        is_host = torch.zeros(side, side, dtype=torch.bool)
        is_host[::2, ::2] = True
        self.hosts, self.guests = (nn.Buffer(each.flatten().nonzero()[:, 0]) for each in (is_host, ~is_host))
        as_convolutions(self.vision.encoder, rows=32, delicate=(5, 6, 7))
        self.eval()

    def forward(self, pixel_values: Tensor) -> tuple[Tensor]:
        embeddings, layers = self.vision.embeddings, self.vision.encoder.layers
        states = (
            embeddings.patch_embedding(pixel_values).flatten(2).transpose(1, 2) + embeddings.position_embedding.weight
        )
        for layer in layers[: self._whole_layers]:
            states = layer(states, None)
        start, sizes, token_of_patch = self._merged(states[0])
        # A shared token draws the attention of all the patches that it stands for.
        end, weights = start[None], sizes.log()[None, None, None]
        for layer in layers[self._whole_layers :]:
            end = layer(end, weights)
        # Each patch keeps what set it apart, and gains what the later layers added to its token.
        states = states + (end - start)[:, token_of_patch]
        return (self.connector(self.vision.post_layernorm(states)),)

    def _merged(self, patches: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The tokens, how many patches each stands for, and the token of each patch."""
        hosts, guests = patches[self.hosts], patches[self.guests]
        distances = guests.square().sum(1)[:, None] - 2 * guests @ hosts.T + hosts.square().sum(1)
        distance, nearest = distances.min(dim=1)
        host_count, single_count = len(self.hosts), self._tokens - len(self.hosts)
        single, joining = distance.argsort(descending=True).split([single_count, len(self.guests) - single_count])
        members = (nearest[joining] == torch.arange(host_count)[:, None]).float()
        sizes = 1 + members.sum(1)
        tokens = torch.cat([(hosts + members @ guests[joining]) / sizes[:, None], guests[single]])
        order = torch.cat([self.hosts, self.guests[single], self.guests[joining]]).argsort()
        token_of_patch = torch.cat([torch.arange(self._tokens), nearest[joining]])[order]
        return tokens, torch.cat([sizes, torch.ones(single_count)]), token_of_patch


def _joined(*parts: nn.Linear) -> nn.Linear:
    """One layer that gives the outputs of all, side by side."""
    weight = torch.cat([part.weight for part in parts])
    whole = nn.Linear(weight.shape[1], weight.shape[0], bias=False)
    whole.weight = nn.Parameter(weight)
    return whole


class _LlamaLayer(nn.Module):
    """The same sums in fewer, larger operations, and with no copy of the cache for each query head."""

    def __init__(self, layer: Any, config: Any) -> None:
        super().__init__()
        attention, mlp = layer.self_attn, layer.mlp
        self.first_norm, self.second_norm = layer.input_layernorm, layer.post_attention_layernorm
        self.into_heads, self.from_heads = (
            _joined(attention.q_proj, attention.k_proj, attention.v_proj),
            attention.o_proj,
        )
        self.up, self.down = _joined(mlp.gate_proj, mlp.up_proj), mlp.down_proj
        self._heads, self._groups, self._width = config.num_attention_heads, config.num_key_value_heads, config.head_dim

    def forward(
        self, states: Tensor, cos: Tensor, sin: Tensor, mask: Tensor, past_keys: Tensor, past_values: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        heads, groups, width = self._heads, self._groups, self._width
        parts = self.into_heads(self.first_norm(states)).reshape(1, -1, heads + 2 * groups, width).transpose(1, 2)
        placed, values = parts.split([heads + groups, groups], dim=1)
        turned = torch.cat([-placed[..., width // 2 :], placed[..., : width // 2]], dim=-1)
        queries, keys = (placed * cos + turned * sin).split([heads, groups], dim=1)
        scores = queries.reshape(1, groups, -1, width) @ torch.cat([past_keys, keys], dim=2).transpose(2, 3)
        attended = (scores * width**-0.5 + mask).softmax(-1) @ torch.cat([past_values, values], dim=2)
        states = states + self.from_heads(attended.reshape(1, heads, -1, width).transpose(1, 2).flatten(2))
        gates, hidden = self.up(self.second_norm(states)).split(self.down.in_features, dim=-1)
        return states + self.down(nn.functional.silu(gates) * hidden), keys, values


class SmolTextNetwork(nn.Module):
    """One pass of SmolVLM's language model: the scores after the `last` tokens, and additions to its cache."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        model = transformers.AutoModelForImageTextToText.from_pretrained(folder, dtype=torch.float32)
        self.text, self.head, self._image_token = model.model.text_model, model.lm_head, model.config.image_token_id
        self.layers = nn.ModuleList(_LlamaLayer(layer, self.text.config) for layer in self.text.layers)
        self.eval()

    def forward(self, tokens: Tensor, features: Tensor, past: Tensor, last: Tensor) -> tuple[Tensor, Tensor]:
        states = torch.where((tokens == self._image_token)[..., None], features, self.text.embed_tokens(tokens))
        places, config = torch.arange(past.shape[2] + tokens.shape[1]), self.text.config
        new_places = places[past.shape[2] :]
        is_later = (places[None] > new_places[:, None]).float()
        mask = (is_later * -1e9).repeat(config.num_attention_heads // config.num_key_value_heads, 1)[None, None]
        cos, sin = (each[:, None] for each in self.text.rotary_emb(states, new_places[None]))
        earlier, additions = past.split(1), []
        for number, layer in enumerate(self.layers):
            states, *added = layer(states, cos, sin, mask, earlier[2 * number], earlier[2 * number + 1])
            additions += added
        return self.head(self.text.norm(states[0, last])), torch.cat(additions)
