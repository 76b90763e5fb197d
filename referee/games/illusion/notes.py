"""What the players should do so that the camera can follow, or to win."""

from referee.core.messages import Message, Plural
from referee.core.vocabulary import colour_name
from referee.games.illusion.order import Order
from referee.games.illusion.reading import RowReading
from referee.games.illusion.row_tracker import RowView
from referee.games.illusion.rules import Illusion
from referee.observation.layout import Layout


def during_play(view: RowView, game: Illusion, layout: Layout) -> Message | None:
    if view.row and not view.row.has_room(layout):
        return Message("The row is leaving the picture. Slide it back, or move the camera.")
    if not view.steady:
        return None
    if view.row is None:
        return Message("I cannot see the arrow. Tap Fix the row, and show me.")
    if (seen := len(view.faces)) < len(game.row):
        return Plural(
            "I see {count} card in the row, and not {played}. Undo, or tap Fix the row.",
            "I see {count} cards in the row, and not {played}. Undo, or tap Fix the row.",
            seen,
            played=len(game.row),
        )
    if view.colour not in (None, game.arrow):
        return Message("That arrow looks {colour} to me. If it is, tap Fix the row.", colour=colour_name(view.colour))
    return None if view.row.whole else Message("Close the gaps in the row, and keep other cards away from its ends.")


def on_no_verdict(view: RowView, game: Illusion) -> Message:
    if not view.steady:
        return Message("Hands off the row for a moment, please.")
    if (seen := len(view.faces)) > len(game.row):
        return Message(
            "I see {seen} cards, and not {played}. Undo the challenge, and I will catch up.",
            seen=seen,
            played=len(game.row),
        )
    return Message("I did not see all the fronts lying still, so the backs must decide.")


def hint(reading: RowReading, game: Illusion) -> Message:
    if drop := reading.drop:
        return Message(
            "Challenge! Card {later} has less {colour} than card {earlier}.",
            later=drop[1] + 1,
            colour=game.colour_name,
            earlier=drop[0] + 1,
        )
    if reading.order == Order.IN_ORDER:
        return Message("The row is in order. Add your card.")
    return Message("It is too close for me. Trust your own eyes!")
