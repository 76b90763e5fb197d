"""Who has won how often."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from referee.core.game import Illegal, Outcome, Setup
from referee.games.registry import rulebook
from tabletop.storage.entries import Entry, Heading


@dataclass
class Tally:
    """One player's finished games."""

    player: str
    played: int = 0
    wins: int = 0
    by_game: Counter[str] = field(default_factory=Counter)


def tallies(games: Iterable[tuple[Heading, Entry | None]]) -> list[Tally]:
    """Return the players, most wins first. A team's win counts for each member, and a shared one for each winner.

    A game played together or alone with no points is no win, whatever its stored outcome says.
    """
    players: dict[str, Tally] = {}
    for heading, last in _latest_copies(games):
        if last.outcome:
            winners = set() if [*last.scores.values()] == [0] else _winners(heading.setup, last.outcome)
            for name in heading.setup.players:
                tally = players.setdefault(name.casefold(), Tally(name))
                tally.played += 1
                if name in winners:
                    tally.wins += 1
                    tally.by_game[heading.setup.game] += 1
    return sorted(players.values(), key=lambda tally: (-tally.wins, tally.played, tally.player))


def _latest_copies(games: Iterable[tuple[Heading, Entry | None]]) -> Iterable[tuple[Heading, Entry]]:
    """Return the copy of each game that was played last, since its exports are imported side by side."""
    copies = defaultdict(list)
    for heading, last in games:
        if last:
            key = heading.started, heading.setup.game, heading.setup.mode, heading.setup.players
            copies[key].append((heading, last))
    return [max(each, key=lambda copy: (copy[1].time, copy[1].number)) for each in copies.values()]


def _winners(setup: Setup, outcome: Outcome) -> set[str]:
    try:
        game = rulebook(setup.game).deal(setup)
    except Illegal:  # today's rules would not deal it
        return set(outcome.winners)
    return {name for side in outcome.winners for name in game.members(side)}
