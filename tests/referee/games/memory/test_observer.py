"""Memory by camera, on tables with no pixels."""

from dataclasses import replace
from itertools import count

import pytest

from referee.core.game import SetTurn
from referee.core.vocabulary import BACK
from referee.games.memory.observer import MemoryObserver
from referee.games.memory.rules import Award, CountPairs, TurnTwo
from referee.observation.gaps import Gap
from referee.observation.layout import Card, Layout
from referee.observation.table import TableState
from tests.playing import FOX, OWL, deal


class Rows:
    """A game and its observer. Cards lie at places 0, 1, 2 and so on, and places from 20 are far from the rows."""

    def __init__(self, cards=6):
        self.game = deal("memory")
        self.observer = MemoryObserver()
        self.time_s = 0
        self.shift_px = 0
        self.gaps = ()
        self._ids = count()
        self._cards = {}
        self.lay(BACK, *range(cards))

    def lay(self, design, *places):
        self._cards |= {place: (next(self._ids), design) for place in places}
        return self.wait()

    def take(self, *places):
        for place in places:
            del self._cards[place]
        return self.wait()

    def push(self, place, to):
        self._cards[to] = self._cards.pop(place)
        return self.wait()

    def miss(self, one=0, other=1):
        return self.lay("cat", one) + self.lay("dog", other) + self.lay(BACK, one, other)

    def wait(self, hidden=()):
        """Return the moves of the next two seconds, in which an arm may hide some places."""
        cards = []
        designs = {}
        for place, (number, design) in self._cards.items():
            x = 100 * place + self.shift_px
            cards.append(Card(number, ((x, 0), (x + 80, 0), (x + 80, 80), (x, 80)), BACK if design == BACK else None))
            designs.setdefault(design, []).append(number)
        groups = tuple(tuple(ids) for design, ids in designs.items() if design != BACK and len(ids) > 1)
        covered = frozenset(self._cards[place][0] for place in hidden if place in self._cards)
        table = TableState(0, Layout(3000, 720, tuple(cards), groups), clear=not hidden, hidden=covered, gaps=self.gaps)
        made = []
        for _ in range(10):
            self.time_s += 0.2
            self.findings = self.observer.update(replace(table, time_s=self.time_s), self.game, ())
            self.game = self.game.after(*self.findings.moves)
            made += self.findings.moves
        return made


@pytest.fixture
def rows():
    """Three pairs, of which Fox has missed one."""
    rows = Rows()
    assert rows.miss() == [CountPairs(3), TurnTwo(FOX, pair=False)]
    return rows


def test_a_game_ends_by_itself_and_winnings_in_view_count_once(rows):
    for place, design in enumerate(("cat", "dog", "owl")):
        assert rows.lay(design, 2 * place, 2 * place + 1) == [TurnTwo(OWL, pair=True)]
        assert rows.take(2 * place, 2 * place + 1) == []
        assert rows.lay(design if place else BACK, 20 + 2 * place, 21 + 2 * place) == []
    assert (rows.game.scores, rows.game.outcome.winners) == ({FOX: 0, OWL: 3}, (OWL,))


def test_a_pair_may_be_left_lying(rows):
    rows.lay("owl", 4, 5)
    assert rows.miss() == [TurnTwo(OWL, pair=False)]


def test_two_that_differ_are_a_pair_if_they_are_kept(rows):
    assert rows.lay("cow", 0) + rows.lay("calf", 1) == []
    assert rows.observer.panel(rows.game) == {"turned": 2, "unsure": False}
    assert rows.take(0) + rows.take(1) == [TurnTwo(OWL, pair=True)]


def test_look_alikes_are_no_pair_if_they_are_turned_back(rows):
    rows.lay("cat", 0, 1)
    assert rows.lay(BACK, 0, 1) == [Award(OWL, taken_back=True), TurnTwo(OWL, pair=False)]


def test_a_turn_counts_though_a_hand_hid_its_cards(rows):
    assert rows.lay("cat", 0) + rows.lay(BACK, 0) == [TurnTwo(OWL, pair=False)]
    assert rows.take(2) + rows.take(3) == [TurnTwo(FOX, pair=True)]


