"""What the players should do so that the camera can follow."""

from referee.core.words import counted
from referee.games.illusion.row_tracker import View
from referee.games.illusion.rules import Illusion
from referee.observation.layout import Layout


def during_play(view: View, game: Illusion, layout: Layout) -> str | None:
    if view.row and not view.row.has_room(layout):
        return "The row is leaving the picture. Slide it back, or move the camera."
    if not view.steady:
        return None
    if view.row is None:
        return "I cannot see the arrow. Tap Fix the row, and show me."
    if (seen := len(view.faces)) < len(game.row):
        return f"I see {counted(seen, 'card')} in the row, and not {len(game.row)}. Undo, or tap Fix the row."
    if view.colour not in (None, game.arrow):
        return f"That arrow looks {view.colour} to me. If it is, tap Fix the row."
    return None if view.row.whole else "Close the gaps in the row, and keep other cards away from its ends."


def on_no_verdict(view: View, game: Illusion) -> str:
    if not view.steady:
        return "Hands off the row for a moment, please."
    if (seen := len(view.faces)) > len(game.row):
        return f"I see {seen} cards, and not {len(game.row)}. Undo the challenge, and I will catch up."
    return "I did not see all the fronts lying still, so the backs must decide."
