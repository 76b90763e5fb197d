"""From recorded observations to the journal, with no pixels but for the test that recording loses nothing."""

from contextlib import closing

import pytest

from referee.core.calls import Call
from referee.games.twin_it.moves import Bell, Start
from tabletop.app import App
from tabletop.engine.scratch import scratch_engine
from tests.family import Family
from tests.filming import Scramble
from tests.observations import scenes
from tests.observations.scenes import film, path_of, replay
from tests.playing import setup


@pytest.fixture(scope="module")
def seats(deck):
    return Scramble(deck).kitchen.seats


def test_a_recording_gives_the_same_rulings_as_its_pixels_did(deck, seats, tmp_path):
    with scratch_engine(setup("twin-it"), seats, None) as engine:
        filmed = film(scenes.dead_heat, deck, engine, tmp_path / "recording")
    with scratch_engine(setup("twin-it"), seats, None) as engine:
        assert replay(tmp_path / "recording", engine) == filmed
    assert [(event.verdict, len(event.contacts)) for event in filmed if isinstance(event, Call)] == [("too-close", 4)]


def test_a_dead_heat_waits_for_the_players_even_across_a_restart(app, family, seats):
    family.start(setup("twin-it"))
    family.sit(seats)
    replay(path_of(scenes.dead_heat), app.engine)
    (ruling,) = app.engine.snapshot.waiting
    assert (ruling.verdict, family.scores) == ("too-close", {"Fox": 0, "Owl": 0})
    app.close()
    with closing(App(app.folder)) as again:
        assert (again.engine.snapshot.latest, again.engine.snapshot.waiting) == (ruling, (ruling,))
        Family(again.engine).answer(ruling, "Owl wins it")
        assert (Family(again.engine).scores, again.engine.snapshot.waiting) == ({"Fox": 0, "Owl": 1}, ())


def test_players_are_seated_by_reaching_in_when_called(engine, family, seats):
    family.start(setup("twin-it"))
    engine.run(lambda referee: referee.seating().call())
    replay(path_of(scenes.reaching_in), engine)
    assert engine.snapshot.calling is None
    assert [seat.clock for seat in engine.snapshot.seats] == pytest.approx([seats[1].clock, seats[0].clock], abs=0.5)


def test_after_the_bell_the_sets_in_each_area_are_counted(engine, family, seats):
    family.start(setup("twin-it", mode="timed"))
    family.sit(seats)
    family.play(Start())
    family.play(Bell())
    replay(path_of(scenes.sets_in_areas), engine)
    assert family.scores == {"Fox": 3, "Owl": 1}


def test_twins_that_nobody_slapped_score_only_with_a_tap(seats):
    with scratch_engine(setup("twin-it"), seats, unattended_s=0) as engine:
        family = Family(engine)
        replay(path_of(scenes.unslapped_set), engine)
        (ruling,) = engine.snapshot.waiting
        assert family.scores == {"Fox": 0, "Owl": 0}
        family.answer(ruling, "Count it")
        assert family.scores == {"Fox": 1, "Owl": 0}
