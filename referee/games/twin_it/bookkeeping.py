"""Keeps the game in step with the table: books flips, and counts or asks about sets that were won or lost unseen."""

import math
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from referee.core.calls import NO, Choice, Confirmation, Question
from referee.core.game import Illegal, Move
from referee.core.messages import Message, sentences
from referee.core.observer import REREAD_S, Findings
from referee.games.twin_it.cards import Place, TwinCard
from referee.games.twin_it.memory import TableMemory
from referee.games.twin_it.moves import Claim, Flip, Mistake, Stalemate
from referee.games.twin_it.roles import CardRoles, WonSet
from referee.games.twin_it.rules import TwinIt
from referee.games.twin_it.slap_judge import mistake_topic

_STEADY_S = 1.0  # a difference must last this long
_CARRIED_S = 10.0  # from a slap until its pair has been laid down and read
_LAID_S = 1.2  # a card that is taken back sooner was no flip
_MOST_COPIES = 3
_MOST_FLIPS = 3  # booked at once


class Bookkeeper:
    """Books flips, and asks about lasting differences between the table and the game."""

    def __init__(self) -> None:
        self._first_s = math.inf
        self._counts: list[tuple[float, int, int]] = []
        """Of the latest tables: the time, the loose cards, and all the cards."""
        self._laid: int | None = None
        self.counted: set[str] = set()
        """The designs of the sets that the score is known to hold."""
        self._in_view: dict[str, int] = {}
        self._since_s: dict[str, float] = {}
        self._unslapped: dict[str, dict[int, bool]] = {}
        """By the design and size of each set: whether it first showed with no slap before it."""
        self.slapped_s = -_CARRIED_S
        """When two hands last rested together, as they do on any pair that is won."""

    def update(self, roles: CardRoles, game: TwinIt, memory: TableMemory, *, settled: bool) -> Findings:
        """Return the flips and the differences. Until the table has `settled`, cards may be on their way."""
        if game.outcome:
            return Findings()
        now_s = roles.table.time_s
        questions = list(self._differences(roles, game))
        self._since_s = {each.topic: self._since_s.get(each.topic, now_s) for each in questions}
        steady = tuple(each for each in questions if now_s - self._since_s[each.topic] >= _STEADY_S)
        borne_out = [each for each in steady if settled and each.topic in self._unslapped and not each.needs_a_tap]
        for each in borne_out:  # once, so that an undo stands
            self._unslapped[each.topic] = dict.fromkeys(self._unslapped[each.topic], True)
        return Findings(
            tuple(self._flips(roles, game, memory)),
            questions=tuple(each for each in steady if each.needs_a_tap or each.topic not in self._unslapped),
            confirmations=tuple(Confirmation(each.text, each.choices[0], topic=each.topic) for each in borne_out),
        )

    def _flips(self, roles: CardRoles, game: TwinIt, memory: TableMemory) -> Iterator[Move]:
        """Yield a flip by whoever's turn it is for each new card. Only a rise counts, so an undo is not fought."""
        table = roles.table
        loose = sum(roles.card(card.id).place == Place.TABLE for card in table.cards)
        self._first_s = min(self._first_s, table.time_s)
        self._counts.append((table.time_s, loose, len(table.cards)))
        if self._laid is None and table.time_s < self._first_s + _LAID_S + (REREAD_S if memory.cards else 0):
            return
        while self._counts[1][0] <= table.time_s - _LAID_S:
            del self._counts[0]
        now = min(count for _, count, _ in self._counts)
        in_view = min(count for _, _, count in self._counts)
        before = self._laid
        if before is None:
            before = 0 if memory.cards is None else now - (in_view - memory.cards)
        self._laid = now
        memory.cards = in_view
        with suppress(Illegal):
            for _ in range(min(now - before, now - len(game.table.at(Place.TABLE)), _MOST_FLIPS)):
                fullest = max(game.players, key=lambda name: game.table.piles[name].size)
                flip = Flip(game.turn[0] if game.turn else fullest)
                game = game.after(flip)
                yield flip

    def _differences(self, roles: CardRoles, game: TwinIt) -> Iterator[Question]:
        for group in roles.table.layout.groups:
            if len(group) > _MOST_COPIES:
                text = Message(
                    "I see {count} cards alike, but no design has more than three. Is one a look-alike?",
                    count=len(group),
                )
                choices = Choice(Message("Yes, one differs"), None, group), Choice(Message("No, they all match"))
                yield Question(f"copies of {roles.table.designs[group[0]]}", text, choices, needs_a_tap=True)
        pairs = [card for card in game.table.lying if card.place == Place.WON]
        self.counted |= {card.design for card in (*pairs, *game.table.trebles) if card.design}
        for won in roles.sets:
            unslapped = roles.table.time_s - self.slapped_s >= _CARRIED_S
            self._unslapped.setdefault(won.design, {}).setdefault(len(won.cards), unslapped)
        for won in roles.stolen:
            thief = won.in_area_of or won.side
            text = (
                Message("{thief} has three of a kind, made from their own pair.", thief=thief)
                if thief == won.side
                else Message("{thief} has three of a kind, made from {owner}'s pair.", thief=thief, owner=won.side)
            )
            claim = Claim(thief, (TwinCard(Place.WON, won.side, won.design), TwinCard(design=won.design)), taken=True)
            yield self._uncounted(won, sentences(text, Message("I missed that slap.")), claim)
        stacks = Counter(roles.kept_by(card) for card in roles.table.cards if not roles.set_of(card.id))
        for side, score in game.scores.items():
            shown = [won for won in roles.sets if won.in_area_of == side]
            if len(shown) == score:
                self.counted |= {won.design for won in shown}
            for won in [won for won in shown if won.design not in self.counted][: max(len(shown) - score, 0)]:
                claim = Claim(side, (TwinCard(design=won.design),) * 2, taken=True)
                yield self._uncounted(won, Message("{side} has a pair that I did not see won.", side=side), claim)
            if len(shown) + stacks[side] >= score:
                self._in_view[side] = score
            elif self._in_view.get(side) == score and not roles.stolen and game.table.at(Place.WON, side):
                text = Message("{side} has a pair less than before. Was it lost for a mistake?", side=side)
                yes = Choice(Message("Yes, a mistake"), Mistake(side))
                yield Question(mistake_topic(side), text, (yes, NO), needs_a_tap=True)
        if not any(pile.size for pile in game.table.piles.values()) and not roles.unwon:
            yes = Choice(Message("End the game"), Stalemate())
            yield Question("stalemate", Message("The piles are empty, and I see no more twins."), (yes, NO))

    def _uncounted(self, won: WonSet, text: Message, claim: Claim) -> Question:
        """Return the question on a set that the game lacks. One that no slap bears out needs a tap."""
        choices = Choice(Message("Count it"), claim), NO
        return Question(won.design, text, choices, needs_a_tap=self._unslapped[won.design][len(won.cards)])
