from itertools import islice

import cv2
import numpy as np
import pytest

from benchmarks.score import Score
from samples.art import paint
from samples.simulator.table import arms, arrange
from samples.simulator.table.camera import View
from samples.simulator.table.things import cut_out
from samples.simulator.twin_it.film import Film
from tests.staging import photograph, place, rows_of
from vision.core.frame import Frame
from vision.tracking.cards import CardTracker

PAIR_AND_TWO = [0, 30, 9, 0]


class Watcher:
    """Films a table at ten frames a second, with fresh noise in each."""

    def __init__(self, reader, things):
        self.tracker, self.frames = CardTracker(reader), 0
        self.first = self.see(things, frames=1)

    def see(self, things, frames=3, alter=lambda image: image):
        for _ in range(frames):
            self.frames += 1
            layout = self.tracker.update(Frame(alter(photograph(things, seed=self.frames).image), self.frames / 10))
        return layout


def ids(layout):
    return sorted(card.id for card in layout.cards)


@pytest.fixture
def cards(deck):
    return rows_of(deck, PAIR_AND_TWO)


@pytest.fixture
def searches(reader, monkeypatch):
    """The size of each picture that the detector is given."""
    sizes, search = [], reader.detector._search
    monkeypatch.setattr(
        reader.detector, "_search", lambda each, finest: (sizes.append(each.picture(1).size), search(each, finest))[1]
    )
    return sizes


def test_a_still_table_is_read_once_even_as_the_exposure_changes(reader, cards, searches):
    watcher = Watcher(reader, cards)
    assert watcher.see(cards) == watcher.first
    assert watcher.see(cards, alter=lambda image: cv2.multiply(image, (0.8, 0.9, 1.0, 0))) == watcher.first
    assert len(searches) == 1


def test_a_new_twin_is_flagged_and_only_its_surroundings_are_searched(reader, deck, cards, searches):
    watcher = Watcher(reader, cards)
    layout = watcher.see(rows_of(deck, [*PAIR_AND_TWO, 9]), frames=2)
    assert layout.groups == ((0, 3), (2, 4))
    assert layout.cards[:4] == watcher.first.cards
    assert max(searches[1:]) < 0.5 * searches[0]


@pytest.mark.parametrize("seed", range(3))
def test_identities_and_flags_hold_while_an_arm_passes_and_rests(reader, cards, seed):
    watcher, limb = Watcher(reader, cards), arms.arm(np.random.default_rng(seed))
    for x in [*range(130, -130, -40), *[-125] * 25, *range(-125, 400, 90)]:
        layout = watcher.see([*cards, arms.reach(limb, np.array([x, -50]), 0, 20)], frames=1)
        assert (ids(layout), layout.groups) == ([0, 1, 2, 3], ((0, 3),))


def test_flags_hold_under_something_that_is_no_arm(reader, cards):
    lid = cut_out(paint.blank(64, 64, (40, 30, 160)), 130, "clutter").placed(place(0), 0.2)
    layout = Watcher(reader, cards).see([*cards, lid], frames=30)
    assert layout.groups == ((0, 3),)


def test_a_card_taken_away_takes_its_flag_along(reader, cards):
    layout = Watcher(reader, cards).see(cards[:3], frames=7)
    assert (ids(layout), layout.groups) == ([0, 1, 2], ())


def test_a_card_turned_over_to_a_look_alike_is_a_new_card(reader, deck, cards):
    layout = Watcher(reader, cards).see(rows_of(deck, [0, 30, 9, 1]))
    assert (ids(layout), layout.groups) == ([0, 1, 2, 4], ())


def test_a_moved_card_keeps_its_identity(reader, cards):
    layout = Watcher(reader, cards).see([*cards[:3], cards[3].placed(place(5), 0.7)])
    assert (ids(layout), layout.groups) == ([0, 1, 2, 3], ((0, 3),))


