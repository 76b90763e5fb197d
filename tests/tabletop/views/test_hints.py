"""Private hints, and the count of wins."""

from msgspec.structs import replace
from tabletop.views.hints import private_hint

from referee.core.seats import Seat
from referee.games.twin_it.moves import Claim
from tabletop.engine.referee import CameraReferee
from tabletop.weights import shipped_perception
from tests.playing import setup
from tests.staging import SHOT_GROUPS
from vision.core.frame import Frame


def test_a_twin_is_hinted_to_a_player_once_it_has_lain_long_enough(desk, scorekeeper, shot):
    scorekeeper.start(setup("twin-it"))
    umpire = CameraReferee(shipped_perception(), desk)
    with umpire.seating() as seating:
        seating.place(
            [Seat(name, clock, area=(0, 0, 0.01, 0.01)) for name, clock in (("Fox", 3), ("Owl", 9))], ready=True
        )
    for time_s in (0, 6):
        umpire.read(Frame(shot.image, time_s))
    assert private_hint("Owl", 5, umpire, scorekeeper).cards == (SHOT_GROUPS[0][0],)
    assert private_hint("Owl", 10, umpire, scorekeeper) is private_hint("Bear", 5, umpire, scorekeeper) is None


def test_the_best_call_is_hinted_on_ones_own_turn(scorekeeper):
    scorekeeper.start(setup("rainbow-rummy"))
    scorekeeper.play({"kind": "turn", "by": "Fox", "card": "violet 2 down"})
    assert "call higher colour. That is right about 9 times in 10" in private_hint("Fox", 0, None, scorekeeper).words
    assert private_hint("Owl", 0, None, scorekeeper) is None


def test_a_head_start_gives_hints_to_that_players_phone_alone(room, scorekeeper):
    scorekeeper.start(setup("rainbow-rummy", hints={"Fox": 0}))
    scorekeeper.play({"kind": "turn", "by": "Fox", "card": "violet 2 down"})
    guest, _ = room.guests.pair(room.guests.invite("player"), "", "iPhone")
    assert [bool(room.remote_state(replace(guest, player=name))["hint"]) for name in ("Fox", "Owl", None)] == [
        True,
        False,
        False,
    ]


def test_a_teams_win_counts_for_its_members_and_an_unfinished_game_for_nobody(scorekeeper):
    for game, winner in ((setup("twin-it", "teams", 4), "Team Owl"), (setup("twin-it"), "Owl")):
        scorekeeper.start(game)
        for _ in range(5):
            scorekeeper.play(Claim(winner))
    scorekeeper.start(setup("smurf"))
    tallies = [(each.player, each.wins, each.played) for each in scorekeeper.wins()]
    assert tallies == [("Owl", 2, 2), ("Hare", 1, 1), ("Bear", 0, 1), ("Fox", 0, 2)]
