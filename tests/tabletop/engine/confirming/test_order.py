"""Who flips next shows who won, and claims are booked in the order in which they were made."""

from dataclasses import replace

import pytest

from referee.games.twin_it.moves import Claim
from referee.observation.hands import SLAP_SPEED
from tests.slaps import FOX_PILE, LEFT, MIDDLE, OWL_SET, RIGHT
from tests.takings import PAIR, UNFLIPPED_S, before, scores

OWL_PILE = (500, 50)


class Game:
    """A table with two piles, whose players flip in any order."""

    def __init__(self, table):
        self.table = table
        self.faces = PAIR | {FOX_PILE: "fox", OWL_PILE: "owl"}
        self.tops = {"Fox": FOX_PILE, "Owl": OWL_PILE}
        self.flips = 0
        self.show(2)

    def show(self, for_s):
        self.table.show(self.faces, for_s)

    def flip(self, name):
        self.flips += 1
        x, y = self.tops[name]
        del self.faces[x, y]
        self.tops[name] = x + 1, y
        self.faces |= {(x + 1, y): f"top {self.flips}", (90 * self.flips, 700): f"back {self.flips}"}
        self.show(2)

    def claim(self, for_s=3, **hands):
        """Two twins show, are slapped, and leave the picture."""
        self.faces |= dict.fromkeys((LEFT, RIGHT), f"twin {self.table.time_s}")
        self.show(1)
        self.table.slap(self.faces, **hands)
        del self.faces[LEFT], self.faces[RIGHT]
        self.show(for_s)


@pytest.fixture
def game(table):
    return Game(table)


@pytest.mark.parametrize(("flipper", "expected"), [("Fox", [1, 0]), ("Owl", [0, 1])])
def test_a_dead_heat_whose_cards_leave_the_picture_goes_to_whoever_flips_next(engine, family, game, flipper, expected):
    game.flip("Fox")
    game.claim(fox=(0, 0.8), owl=(0, 0.8))
    assert len(engine.snapshot.waiting) == 1
    game.flip(flipper)
    assert (scores(family), engine.snapshot.waiting) == (expected, ())


def test_a_flip_in_turn_settles_nothing_among_players_whose_winners_never_flip_next(engine, family, game):
    for _ in range(3):
        game.flip("Fox")
        game.claim(fox=(0, 0.8))
        game.flip("Owl")
    game.flip("Fox")
    game.claim(fox=(0, 0.8), owl=(0, 0.8))
    game.flip("Owl")
    assert (scores(family), len(engine.snapshot.waiting)) == ([3, 0], 1)


def test_a_missed_claim_is_counted_although_the_winning_one_follows_at_once(family, table):
    for _ in range(4):
        family.play(Claim("Fox"))
    table.show(PAIR | dict.fromkeys(suns := ((200, 650), (800, 650)), "suns"), 2)
    table.land(owl=(0, 0.3), places=suns)
    table.show(PAIR, 2)
    table.slap(fox=(0, 0.8))
    table.show(PAIR, 1)
    assert scores(family) == [5, 1]


def test_a_claim_counts_although_the_call_before_it_had_wrongly_ended_the_game(family, table):
    for _ in range(4):
        family.play(Claim("Fox"))
    suns = dict.fromkeys([(200, 650), (800, 650)], "suns")
    table.show(PAIR | suns, 2)
    table.slap(PAIR | suns, fox=(0, 0.4), owl=(3, 0.8))
    assert scores(family) == [5, 0]
    table.show(faces := before(OWL_SET[:2]) | suns, 1)
    table.slap(faces, owl=(0, 0.8), places=tuple(suns))
    table.show(faces, 1)
    assert scores(family) == [4, 2]


def test_a_mistake_that_shows_late_does_not_cost_a_pair_that_was_won_after_it(engine, family, table):
    table.land(owl=(0, 0.3), places=(LEFT, MIDDLE))
    table.contacts = tuple(replace(each, speed=2 * SLAP_SPEED) for each in table.contacts)
    table.show(PAIR, 3)
    assert "mistake" not in family.kinds
    table.slap(owl=(0, 0.8))
    table.show(PAIR, 1)
    table.show(before(OWL_SET[:2]), UNFLIPPED_S)
    assert (scores(family), engine.snapshot.waiting, family.kinds[-2:]) == ([0, 1], (), ["mistake", "scramble"])
