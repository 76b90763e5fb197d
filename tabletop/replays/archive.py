"""The disputes of each game, as ZIP files in the data folder. `docs/journal.md` gives the format."""

import io
import re
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import cv2
import msgspec

from tabletop.files import version_of, write_whole
from tabletop.replays.replay import VERSION, Replay, Sheet
from vision.photos import to_jpeg
from vision.tape import Still

_STORED_PX, _STORED_QUALITY = 960, 70
_SHEET, _FACES = "replay.json", "faces.png"


class ReplayError(Exception):
    """A replay is missing, or cannot be read or made. The message says which."""


class Archive:
    def __init__(self, folder: Path) -> None:
        self._folder, self._writer = folder / "replays", ThreadPoolExecutor(1, "archive")
        self.problem: str | None = None

    def keep(self, game_id: str, replay: Replay) -> None:
        """In the background, since shrinking its frames takes a moment."""
        self._writer.submit(self._write, self._folder / game_id / f"{replay.sheet.id}.zip", replay)

    def close(self) -> None:
        self._writer.shutdown()

    def of_game(self, game_id: str) -> list[Sheet]:
        """Those that can be read, oldest first."""
        sheets = []
        for path in self._folder.glob(f"{_checked(game_id)}/*.zip"):
            with suppress(ReplayError):
                sheets.append(_read(path, path.stat().st_mtime_ns, frames=False).sheet)
        return sorted(sheets, key=lambda sheet: sheet.taken)

    def open(self, replay_id: str) -> Replay:
        for path in self._folder.glob(f"*/{_checked(replay_id)}.zip"):
            return _read(path, path.stat().st_mtime_ns, frames=True)
        raise ReplayError("That replay has been replaced by newer ones.")

    def _write(self, path: Path, replay: Replay) -> None:
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w") as archive:
            archive.writestr(_SHEET, msgspec.json.encode(replay.sheet), zipfile.ZIP_DEFLATED)
            if replay.faces:
                archive.writestr(_FACES, replay.faces)
            for index, still in enumerate(replay.stills):
                image = still.image
                scale = min(_STORED_PX / max(image.shape), 1)
                small = cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
                archive.writestr(f"{index}.jpg", to_jpeg(small, _STORED_QUALITY))
        try:
            write_whole(path, content.getvalue())
            self.problem = None
        except OSError as error:
            self.problem = f"A replay could not be kept in {self._folder} ({error.strerror})."


def _checked(name: str) -> str:
    if not re.fullmatch("[0-9a-f]{12}", name):
        raise ReplayError(f'"{name}" is not an id.')
    return name


@lru_cache(maxsize=1)
def _read(path: Path, changed_ns: int, *, frames: bool) -> Replay:
    try:
        with zipfile.ZipFile(path) as archive:
            if version_of(archive.read(_SHEET)) > VERSION:
                raise ReplayError(f"The replay {path} is from a newer tableref.")
            sheet = msgspec.json.decode(archive.read(_SHEET), type=Sheet)
            times_ms = sheet.times_ms if frames else ()
            stills = tuple(Still(ms / 1000, archive.read(f"{index}.jpg")) for index, ms in enumerate(times_ms))
            return Replay(sheet, stills, archive.read(_FACES) if sheet.has_faces else None)
    except (OSError, KeyError, zipfile.BadZipFile, msgspec.DecodeError) as error:
        raise ReplayError(f"The replay {path} is damaged ({error}).") from error
