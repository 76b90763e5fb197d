from itertools import islice

import cv2
import numpy as np
import pytest

from benchmarks.score import LayoutScore
from referee.observation.hands import TrackedHand
from referee.observation.observation import Need
from samples.art import paint
from samples.simulator.table import arms, arrange
from samples.simulator.table.camera import View
from samples.simulator.table.things import cut_out
from samples.simulator.twin_it.film import Film
from tests.staging import VIEW, photograph, place, rows_of, spotted_cloth
from vision.core.frame import Frame
from vision.core.jpeg import decode_jpeg, to_jpeg
from vision.hands.tracker import NO_HANDS, HandFrame
from vision.matching.faces import Face
from vision.tracking.cards import CardTracker
from vision.tracking.search import CardSearch
from vision.view.camera_motion import CameraTracker

PAIR_AND_TWO = [0, 30, 9, 0]


class Watcher:
    """Films a table at ten frames a second, with fresh noise in each. It finds no arms, but may be told of them."""

    def __init__(self, reader, things, needs=Need.TWINS, **scene):
        self.tracker = CardTracker(reader, needs)
        self.scene = scene
        self.frames = 0
        self.camera = None
        self.first = self.see(things, frames=1)

    def see(self, things, frames=3, alter=lambda image: image, arms=None, hands=()):
        for _ in range(frames):
            self.frames += 1
            shot = photograph(things, seed=self.frames, **self.scene)
            frame = Frame(alter(shot.image), self.frames / 10)
            mask = NO_HANDS.arms if arms is None else arms
            if self.camera is None or frame.size != self.size:
                self.camera = CameraTracker(frame)
                self.size = frame.size
            self.camera.update(frame, mask)
            self.table = self.tracker.update(
                frame, HandFrame(frame.time_s, hands, mask, 1, False, pose=self.camera.pose)
            )
        return self.table.layout


def arm_over(left, top, right, bottom):
    """A plain sleeve over a part of the picture, and its mask."""
    mask = np.zeros((VIEW.height, VIEW.width), np.uint8)
    mask[top:bottom, left:right] = 1
    return {"arms": mask, "alter": lambda image: np.where(mask[..., None], np.uint8([60, 40, 150]), image)}


def hand_at(x, y, speed=0):
    return (TrackedHand(0, (x, y), (0, 1), 110, 6, speed, True),)


def ids(layout):
    return sorted(card.id for card in layout.cards)


@pytest.fixture
def cards(deck):
    return rows_of(deck, PAIR_AND_TWO)


@pytest.fixture
def searches(reader, monkeypatch):
    """The size of each picture that the detector is given."""
    sizes = []
    fitted = reader.detector._fitted

    def noted(pyramid, *rest):
        sizes.append(pyramid.picture(1).size)
        return fitted(pyramid, *rest)

    monkeypatch.setattr(reader.detector, "_fitted", noted)
    return sizes


def test_a_still_table_is_searched_only_at_its_start_even_as_the_exposure_changes(reader, cards, searches):
    watcher = Watcher(reader, cards)
    assert watcher.see(cards) == watcher.first
    assert watcher.see(cards, alter=lambda image: cv2.multiply(image, (0.8, 0.9, 1.0, 0))) == watcher.first
    assert len(searches) == 1
    assert (watcher.see(cards, frames=15), len(searches)) == (watcher.first, 2)


