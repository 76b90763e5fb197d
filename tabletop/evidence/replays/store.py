"""The disputes of each game, as ZIP files in the data folder. `docs/dev/formats.md` gives the format."""

import io
import re
import shutil
import zipfile
import zlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import msgspec

from tabletop.evidence.replays.replay import VERSION, Replay, ReplayInfo
from tabletop.storage.camera_settings import CameraSettingsFile
from tabletop.storage.files import write_whole
from tabletop.storage.texts import as_text, version_of
from vision.core.frame_buffer import StoredFrame
from vision.core.photos import fitted, to_jpeg

MOST_MB = 500
_STORED_PX, _STORED_QUALITY = 960, 70
_SHEET, _FACES = "replay.json", "faces.png"


class ReplayError(Exception):
    """A replay is missing, or cannot be read or made. The message says which."""


class ReplayStore:
    """It holds at most `MOST_MB`. It deletes nothing to make room: a new replay is then not stored, and it says so."""

    def __init__(self, folder: Path, camera: CameraSettingsFile | None) -> None:
        """With no `camera`, as for the demo, it stores nothing."""
        self._folder = folder / "replays"
        self._camera = camera
        self._writer = ThreadPoolExecutor(1, "replays")
        self.problem: str | None = None

    @property
    def outlines(self) -> tuple[str, ...]:
        """For `ReplayInfo.outlines`."""
        return tuple(self._camera.current.outlines) if self._camera else ()

    @property
    def stored_bytes(self) -> int:
        return sum(size for _, size in self._stored())

    def keep(self, game_id: str, replay: Replay) -> None:
        """In the background, since shrinking its frames takes a moment."""
        if self._camera and self._camera.current.store_pictures:
            self._writer.submit(self._write, self._folder / game_id / f"{replay.info.id}.zip", replay)

    def move_out(self, game_id: str | None, place: Path) -> None:
        """One game's replays, or all, including any that wait to be written. Raises `ReplayError`."""
        folder = self._folder_of(game_id)

        def move() -> None:
            if folder.exists():
                place.parent.mkdir(exist_ok=True)
                shutil.move(folder, place)

        self._moving(move, f"{folder} cannot be deleted")
        self.problem = None

    def move_in(self, game_id: str | None, place: Path) -> None:
        """Undoes `move_out`, beside what has been stored since. Raises `ReplayError`."""
        folder = self._folder_of(game_id)

        def move() -> None:
            for path in list(place.rglob("*.zip")):
                (target := folder / path.relative_to(place)).parent.mkdir(parents=True, exist_ok=True)
                shutil.move(path, target)

        self._moving(move, f"{folder} cannot be put back")

    def close(self) -> None:
        self._writer.shutdown()

    def of_game(self, game_id: str) -> list[ReplayInfo]:
        """Those that can be read, oldest first."""
        sheets = []
        for path in self._folder.glob(f"{_checked(game_id)}/*.zip"):
            with suppress(ReplayError):
                sheets.append(_read(path, path.stat().st_mtime_ns, frames=False).info)
        return sorted(sheets, key=lambda info: info.taken)

    def open(self, replay_id: str) -> Replay:
        for path in self._folder.glob(f"*/{_checked(replay_id)}.zip"):
            return _read(path, path.stat().st_mtime_ns, frames=True)
        raise ReplayError("That replay is no longer kept.")

    def _folder_of(self, game_id: str | None) -> Path:
        return self._folder if game_id is None else self._folder / _checked(game_id)

    def _moving(self, move: Callable[[], None], failure: str) -> None:
        try:
            self._writer.submit(move).result()
        except OSError as error:
            raise ReplayError(f"{failure} ({error.strerror}).") from error
        _read.cache_clear()

    def _write(self, path: Path, replay: Replay) -> None:
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w") as archive:
            archive.writestr(_SHEET, msgspec.json.encode(replay.info), zipfile.ZIP_DEFLATED)
            if replay.faces:
                archive.writestr(_FACES, replay.faces)
            for index, frame in enumerate(replay.frames):
                archive.writestr(f"{index}.jpg", to_jpeg(fitted(frame.image, _STORED_PX), _STORED_QUALITY))
        try:
            if self._has_room(content.getbuffer().nbytes, path):
                write_whole(path, content.getvalue())
                self.problem = None
            else:
                self.problem = f"Replays fill their {MOST_MB} MB, so new ones are not stored. Delete some in History."
        except OSError as error:
            self.problem = f"A replay could not be kept in {self._folder} ({error.strerror})."

    def _stored(self) -> list[tuple[Path, int]]:
        """Each with its size."""
        files = []
        with suppress(OSError):  # a game's folder was deleted meanwhile
            for path in self._folder.glob("*/*.zip"):
                with suppress(OSError):
                    files.append((path, path.stat().st_size))
        return files

    def _has_room(self, needed: int, instead_of: Path) -> bool:
        return sum(size for path, size in self._stored() if path != instead_of) + needed <= MOST_MB * 1_000_000


def _checked(name: str) -> str:
    if not re.fullmatch("[0-9a-f]{12}", name):
        raise ReplayError(f'"{name}" is not an id.')
    return name


@lru_cache(maxsize=1)
def _read(path: Path, changed_ns: int, *, frames: bool) -> Replay:
    try:
        with zipfile.ZipFile(path) as archive:
            if version_of(as_text(archive.read(_SHEET))) > VERSION:
                raise ReplayError(f"The replay {path} is from a newer tableref.")
            info = msgspec.json.decode(archive.read(_SHEET), type=ReplayInfo)
            times_ms = info.times_ms if frames else ()
            stills = tuple(StoredFrame(ms / 1000, archive.read(f"{index}.jpg")) for index, ms in enumerate(times_ms))
            return Replay(info, stills, archive.read(_FACES) if info.has_faces else None)
    except (OSError, KeyError, ValueError, zipfile.BadZipFile, zlib.error, msgspec.DecodeError) as error:
        raise ReplayError(f"The replay {path} is damaged ({error}).") from error
