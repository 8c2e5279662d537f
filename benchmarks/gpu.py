"""Pictures a second in a counting batch, beside a stock `transformers` pipeline loop on the same card.

The weights are random, of DETR-R50's real architecture, so this needs no network and says nothing about accuracy.
"""

import argparse

import torch
import transformers
from measuring import SCRATCH, copies, timed

from agent_app import build_agent
from agent_app.core.locations import ASSETS

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--device", default="cuda")
parser.add_argument("--count", type=int, default=512)
options = parser.parse_args()

weights = SCRATCH / "weights"
backbone = transformers.ResNetConfig(out_indices=[4])
config = transformers.DetrConfig(backbone_config=backbone, id2label={0: "person", 1: "cat"})
transformers.DetrForObjectDetection(config).save_pretrained(weights)
transformers.DetrImageProcessor().save_pretrained(weights)
(SCRATCH / "random.yaml").write_text(f"extends: compact\ndetector: {{model: {weights}}}")

agent = build_agent(profile=SCRATCH / "random.yaml", device=options.device)
stock = transformers.pipeline("object-detection", str(weights), device=options.device)
photos = [ASSETS / name for name in ("cat.jpg", "coffee.jpg", "astronaut.jpg")]
for name, count in (("warm-up", options.count // 8 + 1), ("measured", options.count)):
    folder = copies(name, photos, count, pixels=1e6)
    ours, rows = timed(list, agent.batch(folder, "How many people are there?"))
    theirs = timed(list, (stock(str(path)) for path in folder.iterdir()))[0]
    assert all(row.status == "answered" and row.basis != "model" for row in rows), rows[0].answer
card = torch.cuda.get_device_name(agent.device) if agent.device != "cpu" else "CPU"
print(f"{card}: {count / ours:.1f} pictures a second, beside {count / theirs:.1f}: {theirs / ours:.1f}x")
