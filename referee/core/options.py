"""What a game asks before it is dealt. An option's `checked` returns the value to store, or raises `Illegal`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from referee.core.game import Illegal, Setting, not_playing
from referee.core.messages import Message, any_of, verbatim
from referee.core.names import tidied

_NO_ADVICE = verbatim("")


@dataclass(frozen=True)
class CountOption:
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
class ChoiceOption:
    """An option that is the index of one of its `choices`."""

    name: str
    label: Message
    choices: tuple[Message, ...]
    default: int = 0
    kind: str = "pick"

    def checked(self, value: Setting, players: Sequence[str]) -> Setting:
        return CountOption(self.name, verbatim(self.name), self.default, 0, len(self.choices) - 1).checked(
            value, players
        )


@dataclass(frozen=True)
class PlayersOption:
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
class WordsOption:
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
class PerPlayerOption:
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


Option = CountOption | ChoiceOption | PlayersOption | WordsOption | PerPlayerOption

_HINTS = Message("Hints on their phone")
_NO_HINTS = None, Message("No hints")
EARLY_HINTS = PerPlayerOption(
    "hints",
    _HINTS,
    (_NO_HINTS, (10, Message("Hints after 10 s")), (5, Message("Hints after 5 s")), (0, Message("Hints at once"))),
)
TURN_HINTS = PerPlayerOption("hints", _HINTS, (_NO_HINTS, (0, Message("Hints on their turn"))))


def _require_playing(names: Iterable[str], players: Sequence[str]) -> None:
    for name in names:
        if name not in players:
            raise not_playing(name)
