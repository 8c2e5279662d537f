"""Profiles say which tools are on, with which weights and thresholds."""

import json
import warnings
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, ValidationError

from agent_app.config.device import DeviceWarning, free_gigabytes, is_cuda
from agent_app.config.providers import Address
from agent_app.config.yaml_files import Strict, YamlFile, explain
from agent_app.core.errors import InputError
from agent_app.core.locations import TOOL_CONFIGS
from agent_app.core.results import Basis
from agent_app.core.text import Language

SHIPPED = ("compact", "full")
DateOrder = Literal["dmy", "mdy", "ymd"]


class PhraseDetectorConfig(Strict):
    model: str
    threshold: float = Field(ge=0.1, le=1)


class DetectorConfig(PhraseDetectorConfig):
    lone_threshold: float | None = Field(None, ge=0.1, le=1)
    sure_threshold: float = Field(0.95, ge=0.1, le=1)
    pixels: int | None = Field(None, ge=32768)


class FaceDetectorConfig(Strict):
    model: str
    file: str = "face_detection_yunet_2023mar.onnx"
    """Which of a repository's or folder's files it is."""
    threshold: float = Field(default=0.7, ge=0.1, le=1)
    sure_threshold: float = Field(default=0.8, ge=0.1, le=1)


class VisionLanguageConfig(Strict):
    model: str
    longest_side: int = Field(ge=32)
    languages: list[Language]
    least_confidence: float = Field(0.6, ge=0, le=1)


class ToolOptions(Strict):
    name: str | None = None
    description: str | None = None
    timeout: float | None = Field(None, gt=0)
    retries: int | None = Field(None, ge=0, le=10)
    volatile: bool | None = None
    side_effects: bool | None = None
    basis: Basis | None = None

    @classmethod
    def checked(cls, options: dict[str, Any]) -> "ToolOptions":
        try:
            return cls.model_validate(options)
        except ValidationError as error:
            raise InputError(f"tool option {explain(error)[1]}") from error


class ToolEntry(ToolOptions):
    use: str


ToolSource = Annotated[
    ToolEntry, BeforeValidator(lambda source: {"use": source} if isinstance(source, str) else source)
]


def placed(source: Any, folder: Path) -> Any:
    """A Python file that a YAML file names is looked for beside it."""
    if isinstance(source, dict) and "use" in source:
        return source | {"use": placed(source["use"], folder)}
    return str(folder.absolute() / source) if isinstance(source, str) and ".py:" in source else source


class Profile(Strict):
    name: str
    identity: str
    """The name of a shipped profile, which a new release may tune, or what the user's file says."""
    tools: list[ToolSource]
    vision: Address | None = None
    date_order: DateOrder | None = None
    planner: Literal["recipes", "local", "recipes,local"]
    gpu_gigabytes: float = 0
    detector: DetectorConfig
    phrase_detector: PhraseDetectorConfig | None
    face_detector: FaceDetectorConfig | None = FaceDetectorConfig(model="opencv/face_detection_yunet")
    vision_language: VisionLanguageConfig
    classifier: str = "google/siglip2-base-patch16-224"
    segmenter: str | None = None
    depth: str | None = None
    image_encoder: str
    encoder: str
    llm: str

    def models(self) -> list[str]:
        configs = (self.detector, self.phrase_detector, self.vision_language)
        return [
            *(config.model for config in configs if config),
            *filter(None, (self.segmenter, self.depth)),
            self.classifier,
            self.image_encoder,
            self.encoder,
        ]

    def fits(self, device: str) -> bool:
        return free_gigabytes(device) >= self.gpu_gigabytes


def choose_profile(name: str | None, device: str) -> Profile:
    """The named profile, else the strongest that the device has room for."""
    if name:
        return load_profile(name)
    full = load_profile("full")
    if full.fits(device):
        return full
    if is_cuda(device):
        room = f"{device} has {free_gigabytes(device):.1f} GB free and the full profile needs {full.gpu_gigabytes:g}"
        warnings.warn(f"{room}, so the compact one is used, whose answers may differ", DeviceWarning, stacklevel=2)
    return load_profile("compact")


def load_profile(name: str) -> Profile:
    path = TOOL_CONFIGS / f"{name.lower()}.yaml" if name.lower() in SHIPPED else Path(name).expanduser()
    if not path.is_file():
        raise InputError(f"profile {name!r} is neither {' nor '.join(SHIPPED)} nor a YAML file")
    file = YamlFile(path)
    if isinstance(file.data, dict):
        identity = path.stem if name.lower() in SHIPPED else json.dumps(file.data, default=str)
        base = file.data.pop("extends", None)
        if base is not None and base not in SHIPPED:
            raise file.fault(["extends"], f"extends: must be {' or '.join(SHIPPED)}")
        is_required = (name for name, field in Profile.model_fields.items() if field.is_required())
        if base is None and (missing := [x for x in is_required if x not in (*file.data, "name", "identity")]):
            raise file.fault([], f"start with `extends: compact` or `extends: full`, or give {', '.join(missing)}")
        inherited = load_profile(base).model_dump() if base else {}
        if isinstance(file.data.get("tools"), list):
            sources = [placed(source, path.parent) for source in file.data["tools"]]
            file.data["tools"] = [
                each for source in sources for each in (inherited.get("tools", []) if source == "default" else [source])
            ]
        file.data = _merged(inherited, file.data) | {"name": path.stem, "identity": identity}
    return file.parse(Profile)


def _merged(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    return base | {
        key: base[key] | value if isinstance(value, dict) and isinstance(base.get(key), dict) else value
        for key, value in changes.items()
    }
