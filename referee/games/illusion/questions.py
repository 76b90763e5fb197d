"""What the referee asks when the table does not say what happened."""

from collections.abc import Iterator

from referee.core.calls import NO, Choice, Question
from referee.core.messages import Message, verbatim
from referee.games.illusion.faces import lies_at
from referee.games.illusion.fronts import Showing
from referee.games.illusion.moves import Challenge, Insert, ReadBacks, TakeArrow
from referee.games.illusion.row_tracker import RowView
from referee.games.illusion.rules import Illusion


def on_the_row(view: RowView, fronts: RowView, showing: Showing, game: Illusion) -> Iterator[Question]:
    """Ask about a row that no move explains."""
    name = game.player
    seen = len(view.faces)
    played = len(game.row)
    challenge = Choice(Message("Yes, {name} challenges", name=name), Challenge(name)), NO
    if seen > played and game.deck:
        text = Message("I see {seen} cards, and not {played}. Was one added?", seen=seen, played=played)
        add = Choice(Message("Yes, {name} added one", name=name), Insert(name)), NO
        yield Question(f"card {played}", text, add, needs_a_tap=True)
    elif played > 1 and fronts.row and 2 * seen <= played:
        text = Message("The row has gone. Did {name} challenge?", name=name)
        yield Question("row", text, challenge, needs_a_tap=lies_at(fronts.row.arrow, view.table))
    elif played > 1 and seen == len(fronts.faces) and showing == Showing.UNSURE:
        text = Message("A card looks different. Did {name} challenge?", name=name)
        yield Question("turned", text, challenge, needs_a_tap=True)


def did_take_the_arrow(game: Illusion, name: str) -> Question:
    """Return the question whether a player won a challenge that the camera could not settle."""
    text = Message("Did {name} take the {colour} arrow?", name=name, colour=game.colour_name)
    return Question("arrow", text, (Choice(Message("Yes"), ReadBacks(in_order=name == game.last_player)), NO))


def who_took_the_arrow(game: Illusion, likeliest: str | None, *, needs_a_tap: bool) -> Question:
    """Return the question on a round that ended unseen. With no sign of who it was, nobody is suggested."""
    takers = sorted((*game.players, None), key=lambda name: name != likeliest)
    choices = tuple(Choice(verbatim(name) if name else Message("Nobody"), TakeArrow(name)) for name in takers)
    text = Message("I missed the end of the {colour} round. Who took the arrow?", colour=game.colour_name)
    return Question("missed", text, choices, needs_a_tap)