def test_a_card_moved_under_an_arm_does_not_pair_with_where_it_was(reader, cards):
    watcher, moved = Watcher(reader, cards[:3]), [cards[0], cards[1], cards[2].placed(place(4), 0.2)]
    limb = arms.reach(arms.arm(np.random.default_rng(0)), np.array(place(2)) + (15, 0), 0, 10)
    for things in [[*moved, limb]] * 5 + [moved] * 7:
        layout = watcher.see(things, frames=1)
        assert layout.groups == ()
    assert ids(layout) == [0, 1, 2]


def test_a_card_turned_over_under_a_hand_is_read_once_the_hand_has_left(reader, deck, cards):
    watcher, turned = Watcher(reader, cards), rows_of(deck, [0, 30, 9, 9])
    limb = arms.arm(np.random.default_rng(0))
    for y in (-50, 0, 40, 70, 100, 300):
        watcher.see([*turned, arms.reach(limb, np.array([123, y]), np.pi / 2, 10)], frames=2)
    assert watcher.see(turned).groups == ((2, 4),)


def test_touching_cards_swept_up_together_are_soon_gone(reader, deck):
    rng = np.random.default_rng(0)
    watcher = Watcher(reader, arrange.grid(rng, rows_of(deck, [0, 30, 9, 0, 45, 60]), 3, gap_mm=2))
    assert len(watcher.first.cards) == 6
    assert watcher.see([], frames=7).cards == ()


def test_cards_are_found_when_the_lamp_comes_on(reader, cards):
    tracker, lit = CardTracker(reader), photograph(cards).image
    for number, image in enumerate([lit // 60, lit, lit, lit]):
        layout = tracker.update(Frame(image, number / 10))
    assert (len(layout.cards), len(layout.groups)) == (4, 1)


def test_an_earlier_frame_shows_at_once_whether_a_new_card_rests(reader, cards):
    for x_before, groups in ((0, ((0, 3),)), (6, ())):
        now, before = (photograph([*cards[:3], cards[3].placed((x, 50), 0)], seed=x + 1).image for x in (0, x_before))
        assert Watcher(reader, cards[:3]).tracker.update(Frame(now, 1), Frame(before, 0.9)).groups == groups


def test_a_sliding_card_is_not_flagged_until_it_rests(reader, cards):
    watcher = Watcher(reader, cards[:3])
    for x in range(120, -60, -25):
        assert watcher.see([*cards[:3], cards[3].placed((x, 50), 0)], frames=1).groups == ()
    assert watcher.see([*cards[:3], cards[3].placed((-55, 50), 0)]).groups == ((0, 3),)


@pytest.mark.parametrize("shift_px", [3, 60])
def test_a_nudged_camera_keeps_every_identity(reader, cards, shift_px):
    watcher = Watcher(reader, cards)
    layout = watcher.see(cards, alter=lambda image: np.roll(image, shift_px, axis=0))
    assert (ids(layout), layout.groups) == ([0, 1, 2, 3], ((0, 3),))
    for before, after in zip(watcher.first.cards, sorted(layout.cards, key=lambda card: card.id), strict=True):
        assert np.mean(after.corners, axis=0) - np.mean(before.corners, axis=0) == pytest.approx((0, shift_px), abs=1.5)


def test_cards_are_known_again_after_the_table_was_hidden(reader, cards):
    watcher = Watcher(reader, cards)
    assert watcher.see([], frames=40).cards == ()
    assert ids(watcher.see(cards)) == [0, 1, 2, 3]


def test_a_turned_phone_starts_afresh(reader, cards):
    layout = Watcher(reader, cards).see(cards, alter=lambda image: np.rot90(image).copy())
    assert (layout.width, len(layout.cards), len(layout.groups)) == (400, 4, 1)


def test_a_filmed_game_is_followed(reader, deck):
    tracker = CardTracker(reader)
    for take in islice(Film(1, deck, View(960, 540, 1.4, 15), cards=14, rate_hz=10), 121):
        layout = tracker.update(take.frame)
    score = Score().add(layout, take.resting)
    assert (score.cards_found, score.invented, score.false_pairs) == (score.cards, 0, 0)
    assert score.pairs_found == score.pairs > 0
