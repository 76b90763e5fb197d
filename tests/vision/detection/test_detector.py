import numpy as np
import pytest

from benchmarks.score import LayoutScore
from benchmarks.tables import SUITES, unseen_deck
from samples.art import paint
from samples.simulator import other_cards
from samples.simulator.table import arms, arrange, clutter, surfaces
from samples.simulator.table.camera import View
from samples.simulator.table.things import card
from samples.simulator.twin_it import tables
from tests.staging import VIEW, photograph, place, rows_of
from vision.core import quads
from vision.detection.detector import _can_show
from vision.detection.edges import EdgeFit
from vision.detection.maps import level_for
from vision.detection.mending import fit_in_shape
from vision.detection.plane import fit_plane
from vision.detection.pyramid import Pyramid


def score(reader, shot):
    return LayoutScore().add(reader.read(shot.image), shot.cards)


def assert_all_found(reader, shot):
    result = score(reader, shot)
    assert (result.cards_found, result.invented) == (len(shot.cards), 0)


@pytest.mark.parametrize("kind", other_cards.KINDS)
def test_cards_of_any_artwork_are_found(reader, kind):
    rng = np.random.default_rng(1)
    assert_all_found(reader, photograph([card(kind(5, rng), 48).placed(place(i), i * 0.1) for i in range(8)]))


@pytest.mark.parametrize(
    "surface",
    [
        paint.blank(8, 8, (232, 232, 232)),
        surfaces.timber(np.random.default_rng(0), 640, 640, (190, 215, 235), 0.05),
        surfaces.gingham(np.random.default_rng(3), 640, 640),
    ],
    ids=["white", "pale wood", "gingham"],
)
def test_white_cards_need_no_dark_mat(reader, surface):
    cards = [card(other_cards.playing_face(1, i, i % 4), 48).placed(place(i), i * 0.1) for i in range(8)]
    assert_all_found(reader, photograph(cards, surface=surface))


def test_135_cards_40_px_wide(reader, deck):
    rng = np.random.default_rng(0)
    view = View(1280, 720, 0.8)
    result = score(reader, photograph(arrange.scatter(rng, view, tables.deal(rng, deck, 135), margin_px=30), view))
    assert (result.cards_found, result.invented) == (135, 0)


@pytest.mark.parametrize("design", [3, 30, 42])
def test_one_card_filling_the_frame(reader, deck, design):
    assert_all_found(reader, photograph([card(deck.faces[design], 50).placed((0, 0), 0.03)], View(800, 720, 13)))


def test_cards_that_touch(reader, deck):
    rng = np.random.default_rng(0)
    assert_all_found(reader, photograph(arrange.grid(rng, tables.deal(rng, deck, 15), 5, gap_mm=0.5, untidiness=0.1)))


@pytest.mark.parametrize(("seed", "deck_seed"), [(110, 100), (203, 203)])
def test_a_card_of_a_few_large_motifs_is_found(reader, seed, deck_seed):
    shot = tables.photograph(seed, unseen_deck(deck_seed), tables.PhotoConditions())
    result = score(reader, shot)
    assert (result.cards_found, result.invented) == (45, 0)
    assert max(result.corner_errors_px) < 8


@pytest.mark.parametrize(
    ("suite", "seed", "deck_seed"),
    [("80-cloth", 140, 100), ("55", 130, 100), ("55", 228, 203), ("80-cloth", 157, 102), ("55-cloth", 179, 104)],
    ids=["ink like the cloth", "ink like the table", "a keyboard", "a skewed outline", "a side that hardly shows"],
)
def test_the_other_cards_shape_settles_a_doubtful_one(reader, suite, seed, deck_seed):
    result = score(reader, tables.photograph(seed, unseen_deck(deck_seed), SUITES[suite]))
    assert (result.cards_found, result.invented) == (result.cards, 0)
    assert max(result.corner_errors_px) < 0.1 * SUITES[suite].card_px


@pytest.mark.parametrize(
    ("outer", "middle", "shown"),
    [((16, 28), (15.5, 21), [True, False, True]), ((10, 19), (16, 28), [True, True, True])],
    ids=["rows of their pattern", "a third card on top"],
)
def test_an_outline_across_two_cards_is_one_only_if_it_hides_their_sides(outer, middle, shown):
    square = np.array([(0, 0), (50, 0), (50, 50), (0, 50)], float)
    fits = [EdgeFit(square + (x, 0), *sides, 0, 0) for x, sides in ((0, outer), (27, middle), (54, outer))]
    assert _can_show(fits).tolist() == shown


@pytest.mark.parametrize(("turn", "shift"), [(0, 0.1), (0.15, 0), (0.5, 0.05), (-0.7, 0)])
def test_an_outline_of_the_decks_shape_finds_its_card_from_any_angle(reader, shot, turn, shift):
    true = [card.corners for card in shot.cards]
    plane = fit_plane(true)
    starts = [[plane.beside(plane.turned(quad, turn), shift)] for quad in true]
    fits = fit_in_shape(reader.detector.refiner, Pyramid(shot.image), plane, starts)
    assert min(quads.overlap(fit.quad, quad) for fit, quad in zip(fits, true, strict=True)) > 0.95


