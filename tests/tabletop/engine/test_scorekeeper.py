import os
import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from referee.core.game import Illegal, Stop
from referee.games.smurf.cards import Character
from referee.games.smurf.moves import Hand
from referee.games.twin_it import rules
from referee.games.twin_it.cards import Place, TwinCard
from referee.games.twin_it.moves import Bell, Claim, Finish, Flip, Mistake, SetAside, Start
from tabletop.engine.scorekeeper import Scorekeeper
from tabletop.engine.taps import Sender, Stale
from tabletop.storage.history import History
from tests.playing import FOX, OWL, setup
from tests.random_play import MODES, any_move, any_setup

STEAL = Claim(FOX, (TwinCard(Place.WON, OWL), TwinCard()))


@pytest.fixture
def reopened(tmp_path, clock):
    def state():
        with closing(Scorekeeper(tmp_path / "data", clock)) as other:
            return other.state()

    return state


def play(scorekeeper, *moves, mode=None):
    scorekeeper.start(setup("twin-it", mode))
    for move in moves:
        scorekeeper.play(move)
    return scorekeeper.state()


def position(scorekeeper):
    """What the screen shows, apart from how it was reached."""
    return {key: value for key, value in scorekeeper.state().items() if key not in ("revision", "notes", "can_redo")}


def entries(scorekeeper):
    return scorekeeper.record(scorekeeper.state()["id"]).entries


@pytest.mark.parametrize(("name", "mode"), MODES)
def test_in_random_games_undo_is_exact_and_replay_equals_live_play(scorekeeper, reopened, name, mode):
    rng = random.Random(mode)
    scorekeeper.start(any_setup(rng, name, mode))
    games = [History(scorekeeper.record(scorekeeper.state()["id"])).position.game]
    while not games[-1].outcome:
        move, before, stored = any_move(rng, games[-1]), position(scorekeeper), scorekeeper.state()["revision"]
        try:
            scorekeeper.play(move)
        except Illegal:
            assert (position(scorekeeper), scorekeeper.state()["revision"]) == (before, stored)
            continue
        games.append(games[-1].play(move)[0])
        if rng.random() < 0.2:
            done = position(scorekeeper)
            scorekeeper.undo()
            assert position(scorekeeper) == before
            scorekeeper.redo()
            assert position(scorekeeper) == done
    assert History(scorekeeper.record(scorekeeper.state()["id"])).position.game == games[-1]
    for _ in range(5):
        before = position(scorekeeper)
        scorekeeper.overrule(rng.choice(scorekeeper.moves())["number"], None)
        assert reopened() == scorekeeper.state()
        assert History(scorekeeper.record(before["id"])).position.lapsed == 0
        scorekeeper.undo()
        assert position(scorekeeper) == before
    assert reopened() == scorekeeper.state()


def test_an_entry_holds_the_move_its_time_its_maker_and_its_ruling(scorekeeper, clock):
    play(scorekeeper, Flip(FOX, face="spots"))
    clock.wait(5)
    scorekeeper.play(Claim(OWL), Sender("camera"))
    first, second = entries(scorekeeper)
    assert (first.source, first.move) == ("person", {"kind": "flip", "by": FOX, "face": "spots", "top": None})
    assert (second.source, second.time, str(second.ruling.event)) == ("camera", clock(), "Owl wins a pair!")


def test_undo_redo_and_overruling_only_append(scorekeeper):
    play(scorekeeper, Claim(OWL))
    before = entries(scorekeeper)
    scorekeeper.undo()
    scorekeeper.redo()
    scorekeeper.overrule(1, Claim(FOX))
    assert entries(scorekeeper)[:1] == before
    assert [entry.action for entry in entries(scorekeeper)] == ["move", "undo", "redo", "overrule"]


def test_a_new_move_ends_what_can_be_redone(scorekeeper):
    play(scorekeeper, Claim(OWL))
    scorekeeper.undo()
    with pytest.raises(Illegal, match="nothing to undo"):
        scorekeeper.undo()
    scorekeeper.play(Claim(FOX))
    with pytest.raises(Illegal, match="nothing to redo"):
        scorekeeper.redo()


def test_an_overrule_keeps_the_later_moves_that_fit_and_says_for_a_while_which_it_dropped_or_changed(scorekeeper):
    play(scorekeeper, Claim(OWL), STEAL, Claim(OWL), Claim(FOX), Mistake(FOX))
    scorekeeper.overrule(4, None)
    assert str(scorekeeper.state()["notes"][1]) == (
        "Changed too: “Oops! Fox puts a pair under the pile.” is now “Oops! But Fox has no pair to lose.”"
    )
    scorekeeper.overrule(1, None)
    scorekeeper.play(Claim(OWL))
    assert [move["number"] for move in scorekeeper.moves()] == [8, 5, 3]
    assert scorekeeper.state()["scores"] == {FOX: 0, OWL: 2}
    assert str(scorekeeper.state()["notes"][1]).startswith("Dropped: “Fox takes Owl's pair!” Owl has no such pair")
    for _ in range(3):
        scorekeeper.play(Mistake(FOX))
        scorekeeper.play(Claim(FOX))
    assert scorekeeper.state()["notes"] == []


