"""What changes when Twin It! is played in teams, T15 to T18."""

from dataclasses import replace
from typing import Self

from referee.core.game import Illegal, Ruling, Setup
from referee.core.messages import Message, default_name
from referee.games.twin_it.rules import TwinIt
from referee.games.twin_it.table import LiftedCards


def teams_of(setup: Setup) -> dict[str, tuple[str, ...]]:
    """Return each team's players. A team is named after its first."""
    first = setup.names("team") or setup.players[::2]
    teams = first, tuple(name for name in setup.players if name not in first)
    if min(map(len, teams)) < 2:
        raise Illegal(Message("Each team needs at least two players."))
    named = {default_name("Team {name}", players[0]): players for players in teams}
    if taken := set(named) & set(setup.players):
        raise Illegal(Message("{name} is the name of a team. Give that player another.", name=min(taken)))
    return named


class Teams(TwinIt):
    """The game in two teams, whose members hold one card each."""

    @classmethod
    def deal(cls, setup: Setup) -> Self:
        teams = teams_of(setup)
        champions = set(setup.names("forbidden"))
        handicapped = [
            team for team, players in teams.items() if 2 * len(players) > len(setup.players) or champions & set(players)
        ]
        return cls._dealt(setup, teams, handicapped)

    @classmethod
    def with_next_starter(cls, setup: Setup) -> Setup:
        """Keep the teams, which may rest on the order of play."""
        first, _ = teams_of(setup).values()
        return super().with_next_starter(replace(setup, options=setup.options | {"team": first}))

    def _paused(self, flipper: str) -> Self:
        return replace(self, flipper=None)

    def _won(self, holders: tuple[str, str], lift: LiftedCards) -> tuple[Self, Ruling]:
        one, other = holders
        if one == other and one in self.players:
            return self._mistaken(one, "T15", Message("In teams, two team-mates must hold one card each."))
        return super()._won(holders, lift)
