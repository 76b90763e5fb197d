"""Private hints, and the count of wins."""

from msgspec.structs import replace

from referee.core.seats import Seat
from referee.games.twin_it.moves import Claim
from tabletop.views.table import private_hint
from tests.overhead import OverheadCamera
from tests.playing import setup
from tests.staging import SHOT_GROUPS
from vision.core.frame import Frame


def test_a_twin_is_hinted_to_a_player_once_it_has_lain_long_enough(engine, family, shot):
    family.start(setup("twin-it"))
    camera = OverheadCamera(engine)
    family.sit([Seat(name, clock, area=(0, 0, 0.01, 0.01)) for name, clock in (("Fox", 3), ("Owl", 9))])
    for time_s in (0, 6):
        snapshot = camera.read_cards(Frame(shot.image, time_s))
    assert private_hint(snapshot, "Owl", 5).cards == (SHOT_GROUPS[0][0],)
    assert private_hint(snapshot, "Owl", 10) is private_hint(snapshot, "Bear", 5) is None


def test_the_best_call_is_hinted_on_ones_own_turn(engine, family):
    family.start(setup("rainbow-rummy"))
    family.play({"kind": "turn", "by": "Fox", "card": "violet 2 down"})
    assert "call higher colour. That is right about 9 times in 10" in str(private_hint(engine.snapshot, "Fox", 0).words)
    assert private_hint(engine.snapshot, "Owl", 0) is None


def test_a_head_start_gives_hints_to_that_players_phone_alone(app, family):
    family.start(setup("rainbow-rummy", hints={"Fox": 0}))
    family.play({"kind": "turn", "by": "Fox", "card": "violet 2 down"})
    pairing, _ = app.pairings.pair(app.pairings.invite("player"), "", "iPhone")
    hints = [app.table.remote_state(replace(pairing, player=name))["hint"] for name in ("Fox", "Owl", None)]
    assert [*map(bool, hints)] == [True, False, False]


def test_a_teams_win_counts_for_its_members_and_an_unfinished_game_for_nobody(scorekeeper):
    for game, winner in ((setup("twin-it", "teams", 4), "Team Owl"), (setup("twin-it"), "Owl")):
        scorekeeper.start(game)
        for _ in range(5):
            scorekeeper.play(Claim(winner))
    scorekeeper.start(setup("smurf"))
    tallies = [(each.player, each.wins, each.played) for each in scorekeeper.standings().tallies()]
    assert tallies == [("Owl", 2, 2), ("Hare", 1, 1), ("Bear", 0, 1), ("Fox", 0, 2)]
