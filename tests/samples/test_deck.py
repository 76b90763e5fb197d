from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from samples.art.twin_it.deck import make_deck
from samples.art.twin_it.designs import PALETTE, TWISTS, Design, look_alike, tell_apart
from samples.art.twin_it.patterns import HELD_OUT_FAMILIES, TRAINING_FAMILIES

DESIGN = Design("confetti", seed=1, repeats=3, inks=PALETTE[:4])


def test_135_cards_carry_120_designs_in_singles_pairs_and_trebles(deck):
    copies = Counter(design for sides in deck.cards for design in sides)
    assert len(deck.cards) == 135
    assert len(copies) == len(deck.faces) == 120
    assert set(copies.values()) == {1, 2, 3}
    assert all(front != back for front, back in deck.cards)


def test_no_two_designs_are_the_same_in_any_turn(deck):
    prints = {np.rot90(face, turn).tobytes(): design for design, face in enumerate(deck.faces) for turn in range(4)}
    assert [prints[face.tobytes()] for face in deck.faces] == list(range(120))


def test_the_deck_has_every_kind_of_look_alike(deck):
    changed = {
        field
        for first, other in zip(deck.designs[::3] * 2, deck.designs[1::3] + deck.designs[2::3], strict=True)
        for field in ("inks", "repeats", "mirrored", "detail_seed")
        if other != first and replace(first, **{field: getattr(other, field)}) == other
    }
    assert changed == {"inks", "repeats", "mirrored", "detail_seed"}


@pytest.mark.parametrize("twist", TWISTS)
def test_a_look_alike_can_be_told_from_its_design(twist):
    assert tell_apart(look_alike(np.random.default_rng(0), DESIGN, twist).draw(), [DESIGN.draw()])


def test_a_turned_face_is_the_same_design():
    assert not tell_apart(np.rot90(DESIGN.draw()).copy(), [DESIGN.draw()])


def test_a_seed_gives_the_same_deck_again(deck):
    again = make_deck()
    assert (again.designs, again.cards) == (deck.designs, deck.cards)


def test_held_out_families_are_not_trained_on():
    assert HELD_OUT_FAMILIES
    assert not HELD_OUT_FAMILIES.keys() & TRAINING_FAMILIES.keys()