def test_a_back_that_is_misread_costs_no_pair(rows):
    rows.lay("smudge", 0)
    assert rows.lay("owl", 4) + rows.take(4, 5) + rows.take(0, 1) == [TurnTwo(OWL, pair=True)] * 2


@pytest.mark.parametrize("second", ["owl", "cat"])
def test_a_back_that_is_misread_costs_no_turn(rows, second):
    moves = rows.lay("owl", 4) + rows.lay("smudge", 0) + rows.lay(second, 5)
    moves += rows.take(4, 5) if second == "owl" else rows.lay(BACK, 4) + rows.lay(BACK, 5)
    assert moves + rows.lay(BACK, 0) == [TurnTwo(OWL, pair=second == "owl")]


def test_a_card_among_the_rows_counts_though_its_back_was_never_found(rows):
    rows.take(2)
    assert rows.wait() + rows.wait() + rows.lay("owl", 2, 4) == [TurnTwo(OWL, pair=True)]


def test_a_card_that_is_outlined_twice_counts_once(rows):
    assert rows.lay("cat", 0, 0.1) + rows.lay("cat", 1) == [TurnTwo(OWL, pair=True)]


def test_the_rows_may_be_closed_up_and_winnings_laid_where_cards_were_won(rows):
    rows.lay("cat", 2, 3)
    assert rows.take(2, 3) + rows.lay("cat", 2, 3) + rows.take(2, 3) == []
    assert rows.push(4, 2) + rows.push(5, 3) + rows.wait() == []
    assert rows.miss(2, 3) == [TurnTwo(OWL, pair=False)]


def test_a_won_card_that_passes_for_a_back_holds_nothing_up(rows):
    rows.lay("cow", 0)
    rows.lay("calf", 1)
    assert rows.lay(BACK, 20) + rows.take(20, 0, 1) == [TurnTwo(OWL, pair=True)]


def test_the_next_player_need_not_wait_for_the_cards_to_be_turned_back(rows):
    assert rows.lay("cat", 0) + rows.lay("dog", 1) + rows.lay("owl", 2) + rows.lay(BACK, 0, 1) == [
        TurnTwo(OWL, pair=False)
    ]
    assert rows.lay("cat", 3) + rows.lay("dog", 4, 5) == [TurnTwo(FOX, pair=False), TurnTwo(OWL, pair=True)]


def test_arms_a_knock_and_clearing_away_are_no_moves(rows):
    assert rows.wait(hidden=(0, 1)) == []
    rows.shift_px = 190
    assert rows.wait() + rows.take(0, 1, 2, 3) == []
    assert rows.lay("cat", 4, 5) == [CountPairs(1), TurnTwo(OWL, pair=True)]


def test_dealing_is_no_move():
    rows = Rows(8)
    assert rows.lay("cat", 0) + rows.lay(BACK, 0) + rows.take(6, 7) == []
    assert rows.miss() == [CountPairs(3), TurnTwo(FOX, pair=False)]


def test_an_undo_stands_and_a_tap_is_not_booked_again(rows):
    before = rows.game
    rows.lay("cat", 0, 1)
    rows.game = before
    assert rows.wait() + rows.take(0, 1) + rows.lay("dog", 2) + rows.lay("owl", 3) == []
    rows.game = rows.game.after(TurnTwo(OWL, pair=False))
    assert rows.lay(BACK, 2, 3) == []


def test_after_a_gap_it_asks_who_plays_until_play_goes_on(rows):
    rows.gaps = (Gap(rows.time_s - 5, rows.time_s + 0.1),)
    assert rows.take(4, 5) == []
    (question,) = rows.findings.questions
    assert [choice.move for choice in question.choices] == [SetTurn((OWL,)), SetTurn((FOX,))]
    assert (rows.miss(), rows.findings.questions) == ([CountPairs(2), TurnTwo(OWL, pair=False)], ())
