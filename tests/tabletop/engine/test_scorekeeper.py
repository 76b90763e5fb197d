import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from referee.core.game import Illegal
from referee.games.twin_it import rules
from referee.games.twin_it.cards import Card, Place
from referee.games.twin_it.moves import Claim, Finish, Flip, Mistake, SetAside, Start
from tabletop.engine.scorekeeper import Asker, Scorekeeper, Stale
from tabletop.storage.history import History
from tests.playing import FOX, OWL, setup
from tests.random_play import MODES, any_move, any_setup

STEAL = Claim(FOX, (Card(Place.WON, OWL), Card()))


@pytest.fixture
def reopened(tmp_path, clock):
    def state():
        with closing(Scorekeeper(tmp_path / "data", clock)) as other:
            return other.state()

    return state


def play(keeper, *moves, mode=None):
    keeper.start(setup("twin-it", mode))
    for move in moves:
        keeper.play(move)
    return keeper.state()


def position(keeper):
    """What the screen shows, apart from how it was reached."""
    return {key: value for key, value in keeper.state().items() if key not in ("revision", "notes", "can_redo")}


def entries(keeper):
    return keeper.record(keeper.state()["id"]).entries


@pytest.mark.parametrize(("name", "mode"), MODES)
def test_in_random_games_undo_is_exact_and_replay_equals_live_play(keeper, reopened, name, mode):
    rng = random.Random(mode)
    keeper.start(any_setup(rng, name, mode))
    games = [History(keeper.record(keeper.state()["id"])).position.game]
    while not games[-1].outcome:
        move, before, stored = any_move(rng, games[-1]), position(keeper), keeper.state()["revision"]
        try:
            keeper.play(move)
        except Illegal:
            assert (position(keeper), keeper.state()["revision"]) == (before, stored)
            continue
        games.append(games[-1].play(move)[0])
        if rng.random() < 0.2:
            done = position(keeper)
            keeper.undo()
            assert position(keeper) == before
            keeper.redo()
            assert position(keeper) == done
    assert History(keeper.record(keeper.state()["id"])).position.game == games[-1]
    for _ in range(5):
        before = position(keeper)
        keeper.overrule(rng.choice(keeper.moves())["number"], None)
        assert reopened() == keeper.state()
        assert History(keeper.record(before["id"])).position.lapsed == 0
        keeper.undo()
        assert position(keeper) == before
    assert reopened() == keeper.state()


def test_an_entry_holds_the_move_its_time_its_maker_and_its_ruling(keeper, clock):
    play(keeper, Flip(FOX, face="spots"))
    clock.wait(5)
    keeper.play(Claim(OWL), Asker("camera"))
    first, second = entries(keeper)
    assert (first.source, first.move) == ("person", {"kind": "flip", "by": FOX, "face": "spots", "top": None})
    assert (second.source, second.time, second.ruling.event) == ("camera", clock(), "Owl wins a pair!")


def test_undo_redo_and_overruling_only_append(keeper):
    play(keeper, Claim(OWL))
    before = entries(keeper)
    keeper.undo()
    keeper.redo()
    keeper.overrule(1, Claim(FOX))
    assert entries(keeper)[:1] == before
    assert [entry.action for entry in entries(keeper)] == ["move", "undo", "redo", "overrule"]


def test_a_new_move_ends_what_can_be_redone(keeper):
    play(keeper, Claim(OWL))
    keeper.undo()
    with pytest.raises(Illegal, match="nothing to undo"):
        keeper.undo()
    keeper.play(Claim(FOX))
    with pytest.raises(Illegal, match="nothing to redo"):
        keeper.redo()


def test_an_overrule_keeps_the_later_moves_that_are_legal_and_says_which_it_dropped(keeper):
    play(keeper, Claim(OWL), STEAL, Mistake(FOX), Claim(OWL))
    keeper.overrule(1, Claim(FOX))
    assert [(move["number"], move["ruling"]["event"]) for move in keeper.moves()[::-1]] == [
        (5, "Fox wins a pair!"),
        (3, "Oops! Fox puts a pair under the pile."),
        (4, "Owl wins a pair!"),
    ]
    assert keeper.state()["scores"] == {FOX: 0, OWL: 1}
    assert keeper.state()["notes"][1].startswith("Dropped: “Fox takes Owl's pair!” Owl has no such pair")


def test_an_illegal_overrule_changes_nothing(keeper):
    before = play(keeper, Flip(FOX), Claim(OWL))
    for target, instead, reason in [(1, Flip(OWL), "Fox's turn"), (9, None, "not a move that stands")]:
        with pytest.raises(Illegal, match=reason):
            keeper.overrule(target, instead)
    assert keeper.state() == before


