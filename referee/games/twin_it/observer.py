"""Twin It! by camera: from what is seen to moves."""

import math
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import combinations

from referee.core.calls import Call, Verdict
from referee.core.game import Game, Illegal
from referee.core.observer import Findings, Observer
from referee.core.seats import Seat
from referee.games.twin_it.bookkeeping import Bookkeeper
from referee.games.twin_it.confirming import Confirmer
from referee.games.twin_it.counting import AreaCounter
from referee.games.twin_it.deal import Deal
from referee.games.twin_it.memory import TableMemory
from referee.games.twin_it.minute import Timed
from referee.games.twin_it.piles import PileFinder
from referee.games.twin_it.roles import CardRoles
from referee.games.twin_it.rules import TwinIt
from referee.games.twin_it.slap_judge import SlapJudge, is_on_twins
from referee.observation.observation import Need
from referee.observation.table import SlapEvent, TableState
from referee.slaps import holds, latecomers
from referee.slaps.owners import HandMemory

_COLLECTING_S = 3.0  # for this long the hands that made a call are busy with its cards
_TURNING_S = 8.0  # after a split, both players come back to turn their cards over
_UNWON = {Verdict.SPLIT, Verdict.TOO_CLOSE}
_HELD_S = 1.5  # hands that stay so long on two strangers mean it; shorter accuses a player who is taking twins
_LIFTED_S = 0.2  # a hand that has not been seen in its place for so long has left it
_READ_S = 1.2  # after the hands have left, in which their cards may show as twins; longer takes in the next card
_EARLIER_CALLS = 20  # kept; lower forgets which pairs are still in somebody's hand
_LATE_HAND_S = 0.65  # in which a hand that is on its way lands and is told of; longer keeps the players waiting


@dataclass(frozen=True, eq=False)
class _HeldSlap:
    """A slap whose call waits for the claims before it to be booked, or for a hand that may settle it."""

    slap: SlapEvent
    call: Call
    """As it would have been made at once."""
    due_s: float


