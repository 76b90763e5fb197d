"""Builds everything that works on one data folder, and hands each part what it uses."""

from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path

from tabletop.capture.source_manager import SourceManager
from tabletop.changes import ChangeSignal
from tabletop.decks.store import DeckStore
from tabletop.decks.teaching import Teaching
from tabletop.deleting import SoftDeleter
from tabletop.engine.engine import Engine
from tabletop.engine.referee import CameraReferee
from tabletop.engine.scorekeeper import Scorekeeper
from tabletop.evidence.replays.store import ReplayStore
from tabletop.jobs.ask.queue import JobQueue
from tabletop.storage.camera_settings import CameraSettingsFile
from tabletop.storage.data_folder import scratch_of
from tabletop.storage.pairings import PairingStore
from tabletop.storage.table_settings import TableSettingsFile
from tabletop.storage.trash import Trash
from tabletop.trainer.owned_games import OwnedGamesFile
from tabletop.trainer.profile_store import ProfileStore
from tabletop.trainer.trainer import Trainer
from tabletop.views.setup import SetupView
from tabletop.views.table import TableView


class App:
    """The parts of a running tableref. A route or a view is handed only those that it uses."""

    def __init__(self, folder: Path, now: Callable[[], datetime] | None = None) -> None:
        self.folder = folder
        self.changes = ChangeSignal()
        self.camera = CameraSettingsFile(folder)
        self.pairings = PairingStore(folder)
        self.profiles = ProfileStore(folder, lambda: datetime.now(UTC))
        self.replays = ReplayStore(folder, self.camera)
        self.decks = DeckStore(folder)
        self.decks.record_in_use()
        referee = CameraReferee(Scorekeeper(folder, now), TableSettingsFile(folder), self.decks, self.replays)
        self.engine = Engine(referee, self.changes.notify)
        self.sources = SourceManager(self.engine, self.camera)
        if not self.pairings.problem:  # a pairing may have run out
            self.sources.forget_phone_unless(self.pairings.camera_ids)
        self.table = TableView(self.engine, self.sources, self.camera)
        self.setup = SetupView(self.sources, self.camera)
        self.teaching = Teaching(self.decks, self.camera)
        self.trainer = Trainer(self.engine, self.sources, self.profiles, self.decks, OwnedGamesFile(folder))
        self.jobs = JobQueue(scratch_of(folder))
        self.deleter = SoftDeleter(Trash(scratch_of(folder)), self.engine, self.decks, self.profiles, self.pairings)
        self.engine.tick_listeners += self.deleter.trash.expire, self.jobs.expire, self.trainer.tick

    def close(self) -> None:
        self.engine.score(Scorekeeper.close)
        self.jobs.close()
        self.replays.close()
        self.profiles.close()
