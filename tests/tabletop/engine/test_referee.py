"""From a film's pixels to the journal and the replays."""

import json
from contextlib import closing

import cv2
import pytest

from referee.core.seats import Seat
from referee.games.twin_it.moves import Bell, Start
from samples.simulator.table.things import card
from tabletop.engine.referee import CameraReferee
from tabletop.engine.scratch import Desk
from tabletop.evidence.replays.clip import as_webm
from tabletop.evidence.replays.store import ReplayError
from tabletop.jobs.review import watch_all
from tabletop.storage.settings_file import SettingsError
from tabletop.storage.table_settings import TableSettingsFile
from tabletop.weights import shipped_perception
from tests.filming import LANDS_S, RATE_HZ, Scramble
from tests.playing import setup


@pytest.fixture
def umpire(desk):
    desk.scorekeeper.start(setup("twin-it"))
    return CameraReferee(shipped_perception(), desk)


def watch(umpire, scramble, duration_s=2.6, seated=True):
    if seated:
        with umpire.seating() as seating:
            seating.place(scramble.kitchen.seats, ready=True)
    for _ in watch_all(scramble.frames(duration_s), umpire):
        pass
    return umpire.sitting()[0].docket


def tap(umpire, case, label):
    umpire.answer(case.id, [choice.label for choice in case.choices].index(label))


def test_a_ruling_is_journalled_can_be_overruled_and_is_kept_with_its_game(umpire, scorekeeper, deck, tmp_path):
    case = watch(umpire, Scramble(deck).race(5)).latest
    assert (scorekeeper.state()["scores"], scorekeeper.state()["recent"][0]["source"]) == (
        {"Fox": 1, "Owl": 0},
        "camera",
    )
    for label, scores in (("Owl wins it", [0, 1]), ("No claim", [0, 0]), ("Fox wins it", [1, 0])):
        tap(umpire, case, label)
        assert list(scorekeeper.state()["scores"].values()) == scores
    umpire.desk.archive.close()
    with closing(Desk(scorekeeper, tmp_path / "data").archive) as archive:
        (sheet,) = archive.of_game(scorekeeper.state()["id"])
        assert [spot.gap_ms for spot in sheet.spots] == pytest.approx([5000 / RATE_HZ] * 2, abs=40)
        (tmp_path / "clip.webm").write_bytes(as_webm(archive.open(sheet.id)))
    clip = cv2.VideoCapture(str(tmp_path / "clip.webm"))
    assert sum(1 for _ in iter(lambda: clip.read()[0], False)) > 2 * len(sheet.times_ms)


def test_a_hand_that_lands_after_the_ruling_is_added_to_its_replay(umpire, scorekeeper, deck):
    case = watch(umpire, Scramble(deck).race(12)).latest
    (replay,) = (each for each in umpire.desk.shelf.replays if each.contested)
    assert (replay.sheet.id, scorekeeper.state()["scores"]) == (case.id, {"Fox": 1, "Owl": 0})
    assert [spot.gap_ms for spot in replay.sheet.spots] == pytest.approx([12000 / RATE_HZ] * 2, abs=40)


def test_a_dead_heat_waits_for_the_players(umpire, scorekeeper, deck):
    (case,) = watch(umpire, Scramble(deck).race(0)).waiting
    assert (case.call.verdict, scorekeeper.state()["scores"]) == ("too-close", {"Fox": 0, "Owl": 0})
    tap(umpire, case, "Owl wins it")
    assert (scorekeeper.state()["scores"]["Owl"], umpire.sitting()[0].docket.waiting) == (1, [])


def test_nothing_is_ruled_until_the_seats_are_set_but_the_replay_is_there(umpire, deck):
    assert watch(umpire, Scramble(deck).race(5), seated=False).latest is None
    sheet = umpire.desk.shelf.find(umpire.last_scramble()).sheet
    assert (sheet.verdict, [len(spot.landings) for spot in sheet.spots]) == (None, [2, 2])
    assert sheet.times_ms == pytest.approx([index * 1000 / RATE_HZ for index in range(len(sheet.times_ms))], abs=0.1)


def test_players_are_seated_by_reaching_in_when_called(umpire, deck):
    scramble = Scramble(deck)
    for player, time_s in ((scramble.owl, 0.3), (scramble.fox, 2.0)):
        for hand in player.hands:
            hand.withdraw(hand.move(time_s, player.person.rightward * hand.side * 90, 0.5) + 0.4)
    with umpire.seating() as seating:
        seating.call()
    watch(umpire, scramble, 3.4, seated=False)
    assert seating.calling == ()
    assert [seat.clock for seat in seating.seats] == pytest.approx([scramble.owl.clock, scramble.fox.clock], abs=0.5)


