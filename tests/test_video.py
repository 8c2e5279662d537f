import io

import av
import numpy as np
import pytest
from PIL import Image
from support import ASTRONAUT, CAT, call, encoded, plain, printed

from agent_app import InputError
from agent_app.media import video
from agent_app.media.picture import load_picture


def filmed(frames, rate=10, has_sound=False, rotation=0, format="mp4"):
    with av.open(file := io.BytesIO(), "w", format) as target:
        stream = target.add_stream("libx264", rate, options={"crf": "16"})
        stream.width, stream.height = frames[0].size
        stream.set_display_rotation(rotation)
        audio = has_sound and target.add_stream("aac", 16000, layout="mono")
        for frame in (*map(av.VideoFrame.from_image, frames), None):
            target.mux(stream.encode(frame))
        if audio:
            tone = np.sin(np.arange(16000 * len(frames) // rate, dtype=np.float32) / 6)[None]
            chunk = av.AudioFrame.from_ndarray(tone, "fltp", "mono")
            chunk.sample_rate = 16000
            target.mux([*audio.encode(chunk), *audio.encode()])
    return file.getvalue()


def passing(picture, count, step):
    """A picture that crosses a plain scene."""
    frames = [plain("gray", (640, 360)) for _ in range(count)]
    for number, frame in enumerate(frames):
        frame.paste(Image.open(picture).resize((280, 280)), (10 + step * number, 40))
    return frames


EMPTY = [plain("gray", (640, 360))] * 10
CAT_COMES = filmed(EMPTY + passing(CAT, 12, 8))


@pytest.mark.parametrize(
    ("question", "value"),
    [
        ("Is there a cat?", True),
        ("Is there a bus?", False),
        ("When does the cat appear?", 1),
        ("How many cats are there?", 1),
    ],
)
def test_questions_about_a_clip(agent, question, value):
    assert agent.chat(question, CAT_COMES).value == pytest.approx(value, abs=0.2)


def test_things_that_come_in_turn_are_different_ones(agent):
    clip = filmed(passing(ASTRONAUT, 10, 2) + EMPTY * 2 + passing(ASTRONAUT, 10, 2))
    result = agent.chat("How many different people appear in the video?", clip)
    assert (result.value, result.basis) == (2, "estimated")


def test_each_text_is_read_once_from_an_animation(agent):
    slides = [printed("Gate 4", "Boarding"), printed("Gate 4", "Closed")]
    gif = encoded(slides[0], "GIF", save_all=True, append_images=slides[1:], duration=1500)
    result = agent.chat("Read the text", gif)
    assert result.value.splitlines() == ["Gate 4", "Boarding", "Closed"]
    assert result.boxes[-1].seconds == 1.5


def test_a_clip_is_described(agent):
    assert "cat" in agent.chat("Describe this video", filmed(passing(CAT, 10, 8))).answer


def test_a_face_is_hidden_in_every_frame_and_the_sound_stays(agent):
    frames = passing(ASTRONAUT, 25, 14)
    [path] = agent.chat("Black out the faces", filmed(frames, 25, has_sound=True)).images
    with av.open(path) as made:
        shown = [frame.to_ndarray(format="gray") for frame in made.decode(video=0)]
    assert len(shown) == len(frames)
    assert all(each[86:134, 110 + 14 * at : 156 + 14 * at].max() < 30 for at, each in enumerate(shown))
    assert all(each[300:].mean() > 60 for each in shown)
    with av.open(path) as made:
        assert sum(chunk.samples for chunk in made.decode(audio=0)) == pytest.approx(16000, abs=3000)


def test_one_frames_regions_do_not_hide_a_video(scripted):
    replies = call("TextToBbox", text="cat"), call("Blur", text="regions_1"), "Final Answer: Done."
    result = scripted(*replies).chat("Blur the cat", CAT_COMES)
    assert (result.status, result.images) == ("unsure", [])


def test_a_clip_from_a_turned_phone_is_upright():
    upright = plain("black", (64, 128))
    upright.paste("white", (0, 0, 64, 32))
    picture = load_picture(filmed([upright.rotate(90, expand=True)] * 2, rotation=-90))
    assert picture.size == (64, 128)
    assert np.asarray(picture.preview)[:30].mean() > 200


def test_a_still_scene_is_sampled_seldom():
    assert [frame.seconds for frame in load_picture(filmed(EMPTY * 7, format="matroska")).frames(4)] == [0, 5]


def test_a_damaged_or_long_video_says_why(monkeypatch):
    with pytest.raises(InputError, match="damaged"):
        load_picture(CAT_COMES[:200])
    whole = filmed(passing(CAT, 60, 5), format="matroska")
    with pytest.raises(InputError, match="truncated"):
        list(load_picture(whole[: len(whole) * 3 // 4]).frames(4))
    monkeypatch.setattr(video, "MAX_SECONDS", 1)
    with pytest.raises(InputError, match="longer than the limit"):
        load_picture(CAT_COMES)
