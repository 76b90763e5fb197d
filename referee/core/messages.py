"""What is said to people, as a key and its arguments. It is made into words at the edge, and no logic reads those.

A key is its English sentence, as gettext has it, written out in the call so that it can be extracted:
`pybabel extract -k Message -k Plural:1,2`.
"""

from collections.abc import Iterable
from gettext import NullTranslations

ENGLISH = NullTranslations()


class Message:
    """A sentence or a label. An argument is a name, a number or another message."""

    def __init__(self, key: str, /, **arguments: object) -> None:
        self.key = key
        self.arguments = arguments

    def in_words(self, language: NullTranslations = ENGLISH) -> str:
        arguments = {
            name: value.in_words(language) if isinstance(value, Message) else value
            for name, value in self.arguments.items()
        }
        return self._template(language).format_map(arguments)

    def _template(self, language: NullTranslations) -> str:
        return language.gettext(self.key)

    def __str__(self) -> str:
        return self.in_words()

    def __repr__(self) -> str:
        return f"Message({self.key!r}, {self.arguments})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(self.key)


class Plural(Message):
    """A message whose form depends on its `count`, which is an argument too."""

    def __init__(self, key: str, many: str, /, count: int, **arguments: object) -> None:
        super().__init__(key, count=count, **arguments)
        self.many = many
        self.count = count

    def _template(self, language: NullTranslations) -> str:
        return language.ngettext(self.key, self.many, self.count)


def all_of(things: Iterable[object]) -> Message:
    """Return "A, B and C"."""
    return _listed(Message("{others} and {last}").key, things)


def any_of(things: Iterable[object]) -> Message:
    """Return "A, B or C"."""
    return _listed(Message("{others} or {last}").key, things)


def _listed(key: str, things: Iterable[object]) -> Message:
    *others, last = things
    if not others:
        return Message("{only}", only=last)
    names = {f"n{index}": each for index, each in enumerate(others)}
    return Message(key, others=Message(", ".join(f"{{{name}}}" for name in names), **names), last=last)
