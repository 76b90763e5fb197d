import pytest

from referee.core.game import Countdown
from referee.games.twin_it.cards import Place, TwinCard
from referee.games.twin_it.minute import rank
from referee.games.twin_it.moves import Bell, Claim, Finish, SetAside, Start, TakeOut
from tests.playing import FOX, OWL, after, deal, refusal

PAIR = (None, None)
TREBLE = (None, None, None)


def test_t19_play_lasts_one_minute_from_the_start():
    ready = deal("twin-it", "cooperative")
    running = after(ready, Start())
    assert (ready.countdown, running.countdown, after(running, Bell()).countdown) == (None, Countdown(60, Bell()), None)
    assert refusal(ready, SetAside(PAIR)) == "Start the minute first."
    assert refusal(running, Finish()) == "Wait for the bell."


def test_t19_a_pair_scores_one_and_a_treble_two():
    game = after(deal("twin-it", "cooperative"), Start(), SetAside(PAIR), Bell(), SetAside(("a", "a", "a")))
    assert game.scores == {"The team": 3}


def test_t19_a_group_with_a_stranger_scores_nothing_until_it_is_tidied():
    game = after(deal("twin-it", "cooperative", 1), Start(), SetAside(("a", "a", "b")), Bell())
    assert game.scores == {FOX: 0}
    assert after(game, TakeOut(("a", "a", "b")), SetAside(("a", "a"))).scores == {FOX: 1}


@pytest.mark.parametrize(
    ("players", "tops"),
    [(1, (4, 6, 9)), (2, (9, 12, 17)), (3, (14, 18, 26)), (4, (19, 24, 35)), (5, (24, 30, 44)), (6, (29, 36, 53))],
)
def test_t20_each_rank_ends_where_the_table_says(players, tops):
    assert [str(rank(score, players)) for score in (0, *tops)] == ["Beginners", "Beginners", "Prospects", "Experts"]
    assert [str(rank(score + 1, players)) for score in tops] == ["Prospects", "Experts", "Geniuses"]


def test_t20_the_result_is_the_rank():
    game = after(deal("twin-it", "cooperative"), Start(), Bell(), *[SetAside(TREBLE)] * 5, Finish())
    assert (str(game.outcome.headline), game.outcome.winners) == ("You are Prospects!", (FOX, OWL))


def test_t21_the_highest_own_score_wins():
    game = after(deal("twin-it", "timed"), Start(), SetAside(PAIR, FOX), SetAside(TREBLE, OWL), Bell())
    assert after(game, Finish()).outcome.winners == (OWL,)
    assert after(game, SetAside(PAIR, FOX), Finish()).outcome.winners == (FOX, OWL)


def test_t21_sets_cannot_be_stolen():
    game = after(deal("twin-it", "timed"), Start(), SetAside(("a", "a"), FOX))
    assert "cannot be slapped or stolen" in refusal(game, Claim(OWL, (TwinCard(Place.WON, FOX), TwinCard(design="a"))))
    assert refusal(game, TakeOut(("a", "a"), OWL)) == "Owl has not set those cards aside."
