"""What a game says of itself: its modes, its moves, and how it is watched and taught."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from referee.core.coaching import Coach
from referee.core.game import Game, Illegal, Move, Outcome, Setting, Setup
from referee.core.messages import Message, all_of, any_of
from referee.core.names import checked_names, likeness, visible_name
from referee.core.observer import Observer
from referee.core.options import Option
from referee.core.vocabulary import Vocabulary
from referee.drills.drill import Drill


@dataclass(frozen=True)
class Mode:
    """One way to play a game."""

    name: str
    title: Message
    summary: Message
    rules: type[Game]
    players: range
    scored_in: str
    """What a score counts, in the singular."""
    options: tuple[Option, ...] = ()


@dataclass(frozen=True)
class Rulebook:
    """All that the rest of tableref knows of one game."""

    name: str
    title: Message
    summary: Message
    seating: Message
    """How to order the players' names."""
    modes: tuple[Mode, ...]
    moves: tuple[type[Move], ...]
    usual_mode: str
    first_mode: str
    """The mode of a guided first game."""
    coach: Coach
    observer: type[Observer]
    drills: tuple[Drill, ...] = ()
    rematch: Callable[[Setup, Outcome], Setup] = lambda setup, outcome: setup
    vocabulary: Vocabulary | None = None
    """For a game whose cards have names."""

    def mode(self, name: str) -> Mode:
        for mode in self.modes:
            if mode.name == name:
                return mode
        raise Illegal(
            Message(
                '{title} has no mode "{name}". Choose {choices}.',
                title=self.title,
                name=name,
                choices=any_of(mode.name for mode in self.modes),
            )
        )

    def move(self, kind: str) -> type[Move]:
        for move in self.moves:
            if move.kind == kind:
                return move
        kinds = all_of(move.kind for move in self.moves)
        raise Illegal(
            Message('{title} has no move "{kind}". It has {kinds}.', title=self.title, kind=kind, kinds=kinds)
        )

    def new_setup(self, typed: Setup) -> Setup:
        """Return a new game's set-up, completed and without invisible signs in its names. A stored game keeps those."""
        options = {name: _with_visible_names(value) for name, value in typed.options.items()}
        players = checked_names([*map(visible_name, typed.players)], likeness)
        return self.complete(replace(typed, players=players, options=options))

    def complete(self, setup: Setup) -> Setup:
        """Return the set-up checked, with every default written out, so that it outlives a change of defaults."""
        mode = self.mode(setup.mode)
        players = checked_names(setup.players, str.casefold)
        if len(players) not in mode.players:
            raise Illegal(
                Message(
                    "{title} is for {least} to {most} players.",
                    title=mode.title,
                    least=mode.players[0],
                    most=mode.players[-1],
                )
            )
        if unknown := set(setup.options) - {option.name for option in mode.options}:
            raise Illegal(Message('{title} has no option "{option}".', title=mode.title, option=min(unknown)))
        options = {
            each.name: each.checked(setup.options.get(each.name, each.default), players) for each in mode.options
        }
        return replace(setup, players=players, options={name: value for name, value in options.items() if value != {}})

    def deal(self, setup: Setup) -> Game:
        return self.mode(setup.mode).rules.deal(self.complete(setup))


def _with_visible_names(value: Setting) -> Setting:
    if isinstance(value, dict):
        return {visible_name(name): number for name, number in value.items()}
    return tuple(map(visible_name, value)) if isinstance(value, tuple | list) else value
