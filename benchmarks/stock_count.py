"""What a user would write instead: python stock_count.py PICTURE..."""

import json
import sys
from collections import Counter

import torch
from PIL import Image
from transformers import AutoImageProcessor, AutoModelForObjectDetection

NAME = "facebook/detr-resnet-50"
processor = AutoImageProcessor.from_pretrained(NAME, local_files_only=True)
model = AutoModelForObjectDetection.from_pretrained(NAME, local_files_only=True)


def count(path):
    image = Image.open(path).convert("RGB")
    with torch.inference_mode():
        output = model(**processor(image, return_tensors="pt"))
    [found] = processor.post_process_object_detection(output, threshold=0.8, target_sizes=[image.size[::-1]])
    return Counter(model.config.id2label[label] for label in found["labels"].tolist())


if __name__ == "__main__":
    for path in sys.argv[1:]:
        print(json.dumps(count(path)))
