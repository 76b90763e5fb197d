"""What a game says of itself: its modes, what must be asked before dealing, and its moves."""

import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from referee.core.coaching import Coach
from referee.core.game import Game, Illegal, Move, Outcome, Setting, Setup, not_playing
from referee.core.messages import Message, all_of, any_of, verbatim
from referee.core.names import likeness, tidied, visible_name
from referee.core.observer import Observer
from referee.core.vocabulary import Vocabulary
from referee.drills.drill import Drill

LONGEST_NAME = 30
_NO_ADVICE = verbatim("")


@dataclass(frozen=True)
class Count:
    """An option that is a number. A deck's make-up is asked, since editions differ."""

    name: str
    label: Message
    default: int
    least: int
    most: int
    advice: Message = _NO_ADVICE
    kind: str = "count"

    def checked(self, value: Setting, players: Sequence[str]) -> Setting:
        if not isinstance(value, int) or not self.least <= value <= self.most:
            raise Illegal(
                Message(
                    "{label}: give a number from {least} to {most}.", label=self.label, least=self.least, most=self.most
                )
            )
        return value


@dataclass(frozen=True)
class Pick:
    """An option that is the index of one of its `choices`."""

    name: str
    label: Message
    choices: tuple[Message, ...]
    default: int = 0
    kind: str = "pick"

    def checked(self, value: Setting, players: Sequence[str]) -> Setting:
        return Count(self.name, verbatim(self.name), self.default, 0, len(self.choices) - 1).checked(value, players)


@dataclass(frozen=True)
class SomePlayers:
    """An option that picks among the players."""

    name: str
    label: Message
    advice: Message = _NO_ADVICE
    default: tuple[str, ...] = ()
    kind: str = "players"

    def checked(self, value: Setting, players: Sequence[str]) -> Setting:
        if not isinstance(value, tuple | list):
            raise Illegal(Message("{label}: give a list of players.", label=self.label))
        picked = [tidied(name) for name in value]
        _require_playing(picked, players)
        return tuple(name for name in players if name in picked)


@dataclass(frozen=True)
class Words:
    """An option that lists different words in order."""

    name: str
    label: Message
    default: tuple[str, ...]
    least: int
    most: int
    kind: str = "words"

    def checked(self, value: Setting, players: Sequence[str]) -> Setting:
        words = () if isinstance(value, int | dict) else tuple(tidied(word).lower() for word in value)
        if not self.least <= len(set(words)) == len(words) <= self.most or not all(map(str.isalpha, words)):
            raise Illegal(
                Message(
                    "{label}: give {least} to {most} different words.",
                    label=self.label,
                    least=self.least,
                    most=self.most,
                )
            )
        return words


@dataclass(frozen=True)
class EachPlayer:
    """An option that gives some players a number of their own. It is left out of a set-up where it gives none."""

    name: str
    label: Message
    choices: tuple[tuple[int | None, Message], ...]
    """Each number with its words. The first, None, is no number."""
    default: tuple[()] = ()
    kind: str = "each"

    def checked(self, value: Setting, players: Sequence[str]) -> Setting:
        numbers = [number for number, _ in self.choices[1:]]
        if value != () and not (isinstance(value, dict) and all(each in numbers for each in value.values())):
            raise Illegal(
                Message("{label}: give {choices} by player's name.", label=self.label, choices=any_of(numbers))
            )
        given = {tidied(name): number for name, number in value.items()} if isinstance(value, dict) else {}
        _require_playing(given, players)
        return given


_HINTS = Message("Hints on their phone")
_NO_HINTS = None, Message("No hints")
EARLY_HINTS = EachPlayer(
    "hints",
    _HINTS,
    (_NO_HINTS, (10, Message("Hints after 10 s")), (5, Message("Hints after 5 s")), (0, Message("Hints at once"))),
)
TURN_HINTS = EachPlayer("hints", _HINTS, (_NO_HINTS, (0, Message("Hints on their turn"))))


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
    options: tuple[Count | Pick | SomePlayers | Words | EachPlayer, ...] = ()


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
    """For a guided first game."""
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
        """Return a new game's set-up, completed. Its names must show, which is not asked of a stored game's."""
        options = {name: _with_visible_names(value) for name, value in typed.options.items()}
        players = _checked_names([*map(visible_name, typed.players)], likeness)
        return self.complete(replace(typed, players=players, options=options))

    def complete(self, setup: Setup) -> Setup:
        """Return the set-up checked, with every default written out, so that it outlives a change of defaults."""
        mode = self.mode(setup.mode)
        players = _checked_names(setup.players, str.casefold)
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


def _require_playing(names: Iterable[str], players: Sequence[str]) -> None:
    for name in names:
        if name not in players:
            raise not_playing(name)


def _with_visible_names(value: Setting) -> Setting:
    if isinstance(value, dict):
        return {visible_name(name): number for name, number in value.items()}
    return tuple(map(visible_name, value)) if isinstance(value, tuple | list) else value


def checked_name(typed: str) -> str:
    if not (name := tidied(typed)):
        raise Illegal(Message("Every player needs a name."))
    if len(name) > LONGEST_NAME:
        raise Illegal(Message("A name can have {most} letters at most.", most=LONGEST_NAME))
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise Illegal(Message("A name holds a sign that cannot be shown. Type it again."))
    return name


def _checked_names(typed: Sequence[str], key: Callable[[str], str]) -> tuple[str, ...]:
    names = tuple(map(checked_name, typed))
    seen = set()
    for name in names:
        if key(name) in seen:
            raise Illegal(Message("Two players are called {name}. Give one of them another name.", name=name))
        seen.add(key(name))
    return names
