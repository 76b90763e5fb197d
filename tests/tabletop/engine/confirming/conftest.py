import pytest

from tests.playing import setup
from tests.slaps import SEATS
from tests.takings import PAIR, Table


@pytest.fixture
def table(engine, family):
    family.start(setup("twin-it"))
    family.sit(SEATS)
    table = Table(engine)
    table.show(PAIR, 2)
    return table
