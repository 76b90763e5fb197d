"""From a film's pixels to the journal and the replays."""

import json
from contextlib import closing

import cv2
import pytest

from referee.core.seats import Seat, nearest_seat
from tabletop.engine.referee import CameraReferee
from tabletop.evidence.replays.cache import find
from tabletop.evidence.replays.clip import as_webm
from tabletop.evidence.replays.store import ReplayError, ReplayStore
from tabletop.storage.settings_file import SettingsError
from tabletop.storage.table_settings import TableSettingsFile
from tests.filming import LANDS_S, RATE_HZ, Scramble
from tests.overhead import OverheadCamera
from tests.playing import setup


@pytest.fixture
def camera(engine, family):
    family.start(setup("twin-it"))
    return OverheadCamera(engine)


@pytest.fixture
def play(camera, family):
    """Seats the players and films their scramble. Returns the last snapshot."""

    def seated(scramble, duration_s=2.6):
        family.sit(scramble.kitchen.seats)
        return camera.film(scramble.frames(duration_s))

    return seated


def test_a_ruling_is_journalled_can_be_overruled_and_is_kept_with_its_game(app, family, play, deck, tmp_path):
    ruling = play(Scramble(deck).race(5)).latest
    assert (family.scores, family.scoresheet["recent"][0]["source"]) == (
        {"Fox": 1, "Owl": 0},
        "camera",
    )
    for label, scores in (("Owl wins it", [0, 1]), ("No claim", [0, 0]), ("Fox wins it", [1, 0])):
        family.answer(ruling, label)
        assert list(family.scores.values()) == scores
    app.replays.close()
    with closing(ReplayStore(app.folder, None)) as store:
        (info,) = store.of_game(family.game_id)
        assert [spot.gap_ms for spot in info.spots] == pytest.approx([5000 / RATE_HZ] * 2, abs=40)
        (tmp_path / "clip.webm").write_bytes(as_webm(store.open(info.id)))
    clip = cv2.VideoCapture(str(tmp_path / "clip.webm"))
    assert sum(1 for _ in iter(lambda: clip.read()[0], False)) > 2 * len(info.times_ms)


def test_a_dead_heat_goes_to_the_hands_underneath(family, play, deck):
    assert (play(Scramble(deck).race(0), 1.5).latest.verdict, family.scores) == ("won", {"Fox": 1, "Owl": 0})


def test_a_hand_that_lands_after_the_ruling_is_added_to_its_replay(engine, family, play, deck):
    ruling = play(Scramble(deck).race(12)).latest
    (replay,) = (each for each in engine.snapshot.replays if each.contested)
    assert (replay.info.id, family.scores) == (ruling.id, {"Fox": 1, "Owl": 0})
    assert [spot.gap_ms for spot in replay.info.spots] == pytest.approx([12000 / RATE_HZ] * 2, abs=40)


def test_nothing_is_ruled_until_the_seats_are_set_but_the_replay_is_there(engine, camera, deck):
    assert camera.film(Scramble(deck).race(5).frames()).latest is None
    replay_id = engine.run(CameraReferee.last_scramble)
    info = find(engine.snapshot.replays, replay_id).info
    assert (info.verdict, [len(spot.landings) for spot in info.spots]) == (None, [2, 2])
    assert info.times_ms == pytest.approx([index * 1000 / RATE_HZ for index in range(len(info.times_ms))], abs=0.1)


def test_a_card_slapped_as_it_lands_is_won(family, play, deck):
    scramble = Scramble(deck)
    twin = scramble.cards[1]
    scramble.script.lying = [each for each in scramble.script.lying if each[0] is not twin]
    top = scramble.cards[2].placed(scramble.owl.pile_mm, 0)
    scramble.script.lay(top)
    _, laid_s = scramble.do.carry(0.3, scramble.owl.hands[0], top, twin)
    play(scramble.race(None, lands_s=laid_s + 0.18), laid_s + 3)
    assert family.scores == {"Fox": 1, "Owl": 0}


def test_fidgeting_is_seen_and_replayed_but_is_no_claim(camera, family, deck):
    scramble = Scramble(deck)
    _, tidied_s = scramble.do.tidy(LANDS_S, scramble.fox, scramble.cards[1:])
    family.sit(scramble.kitchen.seats)
    snapshots = list(camera.filming(scramble.frames(scramble.do.fidget(tidied_s, scramble.owl) + 1)))
    rested = {contact.hand: contact.clock for each in snapshots for contact in each.hands.contacts}
    last = snapshots[-1]
    assert [nearest_seat(last.seats, clock).name for clock in rested.values()] == ["Fox", "Fox", "Owl"]
    assert [(ruling.verdict, str(ruling.headline)) for ruling in last.rulings] == [(None, "I saw no claim here.")]
    assert (last.latest, last.waiting, [replay.info.verdict for replay in last.replays]) == (None, (), [None])
    assert (family.kinds, family.scores) == (["flip"] * 3, {"Fox": 0, "Owl": 0})  # the three cards that lay there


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
    assert cause in str(settings.problem)
    assert (settings.current.seats, (tmp_path / "table.json").read_text()) == ((Seat("Fox", 6),), content)


def test_a_damaged_replay_is_named_and_hides_no_other(app, tmp_path):
    path = tmp_path / "data" / "replays" / ("a" * 12) / f"{'b' * 12}.zip"
    path.parent.mkdir(parents=True)
    path.write_text("not a zip")
    assert app.replays.of_game("a" * 12) == []
    with pytest.raises(ReplayError, match="is damaged"):
        app.replays.open("b" * 12)


def test_fingers_on_a_pile_at_the_edge_win_it(play, deck):
    scramble = Scramble(deck)
    scramble.script.take(scramble.cards[1], -1)
    scramble.cards[1] = scramble.cards[1].placed(scramble.fox.pile_mm - scramble.fox.person.facing * 15, 0)
    scramble.script.lay(scramble.cards[1])
    assert play(scramble.race(5)).latest.player == "Fox"
