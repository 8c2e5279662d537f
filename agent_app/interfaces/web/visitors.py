"""Tell visitors apart, and keep each to their own uploads. Gradio alone serves its whole cache to anyone."""

import hashlib
import shutil
import time
from pathlib import Path
from typing import Any

from PIL import Image

from agent_app.language.page_texts import Texts, locale_for, page_texts

COOKIE = "agent_app_visitor"
KEPT_SECONDS = 3600


def owner_of(request: Any) -> str:
    """The gate gives a cookie to each request that has none."""
    return hashlib.sha256(dict(request.cookies)[COOKIE].encode()).hexdigest()[:32]


def texts_for(request: Any) -> Texts:
    return page_texts(locale_for(dict(request.headers).get("accept-language", "")))


class Uploads:
    """Files that are attached in the chat and not yet sent: whose each is, and when it goes."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.placeholder = folder, folder / "expired" / "expired-upload.png"
        """Stands in a request for a file that has expired, or that is not the visitor's."""
        self.placeholder.parent.mkdir(parents=True, exist_ok=True)
        Image.new("RGB", (1, 1)).save(self.placeholder)
        self._owners: dict[Path, set[str]] = {}
        self._used: dict[Path, float] = {}

    def add(self, path: Path, owner: str) -> None:
        if unit := self._unit(path):
            self._owners.setdefault(unit, set()).add(owner)
            self._used[unit] = time.monotonic()

    def release(self, path: Path, owner: str) -> None:
        """Delete a file that was sent, unless another visitor has attached the same one."""
        if unit := self._unit(path):
            (owners := self._owners.get(unit, set())).discard(owner)
            if not owners:
                self._delete(unit)

    def allows(self, path: str, owner: str) -> bool:
        is_plain = "\0" not in path and ".." not in Path(path).parts
        unit = self._unit(Path(path))
        return is_plain and unit is not None and owner in self._owners.get(unit, ())

    def sweep(self, age: float = KEPT_SECONDS) -> None:
        for unit, used in list(self._used.items()):
            if time.monotonic() - used >= age:
                self._delete(unit)

    def _delete(self, unit: Path) -> None:
        self._used.pop(unit, None)
        self._owners.pop(unit, None)
        shutil.rmtree(unit, ignore_errors=True)

    def _unit(self, path: Path) -> Path | None:
        """Gradio gives each upload a folder of its own."""
        return next((each for each in path.parents if each.parent == self.folder), None)
