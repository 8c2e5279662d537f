"""People in videos: python benchmarks/video.py TRACKS.json

TRACKS has `items` with `file`, `people` and MOT's `boxes` (frame, id, box, ignore). A box is clearly visible if it is
inside the frame and no other covers a third of it. It counts as hidden when four fifths of it lie under a solid box.
"""

import argparse
import tempfile
from pathlib import Path

import av
import numpy as np
from hiding import is_hidden
from make_cases import read
from measuring import timed

from agent_app import build_agent
from agent_app.core.results import Box
from agent_app.media.picture import load_picture


def clearly_visible(item, number):
    boxes = [
        Box(label="", score=1, box=list(map(round, x["box"])))
        for x in item["boxes"]
        if x["frame"] == number and not x["ignore"]
    ]
    frame = Box(label="", score=1, box=[0, 0, item["width"], item["height"]])
    inside = [box for box in boxes if box.overlap(frame) > 0.9 * box.area]
    return [box for box in inside if all(each is box or box.overlap(each) < box.area / 3 for each in boxes)]


def in_720p(path, folder):
    clip = load_picture(path).clip
    frames = [(frame.seconds, frame.image().resize((1280, 720))) for frame in clip.frames()]
    clip.size = (1280, 720)
    Path(folder, "720p.mp4").write_bytes(clip.with_frames(frames))
    return Path(folder, "720p.mp4"), frames[-1][0]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("labels", type=Path)
    options = parser.parse_args()
    agent = build_agent()
    for item in read(options.labels)["items"]:
        path = options.labels.parent / item["file"]
        followed = agent.call("TrackObjects", path, text="people")
        with av.open(agent.call("Blur", path, text="people", style="solid").images[0]) as made:
            masks = [frame.to_ndarray(format="rgb24").max(2) <= 12 for frame in made.decode(video=0)]
        hidden = [is_hidden(mask, box.box) for at, mask in enumerate(masks) for box in clearly_visible(item, at)]
        print(f"{path.name}: {followed.value} {followed.range} of {item['people']} people;", end=" ")
        print(f"{np.mean(hidden):.1%} of {len(hidden)} boxes hidden, and {np.mean(masks):.0%} of the pixels")
        with tempfile.TemporaryDirectory() as folder:
            large, length = in_720p(path, folder)
            seconds = timed(agent.chat, "How many people are there?", large)[0]
            print(f"  in 720p: {seconds:.1f} s for {length:.1f} s")