def test_cards_that_a_first_frame_did_not_show_well_enough_are_found_a_second_later(reader, cards, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(CardSearch, "all_cards", lambda search, frame: [])
        watcher = Watcher(reader, cards)
    assert watcher.see(cards, frames=11).groups == ((0, 3),)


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


@pytest.mark.parametrize("surface", [None, spotted_cloth(40)], ids=["plain", "spotted"])
def test_a_card_of_the_first_frame_goes_once_half_its_place_is_bare_beside_an_arm(reader, cards, surface):
    watcher = Watcher(reader, cards, surface=surface)
    layout = watcher.see(cards[:3], frames=4, **arm_over(530, 0, 640, 400))
    assert (ids(layout), layout.groups) == ([0, 1, 2], ())


def test_a_card_that_a_hand_may_have_taken_loses_its_flag_until_it_shows_again(reader, cards):
    watcher = Watcher(reader, cards)
    arm = arm_over(470, 0, 640, 400)
    assert watcher.see(cards, hands=hand_at(530, 170, speed=12), **arm).groups == ((0, 3),)
    assert watcher.see(cards, frames=1, hands=hand_at(530, 170), **arm).groups == ((0, 3),)
    assert watcher.see(cards, frames=1, hands=hand_at(530, 20), **arm).groups == ()
    assert watcher.table.hidden == {3}
    assert (watcher.see(cards, frames=4).groups, watcher.table.hidden) == (((0, 3),), set())


def test_a_pair_that_is_pushed_together_beside_a_resting_hand_keeps_its_ids(reader, cards):
    watcher = Watcher(reader, cards)
    won = [cards[0].placed((0, 80), 0), cards[3].placed((50.5, 80), 0)]
    layout = watcher.see([*cards[1:3], *won], frames=5, hands=hand_at(500, 380), **arm_over(456, 280, 560, 400))
    assert (ids(layout), layout.groups, watcher.table.clear) == ([0, 1, 2, 3], ((0, 3),), True)


def test_a_card_shaped_print_that_was_always_there_is_no_card_when_one_leaves_it(reader, deck, cards, monkeypatch):
    print_, card = rows_of(deck, [45] * 6)[5], rows_of(deck, [60] * 6)[5]
    with monkeypatch.context() as patch:  # as when the whole frame shows it to be the cloth's
        patch.setattr(CardSearch, "all_cards", lambda search, frame: [])
        watcher = Watcher(reader, [print_])
    assert len(watcher.see([print_, card]).cards) == 1
    assert watcher.see([print_]).cards == ()


def test_a_dim_rooms_noise_hides_no_card_and_fades_from_its_face(reader, cards):
    watcher = Watcher(reader, cards, noise_levels=12)

    clean = photograph(cards, noise_levels=0).image

    def error():
        seen = watcher.tracker.sightings[0]
        return cv2.absdiff(seen.reading.face.picture, Face.cut(clean, seen.quad).picture).mean()

    first = error()
    assert watcher.see(cards, frames=8).groups == ((0, 3),)
    assert (error() < 0.85 * first, watcher.table.hidden) == (True, set())


def test_a_pair_stays_matched_when_the_picture_is_compressed_hard(reader, cards):
    watcher = Watcher(reader, cards)
    for _ in range(8):
        layout = watcher.see(cards, frames=1, alter=lambda image: decode_jpeg(to_jpeg(image, 12)))
        assert (ids(layout), layout.groups, layout.maybe) == ([0, 1, 2, 3], ((0, 3),), ())


def test_twins_and_colours_are_read_of_the_same_cards(reader, cards):
    watcher = Watcher(reader, cards, Need.TWINS | Need.COLOURS)
    layout = watcher.see([*cards[:3], cards[3].placed(place(5), 0.7)])
    assert (layout.groups, sorted(watcher.table.measures)) == (((0, 3),), [0, 1, 2, 3])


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
    tracker, lit = CardTracker(reader, Need.TWINS), photograph(cards).image
    for number, image in enumerate([lit // 60, lit, lit, lit]):
        layout = tracker.update(Frame(image, number / 10)).layout
    assert (len(layout.cards), len(layout.groups)) == (4, 1)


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
    tracker = CardTracker(reader, Need.TWINS)
    for take in islice(Film(1, deck, View(960, 540, 1.4, 15), cards=14, rate_hz=10), 121):
        layout = tracker.update(take.frame).layout
    score = LayoutScore().add(layout, take.resting)
    assert (score.cards_found, score.invented, score.false_pairs) == (score.cards, 0, 0)
    assert score.pairs_found == score.pairs > 0
