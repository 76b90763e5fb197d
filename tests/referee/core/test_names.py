"""A name can be neither invisible nor turn its sentence round."""

import pytest

from referee.core.game import Illegal, Setup
from referee.core.names import visible_name
from referee.games.registry import rulebook

REAL = [
    "Zoë",
    "李明",
    "שָׂרָה",
    "علی\u200cمحمد",
    "ශ්\u200dරී",
    "น้ำ",
    "👩\u200d👩\u200d👧",
    "❤\ufe0f",
    "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",
]


def new_game(*players, mode="competitive", **options):
    return rulebook("twin-it").new_setup(Setup("twin-it", mode, players, options))


@pytest.mark.parametrize("name", REAL)
def test_a_real_name_stays_as_it_is(name):
    assert new_game(name, "Owl").players == (name, "Owl")


@pytest.mark.parametrize("sign", "\u200b\u200d\u200f\u202e\u2060\u2067\ufeff\u00ad\u3164\u2800\ufe0f\u0301\U000e0041")
def test_a_name_that_shows_nothing_is_none(sign):
    assert visible_name(f"{sign} {sign}") == ""
    with pytest.raises(Illegal, match="needs a name"):
        new_game(sign, "Owl")


def test_hidden_signs_are_left_out_wherever_a_set_up_names_a_player():
    typed = "\u202eFo\u200bx"
    setup = new_game(typed, "Owl", mode="forbidden", forbidden=(typed,), sets={typed: 3})
    assert (setup.players, setup.names("forbidden"), setup.each("sets")) == (("Fox", "Owl"), ("Fox",), {"Fox": 3})


@pytest.mark.parametrize("other", ["Fox\u200b", "F\u200dox"])
def test_two_players_cannot_differ_by_what_does_not_show(other):
    with pytest.raises(Illegal, match="Two players are called"):
        new_game("Fox", other)
