"""The direction of play is learnt from who is seen to move, since a picture may be mirrored."""

import pytest

from referee.core.game import Reverse
from referee.games.illusion.moves import Insert
from referee.games.smurf.moves import Hand
from tests import named
from tests.referee.games.rainbow_rummy.test_observer import CARDS, PLACES, dealt
from tests.rows import BACK, RowTable, row_of


def play_a_round(table, arms):
    """Three cards are laid in order, and challenged."""
    table.show(row_of(5))
    rows = row_of(5, 9), row_of(5, 9, 14), row_of(BACK, BACK, BACK)
    return [move for faces, arm in zip(rows, arms, strict=True) for move in table.show(faces, arm=arm)]


@pytest.mark.parametrize(("arms", "second"), [((6, 10, 2), "Owl"), ((6, 2, 10), "Bear")])
def test_the_arrow_goes_to_whoever_laid_the_last_card_whichever_way_play_goes(arms, second):
    table = RowTable(Fox=6, Owl=10, Bear=2)
    assert Insert(second, 2) in play_a_round(table, arms)
    assert (table.game.scores[second], table.findings.questions) == (1, ())


def test_with_no_arm_seen_it_asks_and_the_answer_puts_the_score_right():
    table = RowTable(Fox=6, Owl=10, Bear=2)
    play_a_round(table, [None] * 3)
    (question,) = table.findings.questions
    table.play(question.choices[1].move)
    assert (table.game.scores, table.game.turn) == ({"Fox": 0, "Bear": 1, "Owl": 0}, ("Bear",))


def test_a_parent_who_lays_every_card_does_not_reverse_it():
    assert Reverse() not in play_a_round(RowTable(Fox=6, Owl=10, Bear=2), [2] * 3)


def test_an_arm_from_between_two_neighbours_does_not_reverse_it():
    assert Reverse() not in play_a_round(RowTable(Fox=6, Owl=11, Bear=1), [6, 12.5, 1])


def test_the_first_hand_of_smurf_shows_it():
    table = named.NamedTable("smurf", players=3)
    table.lay((620, 450), "smurf", 6)
    table.lay((740, 300), "gargamel", 2)
    assert table.wait() == [Reverse(), Hand(("Fox", "Bear"), ("smurf", "gargamel"))]


def test_in_rainbow_rummy_whoever_plays_on_has_the_card_that_was_called_wrong():
    table = dealt(players=3)
    for at, label, arm in ((0, CARDS[0], 6), (1, CARDS[1], 6), (1, "back", 6), (1, CARDS[2], 2)):
        table.lay(PLACES[at], label, arm)
        table.wait()
    assert (table.game.scores.keys(), table.game.turn) == ({"Fox", "Bear", "Owl"}, ("Bear",))
    assert [card.label for card in table.game.view["collections"]["Bear"].cards] == [CARDS[1]]
