"""The four calls: how one is judged, and which is likeliest to be right."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from functools import cached_property

from referee.core.messages import Message, verbatim
from referee.core.vocabulary import colour_name
from referee.games.rainbow_rummy.cards import NUMBERS, RainbowCard

_COLOURED_SHARE = 0.9  # of a deck; the rest are Brushes
_LEAST_LEFT = 0.5  # cards of a rank, however many were seen; lower makes the advice surer
_NUMBER_WORDS = Message("a lower number"), Message("the same number"), Message("a higher number")
_COLOUR_WORDS = Message("a lower colour"), Message("the same colour"), Message("a higher colour")


class Guess(StrEnum):
    """What a player can call. Wherever `colours` are given, they run from high to low."""

    HIGHER_NUMBER = "higher number"
    LOWER_NUMBER = "lower number"
    HIGHER_COLOUR = "higher colour"
    LOWER_COLOUR = "lower colour"

    @property
    def spoken(self) -> Message:
        if self.by_number:
            return Message("higher number") if self.upward else Message("lower number")
        return Message("higher colour") if self.upward else Message("lower colour")

    @cached_property
    def by_number(self) -> bool:
        return self in (Guess.HIGHER_NUMBER, Guess.LOWER_NUMBER)

    @cached_property
    def upward(self) -> bool:
        return self in (Guess.HIGHER_NUMBER, Guess.HIGHER_COLOUR)

    def rise(self, last: RainbowCard, card: RainbowCard, colours: Sequence[str]) -> int:
        """Return how far the card goes the way that was called. The call is right if that is above 0."""
        up = self._rank(card, colours) - self._rank(last, colours)
        return up if self.upward else -up

    def judge(self, last: RainbowCard, card: RainbowCard, colours: Sequence[str]) -> tuple[bool, Message]:
        """Return whether the call is right, and why."""
        new, old = (verbatim(str(each.number)) if self.by_number else colour_name(each.colour) for each in (card, last))
        if (rise := self.rise(last, card, colours)) == 0:
            return False, Message("Both cards are {new}, and the same is not higher or lower.", new=new)
        if (rise > 0) == self.upward:
            return rise > 0, Message("{new:capital} is higher than {old}.", new=new, old=old)
        return rise > 0, Message("{new:capital} is lower than {old}.", new=new, old=old)

    def chance(self, last: RainbowCard, seen: Sequence[RainbowCard], colours: Sequence[str], deck_size: int) -> float:
        """Return the call's chance of being right.

        The leaflet gives no counts, so every number and every colour is taken to be as common as the others.
        """
        ranks = len(NUMBERS if self.by_number else colours)
        gone = Counter(self._rank(card, colours) for card in seen)
        left = [max(deck_size * _COLOURED_SHARE / ranks - gone[rank], _LEAST_LEFT) for rank in range(ranks)]
        at = self._rank(last, colours)
        return sum(left[at + 1 :] if self.upward else left[:at]) / sum(left)

    def _rank(self, card: RainbowCard, colours: Sequence[str]) -> int:
        """Return the card's number or colour as a count from 0 for the lowest."""
        return card.number if self.by_number else colours[::-1].index(card.colour)


def comparison(last: RainbowCard, card: RainbowCard, colours: Sequence[str]) -> Message:
    """Return how a card compares in both ways, for a call that was only spoken."""
    number = _by_sign(Guess.HIGHER_NUMBER.rise(last, card, colours), *_NUMBER_WORDS)
    colour = _by_sign(Guess.HIGHER_COLOUR.rise(last, card, colours), *_COLOUR_WORDS)
    return Message("{card:capital}: {number} and {colour}.", card=card.spoken, number=number, colour=colour)


def best_call(last: RainbowCard, seen: Sequence[RainbowCard], colours: Sequence[str], deck_size: int) -> Message:
    """Return the advice on what to call after a card."""
    chances = {guess: guess.chance(last, seen, colours, deck_size) for guess in Guess}
    best = max(chances, key=chances.__getitem__)
    return Message(
        "After {card}, call {guess}. That is right about {count} times in 10.",
        card=last.spoken,
        guess=best.spoken,
        count=round(chances[best] * 10),
    )


def _by_sign(rise: int, lower: Message, same: Message, higher: Message) -> Message:
    return higher if rise > 0 else lower if rise < 0 else same
