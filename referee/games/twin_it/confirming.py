"""Makes the score follow the cards: a taking upholds a call, settles it, overrules it, or stands in for one."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from referee.core.calls import Call, Choice, Confirmation, Verdict
from referee.core.game import Illegal
from referee.core.messages import Message
from referee.core.seats import is_from_no_seat
from referee.games.twin_it.cards import Place, TwinCard
from referee.games.twin_it.moves import Claim, Mistake, Scramble, Split
from referee.games.twin_it.roles import CardRoles
from referee.games.twin_it.rules import TwinIt
from referee.games.twin_it.slap_judge import DIFFERENT, NO_CLAIM, TOO_CLOSE, accused, are_twins, is_on_twins, wins_it
from referee.games.twin_it.takings.detector import Taking, TakingDetector
from referee.slaps import order

_EARLY_S = 1.5  # a hand may be taken to have left its card so long before it does


class Confirmer:
    """Holds what became of the cards against what was called."""

    def __init__(self) -> None:
        self.takings = TakingDetector()
        self.taken: set[int] = set()
        """The ids of the cards that a side surely took."""
        self._cards_won: dict[str, int] = {}
        self._last_call: Call | None = None
        self._has_scored = False
        self._counted_s: dict[str, float] = {}
        """When each side last gained a set by no call or taking: by a tap, or because it lay in their area."""

    def update(
        self, roles: CardRoles, calls: Sequence[Call], *, before_s: float = -math.inf
    ) -> tuple[tuple[Call, ...], tuple[Confirmation, ...]]:
        """Return the calls that were missed, and the changes to those that were made. See `TakingDetector.update`."""
        if roles.game:
            self._note_gains(roles.table.time_s, roles.game, calls[-1] if calls else None)
        takings = self.takings.update(roles, calls, before_s=before_s)
        news = [each for taking in takings for each in self._news(taking, roles)]
        missed = tuple(each for each in news if isinstance(each, Call))
        self.takings.explained += missed
        self._has_scored = bool(news)
        return missed, tuple(each for each in news if isinstance(each, Confirmation))

    def _news(self, taking: Taking, roles: CardRoles) -> Iterator[Call | Confirmation]:
        game = roles.game
        if taking.verdict == Verdict.WON and taking.is_sure:
            self.taken |= {stay.card.id for stay in taking.stays}
        if taking.verdict == Verdict.MISTAKE:
            yield from () if taking.call else _late_mistake(taking, roles)
        elif game is None or self._is_counted(taking):
            return
        elif taking.call:
            yield from _changes(taking, taking.call, roles, game) if taking.is_sure else ()
        elif not _is_booked(taking, roles) and (claim := _claim(taking, game)):
            if taking.races:
                yield _late_call(taking, claim, game, order.first_landing_s(taking.races, roles.table))
            elif taking.is_sure:
                yield Confirmation(_took(claim.by), wins_it(claim.by, claim))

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
        seen_s = min((stay.seen_s for stay in taking.stays), default=math.inf)
        return self._counted_s.pop(taking.side or "", -math.inf) > seen_s - _EARLY_S


def _is_booked(taking: Taking, roles: CardRoles) -> bool:
    """Return whether the game has this pair already."""
    booked = [stay.is_free and stay.design and roles.booked(stay.design) for stay in taking.stays]
    return bool(booked) and all(booked)


def _took(side: str) -> Message:
    return Message("{side} took the cards.", side=side)


def _cards_of(call: Call) -> tuple[TwinCard, TwinCard]:
    """Return the cards as the call's own moves name them."""
    moves = (*call.moves, *(choice.move for choice in call.choices))
    return next(move.cards for move in moves if isinstance(move, Claim | Scramble | Split))


def _changes(taking: Taking, call: Call, roles: CardRoles, game: TwinIt) -> list[Confirmation]:
    if taking.verdict is None:
        taken_back = Confirmation(Message("Nobody took those cards."), NO_CLAIM, call.time_s)
        return [taken_back] if call.verdict != Verdict.SPLIT else []
    cards = _cards_of(call)
    if taking.side is None:
        text = Message("The cards were turned over.")
        choice = Choice(Message("One card each"), Split(cards))
        return [Confirmation(text, choice, call.time_s)] if call.verdict != Verdict.SPLIT else []
    is_winner = call.verdict == Verdict.WON and roles.side_of(call.player or "") == taking.side
    is_steal = taking.robbed is not None and taking.robbed.owner != taking.side
    names_a_pair = any(card.place == Place.WON for card in cards)
    if is_winner and (names_a_pair or not is_steal):
        return []
    claim = Claim(taking.side, cards, taken=True)
    if (taking.robbed and not names_a_pair) or not is_on_twins(call):  # the call may have named the wrong cards
        claim = _claim(taking, game) or claim
    return [Confirmation(_took(taking.side), wins_it(taking.side, claim), call.time_s)]


def _claim(taking: Taking, game: TwinIt) -> Claim | None:
    """Return the claim as the rules accept it: of the cards where they lay, or else of two loose ones."""
    if taking.side is None:
        return None
    won = [stay.role.design for stay in taking.stays if not stay.is_free]  # by the game's name for it, if it has one
    design = [*won, *(stay.design for stay in taking.stays if stay.design), None][0]
    loose = TwinCard(design=design)
    one, other, *_ = *(replace(stay.role, design=design) for stay in taking.stays), loose, loose
    stolen = [(taking.robbed, replace(other, design=taking.robbed.design))] if taking.robbed else []
    for cards in (*stolen, (one, other), (loose, loose)):
        with suppress(Illegal):
            game.play(claim := Claim(taking.side, cards, taken=True))
            return claim
    return None


def _late_mistake(taking: Taking, roles: CardRoles) -> Iterator[Call]:
    """Yield the call on it. Nobody is accused of what an arm from no seat has done."""
    hands = [hand for race in taking.races for hand in race.hands]
    if taking.side and hands and not any(is_from_no_seat(contact.clock, roles.seats) for _, contact in hands):
        name = hands[0][0]
        call = accused(name, DIFFERENT, taking.races, (are_twins(Claim(taking.side)), NO_CLAIM), roles)
        yield call if taking.is_sure else _on_whose_mistake(call, roles)


def _on_whose_mistake(call: Call, roles: CardRoles) -> Call:
    """Return the same call with nobody accused, and a choice for each side."""
    names = {roles.side_of(seat.name): seat.name for seat in reversed(roles.seats)}
    culprits = (
        Choice(Message("{side} slapped them", side=side), Mistake(name)) for side, name in reversed(names.items())
    )
    headline = Message("Oops! Who was that?")
    return replace(
        call, verdict=Verdict.TOO_CLOSE, player=None, headline=headline, choices=(*culprits, NO_CLAIM), moves=()
    )


def _late_call(taking: Taking, claim: Claim, game: TwinIt, time_s: float) -> Call:
    """Return the call on a win that was missed. It asks who has the cards, unless that is sure."""
    choices = (*(wins_it(side, Claim(side, claim.cards)) for side in game.sides), NO_CLAIM)
    topic = claim.cards[1].design or ""
    if not taking.is_sure:
        return Call(Verdict.TOO_CLOSE, None, time_s, TOO_CLOSE, order.LOST_SIGHT, taking.races, choices, topic=topic)
    ruling = game.play(claim)[1]
    return Call(Verdict.WON, claim.by, time_s, ruling.event, ruling.reason, taking.races, choices, (claim,), topic)
