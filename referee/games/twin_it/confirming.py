"""Makes the score follow the cards: a taking upholds a call, settles it, overrules it, or stands in for one."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from referee.core.calls import Call, Choice, Confirmation, Verdict
from referee.core.game import Illegal
from referee.core.messages import Message
from referee.games.twin_it.cards import Place, TwinCard
from referee.games.twin_it.moves import Claim, Scramble, Split
from referee.games.twin_it.roles import CardRoles
from referee.games.twin_it.rules import TwinIt
from referee.games.twin_it.slap_judge import NO_CLAIM, wins_it
from referee.games.twin_it.takings import Taking, TakingDetector
from referee.slaps.latecomers import ONE_SCRAMBLE_S

_COUNTED_S = 6.0  # a pair that was otherwise counted so lately may be the one that was just taken


class Confirmer:
    """Holds what became of the cards against what was called."""

    def __init__(self) -> None:
        self.takings = TakingDetector()
        self._unnamed_sets = 0
        self._last_calls: Sequence[Call] = []
        self._has_changed_score = False
        self.counted_s = -_COUNTED_S
        """When a set was last counted with no call: by a tap, or for lying in an area."""

    def update(
        self, roles: CardRoles, game: TwinIt, calls: Sequence[Call]
    ) -> tuple[tuple[Call, ...], tuple[Confirmation, ...]]:
        """Return the calls that were missed, and the changes to those that were made."""
        self._note_taps(roles.table.time_s, game, calls)
        missed = []
        changes = []
        for taking in self.takings.update(roles, calls):
            if taking.call:
                changes += _changes(taking, taking.call, roles)
            elif any(_has_hands_of(call, taking) for call in calls):
                continue  # the hands of that call disturbed another card
            elif all(stay.is_free and stay.design and roles.booked(stay.design) for stay in taking.stays):
                continue  # the game has this pair already
            elif taking.side and roles.table.time_s > self.counted_s + _COUNTED_S and (claim := _claim(taking, game)):
                if taking.races:
                    missed.append(_late_call(taking, claim, game))
                    self.takings.explained.append(missed[-1])
                else:
                    changes.append(Confirmation(_took(claim.by), wins_it(claim.by, claim)))
        self._has_changed_score = bool(missed or changes)
        return tuple(missed), tuple(changes)

    def _note_taps(self, time_s: float, game: TwinIt, calls: Sequence[Call]) -> None:
        """Notice a set that the players counted themselves: it has no design, and came with nothing of the camera's."""
        won = (card for card in (*game.table.lying, *game.table.trebles) if card.place == Place.WON)
        unnamed = sum(card.design is None for card in won)
        if unnamed > self._unnamed_sets and not self._has_changed_score and calls[-1:] == self._last_calls[-1:]:
            self.counted_s = time_s
        self._unnamed_sets = unnamed
        self._last_calls = calls


def _has_hands_of(call: Call, taking: Taking) -> bool:
    landings_s = (contact.landed_s for race in taking.races for _, contact in race.hands)
    return any(abs(landed_s - call.time_s) < ONE_SCRAMBLE_S for landed_s in landings_s)


def _took(side: str) -> Message:
    return Message("{side} took the cards.", side=side)


def _cards_of(call: Call) -> tuple[TwinCard, TwinCard]:
    """Return the cards as the call's own moves name them."""
    moves = (*call.moves, *(choice.move for choice in call.choices))
    return next(move.cards for move in moves if isinstance(move, Claim | Scramble | Split))


def _changes(taking: Taking, call: Call, roles: CardRoles) -> list[Confirmation]:
    cards = _cards_of(call)
    if taking.side is None:
        text = Message("The cards were turned over.")
        choice = Choice(Message("One card each"), Split(cards))
        return [Confirmation(text, choice, call.time_s)] if call.verdict != Verdict.SPLIT else []
    if call.verdict == Verdict.WON and call.player and roles.side_of(call.player) == taking.side:
        return []
    return [Confirmation(_took(taking.side), wins_it(taking.side, Claim(taking.side, cards, taken=True)), call.time_s)]


def _claim(taking: Taking, game: TwinIt) -> Claim | None:
    """Return the claim as the rules accept it: of the cards where they lay, or else of two loose ones."""
    assert taking.side
    design = next((stay.design for stay in taking.stays if stay.design), None)
    loose = TwinCard(design=design)
    roles = [stay.role if stay.role.place == Place.WON else replace(stay.role, design=design) for stay in taking.stays]
    for cards in ((roles[0], (*roles, loose)[1]), (loose, loose)):
        with suppress(Illegal):
            game.play(claim := Claim(taking.side, cards, taken=True))
            return claim
    return None


def _late_call(taking: Taking, claim: Claim, game: TwinIt) -> Call:
    ruling = game.play(claim)[1]
    return Call(
        Verdict.WON,
        claim.by,
        min(contact.landed_s for race in taking.races for _, contact in race.hands),
        ruling.event,
        ruling.reason,
        taking.races,
        (*(wins_it(side, Claim(side, claim.cards)) for side in game.sides), NO_CLAIM),
        (claim,),
        claim.cards[1].design or "",
    )