NO_PEERS = pytest.mark.xfail(strict=True, reason="with no other card to show the deck's shape, the two pass for one")


@pytest.mark.parametrize("others", [3, pytest.param(0, marks=NO_PEERS)])
def test_a_card_30_percent_covered_gets_its_whole_outline(reader, deck, others):
    overlapping = [card(deck.faces[12], 50).placed((0, 45), 0), card(deck.faces[33], 50).placed((33, 53), 0.1)]
    shot = photograph(overlapping + rows_of(deck, [0, 9, 30][:others]))
    assert shot.cards[0].visible_share < 0.73
    assert_all_found(reader, shot)
    assert max(score(reader, shot).corner_errors_px) < 5


@pytest.mark.parametrize("tilt_deg", [0, 45])
def test_corners_are_within_half_a_pixel(reader, deck, tilt_deg):
    result = score(reader, photograph(rows_of(deck, range(0, 120, 15)), View(720, 400, 1.6, tilt_deg)))
    assert result.cards_found == 8
    assert np.median(result.corner_errors_px) <= 0.5


def test_clutter_is_not_cards(reader, deck):
    rng = np.random.default_rng(2)
    mess = [clutter.chip(rng), clutter.die(rng), clutter.pen(rng), clutter.round_thing(rng)]
    things = [thing.placed(place(4 + i), 1.5) for i, thing in enumerate(mess)]
    assert_all_found(reader, photograph(things + rows_of(deck, [0, 9, 30, 45])))


@pytest.mark.parametrize("size", [(400, 640), (1, 1), (3, 2000)])
def test_an_empty_picture_has_no_cards(reader, size):
    assert reader.read(np.full((*size, 3), 120, np.uint8)).cards == ()


@pytest.mark.parametrize("seed", [0, 1, 2, 3])
def test_the_arm_map_shows_the_arm_and_not_its_shadow(reader, deck, seed):
    limb = arms.reach(arms.arm(np.random.default_rng(seed)), np.zeros(2), seed * 1.5, lift_mm=40)
    shot = photograph([*rows_of(deck, range(8)), limb])
    level = level_for(shot.cards[0].corners, reader.detector.detect(shot.image).levels)
    true = shot.arms > 0
    pixels = np.indices(true.shape)[::-1].reshape(2, -1).T.astype(float)
    seen = quads.sampled(level.arm, level.on_maps(pixels).reshape(*true.shape, 2).astype(np.float32)) > 0.5
    assert (seen & true).sum() / (seen | true).sum() > 0.75


def test_corners_run_clockwise_within_the_picture(reader, shot):
    cards = reader.read(shot.image).cards
    assert len(cards) == 8
    for found, true in zip(cards, shot.cards, strict=True):
        corners = np.array(found.corners)
        assert corners.mean(axis=0) == pytest.approx(true.corners.mean(axis=0), abs=1)
        (ax, ay), (bx, by) = corners[1] - corners[0], corners[2] - corners[1]
        assert ax * by - ay * bx > 0
        assert quads.width(corners) == pytest.approx(50 * VIEW.px_per_mm, rel=0.1)


LOW_PHONE = View(1280, 720, 1.7, 45, 0, 0.75)


def piles_of(deck, designs, places_px):
    places = LOW_PHONE.to_table(np.array(places_px))
    cards = [card(deck.faces[design], 50, design).placed(at, 0) for design, at in zip(designs, places, strict=True)]
    return [thing for top in cards for thing in arrange.pile(np.random.default_rng(0), top, cards[:3], 6)]


def test_a_low_phone_matches_a_far_piles_top_and_parts_far_cards_that_touch(reader, deck):
    piles = piles_of(deck, (3, 40, 77, 3), [[640, 610], [220, 240], [1060, 240], [640, 50]])
    far, *middle = LOW_PHONE.to_table(np.array([[450, 55], [500, 330], [700, 200], [800, 400]]))
    places = (far, far + (0, 53), *middle)
    loose = [card(deck.faces[n], 50, n).placed(at, 0) for n, at in zip((9, 9, 40, 77, 20), places, strict=True)]
    result = score(reader, photograph(piles + loose, LOW_PHONE, surfaces.oak(np.random.default_rng(0), 640, 640)))
    assert (result.cards_found, result.invented, result.pairs_found, result.false_pairs) == (9, 0, 4, 0)


def test_a_tilted_camera_finds_the_far_piles_of_a_new_game(reader, deck):
    piles = piles_of(deck, (3, 40, 77), [[640, 610], [220, 240], [1060, 240]])
    shot = photograph(piles, LOW_PHONE, surfaces.oak(np.random.default_rng(0), 640, 640))
    assert len(reader.read(shot.image).cards) == 3