def test_a_card_slapped_as_it_lands_is_won(umpire, scorekeeper, deck):
    scramble = Scramble(deck)
    twin = scramble.cards[1]
    scramble.script.lying = [each for each in scramble.script.lying if each[0] is not twin]
    top = scramble.cards[2].placed(scramble.owl.pile_mm, 0)
    scramble.script.lay(top)
    _, laid_s = scramble.do.carry(0.3, scramble.owl.hands[0], top, twin)
    watch(umpire, scramble.race(None, lands_s=laid_s + 0.18), laid_s + 3)
    assert scorekeeper.state()["scores"] == {"Fox": 1, "Owl": 0}


def test_fidgeting_is_no_claim(umpire, deck):
    scramble = Scramble(deck)
    _, tidied_s = scramble.do.tidy(LANDS_S, scramble.fox, scramble.cards[1:])
    assert watch(umpire, scramble, scramble.do.fidget(tidied_s, scramble.owl)).latest is None


def test_seats_are_remembered_by_name(tmp_path):
    for seats in ([Seat("Fox", 6), Seat("Owl", 12)], [Seat("Fox", 3, (0.9, 0.5))]):
        TableSettingsFile(tmp_path).change(lambda old, seats=seats: old.with_seats(seats, None))
    assert TableSettingsFile(tmp_path).current.seats == (Seat("Fox", 3, (0.9, 0.5)), Seat("Owl", 12))
    with pytest.raises(SettingsError, match="from 0 to 12"):
        TableSettingsFile(tmp_path).change(lambda old: old.with_seats([Seat("Fox", 40)], None))


@pytest.mark.parametrize(("content", "cause"), [("{", "cannot be read"), (json.dumps({"version": 99}), "newer")])
def test_unreadable_settings_are_reported_and_left_untouched(tmp_path, content, cause):
    (tmp_path / "table.json").write_text(content)
    settings = TableSettingsFile(tmp_path)
    settings.change(lambda old: old.with_seats([Seat("Fox", 6)], None))
    assert cause in settings.problem
    assert (settings.current.seats, (tmp_path / "table.json").read_text()) == ((Seat("Fox", 6),), content)


def test_a_damaged_replay_is_named_and_hides_no_other(desk, tmp_path):
    path = tmp_path / "data" / "replays" / ("a" * 12) / f"{'b' * 12}.zip"
    path.parent.mkdir(parents=True)
    path.write_text("not a zip")
    assert desk.archive.of_game("a" * 12) == []
    with pytest.raises(ReplayError, match="is damaged"):
        desk.archive.open("b" * 12)


def test_fingers_on_a_pile_at_the_edge_win_it(umpire, scorekeeper, deck):
    scramble = Scramble(deck)
    scramble.script.take(scramble.cards[1], -1)
    scramble.cards[1] = scramble.cards[1].placed(scramble.fox.pile_mm - scramble.fox.person.facing * 15, 0)
    scramble.script.lay(scramble.cards[1])
    assert watch(umpire, scramble.race(5)).latest.call.player == "Fox"


def test_after_the_bell_the_sets_in_each_area_are_counted(desk, deck):
    scramble = Scramble(deck)
    for player, column, design, copies in ((scramble.fox, 0, 3, 3), (scramble.fox, 1, 50, 2), (scramble.owl, 0, 21, 2)):
        for row in range(copies):
            scramble.script.lay(card(deck.faces[design], 50, design).placed(player.set_place(column, row), 0))
    desk.scorekeeper.start(setup("twin-it", mode="timed"))
    desk.scorekeeper.play(Start())
    desk.scorekeeper.play(Bell())
    watch(CameraReferee(shipped_perception(), desk), scramble, 1)
    assert desk.scorekeeper.state()["scores"] == {"Fox": 3, "Owl": 1}


def test_twins_that_nobody_slapped_score_only_with_a_tap(umpire, scorekeeper, deck):
    scramble, umpire.desk.unattended_s = Scramble(deck), 0
    scramble.script.lay(card(deck.faces[50], 50, 50).placed(scramble.fox.pile_mm, 0))
    for row in range(2):
        scramble.script.lay(card(deck.faces[3], 50, 3).placed(scramble.fox.set_place(0, row), 0))
    (case,) = watch(umpire, scramble, 1).waiting
    assert scorekeeper.state()["scores"] == {"Fox": 0, "Owl": 0}
    tap(umpire, case, "Count it")
    assert scorekeeper.state()["scores"] == {"Fox": 1, "Owl": 0}