class TwinItObserver(Observer):
    """Rules on slaps, and keeps the game in step with the piles and the won sets."""

    needs = Need.TWINS | Need.SLAPS
    seated = True

    def __init__(self) -> None:
        self.memory = TableMemory()
        self._bookkeeper = Bookkeeper()
        self._counter = AreaCounter()
        self._calls: list[tuple[Call, float]] = []
        """The latest, each with when it was made."""
        self._doubted: SlapEvent | None = None
        """Hands on cards that are not known to be twins."""
        self._held: list[_HeldSlap] = []
        """In the order of their claims."""
        self._is_over = False
        self._confirmer = Confirmer()
        self._hands = HandMemory()
        self._piles = PileFinder()
        self._deal = Deal()

    def rule_on(self, slap: SlapEvent, game: Game | None, seats: Sequence[Seat]) -> Call | None:
        if game is not None and not isinstance(game, TwinIt):
            return None
        slap = holds.without_passers(slap)
        if any(
            holds.together(*two) and any(contact.is_slap for contact in two) for two in combinations(slap.contacts, 2)
        ):
            self._bookkeeper.slapped_s = slap.table.time_s
        judge = self._judge(slap, game, seats)
        call = self._first_new(judge.on_twins())
        on_twins = any(holds.on_each(slap.contacts, slap.cards(pair)) for pair in slap.table.layout.groups)
        if call is None and not on_twins:
            doubt = self._first_new(judge.on_strangers())
            if doubt and any(holds.on_each(doubt.contacts, slap.cards(pair)) for pair in slap.table.layout.maybe):
                call = doubt
            elif doubt or any(contact.is_slap and (contact.blind or not contact.cards) for contact in slap.contacts):
                self._doubted = slap
        if call and is_on_twins(call) and self._hold(slap, call, game):
            return None
        return self._made(call, slap.table.time_s)

    def release(self, game: Game | None, seats: Sequence[Seat]) -> Call | None:
        call = None
        while self._held and not call:
            call = self._release_first(game, seats)
        return call

    def describe(self, slap: SlapEvent, game: Game | None, seats: Sequence[Seat]) -> Call:
        return self._judge(slap, game, seats).on_anything()

    def update(self, table: TableState, game: Game | None, seats: Sequence[Seat]) -> Findings:
        if self._remember(table, seats):  # a pair may have been won in the gap, and what now shows was not slapped
            self._bookkeeper.slapped_s = table.time_s
            self._doubted = None
            self._confirmer = Confirmer()
            self._confirmer.takings.explained += (call for call, _ in self._calls)  # their cards were not followed
            self._piles = PileFinder()
            self._deal = Deal()
        if isinstance(game, Timed):
            return self._counter.update(table, game, seats, self.memory)
        self._deal.update(table, game)
        roles = self._roles(table, game, seats)
        self._hands.update(table.contacts, roles.flippers)
        late = self._rule_on_doubted(table, roles.game, seats)
        before_s = self._held[0].call.time_s if self._held else -math.inf
        calls, confirmations = self._confirmer.update(roles, [call for call, _ in self._calls], before_s=before_s)
        self._is_over = bool(game and game.outcome)
        if any(table.time_s >= held.due_s for held in self._held) and not (late or calls or confirmations):
            late = self._release_first(game, seats)
        self._piles.update(self._confirmer.takings.history, table, roles.seats)
        for call in calls:
            self._made(call, table.time_s)
        if late or calls or confirmations or roles.game is None:
            return Findings(questions=None, calls=(late, *calls) if late else calls, confirmations=confirmations)
        self._bookkeeper.counted |= {won.design for won in roles.sets if self._confirmer.taken & {*won.cards}}
        return self._bookkeeper.update(roles, roles.game, self.memory, settled=self._confirmer.takings.is_settled)

    def claimable(self, table: TableState, game: Game | None, seats: Sequence[Seat]) -> list[tuple[int, ...]]:
        in_hand = {design for design, time_s in self._won_s.items() if table.time_s - time_s < _COLLECTING_S}
        roles = self._roles(table, game, seats)
        trebles = {card.design for card in roles.game.table.trebles} if roles.game else set()

        def is_being_collected(group: Sequence[int]) -> bool:
            design = table.designs[group[0]]
            return design in in_hand and (len(group) == 2 or design in trebles)

        return [group for group in roles.unwon if not is_being_collected(group)]

    @property
    def _won_s(self) -> dict[str, float]:
        """When each design was last fought over and taken."""
        return {call.topic: call.time_s for call, _ in self._calls if call.verdict in (Verdict.WON, Verdict.TOO_CLOSE)}

    def _roles(self, table: TableState, game: Game | None, seats: Sequence[Seat]) -> CardRoles:
        with_slaps = game if isinstance(game, TwinIt) else None
        seats = [self._piles.corrected(seat, table.layout) for seat in seats]
        winnings = self._confirmer.takings.winnings
        return CardRoles(table, with_slaps, seats, winnings, self._hands.known(seats), self._deal.cards)

    def _judge(self, slap: SlapEvent, game: Game | None, seats: Sequence[Seat]) -> SlapJudge:
        return SlapJudge(slap, self._roles(slap.table, game, seats), self._won_s)

    def _hold(self, slap: SlapEvent, call: Call, game: TwinIt | None) -> bool:
        """Hold a slap if its call must wait, and return whether it does. It takes the place of its earlier telling."""
        retold = [held for held in self._held if held.call.topic == call.topic or _share_a_landing(held.call, call)]
        self._held = [held for held in self._held if held not in retold]
        may_clear_up = call.verdict == Verdict.TOO_CLOSE and slap.is_unfinished
        if waits := may_clear_up or self._must_wait(call, game):
            due_s = min([slap.table.time_s + _LATE_HAND_S * may_clear_up, *(held.due_s for held in retold)])
            self._held = sorted([*self._held, _HeldSlap(slap, call, due_s)], key=lambda held: held.call.time_s)
        return waits

    def _release_first(self, game: Game | None, seats: Sequence[Seat]) -> Call | None:
        slap = self._held.pop(0).slap
        judge = self._judge(slap, None if game and game.outcome else game, seats)
        return self._made(self._first_new(judge.on_twins()), max(self.table.time_s, slap.table.time_s))

    def _must_wait(self, call: Call, game: TwinIt | None) -> bool:
        """Return whether an earlier claim must be booked first. None can be once this one has ended the game."""
        takings = self._confirmer.takings
        is_last = self._is_over or _ends(game, call)
        follows_one = any(held.call.time_s < call.time_s for held in self._held)
        return follows_one or takings.is_in_doubt or (is_last and not takings.is_settled)

    def _made(self, call: Call | None, time_s: float) -> Call | None:
        if call:
            self._calls = [*self._calls[-_EARLIER_CALLS:], (call, time_s)]
            self._doubted = None
        return call

    def _first_new(self, calls: Iterable[Call]) -> Call | None:
        return next(filter(self._is_new, calls), None)

    def _is_new(self, call: Call) -> bool:
        for old, called_s in self._calls:
            if _share_a_landing(old, call):
                return False
            same_hands = {each.hand for each in call.contacts} & {each.hand for each in old.contacts}
            since_s = call.time_s - called_s
            same_cards = old.topic == call.topic or holds.at_same_place(old.races, call.races)
            if same_cards and since_s < latecomers.ONE_SCRAMBLE_S:
                return False
            if same_cards and old.verdict == Verdict.WON and self._confirmer.takings.is_untouched(old):
                return False
            if same_cards and {old.verdict, call.verdict} <= _UNWON and since_s < _TURNING_S:
                return False
            if same_hands and (same_cards or call.verdict == Verdict.MISTAKE) and since_s < _COLLECTING_S:
                return False
        return not self._confirmer.takings.is_tidying(call)

    def _rule_on_doubted(self, table: TableState, game: TwinIt | None, seats: Sequence[Seat]) -> Call | None:
        """Rule on hands whose cards show as twins after all, or which stay on two strangers for a ruling."""
        if (slap := self._doubted) is None or table.time_s <= slap.table.time_s:
            return None
        seen_s = {each.key: each.seen_s for each in (*slap.contacts, *table.contacts)}
        if not (lately := [each for each in slap.contacts if seen_s[each.key] > table.time_s - _READ_S]):
            self._doubted = None
        call = self._first_new(self._judge(_on(replace(slap, contacts=tuple(lately)), table), game, seats).on_twins())
        if call is None and table.time_s > slap.table.time_s + _HELD_S:
            call = self._first_new(self._judge(slap, game, seats).on_strangers())
            hands = call.contacts if call else ()
            if any(each.blind or seen_s[each.key] < table.time_s - _LIFTED_S for each in hands):
                return None
        return self._made(call, table.time_s)


def _share_a_landing(one: Call, other: Call) -> bool:
    return bool({each.key for each in one.contacts} & {each.key for each in other.contacts})


def _ends(game: TwinIt | None, call: Call) -> bool:
    with suppress(Illegal):  # the game may know of fewer cards than the table has
        return bool(game and game.after(*call.moves).outcome)
    return False


def _on(slap: SlapEvent, table: TableState) -> SlapEvent:
    """Return a slap as if on the cards of a later table, which shows one that was covered as it landed."""
    pairs = tuple(pair for group in table.layout.groups for pair in combinations(group, 2))
    contacts = tuple(each.holding(table.cards) for each in slap.contacts if each.is_slap)
    return replace(slap, table=replace(table, layout=replace(table.layout, groups=pairs)), contacts=contacts)
