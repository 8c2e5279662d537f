"""Follow things through a video."""

from collections import Counter
from typing import Any

from agentlego.types import ImageIO

from agent_app.core.errors import ToolRefusal
from agent_app.core.results import Box, Observation, weakest
from agent_app.media.picture import Picture
from agent_app.tools.detecting import Thing
from agent_app.tools.finding import FRAMES_A_SECOND, FindingTool
from agent_app.tools.frames import stamped

# Frames are far apart, so boxes are matched with this share of their height added all round.
_REACH = 0.15
_MOST_SECONDS_HIDDEN, _LEAST_FRAMES = 1.5, 2


class TrackObjects(FindingTool):
    default_desc = "Count how many different things of one kind appear in a video."

    def apply(self, image: ImageIO, text: Thing) -> str:
        raise ToolRefusal("This takes a video. CountGivenObject counts in a picture.")

    def on_video(self, video: Picture, arguments: dict[str, Any]) -> Any:
        from trackforge import BYTETRACK

        patience = round(_MOST_SECONDS_HIDDEN * FRAMES_A_SECOND)
        tracker = BYTETRACK(track_thresh=0.3, det_thresh=0.3, track_buffer=patience, match_thresh=0.8)
        lengths, firsts, bases, most = Counter[int](), dict[int, Box](), [], 0
        for frame in video.frames(FRAMES_A_SECOND):
            self.context.check()
            found = self.find(frame, arguments["text"])
            boxes = stamped(found.boxes, frame.seconds or 0)
            bases.append(found.basis)
            most = max(most, sum(not box.is_doubtful for box in boxes))
            for track, *_, place in tracker.update([(_reach_of(box), box.score, 0) for box in boxes]):
                if place is not None:
                    lengths[track] += 1
                    firsts.setdefault(track, boxes[place])
        lasting = [firsts[track] for track, length in lengths.items() if length >= _LEAST_FRAMES]
        count = max(len(lasting), most)
        # One who is hidden for a while comes back as another, so the count is never measured.
        extent = [max(most, round(0.7 * count)), max(len(lengths), count)]
        text = f"About {count} (between {extent[0]} and {extent[1]})"
        return Observation(text, basis=weakest("estimated", *bases), value=count, boxes=lasting, range=extent)


def _reach_of(box: Box) -> list[float]:
    """As left, top, width and height."""
    left, top, right, bottom = box.box
    margin = _REACH * (bottom - top)
    return [left - margin, top - margin, right - left + 2 * margin, bottom - top + 2 * margin]
