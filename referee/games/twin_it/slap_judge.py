"""Where a slap is ruled on: who wins the twins, or who erred. Which hand was first is for `referee/slaps/order.py`."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import combinations

from referee.core.calls import Call, Choice, Race, Verdict
from referee.core.game import Illegal, Move, Ruling
from referee.core.messages import Message
from referee.core.seats import is_from_no_seat
from referee.games.twin_it.cards import Place, TwinCard
from referee.games.twin_it.moves import Claim, Mistake, Scramble, ShowFaces, Split
from referee.games.twin_it.roles import CardRoles, side_by_side
from referee.games.twin_it.stories import Outcome, owners_are_known, stories
from referee.observation.hands import Contact
from referee.observation.table import SlapEvent
from referee.slaps import holds, order
from referee.slaps.owners import whose

_MISTAKES = ("T11", "T14", "T15")
_AT_ONCE_S = 0.3  # between the two slaps of a mistake
_IN_HAND_S = 15.0  # a pair that was taken may lie anywhere for this long before it is put in its place
_UNSEEN = Message("The camera lost some frames just then, so I did not see who was first. You decide.")
_ONE_EACH = Message("One card each")
NO_CLAIM = Choice(Message("No claim"))
TOO_CLOSE = Message("Too close to call!")
DIFFERENT = Message("Those two look different.")


def mistake_topic(side: str) -> str:
    return f"mistake by {side}"


def is_on_twins(call: Call) -> bool:
    return not call.topic.startswith(mistake_topic(""))


class SlapJudge:
    """Makes calls of one slap: a win, a split, a mistake, or too close to call."""

    def __init__(self, slap: SlapEvent, roles: CardRoles, won_s: Mapping[str, float]) -> None:
        self._slap = slap
        self._roles = roles
        self._game = roles.game
        self._seats = roles.seats
        self._won_s = won_s

    def on_twins(self) -> Iterator[Call]:
        """Yield a call for each pair of twins that is held, the likeliest first.

        A hand that holds one pair has no part in a less likely one which it covers less, even if it came too late.
        """
        holding: dict[int, float] = {}
        for pair in sorted(self._slap.table.layout.groups, key=self._fit, reverse=True):
            contacts = [each for each in self._slap.contacts if _cover(each, pair) >= holding.get(each.hand, 0)]
            held = holds.on_each(contacts, self._slap.cards(pair))
            holding |= {each.hand: _cover(each, pair) for hands in held for each in hands}
            if held and self._is_free(pair, held) and (call := self._on_pair(pair, held)):
                yield call

    def on_strangers(self) -> Iterator[Call]:
        """Yield a call wherever one side has slapped two faces that differ, or that the picture cannot tell apart."""
        slaps = [each for each in self._slap.contacts if each.is_slap and _is_squarely_on_a_card(each)]
        names = self._whose(slaps)
        layout = self._slap.table.layout
        for one, other in combinations(slaps, 2):
            name = names[one.hand]
            maybe = [pair for pair in layout.maybe if holds.on_each((one, other), self._slap.cards(pair))]
            pair = max(maybe, key=self._fit, default=(holds.best_covered(one), holds.best_covered(other)))
            side = self._roles.side_of(name)
            allies = side == self._roles.side_of(names[other.hand])
            at_once = abs(one.landed_s - other.landed_s) < _AT_ONCE_S
            is_meant = allies and at_once and (one.is_firm or other.is_firm)
            if not is_meant or pair[0] == pair[1] or all(map(self._roles.set_of, pair)):
                continue
            if any(is_from_no_seat(contact.clock, self._seats) for contact in (one, other)):
                continue  # nobody is accused of what anyone may have done
            if held := holds.on_each(self._slap.contacts, self._slap.cards(pair)):
                twins = are_twins(self._legal(Claim(side, self._cards(pair))))
                races = self._races(pair, held, self._whose(held[0] + held[1]))
                unseen = any(order.may_follow_an_unseen_hand(contact, self._slap) for contact in (one, other))
                if maybe or unseen or all(len(race.hands) > 1 for race in races):  # two players seldom err alike
                    headline = Message("{name}, are those twins?", name=name)
                    reason = Message("The picture cannot settle it. Look closely.")
                    choices = twins, Choice(Message("No, a mistake"), Mistake(name)), NO_CLAIM
                    yield self._call(Verdict.TOO_CLOSE, headline, reason, races, choices, mistake_topic(side))
                else:
                    yield accused(name, DIFFERENT, races, (twins, NO_CLAIM), self._roles)

    def on_anything(self) -> Call:
        """Return a call with no verdict, on the two places that most hands slapped at one time."""
        places = holds.busiest_places(self._slap)
        names = self._whose([contact for _, contacts in places for contact in contacts])
        races = tuple(order.race_on(card, contacts, names, self._slap.frame_s) for card, contacts in places)
        wins = [wins_it(side, Claim(side)) for side in (self._game.sides if self._game else ())]
        choices = (*wins, Choice(_ONE_EACH, Split()), NO_CLAIM) if wins else ()
        return self._call(
            None, Message("I saw no claim here."), Message("Step through it, and decide."), races, choices
        )

    def _call(
        self,
        verdict: Verdict | None,
        headline: Message,
        reason: Message,
        races: tuple[Race, ...],
        choices: tuple[Choice, ...],
        topic: str = "",
    ) -> Call:
        first_s = order.first_landing_s(races, self._slap.table)
        return Call(verdict, None, first_s, headline, reason, races, choices, topic=topic)

    def _whose(self, contacts: Sequence[Contact]) -> dict[int, str]:
        return whose(contacts, self._seats, self._roles.hands)

    def _fit(self, pair: Sequence[int]) -> float:
        return sum(_cover(contact, pair) for contact in self._slap.contacts)

    def _is_free(self, pair: Sequence[int], held: holds.Held) -> bool:
        """Return whether this is a new pair or a third card, and not a won set being collected or tidied (T5)."""
        design = self._slap.table.designs[pair[0]]
        roles = self._roles
        slapped = any(contact.is_slap for contact in held[0] + held[1])
        if roles.is_won(pair) or any(len(won.cards) > 2 for card in pair if (won := roles.set_of(card))):
            return False
        if len(roles.copies(design)) > 2 or any(map(roles.set_of, pair)):
            return slapped or not (roles.booked(design) or design in self._won_s)
        if design in self._won_s and side_by_side(self._slap.card(pair[0]), self._slap.card(pair[1])):
            return False
        if roles.booked(design) or design in self._won_s:  # a look-alike may have been given a won set's name
            raced = any(sum(contact.is_slap for contact in contacts) > 1 for contacts in held)
            put_away = self._slap.table.time_s - self._won_s.get(design, -_IN_HAND_S) > _IN_HAND_S
            return slapped and (raced or put_away)
        return True

    def _on_pair(self, pair: Sequence[int], held: holds.Held) -> Call | None:
        """Return the call on two twins, unless the hands lie on them by chance."""
        side_of = self._roles.side_of
        told = list(stories(self._slap, self._roles, pair, held))
        outcomes: dict[Outcome, float] = defaultdict(float)
        for story in told:
            outcomes[story.outcome] += story.weight
        outcome = max(outcomes, key=outcomes.__getitem__)
        split = outcome is None
        if not self._is_meant(pair, held, split=split):
            return None
        best = max((story for story in told if story.outcome == outcome), key=lambda story: story.weight)
        sure = outcomes[outcome] >= order.SURE * sum(outcomes.values())
        races = self._races(pair, best.held if sure else held, best.names)
        if sure:
            races = tuple(map(_with_lowest, races, best.lowest))
        cards = self._cards(pair)
        topic = self._slap.table.designs[pair[0]]
        sides = dict.fromkeys(side_of(name) for story in told for name in story.names.values())
        unseen = any(order.may_follow_an_unseen_hand(contact, self._slap) for contact in best.lowest)
        if self._game and (unseen or sure):  # whoever overrules may have had a hand that was never seen
            sides |= dict.fromkeys(self._game.sides)
        choices = (
            *(wins_it(side, self._legal(Claim(side, cards))) for side in sides),
            Choice(_ONE_EACH, self._legal(Split(cards))),
            NO_CLAIM,
            Choice(Message("Not twins"), None, tuple(pair)),
        )
        doubt = order.doubt_about(races, owners_known=owners_are_known(self._roles, held))
        call = self._call(Verdict.TOO_CLOSE, TOO_CLOSE, doubt, races, choices, topic)
        if unseen:
            return replace(call, reason=_UNSEEN, races=tuple(replace(race, sure=False) for race in races))
        if not sure:
            return call
        one, other = (tuple(name for name, _ in race.hands) for race in races)
        shows = self._shows(pair)
        move = self._legal(Scramble((one, other), cards))
        ruling = self._ruling(*shows, move)
        if ruling and ruling.clause in _MISTAKES:
            banned = {card.owner for show in shows for card in show.cards if card.place == Place.FORBIDDEN}
            name = next((name for name in (one[0], other[0]) if side_of(name) in banned), one[0])
            return accused(name, ruling.reason, races, choices, self._roles)
        call = replace(call, moves=(*shows, move))
        if split:
            ruling = ruling or Ruling("T10", Message("One card each!"), Message("Nobody wins. Turn both over."))
            return replace(call, verdict=Verdict.SPLIT, headline=ruling.event, reason=ruling.reason)
        ruling = ruling or _first(one[0], races)
        return replace(call, verdict=Verdict.WON, player=one[0], headline=ruling.event, reason=ruling.reason)

    def _is_meant(self, pair: Sequence[int], held: holds.Held, *, split: bool) -> bool:
        """Return whether the hands make a claim.

        Hands also come to rest on twins by chance, as when one lays a card while another leans on its twin, or both
        stop in the air. Only among others, which hide it, may a slap seem to have fallen short of the cards.
        """
        is_crowded = any(len(contacts) > 1 for contacts in held)

        def is_down(contact: Contact, card: int) -> bool:
            if contact.is_slap:
                return is_crowded or _is_squarely_on_a_card(contact)
            return contact.cards.get(card, 0) > holds.SQUARELY

        down = all(any(is_down(each, card) for each in contacts) for card, contacts in zip(pair, held, strict=True))
        slapped = all(any(contact.is_slap for contact in contacts) for contacts in held)
        reached = all(any(contact.outward for contact in contacts) for contacts in held)
        return down and (slapped if split else reached)

    def _races(self, pair: Sequence[int], held: holds.Held, names: Mapping[int, str]) -> tuple[Race, ...]:
        cards = self._slap.cards(pair)
        return tuple(order.race_on(*each, names, self._slap.frame_s) for each in zip(cards, held, strict=True))

    def _cards(self, pair: Sequence[int]) -> tuple[TwinCard, TwinCard]:
        """Return two cards as twins, whatever names their faces go by."""
        one, other = map(self._roles.card, pair)
        if one.design == other.design or any(card.place == Place.WON and card.design for card in (one, other)):
            return one, other
        return replace(one, design=None), replace(other, design=None)

    def _shows(self, pair: Sequence[int]) -> tuple[ShowFaces, ...]:
        """Return a move that tells the rules of a third copy, when that matters (T12, T14).

        Flips are booked without their faces.
        """
        copies = [self._roles.card(card.id) for card in self._roles.copies(self._slap.table.designs[pair[0]])]
        lying = self._game.table.lying if self._game else ()
        show = ShowFaces(tuple(card for card in copies if card.place != Place.FORBIDDEN or card not in lying))
        matters = len(copies) > 2 or any(card.place == Place.FORBIDDEN for card in copies)
        return (show,) if matters and all(card.place != Place.WON for card in copies) and self._ruling(show) else ()

    def _legal(self, move: Claim | Split | Scramble) -> Move:
        """Return the move, or else the same with two loose cards, as when a pair was won before the camera looked."""
        loose = TwinCard(design=move.cards[0].design or move.cards[1].design)
        return move if self._ruling(move) else replace(move, cards=(loose, loose))

    def _ruling(self, *moves: Move) -> Ruling | None:
        """Return the ruling on the last of them, or None if the rules refuse one or there is no game."""
        with suppress(Illegal):
            if self._game:
                return self._game.after(*moves[:-1]).play(moves[-1])[1]
        return None


def _cover(contact: Contact, pair: Sequence[int]) -> float:
    return max(contact.cards.get(card, 0) for card in pair)


def _is_squarely_on_a_card(contact: Contact) -> bool:
    return max(contact.cards.values(), default=0) > holds.SQUARELY


def _with_lowest(race: Race, lowest: Contact) -> Race:
    return replace(race, hands=tuple(sorted(race.hands, key=lambda hand: hand[1] is not lowest)))


def wins_it(side: str, claim: Move) -> Choice:
    return Choice(Message("{side} wins it", side=side), claim)


def are_twins(claim: Move) -> Choice:
    return Choice(Message("They are twins"), claim)


def accused(name: str, reason: Message, races: tuple[Race, ...], others: tuple[Choice, ...], roles: CardRoles) -> Call:
    """Return the call on a mistake, which waits for a tap unless there is no pair to lose."""
    side = roles.side_of(name)
    time_s = order.first_landing_s(races, roles.table)
    headline = Message("Oops, {name}?", name=name)
    call = Call(Verdict.MISTAKE, name, time_s, headline, reason, races, others, topic=mistake_topic(side))
    if roles.game and roles.game.table.at(Place.WON, side):
        return replace(call, choices=(Choice(Message("Yes, give up a pair"), Mistake(name)), *others))
    return replace(call, moves=(Mistake(name),))


def _first(name: str, races: Sequence[Race]) -> Ruling:
    """Return the ruling on a win where no game gives one."""
    event = Message("{name} was first!", name=name)
    if any(race.rival for race in races):
        return Ruling("T9", event, Message("The hand underneath has the card."))
    return Ruling("T3", event, Message("The two cards are twins."))