@pytest.mark.parametrize("sets_to_win", [3, 6])
def test_a_finished_game_keeps_its_result_when_a_rule_is_corrected(keeper, reopened, monkeypatch, sets_to_win):
    before = play(keeper, *[Claim(OWL)] * 4, *[Claim(FOX)] * 5)
    monkeypatch.setattr(rules, "_SETS_TO_WIN", sets_to_win)
    kept = ("scores", "outcome", "recent", "notes")
    assert [reopened()[key] for key in kept] == [before[key] for key in kept]
    assert before["outcome"]["headline"] == "Fox wins!"


def test_an_unfinished_game_says_when_a_corrected_rule_refuses_its_moves(keeper, reopened, monkeypatch):
    play(keeper, *[Claim(OWL)] * 4)
    monkeypatch.setattr(rules, "_SETS_TO_WIN", 3)
    assert "refuse 1 stored move" in reopened()["notes"][0]
    assert len(entries(keeper)) == 4


def test_two_screens_tapping_the_same_thing_at_once_make_one_move(keeper):
    seen = play(keeper)["revision"]
    with ThreadPoolExecutor(8) as screens:
        list(screens.map(lambda screen: keeper.play(Claim(OWL), Asker(screen=screen, seen=seen)), "abcdefgh"))
    assert len(entries(keeper)) == 1


@pytest.mark.parametrize(("screen", "later_s", "sets"), [("phone", 0.3, 1), ("phone", 2, 2), ("laptop", 0.3, 2)])
def test_a_screen_that_was_updated_under_the_finger_still_taps_at_once(keeper, clock, screen, later_s, sets):
    keeper.play(Claim(OWL), Asker(screen="laptop", seen=play(keeper)["revision"]))
    clock.wait(later_s)
    keeper.play(Claim(OWL), Asker(screen=screen, seen=keeper.state()["revision"]))
    assert keeper.state()["scores"][OWL] == sets


def test_another_tap_on_an_old_state_is_refused(keeper):
    asker = Asker(seen=play(keeper)["revision"])
    keeper.play(Claim(OWL), asker)
    with pytest.raises(Stale):
        keeper.undo(asker)


def test_two_screens_tapping_rematch_make_one_game_with_forbidden_designs(keeper):
    seen = play(keeper, *[Claim(OWL)] * 5)["revision"]
    for screen in ("laptop", "phone"):
        keeper.rematch(Asker(screen=screen, seen=seen))
    assert (len(keeper.games()), keeper.state()["table"]["forbidden"]) == (2, {FOX: 0, OWL: 3})
    with pytest.raises(Illegal, match="Finish this game"):
        keeper.rematch()


def test_a_game_that_is_put_away_can_be_carried_on(keeper, reopened):
    before = play(keeper, Claim(OWL))
    keeper.resume(None)
    assert keeper.state() is reopened() is None
    keeper.resume(before["id"])
    assert keeper.state() == reopened() == before


def test_the_bell_rings_after_one_minute_even_across_a_restart(keeper, reopened, clock):
    play(keeper, Start(), mode="cooperative")
    clock.wait(20)
    keeper.play(SetAside((None, None)))
    clock.wait(39.5)
    keeper.tick()
    assert (reopened()["seconds_left"], keeper.state()["table"]["phase"]) == (1, "running")
    clock.wait(0.5)
    keeper.tick()
    assert (keeper.state()["seconds_left"], entries(keeper)[-1].source) == (None, "clock")
    keeper.play(Finish())
    assert keeper.state()["outcome"]["headline"] == "You are Beginners!"


def test_undo_gets_past_the_bell(keeper, clock):
    play(keeper, Start(), SetAside((None, None)), mode="cooperative")
    clock.wait(61)
    phases = []
    for step in (keeper.tick, keeper.undo, keeper.undo, keeper.redo, keeper.redo):
        step()
        keeper.tick()
        phases.append((keeper.state()["table"]["phase"], *keeper.state()["scores"].values()))
    assert phases == [("counting", 1), ("counting", 0), ("ready", 0), ("counting", 0), ("counting", 1)]


def test_two_copies_on_one_folder_play_one_game(keeper, tmp_path):
    play(keeper, Claim(OWL))
    with closing(Scorekeeper(tmp_path / "data")) as other:
        other.play(Claim(FOX))
    keeper.play(Claim(FOX))
    assert keeper.state()["scores"] == {FOX: 2, OWL: 1}
