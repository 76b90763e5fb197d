"""Telling backs from fronts, with no deck."""

import numpy as np
import pytest

import tableref
from samples.simulator.memory.boxes import bought_box, our_box
from samples.simulator.table.spreads import spread
from vision.matching.backs import BackFinder
from vision.matching.faces import Face


def faces_of(rng, pictures):
    shot = spread(rng, pictures, 80, 0.3)
    return {card.design: Face.cut(shot.image, np.roll(card.corners, card.design, axis=0)) for card in shot.cards}


@pytest.mark.parametrize("seed", range(4))
def test_the_back_is_the_commonest_face_and_is_still_known_when_few_are_left(seed):
    rng = np.random.default_rng(seed)
    back, fronts = bought_box(rng, 3)
    faces = faces_of(rng, [*[back] * 5, fronts[0], *fronts])
    finder = BackFinder()
    assert finder.face_down(faces, 0) == set(range(5))
    assert finder.face_down({card: faces[card] for card in range(4, 9)}, 60) == {4}


def test_a_pair_is_no_back_and_another_box_brings_its_own():
    rng = np.random.default_rng(0)
    ours, fronts = our_box(rng, 2)
    finder = BackFinder()
    assert finder.face_down(faces_of(rng, 2 * fronts), 0) == set()
    assert len(finder.face_down(faces_of(rng, [ours] * 4), 1)) == 4
    theirs = faces_of(rng, [bought_box(rng, 1)[0]] * 4)
    assert [len(finder.face_down(theirs, time_s)) for time_s in (2, 30)] == [0, 4]
    assert len(finder.face_down(faces_of(rng, [ours] * 4), 31)) == 4


def test_a_scan_says_which_cards_are_face_up_and_pairs_only_those():
    rng = np.random.default_rng(1)
    back, (front,) = our_box(rng, 1)
    layout = tableref.scan(spread(rng, [back, front, back, back, front, back], 90, 0.2).image, game="memory")
    face_up = tuple(card.id for card in layout.cards if card.face_up)
    assert (len(layout.cards), len(face_up), layout.groups, layout.maybe) == (6, 2, (face_up,), ())
