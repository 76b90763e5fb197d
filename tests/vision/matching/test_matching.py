from dataclasses import replace
from itertools import combinations

import cv2
import numpy as np
import pytest

from benchmarks.score import LayoutScore
from referee.observation.layout import Doubt
from samples.art import paint
from samples.art.twin_it.deck import make_deck
from samples.art.twin_it.designs import PALETTE, TWISTS, Design, look_alike
from samples.art.twin_it.patterns import HELD_OUT_FAMILIES
from samples.simulator import other_cards
from samples.simulator.table.camera import View
from samples.simulator.table.things import card
from samples.simulator.twin_it import tables
from tests.staging import SHOT_GROUPS, VIEW, photograph, place, rows_of
from vision.matching.faces import FACE_PX, Face
from vision.matching.groups import group_faces
from vision.matching.legibility import Reading
from vision.matching.matcher import DIFFERENT, SAME


def groups(reader, shot):
    return [list(group) for group in reader.read(shot.image).groups]


def laid(faces):
    return [card(face, 50).placed(place(i), i * np.pi / 2) for i, face in enumerate(faces)]


def test_a_pair_and_a_treble(reader, shot):
    assert groups(reader, shot) == SHOT_GROUPS


@pytest.mark.parametrize("family", ["loops", "confetti"])
@pytest.mark.parametrize("twist", TWISTS)
def test_look_alikes_are_told_apart_in_all_four_turns(reader, family, twist):
    design = Design(family, seed=4, repeats=4, inks=PALETTE[1:])
    other = look_alike(np.random.default_rng(0), design, twist)
    assert groups(reader, photograph(laid([design.draw()] * 4 + [other.draw()] * 4))) == [[0, 1, 2, 3], [4, 5, 6, 7]]


