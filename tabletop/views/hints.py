"""A hint for one player alone."""

from referee.core.calls import Hint
from tabletop.engine.referee import CameraReferee
from tabletop.engine.scorekeeper import Scorekeeper


def private_hint(
    player: str | None, after_s: int, umpire: CameraReferee | None, scorekeeper: Scorekeeper
) -> Hint | None:
    """A match is given away once it has lain for so long. Other advice waits for the player's turn."""
    _, game = (umpire.desk.scorekeeper if umpire else scorekeeper).playing() or (None, None)
    if game is None or game.outcome or player not in game.players:
        return None
    if umpire:
        with umpire.paused() as (sitting, watched):
            if due := [group for group, age_s in sitting.claimable if age_s >= after_s]:
                return Hint("This card has a twin on the table!", due[0][:1])
            if watched and player in watched.turn and (hint := sitting.observer.hint(watched)):
                return hint
    return Hint(game.advice) if player in game.turn and game.advice else None