def test_an_illegal_overrule_changes_nothing(scorekeeper):
    before = play(scorekeeper, Flip(FOX), Claim(OWL))
    for target, instead, reason in [(1, Flip(OWL), "Fox's turn"), (9, None, "not a move that stands")]:
        with pytest.raises(Illegal, match=reason):
            scorekeeper.overrule(target, instead)
    assert scorekeeper.state() == before


@pytest.mark.parametrize("sets_to_win", [3, 6])
def test_a_finished_game_keeps_its_result_when_a_rule_is_corrected(scorekeeper, reopened, monkeypatch, sets_to_win):
    before = play(scorekeeper, *[Claim(OWL)] * 4, *[Claim(FOX)] * 5)
    monkeypatch.setattr(rules, "_SETS_TO_WIN", sets_to_win)
    kept = ("scores", "outcome", "recent", "notes")
    assert [reopened()[key] for key in kept] == [before[key] for key in kept]
    assert str(before["outcome"].headline) == "Fox wins!"


def test_an_unfinished_game_says_when_a_corrected_rule_refuses_its_moves(scorekeeper, reopened, monkeypatch):
    play(scorekeeper, *[Claim(OWL)] * 4)
    monkeypatch.setattr(rules, "_SETS_TO_WIN", 3)
    assert "refuse 1 stored move" in str(reopened()["notes"][0])
    assert len(entries(scorekeeper)) == 4


def test_two_screens_tapping_the_same_thing_at_once_make_one_move(engine):
    seen = engine.score(play)["revision"]

    def tap(screen):
        return engine.score(lambda scorekeeper: scorekeeper.play(Claim(OWL), Sender(screen=screen, seen=seen)))

    with engine.running(), ThreadPoolExecutor(8) as screens:
        assert list(screens.map(tap, "abcdefgh")) == [1] * 8
    assert len(engine.score(entries)) == 1


@pytest.mark.parametrize(("screen", "later_s", "sets"), [("phone", 0.3, 1), ("phone", 2, 2), ("laptop", 0.3, 2)])
def test_a_screen_that_was_updated_under_the_finger_still_taps_at_once(scorekeeper, clock, screen, later_s, sets):
    scorekeeper.play(Claim(OWL), Sender(screen="laptop", seen=play(scorekeeper)["revision"]))
    clock.wait(later_s)
    scorekeeper.play(Claim(OWL), Sender(screen=screen, seen=scorekeeper.state()["revision"]))
    assert scorekeeper.state()["scores"][OWL] == sets


def test_another_tap_on_an_old_state_is_refused(scorekeeper):
    sender = Sender(seen=play(scorekeeper)["revision"])
    scorekeeper.play(Claim(OWL), sender)
    with pytest.raises(Stale):
        scorekeeper.undo(sender)


def test_two_screens_tapping_rematch_make_one_game_with_forbidden_designs(scorekeeper):
    seen = play(scorekeeper, *[Claim(OWL)] * 5)["revision"]
    for screen in ("laptop", "phone"):
        scorekeeper.rematch(Sender(screen=screen, seen=seen), "winners")
    assert (len(scorekeeper.games()), scorekeeper.state()["table"]["forbidden"]) == (2, {FOX: 0, OWL: 3})
    with pytest.raises(Illegal, match="Finish this game"):
        scorekeeper.rematch()


def test_a_game_that_is_put_away_can_be_carried_on(scorekeeper, reopened):
    before = play(scorekeeper, Claim(OWL))
    scorekeeper.resume(None)
    assert scorekeeper.state() is reopened() is None
    scorekeeper.resume(before["id"])
    assert scorekeeper.state() == reopened() == before


def test_the_bell_rings_after_one_minute_even_across_a_restart(scorekeeper, reopened, clock):
    play(scorekeeper, Start(), mode="cooperative")
    clock.wait(20)
    scorekeeper.play(SetAside((None, None)))
    clock.wait(39.5)
    scorekeeper.tick()
    assert (reopened()["seconds_left"], scorekeeper.state()["table"]["phase"]) == (1, "running")
    clock.wait(0.5)
    scorekeeper.tick()
    assert (scorekeeper.state()["seconds_left"], entries(scorekeeper)[-1].source) == (None, "clock")
    scorekeeper.play(Finish())
    assert str(scorekeeper.state()["outcome"].headline) == "You are Beginners!"


