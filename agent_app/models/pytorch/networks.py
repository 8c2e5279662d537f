"""Models as torch modules with plain tensors in and out, which PyTorch runs or OpenVINO converts."""

from pathlib import Path

import torch
import transformers
from torch import Tensor, nn

# Heads that choose one class for each query, the last of which means nothing. The others score each class alone.
_SOFTMAX_HEADS = ("detr", "yolos", "table-transformer")


class DetectionNetwork(nn.Module):
    """Pixels from 0 to 255, as batch x height x width x 3, to class scores and boxes."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        processor = transformers.AutoImageProcessor.from_pretrained(folder)
        self.model = transformers.AutoModelForObjectDetection.from_pretrained(folder, dtype=torch.float32)
        mean, deviation = (processor.image_mean, processor.image_std) if processor.do_normalize else ([0] * 3, [1] * 3)
        self.mean = nn.Buffer(255.0 * torch.tensor(mean)[:, None, None])
        self.deviation = nn.Buffer(255.0 * torch.tensor(deviation)[:, None, None])
        self.to(memory_format=torch.channels_last).eval()

    def forward(self, pixels: Tensor) -> tuple[Tensor, Tensor]:
        output = self.model(pixel_values=(pixels.permute(0, 3, 1, 2).float() - self.mean) / self.deviation)
        logits = output.logits.float()
        scores = logits.softmax(-1)[..., :-1] if self.model.config.model_type in _SOFTMAX_HEADS else logits.sigmoid()
        return scores, output.pred_boxes.float()


class SiglipVisionNetwork(nn.Module):
    """8-bit pixels, as batch x height x width x 3, to a vector for each picture."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.model = transformers.SiglipVisionModel.from_pretrained(folder, dtype=torch.float32)
        self.eval()

    def forward(self, pixels: Tensor) -> tuple[Tensor]:
        return (self.model(pixel_values=pixels.permute(0, 3, 1, 2).float() / 127.5 - 1).pooler_output,)


class SiglipTextNetwork(nn.Module):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.model = transformers.SiglipTextModel.from_pretrained(folder, dtype=torch.float32)
        self.eval()

    def forward(self, tokens: Tensor) -> tuple[Tensor]:
        return (self.model(input_ids=tokens).pooler_output,)


class EncoderNetwork(nn.Module):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.model = transformers.AutoModel.from_pretrained(folder, dtype=torch.float32)
        self._is_bert = self.model.config.model_type == "bert"
        self.eval()

    def forward(self, tokens: Tensor, mask: Tensor) -> tuple[Tensor]:
        # A mask that is already spread over all pairs keeps transformers from looking at its values while exported.
        pairs = ((mask.float() - 1) * 1e4)[:, None, None].expand(-1, 1, mask.shape[1], -1)
        inputs = {"attention_mask": pairs, "token_type_ids": tokens * 0} if self._is_bert else {"attention_mask": mask}
        return (self.model(input_ids=tokens, **inputs).last_hidden_state,)
