import pytest

from referee.core.game import Illegal
from referee.games.twin_it import RULEBOOK
from referee.games.twin_it.cards import Place, TwinCard
from referee.games.twin_it.moves import Claim, Flip, Mistake, Scramble, ShowFaces, Split, Stalemate
from tests.playing import BEAR, FOX, HARE, MOLE, OWL, after, deal, refusal


def loose(design):
    return TwinCard(design=design)


def top(owner, design=None):
    return TwinCard(Place.PILE, owner, design)


def won(owner, design=None):
    return TwinCard(Place.WON, owner, design)


def forbidden(owner, design=None):
    return TwinCard(Place.FORBIDDEN, owner, design)


def twins(design):
    return loose(design), loose(design)


def flipped(game, designs):
    """In turn, onto the table."""
    for design in designs:
        game = after(game, Flip((game.turn or game.players)[0], design))
    return game


def on_table(game):
    return [card.design for card in game.table.at(Place.TABLE)]


@pytest.fixture
def game():
    return deal("twin-it", players=3)


@pytest.fixture
def owl_has_a_pair(game):
    return after(flipped(game, "aa"), Claim(OWL, twins("a")))


@pytest.fixture
def fox_is_banned():
    game = deal("twin-it", "forbidden", 3, forbidden=(FOX,))
    return after(game, ShowFaces(tuple(forbidden(FOX, design) for design in "xyz")))


@pytest.fixture
def teams():
    """Fox and Bear against Owl and Hare."""
    return flipped(deal("twin-it", "teams", 4), "aa")


def test_t1_piles_are_equal_and_the_rest_stay_in_the_box():
    game = deal("twin-it", players=4)
    assert (list(game.view["piles"].values()), game.boxed, game.turn) == ([33] * 4, 3, (FOX,))
    assert deal("twin-it", cards=50).view["piles"] == {FOX: 25, OWL: 25}


def test_t2_a_flip_shows_two_new_faces_and_passes_the_turn(game):
    game = after(game, Flip(FOX, face="a", top="b"))
    assert (on_table(game), game.table.at(Place.PILE, FOX), game.turn) == (["a"], [top(FOX, "b")], (OWL,))
    assert refusal(game, Flip(BEAR)) == "It is Owl's turn."


def test_t2_flips_that_nobody_tapped_are_counted_in_turn(game):
    game = after(game, Claim(BEAR))
    assert (game.scores[BEAR], game.view["piles"]) == (1, {FOX: 44, OWL: 44, BEAR: 45})


def test_t2_a_tapped_pair_is_the_one_that_shows(game):
    assert on_table(after(flipped(game, "aba"), Claim(OWL))) == ["b"]


def test_t3_anyone_claims_at_any_moment(game):
    game, ruling = flipped(game, "aba").play(Claim(BEAR, twins("a")))
    assert (game.scores, on_table(game), ruling.clause) == ({FOX: 0, OWL: 0, BEAR: 1}, ["b"], "T3")


def test_t4_the_table_pile_tops_and_won_pairs_are_visible(owl_has_a_pair):
    game = after(owl_has_a_pair, Flip(OWL, "c", top="b"), Flip(BEAR, "d", top="b"), Flip(FOX, "e", top="a"))
    assert after(game, Claim(FOX, (top(OWL), top(BEAR)))).table.at(Place.WON, FOX) == [won(FOX, "b")]
    assert after(game, Claim(BEAR, (top(FOX), won(OWL)))).scores == {FOX: 0, OWL: 0, BEAR: 1}
    assert "not on top" in refusal(game, Claim(FOX, (top(OWL, "c"), loose("c"))))
    assert "only one card" in refusal(game, Claim(FOX, (top(OWL), top(OWL))))


def test_t5_a_won_pair_is_not_a_new_pair(owl_has_a_pair):
    assert refusal(owl_has_a_pair, Claim(FOX, (won(OWL), won(OWL)))) == "Cards that have been won are not a new pair."


def test_t6_the_winner_flips_next(game):
    assert after(flipped(game, "aa"), Claim(OWL, twins("a"))).turn == (OWL,)


def test_t7_the_third_card_steals_the_pair(owl_has_a_pair):
    game, ruling = flipped(owl_has_a_pair, "a").play(Claim(by=FOX, cards=(loose("a"), won(OWL))))
    assert str(ruling.reason) == "The third card steals the pair."
    assert game.view["sets"] == {FOX: [3], OWL: [], BEAR: []}
    assert "A set of three is safe" in refusal(game, Claim(OWL, (TwinCard(), won(FOX))))


def test_t7_the_owner_may_take_the_third_and_keeps_one_set(owl_has_a_pair):
    game = after(flipped(owl_has_a_pair, "a"), Claim(OWL, (won(OWL), loose("a"))))
    assert (game.scores[OWL], game.view["sets"][OWL]) == (1, [3])


