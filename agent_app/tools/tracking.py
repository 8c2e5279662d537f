"""Follow things through a video."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from agentlego.types import ImageIO

from agent_app.core.errors import ToolRefusal
from agent_app.core.results import Box, Observation, weakest
from agent_app.media.picture import Picture
from agent_app.tools.detecting import Thing
from agent_app.tools.finding import FRAMES_A_SECOND, FindingTool
from agent_app.tools.frames import stamped

# Frames are far apart, so boxes are matched with this share of their height added all round.
_REACH = 0.4
_MOST_SECONDS_HIDDEN, _LEAST_FRAMES = 1.5, 2
# Within this share of its height from the frame's side or foot, a thing is coming or going.
_EDGE, _MOST_SECONDS_LOST = 0.3, 10


class TrackObjects(FindingTool):
    default_desc = "Count how many different things of one kind appear in a video."

    def apply(self, image: ImageIO, text: Thing) -> str:
        raise ToolRefusal("This takes a video. CountGivenObject counts in a picture.")

    def on_video(self, video: Picture, arguments: dict[str, Any]) -> Any:
        from trackforge import BYTETRACK

        patience = round(_MOST_SECONDS_HIDDEN * FRAMES_A_SECOND)
        tracker = BYTETRACK(track_thresh=0.3, det_thresh=0.3, track_buffer=patience, match_thresh=0.8)
        tracks: dict[int, list[Box]] = defaultdict(list)
        bases, most, boxes = [], 0, list[Box]()
        before = 0.0
        for frame in video.frames(FRAMES_A_SECOND):
            self.context.check()
            # The tracker counts time in frames, and an empty scene gives few.
            for _ in range(0 if boxes else round(((frame.seconds or 0) - before) * FRAMES_A_SECOND) - 1):
                tracker.update([])
            before = frame.seconds or 0
            found = self.find(frame, arguments["text"])
            boxes = stamped(found.boxes, frame.seconds or 0)
            bases.append(found.basis)
            most = max(most, sum(not box.is_doubtful for box in boxes))
            for track, *_, place in tracker.update([(_reach_of(box), box.score, 0) for box in boxes]):
                if place is not None:
                    tracks[track].append(boxes[place])
        lasting = [each for each in tracks.values() if sum(not box.is_doubtful for box in each) >= _LEAST_FRAMES]
        firsts = newcomers(lasting, video.size)
        count = max(len(firsts), most)
        extent = [max(most, round(0.6 * count)), max(len(lasting), count + 1)]
        text = f"About {count} (between {extent[0]} and {extent[1]})"
        return Observation(text, basis=weakest("estimated", *bases), value=count, boxes=firsts, range=extent)


def newcomers(tracks: Sequence[Sequence[Box]], size: tuple[int, int]) -> list[Box]:
    """The first box of each different thing. One that turns up inside the scene is one that was lately lost there."""

    def is_at_edge(box: Box) -> bool:
        left, top, right, bottom = box.box
        return min(left, size[0] - right, size[1] - bottom) < _EDGE * (bottom - top)

    firsts, lost = [], list[float]()
    for track in tracks:
        start = track[0].seconds or 0
        waiting = [end for end in lost if 0 < start - end <= _MOST_SECONDS_LOST]
        if waiting and not is_at_edge(track[0]):
            lost.remove(min(waiting))
        else:
            firsts.append(track[0])
        if not is_at_edge(track[-1]):
            lost.append(track[-1].seconds or 0)
    return firsts


def _reach_of(box: Box) -> list[float]:
    """The box's reach as left, top, width and height."""
    left, top, right, bottom = box.box
    margin = _REACH * (bottom - top)
    return [left - margin, top - margin, right - left + 2 * margin, bottom - top + 2 * margin]
