"""The count of the scoring areas after the bell."""

from referee.games.twin_it.moves import Bell, SetAside, Start
from tests.slap_table import SlapTable
from tests.slaps import FOX_SET, LEFT, OWL_SET


def test_t21_each_area_is_counted_once_the_hands_are_off():
    table = SlapTable("timed")
    faces = {
        **dict.fromkeys(FOX_SET, "stars"),
        **dict.fromkeys(OWL_SET[:2], "suns"),
        LEFT: "moons",
        (355, 500): "moons",
    }
    table.play(Start())
    table.show(faces)
    table.play(Bell())
    table.show(faces, clear=False)
    assert table.game.scores == {"Fox": 0, "Owl": 0}
    table.play(table.show(faces, from_s=30).questions[0].choices[0].move)
    assert (table.game.scores, table.game.outcome.winners) == ({"Fox": 2, "Owl": 1}, ("Fox",))


def test_t19_a_group_with_a_stranger_scores_once_it_is_tidied():
    table = SlapTable("cooperative")
    pair = dict.fromkeys(FOX_SET[:2], "stars")
    table.play(Start(), Bell())
    table.show({**pair, FOX_SET[2]: "moons"})
    assert table.game.scores == {"The team": 0}
    table.show(pair, from_s=30)
    assert table.game.scores == {"The team": 1}


def test_an_area_counted_by_taps_is_not_counted_twice():
    table = SlapTable("timed")
    table.play(Start(), SetAside((None, None), "Fox"), Bell())
    table.show(dict.fromkeys(FOX_SET[:2], "stars"))
    assert table.game.scores["Fox"] == 1
