"""The disputes and the stills of each game, as ZIP files in the data folder. `docs/dev/formats.md` gives the format."""

import re
import shutil
import zipfile
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import msgspec

from referee.core.messages import Message
from tabletop.evidence.replays.replay import VERSION, Replay, ReplayInfo
from tabletop.storage.camera_settings import CameraSettingsFile
from tabletop.storage.files import stamp_of, write_whole
from tabletop.storage.messages import decode, encode
from tabletop.storage.texts import as_text, version_of
from tabletop.storage.zips import zipped
from vision.core.arrays import fitted
from vision.core.frame_buffer import StoredFrame
from vision.core.jpeg import to_jpeg

MOST_MB = 500
_STORED_PX = 960  # more is sharper, and fills the store sooner; so does more quality
_STORED_QUALITY = 70
_INFO = "replay.json"
_FACES = "faces.png"
_STILL = "move-"


class ReplayError(Exception):
    """A replay is missing, or cannot be read or made. The message says which."""


class ReplayStore:
    """The stored replays. It deletes nothing to stay under `MOST_MB`: a new one is then not stored, and it says so."""

    def __init__(self, folder: Path, camera: CameraSettingsFile | None) -> None:
        """With no `camera`, as for the demo, it stores nothing."""
        self._folder = folder / "replays"
        self._camera = camera
        self._writer = ThreadPoolExecutor(1, "replays")  # shrinking the frames would hold the engine up
        self.problem: Message | None = None

    @property
    def outlines(self) -> tuple[str, ...]:
        """The value of `ReplayInfo.outlines` for a replay that is cut now."""
        return tuple(self._camera.current.outlines) if self._camera else ()

    @property
    def stored_bytes(self) -> int:
        total = 0
        with suppress(OSError):  # a game's folder was deleted meanwhile
            for path in self._folder.glob("*/*.zip"):
                total += _size(path)
        return total

    def may_store(self) -> bool:
        """Return whether the family lets pictures be stored."""
        return bool(self._camera and self._camera.current.store_pictures)

    def keep(self, game_id: str, replay: Replay) -> None:
        """Store a replay in the background."""
        self._write_later(self._folder / game_id / f"{replay.info.id}.zip", replay)

    def keep_still(self, game_id: str, entry: int, still: Replay) -> None:
        """Store the picture of a move, as a replay of one frame, in the background."""
        self._write_later(self._still_path(game_id, entry), still)

    def stills(self, game_id: str) -> list[int]:
        """Return the entries whose moves have a picture."""
        numbers = (path.stem.removeprefix(_STILL) for path in self._folder_of(game_id).glob(f"{_STILL}*.zip"))
        return sorted(int(number) for number in numbers if number.isdecimal())

    def still(self, game_id: str, entry: int) -> Replay:
        if not (stamp := stamp_of(path := self._still_path(game_id, entry))):
            raise ReplayError(Message("That picture is no longer kept."))
        return _read(path, stamp, frames=True)

    def move_out(self, game_id: str | None, place: Path) -> None:
        """Move away one game's replays, or all, including any that wait to be written. Raises `ReplayError`."""
        folder = self._folder_of(game_id)
        if cause := self._move(folder, place):
            raise ReplayError(Message("{path} cannot be deleted ({cause}).", path=folder, cause=cause))
        self.problem = None

    def move_in(self, game_id: str | None, place: Path) -> None:
        """Undo `move_out`, beside what has been stored since. Raises `ReplayError`."""
        folder = self._folder_of(game_id)
        if cause := self._move(place, folder):
            raise ReplayError(Message("{path} cannot be put back ({cause}).", path=folder, cause=cause))

    def close(self) -> None:
        self._writer.shutdown()

    def of_game(self, game_id: str) -> list[ReplayInfo]:
        """Return those of a game that can be read, oldest first."""
        infos = []
        for path in self._folder_of(game_id).glob("[0-9a-f]*.zip"):
            with suppress(ReplayError):
                infos.append(_read(path, stamp_of(path), frames=False).info)
        return sorted(infos, key=lambda info: info.taken)

    def has(self, game_id: str, replay_id: str) -> bool:
        return stamp_of(self._folder / game_id / f"{replay_id}.zip") is not None

    def open(self, replay_id: str) -> Replay:
        for path in self._folder.glob(f"*/{_checked(replay_id)}.zip"):
            return _read(path, stamp_of(path), frames=True)
        raise ReplayError(Message("That replay is no longer kept."))

    def _folder_of(self, game_id: str | None) -> Path:
        return self._folder if game_id is None else self._folder / _checked(game_id)

    def _still_path(self, game_id: str, entry: int) -> Path:
        return self._folder_of(game_id) / f"{_STILL}{entry}.zip"

    def _write_later(self, path: Path, replay: Replay) -> None:
        if self.may_store():
            self._writer.submit(self._write, path, replay)

    def _move(self, source: Path, target: Path) -> str | None:
        """Move a folder, if there is one, after the writes that wait. Return why that failed, if it did."""
        try:
            self._writer.submit(_move_folder, source, target).result()
        except OSError as error:
            return error.strerror or str(error)
        _read.cache_clear()
        return None

    def _write(self, path: Path, replay: Replay) -> None:
        members = {_INFO: encode(replay.info).encode(), _FACES: replay.faces}
        for index, frame in enumerate(replay.frames):
            members[f"{index}.jpg"] = to_jpeg(fitted(frame.image, _STORED_PX), _STORED_QUALITY)
        content = zipped(members)
        if self.stored_bytes - _size(path) + len(content) > MOST_MB * 1_000_000:
            self.problem = Message(
                "Replays fill their {mb} MB, so new ones are not stored. Delete some in History.", mb=MOST_MB
            )
            return
        try:
            write_whole(path, content)
            self.problem = None
        except OSError as error:
            self.problem = Message(
                "A replay could not be kept in {path} ({cause}).", path=self._folder, cause=error.strerror
            )


def _move_folder(source: Path, target: Path) -> None:
    """Move a folder in one step, or where `target` exists, what it holds into that."""
    if target.is_dir():
        for path in list(source.glob("*")):
            _move_folder(path, target / path.name)
    elif source.exists():
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(source, target)


def _size(path: Path) -> int:
    return stamp[1] if (stamp := stamp_of(path)) else 0


def _checked(name: str) -> str:
    if not re.fullmatch("[0-9a-f]{12}", name):
        raise ReplayError(Message('"{name}" is not an id.', name=name))
    return name


@lru_cache(maxsize=1)
def _read(path: Path, stamp: object, *, frames: bool) -> Replay:
    """Return a stored replay. The `stamp` keeps the cache from giving one whose file has changed."""
    try:
        with zipfile.ZipFile(path) as archive:
            if version_of(text := as_text(archive.read(_INFO))) > VERSION:
                raise ReplayError(Message("The replay {path} is from a newer tableref.", path=path))
            info = decode(text, ReplayInfo)
            times_ms = info.times_ms if frames else ()
            stored = tuple(StoredFrame(ms / 1000, archive.read(f"{index}.jpg")) for index, ms in enumerate(times_ms))
            return Replay(info, stored, archive.read(_FACES) if info.has_faces else None, path.parent.name)
    except (OSError, KeyError, ValueError, zipfile.BadZipFile, zlib.error, msgspec.DecodeError) as error:
        raise ReplayError(Message("The replay {path} is damaged ({cause}).", path=path, cause=error)) from error