def test_t7_only_the_matching_pair_is_stolen(owl_has_a_pair):
    game = after(flipped(owl_has_a_pair, "bba"), Claim(OWL, twins("b")), Claim(FOX, (won(OWL), loose("a"))))
    assert game.table.at(Place.WON, OWL) == [won(OWL, "b")]


def test_t8_a_won_top_card_can_start_a_chain_and_its_last_winner_flips(game):
    game = after(game, Flip(FOX, "a", top="b"), Flip(OWL, "b"), Claim(BEAR, (top(FOX), loose("b"))))
    game, ruling = after(game, ShowFaces((top(FOX, "a"),))).play(Claim(OWL, (top(FOX), loose("a"))))
    assert (ruling.clause, game.scores, game.turn) == ("T8", {FOX: 0, OWL: 1, BEAR: 1}, (OWL,))


def test_t9_the_hand_underneath_has_the_card(game):
    game, ruling = flipped(game, "aa").play(Scramble(((OWL, FOX), (OWL,)), twins("a")))
    assert (ruling.clause, game.scores) == ("T9", {FOX: 0, OWL: 1, BEAR: 0})


def test_t10_one_card_each_wins_nothing_and_turns_both(game):
    game, ruling = flipped(game, "aba").play(Scramble(((FOX, OWL), (OWL, FOX)), twins("a")))
    assert (ruling.clause, sum(game.scores.values()), on_table(game)) == ("T10", 0, ["b", None, None])


def test_t10_a_pile_card_is_turned_onto_the_table(game):
    game = after(game, Flip(FOX, "a", top="a"), Split((top(FOX), loose("a"))))
    assert (on_table(game), game.view["piles"][FOX], game.turn) == ([None, None], 43, (OWL,))


def test_t10_a_won_pair_stays_and_only_the_third_is_turned(owl_has_a_pair):
    game = after(flipped(owl_has_a_pair, "a"), Scramble(((FOX,), (BEAR,)), (won(OWL), loose("a"))))
    assert (game.table.at(Place.WON, OWL), on_table(game)) == ([won(OWL, "a")], [None])


def test_t10_of_three_free_copies_only_the_two_held_are_turned(game):
    assert on_table(after(flipped(game, "aaa"), Split(twins("a")))) == ["a", None, None]


def test_t10_one_stranger_each_is_no_claim(game):
    assert "not twins" in refusal(flipped(game, "ab"), Scramble(((FOX,), (OWL,)), (loose("a"), loose("b"))))


def test_t11_a_mistake_puts_a_pair_under_the_pile_and_takes_the_flip(owl_has_a_pair):
    before = flipped(owl_has_a_pair, "bc")
    game, ruling = before.play(Claim(OWL, (loose("b"), loose("c"))))
    assert (ruling.clause, game.scores[OWL], game.turn, on_table(game)) == ("T11", 0, (OWL,), ["b", "c"])
    assert game.view["piles"][OWL] == before.view["piles"][OWL] + 2


def test_t11_only_a_set_of_two_can_be_lost(owl_has_a_pair):
    game, ruling = after(owl_has_a_pair, Claim(FOX, (won(OWL), TwinCard())), Flip(FOX)).play(Mistake(FOX))
    assert (game.scores[FOX], game.turn, str(ruling.event)) == (1, (FOX,), "Oops! But Fox has no pair to lose.")


def test_t12_two_of_three_are_won_and_the_third_is_turned(game):
    game, ruling = flipped(game, "aaba").play(Claim(OWL, twins("a")))
    assert (ruling.clause, game.view["sets"][OWL], on_table(game)) == ("T12", [2], ["b", None])


def test_t12_a_third_on_a_pile_is_turned_onto_the_table(game):
    game = after(game, Flip(FOX, "a", top="a"), Flip(OWL, "a"), Claim(OWL, twins("a")))
    assert (on_table(game), game.view["piles"][FOX]) == ([None], 43)


def test_t13_five_sets_win(game):
    assert after(game, *[Claim(OWL)] * 4).outcome is None
    game = after(game, *[Claim(OWL)] * 5)
    assert (game.outcome.winners, refusal(game, Claim(FOX))) == ((OWL,), "The game is over.")


def test_t13_an_empty_pile_skips_its_flip():
    game = after(deal("twin-it", players=6, cards=24), *[Split((top(FOX), top(OWL)))] * 4)
    assert (game.turn, refusal(game, Flip(FOX))) == ((BEAR,), "Fox has no card left to flip.")


def test_t13_when_all_is_flipped_and_nothing_matches_the_most_sets_wins():
    game = flipped(deal("twin-it", cards=24), [*"abcdefghijklmnopqrstuv", "w", "w"])
    assert (game.outcome, refusal(game, Stalemate())) == (None, "Look again: two cards still match.")
    assert after(game, Claim(OWL, twins("w"))).outcome.winners == (OWL,)


