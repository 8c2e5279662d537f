import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageOps
from support import CAT, ROOT, encoded, plain, png_header

from agent_app import InputError
from agent_app.media.drawing import save_new
from agent_app.media.mentions import extract_paths
from agent_app.media.picture import load_picture


def corner(source):
    return load_picture(source).full().getpixel((0, 0))


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("size", [(60, 40), (3000, 2000)])
def test_exif_orientation(orientation, size, tmp_path):
    image, exif = plain("blue", size), Image.Exif()
    image.paste("red", (0, 0, size[0] // 2, size[1] // 2))
    exif[0x0112] = orientation
    image.save(tmp_path / "a.jpg", exif=exif)
    expected, picture = ImageOps.exif_transpose(Image.open(tmp_path / "a.jpg")), load_picture(tmp_path / "a.jpg")
    assert picture.size == expected.size
    assert np.allclose(picture.preview.resize((2, 2)), expected.resize((2, 2)), atol=8)


@pytest.mark.parametrize("mode", ["RGBA", "LA", "P"])
def test_black_on_transparent_is_black_on_white(mode):
    image = Image.new("RGBA", (4, 4))
    image.putpixel((1, 1), (0, 0, 0, 255))
    pixels = load_picture(encoded(image.convert(mode))).full()
    assert (pixels.getpixel((0, 0)), pixels.getpixel((1, 1))) == ((255, 255, 255), (0, 0, 0))


@pytest.mark.parametrize("format", ["PNG", "TIFF"])
def test_16_bit_grey_stays_grey(format):
    assert corner(encoded(Image.fromarray(np.full((4, 4), 32896, np.uint16)), format)) == (128, 128, 128)


@pytest.mark.parametrize("format", ["JPEG", "WEBP", "AVIF", "BMP", "GIF", "TIFF"])
def test_content_decides_the_format_and_the_first_frame_is_used(format, tmp_path):
    path = tmp_path / "我的 照片.png"
    frames = {"save_all": True, "append_images": [plain("blue")]} if format in ("GIF", "TIFF", "WEBP") else {}
    plain("red").convert("CMYK" if format == "JPEG" else "RGB").save(path, format, **frames)
    assert np.allclose(corner(path), (255, 0, 0), atol=6)


def test_heic():
    assert np.allclose(corner(ROOT / "tests/fixtures/cat.heic"), corner(CAT), atol=12)


def test_every_kind_of_source_gives_the_same_pixels():
    image = plain((10, 20, 30))
    sources = [image, encoded(image), np.asarray(image), np.asarray(image) / 255]
    assert [corner(source) for source in sources] == [(10, 20, 30)] * 4


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "no such file"),
        (b"", "empty"),
        (CAT.read_bytes()[:5000], "truncated"),
        (b"PK\x03\x04 a zip", "not an image"),
        (png_header(16_000, 16_000), "limit of 250 megapixels"),
        (png_header(100_000, 100_000), "limit of 250 megapixels"),
    ],
    ids=range(6),
)
def test_a_bad_file_gets_one_line_and_status_2(content, cause, tmp_path, cli):
    if content is not None:
        (tmp_path / "a.jpg").write_bytes(content)
    done = cli("ask", "What is this?", tmp_path / "a.jpg")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr


@given(st.sampled_from(["PNG", "JPEG", "GIF", "TIFF", "WEBP"]), st.integers(0, 10**6), st.binary(max_size=4))
def test_damaged_bytes_give_a_picture_or_an_input_error(format, place, noise):
    data = encoded(plain("red"), format)
    place %= len(data)
    try:
        assert load_picture(data[:place] + noise + data[place + 2 :]).preview.mode == "RGB"
    except InputError as error:
        assert "\n" not in str(error)


def test_saved_pictures_never_overwrite_each_other(tmp_path):
    assert len({save_new(plain("red", (1, 1)), tmp_path, "a") for _ in range(1000)}) == 1000


@pytest.mark.parametrize("pattern", ["描述这张图片：{}", "看看{}里有什么", 'Describe "{}".', "{} what is this?"])
def test_a_typed_path_becomes_a_handle(pattern, tmp_path):
    path = tmp_path / "我的 照片.JPG"
    path.write_bytes(CAT.read_bytes())
    assert extract_paths(pattern.format(path)) == (pattern.replace('"', "").format("image_1"), [str(path)])


def test_a_typed_path_that_is_missing_is_refused_and_a_bare_name_is_text():
    with pytest.raises(InputError, match="no such file"):
        extract_paths("Describe /gone/a.jpg")
    assert extract_paths("Does it say logo.png?") == ("Does it say logo.png?", [])
