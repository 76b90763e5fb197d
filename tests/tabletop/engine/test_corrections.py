"""A correction changes that one outcome, and keeps later play."""

import random
from collections import Counter
from contextlib import closing, suppress
from dataclasses import replace

import pytest

from referee.core.game import Illegal, SetTurn
from referee.games.illusion.moves import Challenge, Insert, Printed, ReadBacks, TurnArrow
from referee.games.rainbow_rummy.guesses import Guess
from referee.games.rainbow_rummy.moves import MakeCall, SetRow, Settle, ShowCard, Turn
from referee.games.smurf.cards import Character
from referee.games.smurf.moves import Hand
from referee.games.twin_it.cards import Place, TwinCard
from referee.games.twin_it.moves import Claim, Flip
from referee.games.twin_it.rules import TwinIt
from referee.observation.colours import Colour
from tabletop.engine.drafts import draft_move, draft_overrule, draft_redo, draft_undo
from tabletop.engine.game_clock import GameTime
from tabletop.engine.scorekeeper import Scorekeeper
from tabletop.storage.entries import Heading, Record, move_from
from tabletop.storage.history import History
from tests.playing import BEAR, FOX, OWL, Clock, deal, refusal, setup
from tests.random_play import any_move

NOW = GameTime(Clock()(), 0)


class Table:
    """A game's history, with no disk."""

    def __init__(self, setup, *moves):
        self.history = History(Record(Heading("0" * 12, NOW.time, setup)))
        self.entries = []
        self.play(*moves)

    @property
    def game(self):
        return self.history.position.game

    def play(self, *moves):
        for move in moves:
            self.enter(draft_move(self.history, NOW, move, "person"))

    def enter(self, entry):
        self.history.apply(entry)
        self.entries.append(entry)

    def correct(self, number, instead):
        """Return the numbers of the moves that were dropped, once undo, redo and reopening have been checked."""
        before = self.game
        self.enter(entry := draft_overrule(self.history, NOW, number, instead))
        after = self.game
        assert (after.scores, self.history.position.lapsed) == (entry.scores, 0)
        self.enter(draft_undo(self.history, NOW))
        assert self.game == before
        self.enter(draft_redo(self.history, NOW))
        assert self.game == after == History(Record(self.history.heading, tuple(self.entries))).position.game
        return [each.number for each in entry.dropped]


def illusion_round(colour, starter, other, verdict):
    return TurnArrow(colour), Insert(starter), Challenge(other), verdict


@pytest.fixture
def fox_owl_fox():
    return Table(
        setup("illusion"),
        *illusion_round(Colour.RED, FOX, OWL, ReadBacks(in_order=True)),
        *illusion_round(Colour.BLUE, FOX, OWL, ReadBacks(in_order=False)),
        *illusion_round(Colour.GREEN, OWL, FOX, Printed((9, 3))),
    )


def test_another_verdict_moves_that_arrow_alone_and_can_be_changed_back(fox_owl_fox):
    before = fox_owl_fox.game
    assert fox_owl_fox.correct(4, ReadBacks(in_order=False)) == []
    assert (fox_owl_fox.game.won, fox_owl_fox.game.turn) == ((("green",), ("red", "blue")), (FOX,))
    assert fox_owl_fox.correct(13, ReadBacks(in_order=True)) == []
    assert fox_owl_fox.game == before


@pytest.mark.parametrize(("number", "dropped"), [(4, []), (3, [4]), (1, [2, 3, 4])])
def test_a_round_that_loses_its_verdict_goes_to_nobody_and_the_next_rounds_stay(fox_owl_fox, number, dropped):
    assert fox_owl_fox.correct(number, None) == dropped
    assert fox_owl_fox.game.won == (("green",), ("blue",))


def test_the_true_winner_starts_a_round_in_which_nobody_has_played_yet():
    table = Table(
        setup("illusion"), *illusion_round(Colour.RED, FOX, OWL, ReadBacks(in_order=True)), TurnArrow(Colour.BLUE)
    )
    table.correct(4, ReadBacks(in_order=False))
    assert table.game.turn == (OWL,)


def test_a_card_that_is_struck_from_a_row_leaves_its_verdict():
    moves = TurnArrow(Colour.RED), Insert(FOX), Insert(OWL, 2), Insert(FOX, 3), Challenge(OWL), Printed((1, 2, 3, 4))
    table = Table(setup("illusion"), *moves)
    assert (table.correct(2, None), table.game.scores) == ([], {FOX: 1, OWL: 0})


def called(by, *labels):
    return [move for label in labels for move in (MakeCall(by, Guess.HIGHER_COLOUR), Turn(by, label))]


def held(game):
    return [sorted(card.label for card in each.cards) for each in game.collections]


ROW = ["violet 0", "indigo 0", "blue 0", "green 0", "yellow 0", "orange 0", "red 0"]


def rainbow(*moves):
    return Table(setup("rainbow-rummy", "triple", 3), *(with_direction(move) for move in moves))


def with_direction(move):
    return replace(move, card=f"{move.card} both") if isinstance(move, Turn | ShowCard) else move


def cards(*labels):
    return sorted(f"{label} both" for label in labels)


def test_a_call_that_turns_out_wrong_gives_that_card_away_and_the_row_is_still_won():
    table = rainbow(Turn(FOX, ROW[0]), *called(FOX, *ROW[1:]), Turn(OWL, "red 1"), *called(OWL, "blue 1"))
    assert table.correct(5, Turn(FOX, "violet 4 both")) == []
    assert held(table.game) == [cards(*ROW[:2], *ROW[3:]), cards("violet 4"), cards("blue 1")]
    assert table.game.turn == (BEAR,)