def test_undo_takes_back_the_bell_alone_and_leaves_time_to_go_on(scorekeeper, clock):
    play(scorekeeper, Start(), SetAside((None, None)), mode="cooperative")
    clock.wait(61)
    seen = []
    for step in (scorekeeper.tick, *[scorekeeper.undo] * 3, *[scorekeeper.redo] * 3):
        step()
        clock.wait(1)
        scorekeeper.tick()
        state = scorekeeper.state()
        seen.append((state["table"]["phase"], *state["scores"].values(), state["seconds_left"]))
    assert seen == [
        ("counting", 1, None),
        ("running", 1, 29),
        ("running", 0, 28),
        ("ready", 0, None),
        ("running", 0, 27),
        ("running", 1, 26),
        ("counting", 1, None),
    ]


def test_a_minute_that_is_started_afresh_is_whole(scorekeeper, clock):
    play(scorekeeper, Start(), mode="timed")
    clock.wait(50)
    scorekeeper.undo()
    scorekeeper.play(Start())
    assert scorekeeper.state()["seconds_left"] == 60


@pytest.mark.parametrize("away", ["put away", "another game", "killed", "stopped by a tap"])
@pytest.mark.parametrize(("name", "mode"), [("smurf", "timed"), ("twin-it", "cooperative"), ("twin-it", "timed")])
def test_a_countdown_runs_only_while_its_game_is_played(scorekeeper, tmp_path, clock, name, mode, away):
    smurf = name == "smurf"
    scorekeeper.start(setup(name, mode, **{"minutes": 1} if smurf else {}))
    scorekeeper.play(Hand((FOX, OWL), (Character.SMURF, Character.GARGAMEL)) if smurf else Start())
    game_id = scorekeeper.game_id
    clock.wait(2)
    {
        "put away": lambda: scorekeeper.resume(None),
        "another game": lambda: scorekeeper.start(setup("illusion")),
        "killed": scorekeeper.tick,
        "stopped by a tap": lambda: scorekeeper.play(Stop() if smurf else Bell()),
    }[away]()
    clock.wait(600)
    with closing(Scorekeeper(tmp_path / "data", clock)) as again:
        again.undo() if away == "stopped by a tap" else again.resume(game_id)
        again.tick()
        assert (again.state()["seconds_left"], len(again.moves())) == (58, 1)
        clock.wait(58)
        again.tick()
        assert again.moves()[0]["source"] == "clock"


def test_a_countdown_is_measured_on_the_games_own_clock(scorekeeper, reopened, clock):
    play(scorekeeper, mode="cooperative")
    for move, later_s in ((Start(), 7), (SetAside((None, None)), 20.25)):
        clock.wait(later_s)
        scorekeeper.play(move)
    clock.wait(-3600)
    assert reopened()["seconds_left"] == scorekeeper.state()["seconds_left"] == 40
    clock.wait(3700)
    scorekeeper.tick()
    assert [entry.play_ms for entry in entries(scorekeeper)] == [0, 20250, 60000]


def test_a_tick_reads_the_journal_only_once_another_program_has_written_to_it(scorekeeper, tmp_path):
    play(scorekeeper, Claim(OWL))
    scorekeeper.tick()
    statements = []
    scorekeeper.journal()._db.set_trace_callback(statements.append)
    scorekeeper.tick()
    assert statements == []
    with closing(Scorekeeper(tmp_path / "data")) as other:
        other.play(Claim(FOX))
    os.utime(scorekeeper._journal.path, ns=(0, 0))  # two writes may fall within one step of the file system's clock
    scorekeeper.tick()
    assert scorekeeper.state()["scores"] == {FOX: 1, OWL: 1}


def test_changing_a_kind_of_move_that_was_never_made_is_refused(scorekeeper):
    play(scorekeeper, Claim(OWL))
    with pytest.raises(Illegal, match="no such move"):
        scorekeeper.overrule_last([Flip], None)


def test_two_copies_on_one_folder_play_one_game(scorekeeper, tmp_path):
    play(scorekeeper, Claim(OWL))
    with closing(Scorekeeper(tmp_path / "data")) as other:
        other.play(Claim(FOX))
    scorekeeper.play(Claim(FOX))
    assert scorekeeper.state()["scores"] == {FOX: 2, OWL: 1}


def test_sides_that_draw_with_no_points_share_the_win_in_the_table_too(scorekeeper):
    assert play(scorekeeper, Start(), Bell(), Finish(), mode="timed")["outcome"].winners == (FOX, OWL)
    assert [each.wins for each in scorekeeper.standings().tallies()] == [1, 1]


def test_a_minute_together_with_no_points_is_no_win_even_if_it_was_stored_as_one(scorekeeper):
    assert play(scorekeeper, Start(), Bell(), Finish(), mode="cooperative")["outcome"].winners == ()
    stored_as_won = """json_replace(entry, '$.outcome.winners', json('["Fox", "Owl"]'))"""
    scorekeeper.journal()._db.execute(f"UPDATE entries SET entry = {stored_as_won}")
    assert [(each.player, each.played, each.wins) for each in scorekeeper.standings().tallies()] == [
        (FOX, 1, 0),
        (OWL, 1, 0),
    ]
