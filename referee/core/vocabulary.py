"""What cards and colours are called."""

import unicodedata
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from itertools import product

from referee.core.messages import Message, any_of, verbatim

BACK = "back"
_COLOUR_NAMES = {
    "red": Message("red"),
    "orange": Message("orange"),
    "yellow": Message("yellow"),
    "green": Message("green"),
    "blue": Message("blue"),
    "indigo": Message("indigo"),
    "violet": Message("violet"),
}


def colour_name(colour: str) -> Message:
    """Return what a colour is called. One that the players named themselves stays as they typed it."""
    return _COLOUR_NAMES.get(colour) or verbatim(colour)


@dataclass(frozen=True)
class Trait:
    """One part of a card's name, such as its colour, with the words that it can be."""

    name: str
    words: tuple[str, ...]


@dataclass(frozen=True)
class Vocabulary:
    """The names that one game's cards can have."""

    traits: tuple[Trait, ...]
    """A name is a word of each, in this order."""
    usual_names: int
    """A deck with so many, besides the `others`, has been taught whole."""
    others: tuple[str, ...] = (BACK,)
    """Names that stand alone."""
    bands: Mapping[tuple[bool, bool], str] = field(default_factory=dict)
    """The word for a card by whether its colour runs along a short side, and along a long one."""

    @property
    def examples(self) -> Message:
        first = " ".join(trait.words[0] for trait in self.traits)
        return any_of(f'"{name}"' for name in (first, *self.others))

    @property
    def typical_deck(self) -> list[str]:
        """As many names as a whole deck has, spread evenly over the traits. It stands in for one that is not known."""
        names = [" ".join(words) for words in product(*(trait.words for trait in self.traits))]
        count = min(self.usual_names, len(names))
        return [names[place * len(names) // count] for place in range(count)]

    def is_whole(self, labels: Set[str]) -> bool:
        return len(labels - set(self.others)) >= self.usual_names

    def words_of(self, label: str) -> dict[Trait, str]:
        """Return a name's word for each trait. One that stands alone has none."""
        name = self.read(label)
        if name is None or name in self.others:
            return {}
        return dict(zip(self.traits, name.split(" ", len(self.traits) - 1), strict=True))

    def with_colours(self, colours: Sequence[str]) -> "Vocabulary":
        """Return the vocabulary of an edition that has its own colours."""
        traits = (Trait(t.name, tuple(colours)) if colours and t.name == "colour" else t for t in self.traits)
        return replace(self, traits=tuple(traits))

    def read(self, label: str) -> str | None:
        """Return the name as the rules spell it, so that a folder may be called `Red-3-across`."""
        name = " ".join(unicodedata.normalize("NFC", label).lower().replace("-", " ").replace("_", " ").split())
        words = name.split(" ", len(self.traits) - 1)
        whole = len(words) == len(self.traits) and all(w in t.words for w, t in zip(words, self.traits, strict=True))
        return name if whole or name in self.others else None
