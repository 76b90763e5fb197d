"""A camera that comes to a game under way has missed some of it, as after any other gap."""

import numpy as np

from referee.games.smurf.moves import Hand
from tabletop.engine.referee import CameraReferee
from tabletop.jobs.review import watch_all
from tabletop.weights import shipped_perception
from tests.playing import setup
from vision.core.frame import Frame

CLOTH = np.full((180, 320, 3), (110, 140, 120), np.uint8)


def questions_after_looking(umpire, start_s):
    with umpire.seating() as seating:
        seating.place(seating.seats, ready=True)
    list(watch_all((Frame(CLOTH, start_s + tick / 10) for tick in range(15)), umpire))
    return [case.headline for case in umpire.sitting()[0].docket.waiting]


def test_it_asks_who_plays_but_not_in_the_next_game(scorekeeper, desk):
    scorekeeper.start(setup("smurf", players=3))
    scorekeeper.play({"kind": Hand.kind, "players": ["Fox", "Owl"], "cards": ["smurf", "gargamel"]})
    umpire = CameraReferee(shipped_perception(), desk)
    assert questions_after_looking(umpire, 0) == ["I could not see for a while. Who plays now?"]
    scorekeeper.start(setup("smurf", players=3))
    assert questions_after_looking(umpire, 1.5) == []