def test_a_printed_disc_that_passes_for_a_counter_does_not_part_twins(reader):
    """Little else is on the card, so what is left once the disc is left out proves nothing."""
    picture = paint.blank(FACE_PX, FACE_PX, (225, 235, 235))
    cv2.circle(picture, (FACE_PX // 2,) * 2, FACE_PX // 5, (20, 200, 235), cv2.FILLED)
    nothing = np.zeros((FACE_PX, FACE_PX), np.float32)
    disc = cv2.circle(nothing.copy(), (FACE_PX // 2,) * 2, FACE_PX // 4, 1, cv2.FILLED)
    assert reader.matcher.compare(Face(picture, disc, 90), Face(picture, nothing, 90)).odds > SAME


def test_twins_match_across_uneven_light(reader, deck):
    warm_to_dim_blue = np.linspace((0.6, 0.95, 1.2), (0.4, 0.3, 0.25), VIEW.width, dtype=np.float32)
    gain = np.tile(warm_to_dim_blue, (VIEW.height, 1, 1))
    gain[:, 110:250] *= 0.55  # a hard shadow across two cards
    assert groups(reader, photograph(rows_of(deck, [0, 30, 9, 9, 45, 0, 60, 9]), gain=gain)) == SHOT_GROUPS


@pytest.mark.parametrize("design", [9, 45])
def test_a_veil_of_glare_neither_parts_twins_nor_joins_look_alikes(reader, deck, design):
    own = deck.designs[design]
    others = [look_alike(np.random.default_rng(0), own, twist) for twist in TWISTS]
    shots = [photograph(laid([each.draw()])) for each in (own, *others)]
    clear, *strangers = (Face.cut(shot.image, shot.cards[0].corners) for shot in shots)
    veiled = clear.veiled(0.6)
    assert veiled.contrast == pytest.approx(0.4 * clear.contrast, rel=0.05)
    assert reader.matcher.odds(clear, veiled) > SAME
    assert all(reader.matcher.odds(each, veiled) <= SAME for each in strangers)


def test_symbols_that_differ_in_one_trait_are_not_a_pair(reader):
    traits = [(0, 0, 1, 2), (1, 0, 1, 2), (0, 1, 1, 2), (0, 0, 2, 2), (0, 0, 1, 1), (0, 0, 1, 0), (0, 0, 1, 2)]
    cards = [card(other_cards.symbol_face(2, *each), 52).placed(place(i), 0) for i, each in enumerate(traits)]
    assert groups(reader, photograph(cards)) == [[0, 6]]


def test_plain_backs_are_not_a_pair(reader):
    layout = reader.read(photograph(laid([paint.blank(128, 128, (200, 200, 205))] * 3)).image)
    assert (len(layout.cards), layout.groups) == (3, ())


@pytest.fixture(scope="module")
def unseen(reader):
    """Four tables of design families and surfaces that no network was trained on, and what was read on each."""
    strangers = make_deck(7, HELD_OUT_FAMILIES)
    shots = [tables.photograph(seed, strangers, tables.PhotoConditions()) for seed in range(4)]
    return [(reader.read(shot.image), shot.cards) for shot in shots]


def total(unseen):
    score = LayoutScore()
    for layout, truth in unseen:
        score.add(layout, truth)
    return score


def test_on_unseen_tables_cards_are_found_and_no_false_pair_is_flagged(unseen):
    score = total(unseen)
    assert score.cards_found >= 0.98 * score.cards
    assert score.false_pairs == 0


def test_on_unseen_tables_every_true_pair_is_flagged_or_called_unsure(unseen):
    hedged = LayoutScore()
    for layout, truth in unseen:
        hedged.add(replace(layout, groups=layout.groups + layout.maybe), truth)
    assert hedged.pairs_found == hedged.pairs > 20


def test_on_unseen_tables_95_percent_of_true_pairs_are_flagged(unseen):
    score = total(unseen)
    assert score.pairs_found >= 0.95 * score.pairs


@pytest.mark.parametrize(
    ("doubt", "faults"),
    [
        (Doubt.SMALL, {"view": View(320, 200, 0.48)}),
        (Doubt.BLURRED, {"blur_px": 4.5}),
        (Doubt.GLARE, {"glare": np.full((VIEW.height, VIEW.width), 0.8, np.float32)}),
    ],
)
def test_a_face_that_cannot_be_read_is_unsure(reader, deck, doubt, faults):
    shot = photograph(rows_of(deck, [9, 9]), **faults)
    assert [Reading(Face.cut(shot.image, true.corners)).doubt for true in shot.cards] == [doubt] * 2
    assert groups(reader, shot) == []


def test_a_covered_face_is_unsure_and_in_no_group(reader, deck):
    twin, covered, _, _, *others = rows_of(deck, [9, 9, 0, 0, 0, 45, 60])
    cover = card(deck.faces[33], 50).placed(np.add(covered.at_mm, (29, 3)), 0.1)
    layout = reader.read(photograph([twin, covered, cover, *others]).image)
    assert [found.unsure for found in layout.cards] == [None, Doubt.COVERED, None, None, None, None]
    assert layout.groups == ()


def test_the_matcher_says_where_two_faces_differ(reader, deck):
    changed = deck.faces[0].copy()
    changed[88:104, 24:40] = 255 - changed[88:104, 24:40]
    shots = [photograph(laid([face])) for face in (deck.faces[0], changed)]
    first, second = (Face.cut(shot.image, shot.cards[0].corners) for shot in shots)
    comparison = reader.matcher.compare(first, second)
    rows, columns = np.nonzero(comparison.differs > 0.5)
    assert comparison.odds < DIFFERENT
    assert (rows.mean(), columns.mean()) == pytest.approx((11.5, 3.5), abs=1)


def judged(deck, table, count=3):
    """Groups copies of one face by a table of verdicts."""
    faces = {i: Face(deck.faces[0][::2, ::2].copy(), np.zeros((64, 64), np.float32), 80) for i in range(count)}
    names = {face: i for i, face in faces.items()}
    return group_faces(faces, lambda a, b: table[tuple(sorted((names[a], names[b])))])


def test_a_vague_face_does_not_chain_two_look_alikes(deck):
    assert judged(deck, {(0, 1): 9, (1, 2): 9, (0, 2): -4}) == (((0, 1),), ())


@pytest.mark.parametrize("refused", list(combinations(range(6), 2)))
def test_no_group_holds_a_pair_that_the_matcher_refuses(deck, refused):
    found, _ = judged(deck, dict.fromkeys(combinations(range(6), 2), 9) | {refused: -4}, count=6)
    assert found
    assert all(set(refused) - set(group) for group in found)


def test_a_close_call_is_reported_and_not_flagged(deck):
    assert judged(deck, {(0, 1): 0.5, (1, 2): -9, (0, 2): -9}) == ((), ((0, 1),))


def test_a_close_call_with_each_of_three_copies_joins_them(deck):
    verdicts = {pair: 1.2 if 3 in pair else 9 for pair in combinations(range(4), 2)}
    assert judged(deck, verdicts, count=4) == (((0, 1, 2, 3),), ())


def test_many_copies_do_not_swallow_a_doubtful_face(deck):
    verdicts = {pair: 0.5 if 9 in pair else 9 for pair in combinations(range(10), 2)}
    assert judged(deck, verdicts, count=10)[0] == (tuple(range(9)),)
