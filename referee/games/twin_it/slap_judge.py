"""Rules on one huddle of hands."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import combinations, product

from referee.core.calls import Call, Choice, Race, Verdict
from referee.core.game import Illegal, Move, Ruling
from referee.core.messages import Message, all_of
from referee.core.seats import Seat, is_from_no_seat
from referee.games.twin_it.cards import Place, TwinCard
from referee.games.twin_it.moves import Claim, Mistake, Scramble, ShowFaces, Split
from referee.games.twin_it.roles import CardRoles, side_by_side
from referee.games.twin_it.rules import TwinIt
from referee.observation.hands import Contact
from referee.observation.layout import Card
from referee.observation.table import SlapEvent
from referee.slaps import holds
from referee.slaps.owners import whose

_MISTAKES = ("T11", "T14", "T15")
_SQUARELY = 0.42  # of `Contact.cards`; lower takes more leaning and hovering for claims
_AT_ONCE_S = 0.3  # between the two slaps of a mistake
_IN_HAND_S = 15.0  # a pair that was taken may lie anywhere for this long before it is put in its place
_TOO_CLOSE = Message("Too close to call!")
_UNSEEN = Message("The camera lost some frames just then, so I did not see who was first. You decide.")


def mistake_topic(side: str) -> str:
    return f"mistake by {side}"


class SlapJudge:
    def __init__(self, slap: SlapEvent, game: TwinIt | None, seats: Sequence[Seat], won_s: Mapping[str, float]) -> None:
        self._slap, self._game, self._seats, self._won_s = slap, game, seats, won_s
        self._places = CardRoles(slap.table, game, seats)

    def on_twins(self) -> Iterator[Call]:
        """The likeliest first."""
        contacts = self._slap.contacts
        for pair in sorted(self._slap.table.layout.groups, key=self._fit, reverse=True):
            held = holds.on_each(contacts, pair)
            if held and self._is_free(pair, held) and (call := self._on_pair(pair, held)):
                yield call

    def on_strangers(self) -> Iterator[Call]:
        """One side has slapped two faces that differ, or that the picture cannot tell apart."""
        slaps = [t for t in self._slap.contacts if t.is_slap and max(t.cards.values(), default=0) > _SQUARELY]
        names = self._whose(slaps)[0]
        for one, other in combinations(slaps, 2):
            name, best = names[one.hand], tuple(max(t.cards, key=t.cards.__getitem__) for t in (one, other))
            maybe = [p for p in self._slap.table.layout.maybe if holds.on_each((one, other), p)]
            pair, side = (*maybe, best)[0], self._places.side_of(name)
            allies = side == self._places.side_of(names[other.hand])
            at_once = abs(one.landed_s - other.landed_s) < _AT_ONCE_S
            if not (allies and at_once) or pair[0] == pair[1] or all(map(self._places.set_of, pair)):
                continue
            if any(is_from_no_seat(contact.clock, self._seats) for contact in (one, other)):
                continue  # nobody is accused of what anyone may have done
            if held := holds.on_each(self._slap.contacts, pair):
                others = (
                    Choice(Message("They are twins"), self._legal(Claim(side, self._cards(pair)))),
                    Choice(Message("No claim")),
                )
                races = self._races(pair, held, self._whose([*held[0], *held[1]])[0])
                unseen = any(holds.may_follow_an_unseen_hand(contact, self._slap) for contact in (one, other))
                if maybe or unseen or all(len(race.hands) > 1 for race in races):  # two players seldom err alike
                    words = (
                        Message("{name}, are those twins?", name=name),
                        Message("The picture cannot settle it. Look closely."),
                    )
                    choices = others[0], Choice(Message("No, a mistake"), Mistake(name)), others[1]
                    yield Call(
                        Verdict.TOO_CLOSE, None, _first_s(held), *words, races, choices, topic=mistake_topic(side)
                    )
                else:
                    yield self._oops(name, Message("Those two look different."), races, others)

    def on_anything(self) -> Call:
        """The two places that most hands slapped at one time, with no verdict."""
        places = holds.busiest_places(self._slap)
        names = self._whose([contact for _, contacts in places for contact in contacts])[0]
        races = tuple(self._race(card, contacts, names) for card, contacts in places)
        wins = [
            Choice(Message("{side} wins it", side=side), Claim(side))
            for side in (self._game.sides if self._game else ())
        ]
        choices = (*wins, Choice(Message("One card each"), Split()), Choice(Message("No claim"))) if wins else ()
        first_s = min(
            (contact.landed_s for _, contacts in places for contact in contacts), default=self._slap.table.time_s
        )
        return Call(
            None,
            None,
            first_s,
            Message("I saw no claim here."),
            Message("Step through it, and decide."),
            races,
            choices,
        )

    def _whose(self, contacts: Sequence[Contact]) -> list[dict[int, str]]:
        return whose(contacts, self._seats, self._slap.earlier)

    def _fit(self, pair: Sequence[int]) -> float:
        return sum(max(contact.cards.get(card, 0) for card in pair) for contact in self._slap.contacts)

    def _is_free(self, pair: Sequence[int], held: list[list[Contact]]) -> bool:
        """Whether this is a new pair or a third card, and not a won set being collected or tidied (T5)."""
        design, places = self._slap.table.designs[pair[0]], self._places
        slapped = any(contact.is_slap for contact in (*held[0], *held[1]))
        if places.is_won(pair) or any(len(won.cards) > 2 for card in pair if (won := places.set_of(card))):
            return False
        if len(places.copies(design)) > 2 or any(map(places.set_of, pair)):
            return slapped or not (places.booked(design) or design in self._won_s)
        if design in self._won_s and side_by_side(self._slap.card(pair[0]), self._slap.card(pair[1])):
            return False
        if places.booked(design) or design in self._won_s:  # a look-alike may have been given a won set's name
            raced = any(sum(contact.is_slap for contact in contacts) > 1 for contacts in held)
            put_away = self._slap.table.time_s - self._won_s.get(design, -_IN_HAND_S) > _IN_HAND_S
            return slapped and (raced or put_away)
        return True

    def _on_pair(self, pair: Sequence[int], held: list[list[Contact]]) -> Call | None:
        lowest = [holds.maybe_lowest(contacts, self._slap.frame_s) for contacts in held]
        readings = self._whose([*held[0], *held[1]])
        races, side_of = self._races(pair, held, readings[0]), self._places.side_of
        holders = [(names[a.hand], names[b.hand]) for names in readings for a, b in product(*lowest)]
        outcomes = {(side_of(a), a == b) if side_of(a) == side_of(b) else None for a, b in holders}
        if not self._is_meant(pair, held, split=outcomes == {None}):
            return None
        cards, topic = self._cards(pair), self._slap.table.designs[pair[0]]
        sides = dict.fromkeys(side_of(name) for names in readings for name in names.values())
        unseen = any(holds.may_follow_an_unseen_hand(contact, self._slap) for each in lowest for contact in each)
        if self._game and (unseen or len(outcomes) == 1):  # whoever overrules may have had a hand that was never seen
            sides |= dict.fromkeys(self._game.sides)
        wins = [Choice(Message("{side} wins it", side=side), self._legal(Claim(side, cards))) for side in sides]
        split_it, part_them = (
            Choice(Message("One card each"), self._legal(Split(cards))),
            Choice(Message("Not twins"), None, tuple(pair)),
        )
        choices = (*wins, split_it, Choice(Message("No claim")), part_them)
        call = Call(Verdict.TOO_CLOSE, None, _first_s(held), _TOO_CLOSE, _doubt(races), races, choices, topic=topic)
        if unseen:
            return replace(call, reason=_UNSEEN, races=tuple(replace(race, sure=False) for race in races))
        if len(outcomes) > 1:
            return call
        one, other = (tuple(name for name, _ in race.hands) for race in races)
        shows, move = self._shows(pair), self._legal(Scramble((one, other), cards))
        ruling, split = self._ruling(*shows, move), outcomes == {None}
        if ruling and ruling.clause in _MISTAKES:
            banned = {card.owner for show in shows for card in show.cards if card.place == Place.FORBIDDEN}
            name = next((name for name in (one[0], other[0]) if side_of(name) in banned), one[0])
            return self._oops(name, ruling.reason, races, choices)
        plain = (
            Ruling("T10", Message("One card each!"), Message("Nobody wins. Turn both over."))
            if split
            else _first(one[0], races)
        )
        return replace(
            call,
            verdict=Verdict.SPLIT if split else Verdict.WON,
            player=None if split else one[0],
            headline=(ruling or plain).event,
            reason=(ruling or plain).reason,
            moves=(*shows, move),
        )

    def _is_meant(self, pair: Sequence[int], held: list[list[Contact]], *, split: bool) -> bool:
        """Hands also come to rest on twins by chance, as when one lays a card while another leans on its twin."""
        slapped = [any(contact.is_slap for contact in contacts) for contacts in held]
        squarely = [
            any(t.cards.get(card, 0) > _SQUARELY for t in contacts) for card, contacts in zip(pair, held, strict=True)
        ]
        if split:
            return all(slapped) and (all(squarely) or any(len(contacts) > 1 for contacts in held))
        return all(a or b for a, b in zip(slapped, squarely, strict=True))

    def _races(self, pair: Sequence[int], held: list[list[Contact]], names: Mapping[int, str]) -> tuple[Race, ...]:
        return tuple(self._race(self._slap.card(card), on_it, names) for card, on_it in zip(pair, held, strict=True))

    def _race(self, card: Card, contacts: Sequence[Contact], names: Mapping[int, str]) -> Race:
        lowest = holds.maybe_lowest(contacts, self._slap.frame_s)
        ordered = sorted(contacts, key=lambda contact: (contact not in lowest, contact.landed_s))
        sure = len({names[contact.hand] for contact in lowest}) == 1
        return Race(card, tuple((names[contact.hand], contact) for contact in ordered), sure)

    def _cards(self, pair: Sequence[int]) -> tuple[TwinCard, TwinCard]:
        """As twins, whatever names their faces go by."""
        one, other = map(self._places.card, pair)
        if one.design == other.design or any(card.place == Place.WON and card.design for card in (one, other)):
            return one, other
        return replace(one, design=None), replace(other, design=None)

    def _oops(self, name: str, reason: Message, races: tuple[Race, ...], others: Sequence[Choice]) -> Call:
        """A mistake waits for a tap, unless there is no pair to lose."""
        side, first_s = self._places.side_of(name), min(contact.landed_s for race in races for _, contact in race.hands)
        call = Call(
            Verdict.MISTAKE,
            name,
            first_s,
            Message("Oops, {name}?", name=name),
            reason,
            races,
            tuple(others),
            topic=mistake_topic(side),
        )
        if self._game and self._game.table.at(Place.WON, side):
            return replace(call, choices=(Choice(Message("Yes, give up a pair"), Mistake(name)), *others))
        return replace(call, moves=(Mistake(name),))

    def _shows(self, pair: Sequence[int]) -> tuple[ShowFaces, ...]:
        """Flips are booked without their faces, so the rules are told of a third copy when it matters (T12, T14)."""
        copies = [self._places.card(card.id) for card in self._places.copies(self._slap.table.designs[pair[0]])]
        lying = self._game.table.lying if self._game else ()
        show = ShowFaces(tuple(card for card in copies if card.place != Place.FORBIDDEN or card not in lying))
        matters = len(copies) > 2 or any(card.place == Place.FORBIDDEN for card in copies)
        return (show,) if matters and all(card.place != Place.WON for card in copies) and self._ruling(show) else ()

    def _legal(self, move: Claim | Split | Scramble) -> Move:
        """The move, or else the same with two loose cards, as when a pair was won before the camera looked."""
        loose = TwinCard(design=move.cards[0].design or move.cards[1].design)
        return move if self._ruling(move) else replace(move, cards=(loose, loose))

    def _ruling(self, *moves: Move) -> Ruling | None:
        """On the last of them. None if the rules refuse one, or there is no game."""
        game, ruling = self._game, None
        with suppress(Illegal):
            for move in moves if game else ():
                assert game
                game, ruling = game.play(move)
            return ruling
        return None


def _first_s(held: list[list[Contact]]) -> float:
    return min(contact.landed_s for contacts in held for contact in contacts)


def _first(name: str, races: Sequence[Race]) -> Ruling:
    if any(race.rival for race in races):
        return Ruling("T9", Message("{name} was first!", name=name), Message("The hand underneath has the card."))
    return Ruling("T3", Message("{name} was first!", name=name), Message("The two cards are twins."))


def _doubt(races: Sequence[Race]) -> Message:
    if rivals := dict.fromkeys(name for race in races if not race.sure for name, _ in race.hands[:2]):
        return Message(
            "{players} landed together, as far as the camera can tell. Watch the replay and decide.",
            players=all_of(rivals),
        )
    return Message("An arm came from between two seats, and may be either player's. Watch the replay and decide.")
