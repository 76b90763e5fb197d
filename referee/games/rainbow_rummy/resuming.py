"""Finds out what happened unseen: whose turn it is, since a wrong call leaves the row as it was, and who won a row."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from referee.core.calls import Choice, Question
from referee.core.game import Illegal
from referee.core.messages import Message, verbatim
from referee.core.seats import likely_movers, player_at
from referee.core.vocabulary import BACK
from referee.games.rainbow_rummy.cards import BRUSH, STRIPE
from referee.games.rainbow_rummy.moves import ResumeTurn, Settle, TakeRow
from referee.games.rainbow_rummy.rules import DoubleRainbow
from referee.games.rainbow_rummy.seen_row import SeenRow


@dataclass
class TurnRecovery:
    """The search for whose turn it is, after a gap in which the camera could not see."""

    reread_s: float
    """When the table will have been read afresh."""
    labels_before: set[str | None] | None
    """Of the cards that lay outside the row before the gap, if the table had been seen."""
    old_ids: set[int] = field(default_factory=set)
    """The cards that lay there when it had been read afresh."""
    asked_in: DoubleRainbow | None = None
    """The game when the players were asked. Any move makes another object of it, even one that leaves it equal."""

    def is_answered(self, game: DoubleRainbow) -> bool:
        return self.asked_in is not None and game is not self.asked_in

    def likely_ways(self, game: DoubleRainbow, row: SeenRow) -> list[ResumeTurn]:
        """Return a way to resume for each player whose turn it can be, by the gifts and arms, the likeliest first."""
        gifts = self._gifts(game, row)
        ways: dict[tuple[str, ...], ResumeTurn] = {}
        for seat in game.seats_from(game.seat + len(gifts)):
            with suppress(Illegal):
                game.play(way := ResumeTurn(game.players[seat], gifts))
                ways[(way.by,)] = way
        return [ways[turn] for turn in likely_movers(ways, [self._last_arm(game, row)], row.seats)]

    def ask_whose_turn(self, game: DoubleRainbow, row: SeenRow, ways: list[ResumeTurn]) -> Question:
        self.asked_in = game
        choices = tuple(Choice(verbatim(way.by), way) for way in ways)
        text = Message("I could not see for a while. Whose turn is it?")
        return Question("turn", text, choices, needs_a_tap=not self._arms(game, row))

    def ask_who_won(self, game: DoubleRainbow, row: SeenRow) -> Question:
        """Return the question on a row that has gone. Its winner has its cards, or sits before the next to move."""
        self.asked_in = None
        self.labels_before = None  # its cards, turning up, are no gifts
        taker = row.taker_of(game.row_labels, game, game.players, row.elsewhere)
        if not taker and (mover := player_at(self._last_arm(game, row), row.seats)):
            taker = game.players[game.seat_of(mover) - 1]
        return _who_won(game, taker, needs_a_tap=not (taker or self._arms(game, row)))

    def _arms(self, game: DoubleRainbow, row: SeenRow) -> list[float | None]:
        """Return the clock position of the arm, if it was seen, for each card that has been turned since the gap."""
        return [row.table.laid_from.get(card.id) for card in row.fresh(game) if card.id not in self.old_ids]

    def _last_arm(self, game: DoubleRainbow, row: SeenRow) -> float | None:
        return next((arm for arm in reversed(self._arms(game, row)) if arm is not None), None)

    def _gifts(self, game: DoubleRainbow, row: SeenRow) -> tuple[str | None, ...]:
        """Return the card that each unseen wrong call gave away, or None, by what has turned up beside the players."""
        if self.labels_before is None:
            return ()
        cards = [card for card in row.elsewhere if not card.unsure]
        known = self.labels_before | game.won_labels | game.row_labels | {BACK, STRIPE, BRUSH}
        new: dict[str, list[str]] = {name: [] for name in game.players}
        for label in dict.fromkeys(card.label for card in cards if card.label and card.label not in known):
            if taker := row.taker_of([label], game, game.players, cards):
                new[taker].append(label)
        gifts: list[str | None] = []
        while any(new.values()):
            labels = new[game.players[(game.seat + len(gifts) + 1) % len(game.players)]]
            gifts.append(labels.pop() if labels else None)
        return tuple(gifts)


def questions_on_gone_row(game: DoubleRainbow, row: SeenRow) -> Iterator[Question]:
    """Ask who has the row, if it has gone and no move explains that."""
    if not row.has_gone(game):
        return
    if game.last_card_waits and not game.draw_pile:
        yield _who_took_the_last(game, row)
    elif not game.last_card_waits and row.backs > game.face_down:
        yield _who_won(game, None)


def _who_won(game: DoubleRainbow, likeliest: str | None, *, needs_a_tap: bool = False) -> Question:
    first = game.seat_of(likeliest) if likeliest else game.seat
    takers = [Choice(verbatim(game.players[seat]), TakeRow(game.players[seat])) for seat in game.seats_from(first)]
    choices = (*takers, Choice(Message("Nobody: we dealt again"), TakeRow()))
    return Question("row", Message("I missed the end of that row. Who won it?"), choices, needs_a_tap)


def _who_took_the_last(game: DoubleRainbow, row: SeenRow) -> Question:
    """Return the question on the last row, which with no draw pile is cleared after a right call or a wrong one."""
    shown = row.booked.shown(game)
    # What lay there before the last card was turned is none of the row's, whatever it is read as.
    cards = [card for card in row.elsewhere if card.label not in game.row_labels or not shown or card.id > shown.id]
    taker = row.taker_of(game.row_labels, game, (game.player, game.next_player), cards)
    choices = Choice(verbatim(game.player), Settle(right=True)), Choice(verbatim(game.next_player), Settle(right=False))
    if taker is None:
        return Question("last row", Message("Who took the last row?"), choices, needs_a_tap=True)
    text = Message("Did {taker} take the last row? Tap who did.", taker=taker)
    return Question("last row", text, choices if taker == game.player else choices[::-1])
