from contextlib import closing

import cv2
import pytest

from samples.art.twin_it.deck import our_deck
from tabletop.app import App
from tabletop.engine.scorekeeper import Scorekeeper
from tabletop.weights import shipped_reader
from tests.family import Family
from tests.filming import RATE_HZ, FilmedRace, Scramble
from tests.playing import Clock
from tests.running import running
from tests.staging import photograph, rows_of, write_video


@pytest.fixture(scope="session")
def deck():
    return our_deck()


@pytest.fixture(scope="session")
def reader():
    return shipped_reader()


@pytest.fixture(scope="session")
def shot(deck):
    """Eight cards in two rows: a pair at 0 and 5, a treble at 2, 3 and 7, and three strangers."""
    return photograph(rows_of(deck, [0, 30, 9, 9, 45, 0, 60, 9]))


@pytest.fixture(scope="session")
def race(deck, tmp_path_factory):
    """Fox beats Owl to a pair by six frames."""
    scramble = Scramble(deck).race(6)
    images = [frame.image for frame in scramble.frames()]
    path = write_video(tmp_path_factory.mktemp("race") / "game.avi", images, RATE_HZ)
    return FilmedRace(scramble.kitchen.seats, images, path)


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
def app(tmp_path, clock):
    """Its engine has no thread, and runs each command at once."""
    with closing(App(tmp_path / "data", clock)) as app:
        yield app


@pytest.fixture
def engine(app):
    return app.engine


@pytest.fixture
def family(engine):
    return Family(engine)


@pytest.fixture
def sources(app, monkeypatch):
    """The app's source manager, with it and the engine running."""
    monkeypatch.setattr("tabletop.capture.source_runner._RETRY_S", 0.1)
    with running(app):
        yield app.sources
