"""Each table is wholly right: every card, no other, and exactly the true pairs."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from benchmarks.score import LayoutScore
from benchmarks.tables import SUITES, unseen_deck
from models.training.prints import foiled
from models.training.props import faceted_die
from samples.art import paint
from samples.art.twin_it.designs import PALETTE
from samples.simulator import other_cards
from samples.simulator.table import arrange, surfaces
from samples.simulator.table.camera import View
from samples.simulator.table.things import Thing, card
from samples.simulator.twin_it import tables
from tests.staging import photograph, place, rows_of, spotted_cloth

DESIGNS = [0, 1, 2, 3, 4, 0, 5, 2]
WOOD = surfaces.timber(np.random.default_rng(0), 640, 640, (60, 100, 150), 0.08)


def assert_right(reader, shot):
    score = LayoutScore().add(reader.read(shot.image), shot.cards)
    assert score.tables_right, str(score)


def picture(design, rim=(240, 240, 240)):
    art = cv2.resize(other_cards.tile_card(3, np.random.default_rng(design)), (112, 152))
    return cv2.copyMakeBorder(art, 8, 8, 8, 8, cv2.BORDER_CONSTANT, value=rim)


def laid(face):
    return [card(face(design), 48, design).placed(place(i), 0.1 * i - 0.3) for i, design in enumerate(DESIGNS)]


def outline(under, margin_mm, film, line):
    """A clear holder, or with no film a printed zone."""
    pixels = np.full((130, 100, 4), (240, 240, 240, film), np.uint8)
    cv2.rectangle(pixels, (0, 0), (99, 129), (240, 240, 240, line), 3)
    size_mm = tuple(np.add(under.size_mm, 2 * margin_mm))
    return Thing(pixels, size_mm, "clutter", under.at_mm, under.angle_rad, thickness_mm=0, casts_shadow=False)


@pytest.mark.parametrize("pitch_px", [12, 30, 80])
def test_on_a_spotted_cloth(reader, deck, pitch_px):
    assert_right(reader, photograph(rows_of(deck, [0, 30, 9, 9, 45, 0, 60, 9]), surface=spotted_cloth(pitch_px)))


@pytest.mark.parametrize("seed", [0, 1])
def test_a_whole_table_of_unseen_look_alikes_on_an_unseen_cloth(reader, seed):
    assert_right(reader, tables.photograph(seed, unseen_deck(7), SUITES["80-cloth"]))


@pytest.mark.parametrize("pitch_px", [40, 85])
def test_a_checked_cloth_has_no_cards(reader, pitch_px):
    threads = np.arange(640) // pitch_px % 2
    cloth = np.uint8([(235, 235, 235), (150, 130, 215), (50, 40, 190)])[threads + threads[:, None]]
    layout = reader.read(photograph([], surface=cloth).image)
    assert (layout.cards, layout.camouflaged) == ((), False)


@pytest.mark.parametrize(("designs", "gap_mm"), [((9, 9), 4), ((9, 10), 4), ((30, 30), 1), ((45, 60), 0.5)])
def test_two_cards_from_close_by(reader, deck, designs, gap_mm):
    cards = [card(deck.designs[design].draw(384), 50, design) for design in designs]
    assert_right(reader, photograph(arrange.grid(np.random.default_rng(0), cards, 2, gap_mm), View(1200, 900, 8), WOOD))


def test_some_copies_in_holders(reader):
    cards = laid(picture)
    assert_right(reader, photograph([*(outline(each, 4, 30, 130) for each in cards[:4]), *cards], surface=WOOD))


@pytest.mark.parametrize(("rim", "table"), [((22, 20, 20), (38, 34, 34)), ((225, 235, 240), (205, 220, 230))])
def test_a_border_much_like_the_table(reader, rim, table):
    assert_right(reader, photograph(laid(lambda design: picture(design, rim)), surface=paint.blank(8, 8, table)))


def test_the_empty_zones_of_a_mat_are_no_cards(reader):
    cards = laid(picture)
    assert_right(reader, photograph([*(outline(each, 4, 0, 255) for each in cards), cards[0], cards[3], cards[5]]))


def test_the_gap_in_a_grid_is_no_card(reader):
    cards = arrange.grid(np.random.default_rng(0), [card(picture(i % 9), 48, i % 9) for i in range(15)], 5, 1.5)
    assert_right(reader, photograph(cards[:7] + cards[8:], surface=WOOD))


@pytest.mark.xfail(strict=True, reason="white cards that are half hidden, with hardly a shadow between, are missed")
def test_each_card_of_a_fan_is_found(reader):
    turns = np.linspace(-0.5, 0.5, 5)
    faces = [card(other_cards.playing_face(1, rank, rank % 4), 56, rank) for rank in range(2, 7)]
    fan = [each.placed((115 * np.sin(t), 100 - 115 * np.cos(t)), t) for each, t in zip(faces, turns, strict=True)]
    shot = photograph(fan)
    middles = np.array([each.middle for each in reader.read(shot.image).cards])
    assert len(middles) == 5
    assert max(np.hypot(*(middles - true.corners.mean(axis=0)).T).min() for true in shot.cards) < 8


def test_from_a_low_phone(reader, deck):
    assert_right(reader, photograph(rows_of(deck, [0, 30, 9, 9, 45, 0, 60, 9]), View(960, 480, 2.1, 55, 0, 0.9)))


def test_a_foil_sheen_does_not_part_twins(reader):
    rng = np.random.default_rng(0)
    assert_right(reader, photograph(laid(lambda design: foiled(rng, picture(design), 0.3)), surface=WOOD))


def test_five_repeats_are_not_six(reader):
    def board(design):
        squares = np.arange(120) * (5 + design % 2) // 120
        return np.uint8(PALETTE)[(squares + squares[:, None]) % 2 + 2]

    assert_right(reader, photograph([replace(each, design=each.design % 2) for each in laid(board)]))


def test_one_stroke_more_is_another_face(reader):
    def tally(design):
        face = picture(7)
        face[12:56, 12:-12] = 240
        for x in range(design % 3 + 2):
            paint.stroke(face, np.array([[30 + 22 * x, 20], [34 + 22 * x, 48]]), (40, 30, 30), 5)
        return face

    assert_right(reader, photograph([replace(each, design=each.design % 3) for each in laid(tally)]))


@pytest.mark.xfail(strict=True, reason="one of these two pairs is lost under its dice")
def test_a_die_on_a_card_is_covered_and_not_compared(reader):
    rng, cards = (
        np.random.default_rng(0),
        laid(lambda design: other_cards.trading_card(1, np.random.default_rng(design))),
    )
    dice = [faceted_die(rng, (40, 40, 190)).placed(np.add(cards[i].at_mm, (i, 12)), i) for i in (0, 2, 7)]
    assert_right(reader, photograph(cards + dice, surface=WOOD))
