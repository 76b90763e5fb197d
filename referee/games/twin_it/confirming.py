"""Makes the score follow the cards: a taking upholds a call, settles it, overrules it, or stands in for one."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from referee.core.calls import Call, Choice, Confirmation, Verdict
from referee.core.game import Illegal
from referee.core.messages import Message
from referee.games.twin_it.cards import Place, TwinCard
from referee.games.twin_it.evidence import Taking
from referee.games.twin_it.moves import Claim, Scramble, Split
from referee.games.twin_it.roles import CardRoles
from referee.games.twin_it.rules import TwinIt
from referee.games.twin_it.slap_judge import NO_CLAIM, mistake_topic, wins_it
from referee.games.twin_it.takings import TakingDetector
from referee.slaps.latecomers import ONE_SCRAMBLE_S

_EARLY_S = 1.5  # a hand may be taken to have left its card so long before it does


class Confirmer:
    """Holds what became of the cards against what was called."""

    def __init__(self) -> None:
        self.takings = TakingDetector()
        self._cards_won: dict[str, int] = {}
        self._last_call: Call | None = None
        self._has_scored = False
        self._counted_s: dict[str, float] = {}
        """When each side last gained a set by no call or taking: by a tap, or because it lay in their area."""

    def update(
        self, roles: CardRoles, game: TwinIt, calls: Sequence[Call]
    ) -> tuple[tuple[Call, ...], tuple[Confirmation, ...]]:
        """Return the calls that were missed, and the changes to those that were made."""
        self._note_gains(roles.table.time_s, game, calls[-1] if calls else None)
        missed = []
        changes = []
        for taking in self.takings.update(roles, calls):
            if self._is_counted(taking):
                continue
            if taking.call:
                changes += _changes(taking, taking.call, roles, game)
            elif any(_has_hands_of(call, taking) for call in calls):
                continue  # the hands of that call disturbed another card
            elif all(stay.is_free and stay.design and roles.booked(stay.design) for stay in taking.stays):
                continue  # the game has this pair already
            elif taking.side and (claim := _claim(taking, game)):
                if taking.races:
                    missed.append(_late_call(taking, claim, game))
                    self.takings.explained.append(missed[-1])
                else:
                    changes.append(Confirmation(_took(claim.by), wins_it(claim.by, claim)))
        self._has_scored = bool(missed or changes)
        return tuple(missed), tuple(changes)

    def _note_gains(self, time_s: float, game: TwinIt, last_call: Call | None) -> None:
        is_ours = self._has_scored or (last_call is not self._last_call and last_call and last_call.moves)
        self._last_call = last_call
        for side in game.sides:
            cards = 2 * game.scores[side] + sum(treble.owner == side for treble in game.table.trebles)
            if cards > self._cards_won.get(side, cards) and not is_ours:
                self._counted_s[side] = time_s
            self._cards_won[side] = cards

    def _is_counted(self, taking: Taking) -> bool:
        """Return whether its side has gained a set since the cards were last seen. A gain stands for one taking."""
        return self._counted_s.pop(taking.side or "", -math.inf) > min(stay.seen_s for stay in taking.stays) - _EARLY_S


def _has_hands_of(call: Call, taking: Taking) -> bool:
    landings_s = (contact.landed_s for race in taking.races for _, contact in race.hands)
    return any(abs(landed_s - call.time_s) < ONE_SCRAMBLE_S for landed_s in landings_s)


def _took(side: str) -> Message:
    return Message("{side} took the cards.", side=side)


def _cards_of(call: Call) -> tuple[TwinCard, TwinCard]:
    """Return the cards as the call's own moves name them."""
    moves = (*call.moves, *(choice.move for choice in call.choices))
    return next(move.cards for move in moves if isinstance(move, Claim | Scramble | Split))


def _changes(taking: Taking, call: Call, roles: CardRoles, game: TwinIt) -> list[Confirmation]:
    cards = _cards_of(call)
    if taking.side is None:
        text = Message("The cards were turned over.")
        choice = Choice(Message("One card each"), Split(cards))
        return [Confirmation(text, choice, call.time_s)] if call.verdict != Verdict.SPLIT else []
    is_winner = call.verdict == Verdict.WON and roles.side_of(call.player or "") == taking.side
    is_steal = taking.robbed is not None and taking.robbed.owner != taking.side
    if is_winner and (not is_steal or any(card.place == Place.WON for card in cards)):
        return []
    claim = Claim(taking.side, cards, taken=True)
    if taking.robbed or call.topic in map(mistake_topic, game.sides):  # the call may have named the wrong cards
        claim = _claim(taking, game) or claim
    return [Confirmation(_took(taking.side), wins_it(taking.side, claim), call.time_s)]


def _claim(taking: Taking, game: TwinIt) -> Claim | None:
    """Return the claim as the rules accept it: of the cards where they lay, or else of two loose ones."""
    assert taking.side
    won = [stay.role.design for stay in taking.stays if not stay.is_free]  # by the game's name for it, if it has one
    design = [*won, *(stay.design for stay in taking.stays if stay.design), None][0]
    loose = TwinCard(design=design)
    roles = [replace(stay.role, design=design) for stay in taking.stays]
    stolen = [(taking.robbed, replace(roles[-1], design=taking.robbed.design))] if taking.robbed else []
    for cards in (*stolen, (roles[0], (*roles, loose)[1]), (loose, loose)):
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
