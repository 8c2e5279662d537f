"""Small models of the real architectures, with random weights. Making them needs no network."""

import tokenizers
import torch
import transformers

NAMES = {0: "bird", 1: "cat", 2: "dog"}
LABELS = {"id2label": NAMES, "label2id": {name: number for number, name in NAMES.items()}}
_TEMPLATE = (
    "{% for message in messages %}<|im_start|>{{ message.role }}\n{% for part in message.content %}"
    "{{ part.text if part.type == 'text' else '<|vision_start|><|image_pad|><|vision_end|>' }}{% endfor %}<|im_end|>\n"
    "{% endfor %}{% if add_generation_prompt %}<|im_start|>assistant\n{% endif %}"
)


def _saved(folder, make_model, processor):
    torch.manual_seed(0)
    make_model().save_pretrained(folder)
    processor.save_pretrained(folder)
    return str(folder)


def detr(folder):
    backbone = transformers.ResNetConfig(embedding_size=16, hidden_sizes=[16] * 4, depths=[1] * 4, out_indices=[4])
    config = transformers.DetrConfig(
        backbone_config=backbone, encoder_layers=1, decoder_layers=1, num_queries=10, **LABELS
    )
    processor = transformers.DetrImageProcessor(size={"shortest_edge": 256, "longest_edge": 512})
    return _saved(folder, lambda: transformers.DetrForObjectDetection(config), processor)


def rf_detr(folder):
    config = transformers.RfDetrConfig(decoder_layers=1, num_queries=20, group_detr=1, **LABELS)
    processor = transformers.RfDetrImageProcessor(size={"height": 224, "width": 224})
    return _saved(folder, lambda: transformers.RfDetrForObjectDetection(config), processor)


def llmdet(folder):
    # The model looks for BERT's own ids of [CLS], [SEP] and the full stop.
    places = {0: "[PAD]", 100: "[UNK]", 101: "[CLS]", 102: "[SEP]", 103: "[MASK]", 1012: ".", 1013: "coin"}
    tokenizer = transformers.BertTokenizer(vocab={places.get(id, f"w{id}"): id for id in range(1100)})
    text = {"model_type": "bert", "vocab_size": 1100, "num_hidden_layers": 1}
    config = transformers.MMGroundingDinoConfig(text_config=text, encoder_layers=1, decoder_layers=2, num_queries=20)
    images = transformers.GroundingDinoImageProcessor(size={"shortest_edge": 224, "longest_edge": 448})

    def make():
        model = transformers.MMGroundingDinoForObjectDetection(config)
        for head in model.class_embed:
            torch.nn.init.constant_(head.bias, 3)
        return model

    return _saved(folder, make, transformers.GroundingDinoProcessor(images, tokenizer))


def depth_anything(folder):
    processor = transformers.DPTImageProcessor(size={"height": 126, "width": 126})
    config = transformers.DepthAnythingConfig(initializer_range=0.1)
    return _saved(folder, lambda: transformers.DepthAnythingForDepthEstimation(config), processor)


def qwen3_5(folder, text=None, vision=None, device="cpu"):
    """`text` and `vision` replace the small sizes."""
    small = {"vocab_size": 320, "hidden_size": 64, "intermediate_size": 64, "num_hidden_layers": 4}
    small |= {
        "num_attention_heads": 2,
        "num_key_value_heads": 1,
        "linear_num_key_heads": 1,
        "linear_num_value_heads": 2,
    }
    text = text or small | {"initializer_range": 0.2}
    letters = sorted(tokenizers.pre_tokenizers.ByteLevel.alphabet())
    letters += [f"Ġw{number}" for number in range(text["vocab_size"] - 320)]
    backend = tokenizers.Tokenizer(tokenizers.models.BPE({letter: id for id, letter in enumerate(letters)}, []))
    backend.pre_tokenizer = tokenizers.pre_tokenizers.ByteLevel(add_prefix_space=False)
    backend.decoder = tokenizers.decoders.ByteLevel()
    marks = ["endoftext", "im_start", "im_end", "vision_start", "vision_end", "image_pad", "video_pad"]
    backend.add_special_tokens([f"<|{mark}|>" for mark in marks])
    ids = {mark: backend.token_to_id(f"<|{mark}|>") for mark in marks}
    tokenizer = transformers.PreTrainedTokenizerFast(
        tokenizer_object=backend, eos_token="<|im_end|>", pad_token="<|endoftext|>"
    )
    config = transformers.Qwen3_5Config(
        text_config=text | {"eos_token_id": ids["endoftext"]},
        vision_config=vision
        or {"depth": 1, "hidden_size": 64, "intermediate_size": 64, "num_heads": 2, "out_hidden_size": 64},
        image_token_id=ids["image_pad"],
        video_token_id=ids["video_pad"],
        vision_start_token_id=ids["vision_start"],
        vision_end_token_id=ids["vision_end"],
    )
    images, videos = transformers.Qwen2VLImageProcessor(patch_size=16), transformers.Qwen3VLVideoProcessor()
    processor = transformers.Qwen3VLProcessor(images, tokenizer, videos, chat_template=_TEMPLATE)
    with torch.device(device):
        dtype = torch.float32 if device == "cpu" else torch.bfloat16
        return _saved(
            folder, lambda: transformers.AutoModelForImageTextToText.from_config(config, dtype=dtype), processor
        )
