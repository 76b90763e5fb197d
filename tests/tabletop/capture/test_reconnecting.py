"""A camera that comes to a game under way has missed some of it, as after any other gap."""

import numpy as np

from referee.games.smurf.moves import Hand
from tests.overhead import OverheadCamera
from tests.playing import setup
from vision.core.frame import Frame

CLOTH = np.full((180, 320, 3), (110, 140, 120), np.uint8)


def questions_after_filming(camera, family, start_s):
    family.sit(camera.engine.snapshot.seats)
    snapshot = camera.film(Frame(CLOTH, start_s + tick / 10) for tick in range(15))
    return [str(ruling.headline) for ruling in snapshot.waiting]


def test_it_asks_who_plays_but_not_in_the_next_game(engine, family):
    family.start(setup("smurf", players=3))
    family.play({"kind": Hand.kind, "players": ["Fox", "Owl"], "cards": ["smurf", "gargamel"]})
    camera = OverheadCamera(engine)
    assert questions_after_filming(camera, family, 0) == ["I could not see for a while. Who plays now?"]
    family.start(setup("smurf", players=3))
    assert questions_after_filming(camera, family, 1.5) == []
