"""Why a file or a question is refused, in each language, so that a page can say it in its visitor's."""

from agent_app.core.errors import InputError
from agent_app.core.text import Language

_FORMATS, _VIDEOS = "JPEG, PNG, WebP, HEIC, AVIF, GIF, TIFF, BMP", "MP4, MOV, WebM, MKV, AVI"
_CAUSES: dict[str, tuple[str, str]] = {
    "empty": ("the file is empty", "文件是空的"),
    "unknown_format": (
        f"not an image that can be read ({_FORMATS}), nor a PDF or a video ({_VIDEOS})",
        f"不是可以读取的图片（{_FORMATS}）、PDF 或视频（{_VIDEOS}）",
    ),
    "too_many_pixels": ("more than the limit of {} megapixels", "超过了 {} 百万像素的上限"),
    "too_many_pages": ("more than the limit of {} pages", "超过了 {} 页的上限"),
    "too_many_bytes": ("larger than the limit of {} GiB", "超过了 {} GiB 的上限"),
    "too_many_minutes": ("longer than the limit of {} minutes", "超过了 {} 分钟的上限"),
    "damaged_image": ("the image is truncated or damaged ({})", "图片不完整或已损坏"),
    "damaged_pdf": ("the PDF is truncated or damaged", "PDF 不完整或已损坏"),
    "locked_pdf": ("the PDF is encrypted; save a copy without its password", "PDF 已加密，请另存一份没有密码的副本"),
    "damaged_video": ("the video is truncated or damaged", "视频不完整或已损坏"),
    "short_video": (
        "the video is truncated: it ends at {:.1f} s of {:.1f}",
        "视频不完整：只有 {:.1f} 秒，应有 {:.1f} 秒",
    ),
    "no_video": ("the file has no video", "文件里没有视频画面"),
    "no_question": ("the question must be some text", "请输入问题"),
    "long_question": ("the question is longer than the limit of {} characters", "问题超过了 {} 个字符的上限"),
}


class Fault(InputError):
    chinese = ""


def fault(cause: str, *figures: object, file: str = "") -> Fault:
    english, chinese = (words.format(*figures) for words in _CAUSES[cause])
    error = Fault(f"{file}: {english}" if file else english)
    error.chinese = f"{file}：{chinese}" if file else chinese
    return error


def explained_in(language: Language, error: Exception) -> str:
    return error.chinese if language == "zh" and isinstance(error, Fault) else str(error)