def test_a_call_that_turns_out_right_leaves_that_card_in_the_row():
    table = rainbow(Turn(FOX, ROW[0]), *called(FOX, "violet 4"), *called(OWL, *ROW[1:]))
    assert table.correct(3, Turn(FOX, "red 4 both")) == []
    assert held(table.game) == [[], cards(*ROW, "red 4"), []]


def test_a_row_that_turns_out_won_sooner_is_not_won_twice():
    table = rainbow(Turn(FOX, ROW[0]), *called(FOX, *ROW[1:6], "violet 4"), *called(OWL, "red 0"), Turn(BEAR, "red 1"))
    assert table.correct(13, Turn(FOX, "red 4 both")) == []
    assert held(table.game) == [cards(*ROW[:6], "red 4"), cards("red 0"), []]


def test_a_row_that_turns_out_not_won_goes_to_nobody():
    table = rainbow(Turn(FOX, ROW[0]), *called(FOX, *ROW[1:]), Turn(OWL, "red 1"), *called(OWL, "blue 1"))
    assert table.correct(13, Turn(FOX, "violet 4 both")) == []
    assert (held(table.game), len(table.game.face_up)) == ([[], cards("violet 4"), cards("blue 1")], 1)


def test_a_call_is_judged_again_when_the_card_that_it_was_about_is_renamed():
    table = rainbow(Turn(FOX, "red 0"), *called(FOX, "blue 0"))
    table.correct(1, Turn(FOX, "violet 0 both"))
    assert (held(table.game), table.game.turn) == ([[], [], []], (FOX,))


def test_the_cards_that_the_camera_saw_later_stay_with_their_players():
    later = ShowCard("blue 2"), Settle(right=False), ShowCard("green 2"), Settle(right=False)
    table = rainbow(ShowCard("red 0"), ShowCard("red 1"), Settle(right=False), *later)
    assert table.correct(3, Settle(right=True)) == []
    assert (held(table.game), table.game.turn) == ([cards("green 2"), [], cards("blue 2")], (FOX,))


@pytest.mark.parametrize("instead", [None, Hand((FOX, OWL), (Character.SMURF, Character.SMURF))])
def test_later_hands_of_smurf_stay_between_the_same_players(instead):
    duels = (FOX, OWL), (OWL, BEAR), (OWL, BEAR), (BEAR, FOX)
    shown = ("gargamel", "smurf"), ("smurf", "smurf"), ("smurf", "gargamel"), ("gargamel", "smurf")
    table = Table(
        setup("smurf", players=3),
        *(Hand(two, tuple(map(Character, each))) for two, each in zip(duels, shown, strict=True)),
    )
    assert (table.correct(1, instead), table.game.piles) == ([], (12, 15, 12))


def test_later_flips_stay_and_a_steal_follows_the_pair_to_its_true_winner():
    steal = Claim(BEAR, (TwinCard(Place.WON, OWL), TwinCard()))
    table = Table(setup("twin-it", players=3), Claim(OWL), Flip(OWL), Flip(BEAR), steal)
    assert (table.correct(1, Claim(FOX)), table.game.scores) == ([], {FOX: 0, OWL: 0, BEAR: 1})


@pytest.mark.parametrize(("name", "mode"), [("rainbow-rummy", "triple"), ("illusion", "long")])
def test_in_random_games_another_verdict_or_card_drops_no_later_move(name, mode):
    for seed in range(6):
        rng = random.Random(seed)
        table = Table(setup(name, mode, 3))
        while table.history.length < 45 and not table.game.outcome:
            with suppress(Illegal):
                table.play(any_move(rng, table.game))
        for _ in range(3):
            played = rng.choice([each for each in table.history.position.moves() if other(table, each, rng)])
            assert table.correct(played.number, other(table, played, rng)) == [], seed


def other(table, played, rng):
    match move := move_from(played.move, table.history.book):
        case Settle(right):
            return Settle(not right)
        case Turn(card=label) if label != "brush":
            return replace(move, card=f"{rng.choice(table.game.colours)} {rng.randrange(5)} both")
        case ReadBacks() | Printed():
            return ReadBacks(rng.random() < 0.5)


@pytest.mark.parametrize(
    ("name", "move", "reason"),
    [
        ("illusion", SetTurn(()), "Name 1 player."),
        ("smurf", SetTurn((FOX, FOX)), "Name 2 different players."),
        ("twin-it", SetTurn((BEAR,)), "Bear is not playing."),
        ("rainbow-rummy", SetRow(FOX, (), 0), "The row cannot lie like that."),
        ("rainbow-rummy", SetRow(FOX, (), 7, Guess.HIGHER_COLOUR), "The row cannot lie like that."),
    ],
)
def test_a_lead_in_is_checked_like_any_move(name, move, reason):
    assert refusal(deal(name), move) == reason


def test_opening_a_game_plays_each_move_once_however_often_it_was_corrected(scorekeeper, tmp_path, monkeypatch):
    scorekeeper.start(setup("twin-it"))
    for by in (FOX, OWL) * 10:
        scorekeeper.play(Flip(by))
    for number in (1, 2, 3):
        scorekeeper.overrule(number, Flip((OWL, FOX)[number % 2], "spots"))
    played = Counter()
    play = TwinIt.play
    monkeypatch.setattr(TwinIt, "play", lambda game, move: played.update([move.kind]) or play(game, move))
    with closing(Scorekeeper(tmp_path / "data")):
        assert played == {"flip": 20}
