"""Who has won how often, and which names in the journal are one person's."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import combinations

from msgspec import Struct, structs

from referee.core.game import Illegal, Outcome, Setup
from referee.core.names import without_accents
from referee.games.registry import rulebook
from tabletop.storage.database import StoreError
from tabletop.storage.entries import Entry, Heading
from tabletop.storage.journal import Journal

_NOTE = "players"
_NIGHT_ENDS = timedelta(hours=4)  # earlier splits a late evening in two, and later counts it at breakfast


@dataclass
class Tally:
    """One player's finished games."""

    player: str
    played: int = 0
    wins: int = 0
    by_game: Counter[str] = field(default_factory=Counter)


class PlayersNote(Struct, frozen=True):
    """What the family has said of one game's names. The game itself keeps them as they were typed."""

    counted_as: dict[str, str] = {}
    distinct: tuple[tuple[str, str], ...] = ()
    """Similar names that are two people's."""


class Standings:
    """The journal's games by player, as they stand when it is made. Raises `StoreError`."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._games = journal.games()
        self._notes = {heading.id: PlayersNote() for heading, _ in self._games}
        for game_id in self._notes:
            with suppress(StoreError):  # the names then count as they were typed
                self._notes[game_id] = journal.note(game_id, _NOTE, PlayersNote) or PlayersNote()

    def tallies(self, since: datetime | None = None) -> list[Tally]:
        """Return the players, most wins first. A team's win counts for each member, and a shared one for each winner.

        A game played together or alone with no points is no win, whatever its stored outcome says.
        """
        players: dict[str, Tally] = {}
        for heading, last in _latest_copies(self._games):
            if last.outcome and (since is None or last.time >= since):
                winners = set() if [*last.scores.values()] == [0] else _winners(heading.setup, last.outcome)
                for typed, name in self._names(heading).items():
                    tally = players.setdefault(name.casefold(), Tally(name))
                    tally.played += 1
                    if typed in winners:
                        tally.wins += 1
                        tally.by_game[heading.setup.game] += 1
        return sorted(players.values(), key=lambda tally: (-tally.wins, tally.played, tally.player))

    def tonight(self, now: datetime) -> list[Tally]:
        """Return the tallies of the games that ended today, by this computer's time zone. A day lasts past midnight."""
        day = (now - _NIGHT_ENDS).astimezone().replace(hour=0, minute=0, second=0, microsecond=0)
        return self.tallies(day + _NIGHT_ENDS)

    def similar_names(self) -> list[tuple[str, str]]:
        """Return the names that differ only in accents, unless they played each other or were said to be two people."""
        spellings: dict[str, dict[str, str]] = defaultdict(dict)
        distinct: set[frozenset[str]] = set()
        for heading, _ in self._games:
            names = self._names(heading).values()
            for pair in (*combinations(names, 2), *self._notes[heading.id].distinct):
                distinct.add(frozenset(map(str.casefold, pair)))
            for name in names:
                spellings[without_accents(name)].setdefault(name.casefold(), name)
        pairs = (pair for each in spellings.values() for pair in combinations(sorted(each.values()), 2))
        return [pair for pair in pairs if frozenset(map(str.casefold, pair)) not in distinct]

    def merge(self, name: str, into: str) -> dict[str, PlayersNote]:
        """Count one name's games so far for another, but for those that both played. Return the notes as they were."""
        changed = {}
        for heading, _ in self._games:
            typed = {counted.casefold(): each for each, counted in self._names(heading).items()}
            if (old := typed.pop(name.casefold(), None)) is not None and into.casefold() not in typed:
                note = self._notes[heading.id]
                changed[heading.id] = structs.replace(note, counted_as=note.counted_as | {old: into})
        before = {game_id: self._notes[game_id] for game_id in changed}
        self.store(changed)
        return before

    def keep_apart(self, one: str, other: str) -> None:
        """Remember that two similar names are two people's."""
        notes = {each.id: self._notes[each.id] for each, _ in self._games if one in self._names(each).values()}
        self.store({key: structs.replace(note, distinct=(*note.distinct, (one, other))) for key, note in notes.items()})

    def store(self, notes: Mapping[str, PlayersNote]) -> None:
        """Write these notes, for those of their games that are still there."""
        if present := {game_id: note for game_id, note in notes.items() if game_id in self._notes}:
            self._journal.set_notes(_NOTE, present)
            self._notes |= present

    def _names(self, heading: Heading) -> dict[str, str]:
        """Return each of a game's players, with the name for which their result counts."""
        counted_as = self._notes[heading.id].counted_as
        return {name: counted_as.get(name, name) for name in heading.setup.players}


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
