"""Which way round the table play goes. A picture may be mirrored, so that is learnt from who is seen to move."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from referee.core.calls import Choice, Question
from referee.core.game import Game, Reverse
from referee.core.messages import Message, all_of
from referee.core.seats import Seat, likely_movers, misfit_hours

# Evidence is in hours on the clock face: by how much better the arms fit one order's players than the other's.
_PRIOR_HOURS = 1.5  # for the order as it stands; lower reverses it for one misjudged arm
_MOST_HOURS = 3.0  # from one move
_SETTLED_HOURS = 9.0  # after which the order is final; lower stops before a wrong one is noticed
_TELLING_HOURS = 1.0  # from one move, to count as seen; higher asks the players more often


class PlayDirection:
    """Weighs the arms that make each move against the game's order of players, and against its mirror image."""

    def __init__(self) -> None:
        self._lead_hours = _PRIOR_HOURS
        self._seen = False
        self._needed = False

    def settle(self) -> None:
        """Keep the order as it is, since moves were missed and no arm can be held against a turn."""
        self._lead_hours = _SETTLED_HOURS

    def update(self, game: Game, arms: Sequence[float | None], seats: Sequence[Seat]) -> list[Reverse]:
        """Note the arms that make the move which is due, and return what must be played before that move."""
        if not seats or self._lead_hours >= _SETTLED_HOURS:
            return []
        due = game.turn
        mirrored = game.after(Reverse()).turn
        self._needed |= set(due) != set(mirrored)
        likely = [set(each) for each in likely_movers(combinations(game.players, len(due)), arms, seats)]
        if set(due) not in likely and set(mirrored) not in likely:  # somebody moves for another, so arms say little
            self._lead_hours += _MOST_HOURS
            return []
        hours = misfit_hours(mirrored, arms, seats) - misfit_hours(due, arms, seats)
        self._lead_hours += min(max(hours, -_MOST_HOURS), _MOST_HOURS)
        self._seen |= self._lead_hours < 0 or hours >= _TELLING_HOURS
        if self._lead_hours >= 0:
            return []
        self._lead_hours = _PRIOR_HOURS
        return [Reverse()]

    def questions(self, game: Game) -> Iterator[Question]:
        """Ask for the order once a move has turned on it, for as long as no arm has shown it."""
        if self._needed and not self._seen:
            text = Message("I could not see who moved. Is the order of play {players}?", players=all_of(game.players))
            choices = Choice(Message("Yes")), Choice(Message("No, the other way"), Reverse())
            yield Question("direction", text, choices, needs_a_tap=True)
