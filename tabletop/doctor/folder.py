"""Whether the data folder can be written, and all that is in it read."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from referee.core.messages import message_of
from tabletop.decks.store import DeckStore
from tabletop.doctor.diagnosis import Diagnosis
from tabletop.engine.scorekeeper import Scorekeeper
from tabletop.evidence.replays.store import MOST_MB, ReplayStore
from tabletop.storage import journal
from tabletop.storage.camera_settings import CameraSettingsFile
from tabletop.storage.database import StoreError
from tabletop.storage.pairings import PairingStore
from tabletop.storage.table_settings import TableSettingsFile
from tabletop.trainer import profiles
from tabletop.trainer.owned_games import OwnedGamesFile
from tabletop.wording import counted


def examine_folder(folder: Path) -> Iterator[Diagnosis]:
    try:
        nearest = next(each for each in (folder, *folder.absolute().parents) if each.exists())
        free_mb = shutil.disk_usage(nearest).free // 1_000_000
        with tempfile.TemporaryFile(dir=nearest, buffering=0) as file:
            file.write(bytes(10_000))
    except OSError as error:
        fault = f"{folder} cannot be written ({error.strerror})."
        yield Diagnosis("data", "broken", fault, "Make room, or choose another folder with --data.")
        return
    cure = f"Free some: replays take up to {MOST_MB} MB." if free_mb < MOST_MB else None
    finding = f"{folder} can be written, and its disk has {free_mb:,} MB free."
    yield Diagnosis("data", "advice" if cure else "ok", finding, cure, {"free_mb": free_mb})
    yield from _contents(folder)


def _contents(folder: Path) -> Iterator[Diagnosis]:
    camera = CameraSettingsFile(folder)
    decks = DeckStore(folder)
    settings = (camera, TableSettingsFile(folder), PairingStore(folder), OwnedGamesFile(folder))
    problems = [*(each.problem for each in settings), *decks.problems]
    contents = [counted(len(decks.decks), "deck"), f"{ReplayStore(folder, None).stored_bytes / 1e6:.0f} MB of replays"]
    for name, count in ((profiles.FILE_NAME, _count_profiles), (journal.FILE_NAME, _count_games)):
        try:
            contents[:0] = [count(folder)] if (folder / name).exists() else []
        except StoreError as error:
            problems.append(message_of(error))
    yield Diagnosis("data", "ok", f"It holds {', '.join(contents)}.")
    yield from (Diagnosis("data", "broken", str(problem)) for problem in problems if problem)
    if camera.current.off and not camera.problem:
        yield Diagnosis("data", "advice", "The camera is switched off.", "Turn it on at the top of any page.")


def _count_games(folder: Path) -> str:
    with closing(Scorekeeper(folder)) as scorekeeper:
        return counted(len(scorekeeper.games()), "game")


def _count_profiles(folder: Path) -> str:
    with closing(profiles.ProfileDatabase(folder)) as stored:
        return counted(len(stored.children()), "profile")
