"""What is said to people, as a key and its arguments. It is made into words at the edge, and no logic reads those.

A key is its English sentence, as gettext has it, written out in the call so that it can be extracted.
The edge is `tabletop/wording.py` for JSON, and `in_words` anywhere else. `str` gives the English.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from gettext import NullTranslations

ENGLISH = NullTranslations()
DEFAULT_NAME_CONTEXT = "default name"


class Message:
    """A sentence or a label. An argument is a name, a number, another message, an error, or a list of those.

    In a key, `{card:capital}` begins an argument that is a message with a capital letter, and `{cause:clause}` ends
    one without its full stop.
    """

    def __init__(self, key: str, /, **arguments: object) -> None:
        self.key = key
        self.arguments = arguments

    def in_words(self, language: NullTranslations = ENGLISH) -> str:
        arguments = {name: _worded(value, language) for name, value in self.arguments.items()}
        return self._template(language).format_map(arguments)

    def _template(self, language: NullTranslations) -> str:
        return language.gettext(self.key)

    def __str__(self) -> str:
        return self.in_words()

    def __repr__(self) -> str:
        return f"Message({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        """Return whether they say the same, since one that was stored long ago has no key to go by."""
        return isinstance(other, Message) and str(self) == str(other)

    def __hash__(self) -> int:
        return hash(str(self))


class Plural(Message):
    """A message whose form depends on its `count`, which is an argument too."""

    def __init__(self, key: str, many: str, /, count: int, **arguments: object) -> None:
        super().__init__(key, count=count, **arguments)
        self.many = many
        self.count = count

    def _template(self, language: NullTranslations) -> str:
        return language.ngettext(self.key, self.many, self.count)


class _Words(str):
    """An argument that has been made into words."""

    def __format__(self, spec: str) -> str:
        return self[:1].title() + self[1:] if spec == "capital" else self.removesuffix("." if spec == "clause" else "")


@dataclass(frozen=True)
class _Fraction:
    """An argument that is written with its language's decimal sign."""

    number: float
    language: NullTranslations

    def __format__(self, spec: str) -> str:
        whole, _, decimals = format(self.number, spec).partition(".")
        if not decimals:
            return whole
        return Message("{whole}.{decimals}", whole=whole, decimals=decimals).in_words(self.language)


def default_name(key: str, name: object = "") -> str:
    """Return a name that tableref gives. It is kept in English, and translated where it is shown.

    The key is whole, as "The team", or one word before a `name`, as "Team {name}".
    """
    return key.format(name=name)


def shown_name(name: str, language: NullTranslations) -> str:
    """Return a name as it is, unless it is a `default_name`."""
    word, _, rest = name.partition(" ")
    key = f"{word} {{name}}"
    if rest and (translated := language.pgettext(DEFAULT_NAME_CONTEXT, key)) != key:
        return translated.format(name=rest)
    return language.pgettext(DEFAULT_NAME_CONTEXT, name)


def verbatim(text: object) -> Message:
    """Return a message of one argument alone, such as a player's name, which is the same in every language."""
    return Message("{only}", only=text)


def all_of(things: Iterable[object]) -> Message:
    """Return "A, B and C"."""
    *others, last = things
    return Message("{others} and {last}", others=others, last=last) if others else verbatim(last)


def any_of(things: Iterable[object]) -> Message:
    """Return "A, B or C"."""
    *others, last = things
    return Message("{others} or {last}", others=others, last=last) if others else verbatim(last)


def sentences(first: Message, *more: Message | None) -> Message:
    """Return whole sentences as one message, less any that are None."""
    return reduce(lambda said, then: Message("{said} {then}", said=said, then=then), filter(None, more), first)


def message_of(error: BaseException) -> Message:
    """Return what an error says. Ours are raised with a message, as in `raise Illegal(Message("…"))`."""
    said = error.args[0] if error.args else None
    return said if isinstance(said, Message) else verbatim(str(error))


def _worded(argument: object, language: NullTranslations) -> object:
    if isinstance(argument, BaseException):
        argument = message_of(argument)
    if isinstance(argument, list):
        return ", ".join(format(_worded(each, language)) for each in argument)
    if isinstance(argument, float):
        return _Fraction(argument, language)
    if isinstance(argument, str):
        return shown_name(argument, language)
    return _Words(argument.in_words(language)) if isinstance(argument, Message) else argument
