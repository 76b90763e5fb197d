import threading
from contextlib import closing

import cv2
import pytest

from samples.art.twin_it.deck import make_deck
from tabletop.capture.source_manager import SourceManager
from tabletop.engine.desk import Desk
from tabletop.engine.scorekeeper import Scorekeeper
from tabletop.views.table import Room
from tabletop.weights import shipped_perception, shipped_reader
from tests.playing import Clock
from tests.staging import photograph, rows_of


@pytest.fixture(scope="session")
def deck():
    return make_deck()


@pytest.fixture(scope="session")
def reader():
    return shipped_reader()


@pytest.fixture(scope="session")
def shot(deck):
    """Eight cards in two rows: a pair at 0 and 5, a treble at 2, 3 and 7, and three strangers."""
    return photograph(rows_of(deck, [0, 30, 9, 9, 45, 0, 60, 9]))


@pytest.fixture
def photo(shot, tmp_path):
    path = tmp_path / "table.png"
    cv2.imwrite(str(path), shot.image)
    return path


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def scorekeeper(tmp_path, clock):
    with closing(Scorekeeper(tmp_path / "data", clock)) as scorekeeper:
        yield scorekeeper


@pytest.fixture
def desk(scorekeeper, tmp_path):
    desk = Desk(scorekeeper, tmp_path / "data")
    with closing(desk.archive):
        yield desk


@pytest.fixture
def room(desk):
    room = Room(SourceManager(shipped_perception, desk), desk)
    with closing(room.trainer.profile_store):
        yield room


@pytest.fixture
def table(room, monkeypatch):
    """The room's live table, running."""
    monkeypatch.setattr("tabletop.capture.source_manager._RETRY_S", 0.1)
    stop = threading.Event()
    thread = threading.Thread(target=room.table.run, args=(stop,))
    thread.start()
    yield room.table
    stop.set()
    thread.join()
