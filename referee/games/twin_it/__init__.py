"""Twin It!"""

from dataclasses import replace

from referee.core.game import Outcome, SetTurn, Setup, Stop
from referee.core.messages import Message
from referee.core.options import EARLY_HINTS, CountOption, PerPlayerOption, PlayersOption
from referee.core.rulebook import Mode, Rulebook
from referee.games.twin_it import moves
from referee.games.twin_it.coach import coach
from referee.games.twin_it.drills import DRILLS
from referee.games.twin_it.minute import Cooperative, Timed
from referee.games.twin_it.observer import TwinItObserver
from referee.games.twin_it.rules import ForbiddenDesigns, TwinIt
from referee.games.twin_it.teams import Teams, teams_of

_DECK = CountOption("cards", Message("Cards in your box"), 135, 24, 450)
_SETS = PerPlayerOption(
    "sets",
    Message("Sets to win"),
    tuple((sets, Message("{count} sets to win", count=sets or 5)) for sets in (None, 4, 3, 2)),
)
_FAMILY = (_DECK, _SETS, EARLY_HINTS)
_FORBIDDEN = PlayersOption(
    "forbidden", Message("Who has forbidden designs?"), Message("The last game's winner, or the strongest player.")
)
_TEAM = PlayersOption("team", Message("Who is in the first team?"), Message("Pick nobody, and every second player is."))


def _rematch(setup: Setup, outcome: Outcome) -> Setup:
    """Return the next game's set-up. The winners play with forbidden designs, unless everyone won (T14)."""
    if setup.mode in ("cooperative", "timed"):
        return setup
    sides = teams_of(setup) if setup.mode == "teams" else {name: (name,) for name in setup.players}
    winners = tuple(name for side in outcome.winners for name in sides.get(side, ()))
    options = {name: value for name, value in setup.options.items() if name != "forbidden"}
    if handicap := 0 < len(winners) < len(setup.players):
        options["forbidden"] = winners
    mode = "teams" if setup.mode == "teams" else "forbidden" if handicap else "competitive"
    return replace(setup, mode=mode, options=options)


RULEBOOK = Rulebook(
    name="twin-it",
    title=Message("Twin It!"),
    summary=Message("Spot two twins, and slap them first."),
    seating=Message("Go round clockwise, from the most colourful outfit."),
    modes=(
        Mode(
            "competitive",
            Message("Everyone for themselves"),
            Message("Five sets win."),
            TwinIt,
            range(2, 7),
            "set",
            _FAMILY,
        ),
        Mode(
            "forbidden",
            Message("Forbidden designs"),
            Message("Three designs are off limits for the champion."),
            ForbiddenDesigns,
            range(2, 7),
            "set",
            (_FORBIDDEN, *_FAMILY),
        ),
        Mode(
            "teams",
            Message("Teams"),
            Message("Two team-mates, one card each."),
            Teams,
            range(4, 7),
            "set",
            (_TEAM, _FORBIDDEN, *_FAMILY),
        ),
        Mode(
            "cooperative",
            Message("One minute, together"),
            Message("Earn a rank."),
            Cooperative,
            range(1, 7),
            "point",
            (_DECK,),
        ),
        Mode(
            "timed",
            Message("One minute, each alone"),
            Message("The most points wins."),
            Timed,
            range(1, 7),
            "point",
            (_DECK,),
        ),
    ),
    usual_mode="competitive",
    first_mode="competitive",
    coach=coach,
    drills=DRILLS,
    moves=(
        moves.Flip,
        moves.ShowFaces,
        moves.Claim,
        moves.Scramble,
        moves.Split,
        moves.Mistake,
        moves.Stalemate,
        moves.Start,
        moves.Bell,
        moves.SetAside,
        moves.TakeOut,
        moves.Finish,
        SetTurn,
        Stop,
    ),
    rematch=_rematch,
    observer=TwinItObserver,
)
