"""Each model as a torch module with plain tensors in and out, which PyTorch runs or OpenVINO converts."""

from pathlib import Path

import torch
import transformers
from torch import Tensor, nn

# Heads that choose one class for each query, the last of which means nothing. The others score each class alone.
_SOFTMAX_HEADS = ("detr", "yolos", "table-transformer")


class DetectionNetwork(nn.Module):
    """8-bit pixels, as batch x height x width x 3, to class scores and boxes."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        processor = transformers.AutoImageProcessor.from_pretrained(folder)
        self.model = transformers.AutoModelForObjectDetection.from_pretrained(folder, dtype=torch.float32)
        mean, deviation = (processor.image_mean, processor.image_std) if processor.do_normalize else ([0] * 3, [1] * 3)
        self.mean = nn.Buffer(255.0 * torch.tensor(mean)[:, None, None])
        self.deviation = nn.Buffer(255.0 * torch.tensor(deviation)[:, None, None])
        self.to(memory_format=torch.channels_last).eval()

    def forward(self, pixels: Tensor, mask: Tensor | None = None) -> tuple[Tensor, Tensor]:
        values = (pixels.permute(0, 3, 1, 2).float() - self.mean) / self.deviation
        if mask is None:
            output = self.model(pixel_values=values)
        else:
            output = self.model(pixel_values=values * mask[:, None], pixel_mask=mask.long())
        logits = output.logits.float()
        scores = logits.softmax(-1)[..., :-1] if self.model.config.model_type in _SOFTMAX_HEADS else logits.sigmoid()
        return scores, output.pred_boxes.float()


class EncoderNetwork(nn.Module):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.model = transformers.AutoModel.from_pretrained(folder, dtype=torch.float32)
        self._is_bert = self.model.config.model_type == "bert"
        self.eval()

    def forward(self, tokens: Tensor, mask: Tensor) -> tuple[Tensor]:
        # A mask that is already spread over all pairs keeps transformers from looking at its values while traced.
        pairs = ((mask.float() - 1) * 1e4)[:, None, None].expand(-1, 1, mask.shape[1], -1)
        inputs = {"attention_mask": pairs, "token_type_ids": tokens * 0} if self._is_bert else {"attention_mask": mask}
        return (self.model(input_ids=tokens, **inputs).last_hidden_state,)


class _AsConvolution(nn.Module):
    """A linear layer. Without VNNI, OpenVINO has fast 8-bit kernels only for convolutions."""

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        self.weight, self.bias = nn.Parameter(linear.weight[:, :, None, None]), linear.bias

    def forward(self, tokens: Tensor) -> Tensor:
        grid = tokens.reshape(1, 32, -1, self.weight.shape[1]).permute(0, 3, 1, 2)
        return nn.functional.conv2d(grid, self.weight, self.bias).permute(0, 2, 3, 1).flatten(1, 2)


class SmolVisionNetwork(nn.Module):
    """One tile of SmolVLM to the features that its language model reads.

    After the first layers, each of the flattest 2x2 groups of patches goes on as one token, as in sky or a wall.
    """

    def __init__(self, folder: Path, merged_groups: int = 160, whole_layers: int = 2) -> None:
        super().__init__()
        model = transformers.AutoModelForImageTextToText.from_pretrained(folder, dtype=torch.float32).model
        self.vision, self.connector = model.vision_model, model.connector
        self._merged_groups, self._whole_layers = merged_groups, whole_layers
        for layer in self.vision.encoder.layers:
            for part in (layer.self_attn, layer.mlp):
                for name, child in list(part.named_children()):
                    if isinstance(child, nn.Linear):
                        setattr(part, name, _AsConvolution(child))
        self.eval()

    def forward(self, pixel_values: Tensor) -> tuple[Tensor]:
        embeddings, layers = self.vision.embeddings, self.vision.encoder.layers
        states = (
            embeddings.patch_embedding(pixel_values).flatten(2).transpose(1, 2) + embeddings.position_embedding.weight
        )
        for layer in layers[: self._whole_layers]:
            states = layer(states, None)
        half, width, count = embeddings.num_patches_per_side // 2, embeddings.embed_dim, self._merged_groups
        groups = states.reshape(half, 2, half, 2, width).transpose(1, 2).reshape(half * half, 4, width)
        means = groups.mean(dim=1, keepdim=True)
        order = (groups - means).square().sum(dim=(1, 2)).argsort()
        groups, means = groups[order], means[order]
        states = torch.cat([means[:count, 0], groups[count:].flatten(0, 1)])[None]
        # A merged token draws the attention of the four that it stands for.
        weights = torch.cat([torch.full([count], 4.0), torch.ones(4 * (half * half - count))]).log()[None, None, None]
        for layer in layers[self._whole_layers :]:
            states = layer(states, weights)
        # Each patch gets back what set it apart from its group.
        flat = groups[:count] - means[:count] + states[0, :count, None]
        groups = torch.cat([flat, states[0, count:].reshape(-1, 4, width)])[order.argsort()]
        states = groups.reshape(half, half, 2, 2, width).transpose(1, 2).reshape(1, -1, width)
        return (self.connector(self.vision.post_layernorm(states)),)


class _Memory:
    """The part of a transformers cache that an attention layer calls."""

    def __init__(self, past: Tensor) -> None:
        self._past = past
        self.additions: list[Tensor] = []

    def update(
        self, keys: Tensor, values: Tensor, layer: int, *unused: object, **named: object
    ) -> tuple[Tensor, Tensor]:
        self.additions += [keys, values]
        earlier_keys, earlier_values = (self._past[2 * layer + part][None] for part in (0, 1))
        return torch.cat([earlier_keys, keys], dim=2), torch.cat([earlier_values, values], dim=2)


class SmolTextNetwork(nn.Module):
    """One pass of SmolVLM's language model: the scores after the `last` tokens, and additions to its cache."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        model = transformers.AutoModelForImageTextToText.from_pretrained(folder, dtype=torch.float32)
        self.text, self.head, self._image_token = model.model.text_model, model.lm_head, model.config.image_token_id
        self.eval()

    def forward(self, tokens: Tensor, features: Tensor, past: Tensor, last: Tensor) -> tuple[Tensor, Tensor]:
        states = torch.where((tokens == self._image_token)[..., None], features, self.text.embed_tokens(tokens))
        places = torch.arange(past.shape[2] + tokens.shape[1])
        new_places = places[past.shape[2] :]
        mask = (places[None] > new_places[:, None]).float()[None, None] * -1e9
        rotation, memory = self.text.rotary_emb(states, new_places[None]), _Memory(past)
        for layer in self.text.layers:
            # By position, as transformers renames the cache argument within the range of versions that is supported.
            states = states + layer.self_attn(layer.input_layernorm(states), rotation, mask, memory)[0]
            states = states + layer.mlp(layer.post_attention_layernorm(states))
        return self.head(self.text.norm(states[0, last])), torch.cat(memory.additions)