def test_t13_equal_counts_share_the_win(game):
    assert after(game, Claim(FOX), Claim(BEAR), Stalemate()).outcome.winners == (FOX, BEAR)
    assert refusal(after(game, Flip(FOX, "a", top="b")), Stalemate()) == "Fox still has cards to flip."


def test_t14_a_rematch_gives_the_winner_three_forbidden_designs(game):
    over = after(game, *[Claim(OWL)] * 5)
    again = RULEBOOK.deal(RULEBOOK.rematch(over.setup, over.outcome))
    assert (again.view["forbidden"], again.view["piles"][FOX]) == ({FOX: 0, OWL: 3, BEAR: 0}, 44)
    drawn = after(again, Stalemate())
    assert RULEBOOK.rematch(drawn.setup, drawn.outcome).mode == "competitive"


def test_t14_the_three_designs_differ():
    game = after(deal("twin-it", "forbidden", forbidden=(FOX,)), ShowFaces((forbidden(FOX, "x"),)))
    assert "three different designs" in refusal(game, ShowFaces((forbidden(FOX, "x"),)))


def test_t14_a_forbidden_design_is_a_mistake_for_that_player_alone(fox_is_banned):
    game = flipped(after(fox_is_banned, Claim(FOX)), "xx")
    lost, ruling = game.play(Claim(FOX, twins("x")))
    assert (ruling.clause, lost.scores[FOX]) == ("T14", 0)
    assert after(game, Claim(OWL, twins("x"))).scores == {FOX: 1, OWL: 1, BEAR: 0}
    assert game.play(Claim(FOX, (forbidden(FOX), TwinCard())))[1].clause == "T14"


def test_t14_the_ban_ends_when_its_card_is_won(fox_is_banned):
    game = after(flipped(fox_is_banned, "x"), Claim(OWL, (forbidden(FOX, "x"), loose("x"))))
    game = after(flipped(game, "x"), Claim(FOX, (won(OWL, "x"), loose("x"))))
    assert (game.scores, game.view["forbidden"][FOX]) == ({FOX: 1, OWL: 0, BEAR: 0}, 2)


def test_t15_two_team_mates_win_for_their_team(teams):
    assert after(teams, Scramble(((FOX,), (BEAR,)), twins("a"))).scores == {"Team Fox": 1, "Team Owl": 0}
    assert teams.play(Scramble(((FOX,), (OWL,)), twins("a")))[1].clause == "T10"


def test_t15_one_player_holding_both_costs_the_team_a_pair(teams):
    before = flipped(after(teams, Claim("Team Owl")), "bb")
    game, ruling = before.play(Claim(HARE, twins("b")))
    assert (ruling.clause, game.scores["Team Owl"], on_table(game)) == ("T15", 0, ["b", "b"])
    assert game.view["piles"][HARE] == before.view["piles"][HARE] + 2


def test_t15_a_team_needs_two_players():
    with pytest.raises(Illegal, match="at least two players"):
        deal("twin-it", "teams", 4, team=(FOX,))


def test_t16_after_a_pause_anyone_may_flip(teams):
    assert refusal(teams, Flip(HARE)) == "It is Bear's turn."
    paused = after(teams, Claim("Team Fox"))
    assert (paused.turn, after(paused, Flip(HARE)).turn) == ((), (FOX,))


def test_t17_the_larger_team_plays_with_forbidden_designs(teams):
    assert deal("twin-it", "teams", 5, team=(OWL, MOLE)).view["forbidden"] == {"Team Owl": 0, "Team Fox": 3}
    assert teams.view["forbidden"] == {"Team Fox": 0, "Team Owl": 0}


def test_t18_the_first_team_with_five_sets_wins_and_is_handicapped_next(teams):
    over = after(teams, *[Scramble(((OWL,), (HARE,)))] * 5)
    assert over.outcome.winners == ("Team Owl",)
    assert RULEBOOK.deal(RULEBOOK.rematch(over.setup, over.outcome)).view["forbidden"] == {"Team Fox": 0, "Team Owl": 3}


def test_t22_a_head_start_needs_fewer_sets_and_counts_when_the_cards_run_out():
    game = after(deal("twin-it", sets={OWL: 3}), Claim(FOX), Claim(FOX), Claim(FOX), Claim(OWL), Claim(OWL))
    assert (game.outcome, game.view["goals"]) == (None, {FOX: 5, OWL: 3})
    assert after(game, Claim(OWL)).outcome.winners == after(game, Stalemate()).outcome.winners == (OWL,)


@pytest.mark.parametrize(
    ("sets", "cause"), [({OWL: 0}, "give 4, 3 or 2"), (3, "by player"), ({BEAR: 3}, "not playing")]
)
def test_t22_a_head_start_that_cannot_be_is_refused(sets, cause):
    with pytest.raises(Illegal, match=cause):
        deal("twin-it", sets=sets)
