"""A whole game of Twin It!, from the deal to the winner, as a script with its truth."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations

import numpy as np
from numpy.random import Generator

from samples.art.paint import pick
from samples.art.twin_it.deck import CARD_MM, PatternDeck
from samples.simulator.people.habits import Winnings
from samples.simulator.people.kitchen import Kitchen, Player
from samples.simulator.people.motion import ScriptedHand
from samples.simulator.table import arrange
from samples.simulator.table.things import Thing, card
from samples.simulator.twin_it.gestures import Gestures, Slap
from samples.simulator.twin_it.scrambles import TrueClaim, race

_PILE_MM = 6
_SETS_TO_WIN = 5
_FORBIDDEN_COLUMN = 0
_OUT_OF_VIEW_MM = 260


@dataclass(frozen=True)
class Style:
    """How the players play. Each share is of the chances to do it."""

    stacked_share: float = 0.22
    """Of flips that are made to show a twin, so that a game is short."""
    contested_share: float = 0.6
    gaps_s: tuple[float, float] = (0.1, 0.3)
    dead_heat_share: float = 0
    """Of contested claims."""
    dead_heat_s: float = 0
    """The widest gap of one."""
    usurped_share: float = 0
    """Of dead heats, in which the upper hand takes the cards."""
    quick_share: float = 0.2
    """Of slaps that land within 200 ms of the flip."""
    split_share: float = 0.12
    mistake_share: float = 0.05
    fidget_share: float = 0.2
    thinking_s: float = 0.7
    """The least time before any other slap."""
    pause_s: float = 0.2
    """After a claim."""
    teams: bool = False
    forbidden: bool = False
    """Whether the first player has forbidden designs."""


@dataclass(eq=False)
class _Face:
    """A card that shows."""

    thing: Thing
    back: int
    pile_of: Player | None = None
    forbidden_for: Player | None = None


@dataclass(eq=False)
class _Set:
    """A pair or a treble that a player has won."""

    owner: Player
    column: int
    faces: list[_Face] = field(default_factory=list)


class SimulatedTwinIt:
    """A game that is played into the script as it is made. It keeps its own score, to check the referee by."""

    def __init__(self, rng: Generator, kitchen: Kitchen, deck: PatternDeck, style: Style) -> None:
        self._rng = rng
        self._kitchen = kitchen
        self._deck = deck
        self._style = style
        self._script = kitchen.script
        self._players = kitchen.players
        self._gestures = Gestures(rng, kitchen)
        self._stock = [deck.cards[index][:: pick(rng, (1, -1))] for index in rng.permutation(len(deck.cards))]
        self._free: list[_Face] = []
        self._sets: list[_Set] = []
        self._flipper = self._players[0]
        self._time_s = 1.5
        self._just_laid_s: float | None = None
        self.claims: list[TrueClaim] = []
        self._deal()
        while max(self.scores.values()) < _SETS_TO_WIN:
            self._step()
        self._script.duration_s = self._time_s + 1

    @property
    def scores(self) -> dict[str, int]:
        """By player, or by the first player of each team."""
        captains = dict.fromkeys(self._side(player)[0] for player in self._players)
        return {each.name: sum(won.owner in self._side(each) for won in self._sets) for each in captains}

    def _side(self, player: Player) -> Sequence[Player]:
        return self._players[self._players.index(player) % 2 :: 2] if self._style.teams else [player]

    def _face(self, sides: Sequence[int], place: np.ndarray, angle_rad: float) -> _Face:
        return _Face(card(self._deck.faces[sides[0]], CARD_MM, sides[0]).placed(place, angle_rad), sides[1])

    def _deal(self) -> None:
        for player in self._players:
            under = [self._face(sides, player.pile_mm, 0).thing for sides in self._stock[:4]]
            top = under[0].placed(player.pile_mm, player.angle_rad)
            for thing in arrange.pile(self._rng, top, under, _PILE_MM)[:-1]:
                self._script.lay(thing)
            self._uncover(player, -1)
        for row in range(3 * self._style.forbidden):
            champion = self._players[0]
            sides = next(each for each in self._stock if not self._shows(each[0]))
            self._stock.remove(sides)
            face = self._face(sides, champion.set_place(_FORBIDDEN_COLUMN, row), champion.angle_rad)
            self._free.append(replace(face, forbidden_for=champion))
            self._script.lay(face.thing)

    def _shows(self, design: int) -> bool:
        sets = filter(self._is_in_reach, self._sets)
        return any(face.thing.design == design for face in self._free + [won.faces[0] for won in sets])

    def _uncover(self, player: Player, time_s: float) -> None:
        stacked = time_s > 0 and self._rng.random() < self._style.stacked_share
        sides = next((each for each in self._stock if stacked and any(map(self._shows, each))), self._stock[0])
        self._stock.remove(sides)
        face = self._face(sides, player.pile_mm, player.angle_rad + self._rng.normal(0, 0.04))
        self._free.append(_Face(replace(face.thing, lift_mm=_PILE_MM), face.back, player))
        self._script.lay(self._free[-1].thing, time_s)

    def _leaves(self, face: _Face, time_s: float) -> None:
        self._free.remove(face)
        if face.pile_of:
            self._uncover(face.pile_of, time_s)

    def _step(self) -> None:
        rng = self._rng
        style = self._style
        just_laid_s = self._just_laid_s
        self._just_laid_s = None
        pairs = [(won.faces[-1], won) for won in self._sets if len(won.faces) == 2 and self._is_in_reach(won)]
        steals = [(one, other, won) for one, won in pairs for other in self._free if _twins(one, other)]
        twins = [(one, other, None) for one, other in combinations(self._free, 2) if _twins(one, other)]
        loose = [face for face in self._free if not face.pile_of and not face.forbidden_for]
        if steals or twins:
            self._scramble(*[*steals, *twins][0], just_laid_s)
        elif len(loose) > 4 and rng.random() < style.mistake_share:
            self._mistake(loose)
        elif len(loose) > 4 and rng.random() < style.fidget_share:
            self._fidget(loose)
        else:
            self._flip()

    def _is_in_reach(self, won: _Set) -> bool:
        """Whether a set shows, so that it can be stolen."""
        winnings = won.owner.habits.winnings
        on_top = won is [each for each in self._sets if each.owner is won.owner][-1]
        return winnings == Winnings.SIDE_BY_SIDE or (winnings == Winnings.STACKED and on_top)

    def _flip(self) -> None:
        player = self._flipper
        top = next(face for face in self._free if face.pile_of is player)
        self._just_laid_s = self._turn_over(top, player, self._gestures.free_spot())
        self._time_s = self._just_laid_s + self._rng.uniform(0, 0.3)
        self._flipper = self._players[(self._players.index(player) + 1) % len(self._players)]

    def _turn_over(self, face: _Face, player: Player, place: np.ndarray) -> float:
        turned = self._face((face.back, face.thing.design or 0), place, self._rng.uniform(0, 7))
        hand = pick(self._rng, player.hands)
        lifted_s, laid_s = self._gestures.carry(
            max(self._time_s, hand.free_from_s - 0.2), hand, face.thing, turned.thing
        )
        self._leaves(face, lifted_s)
        self._free.append(turned)
        return laid_s

    def _fidget(self, loose: list[_Face]) -> None:
        player = pick(self._rng, self._players)
        self._time_s += 0.4
        if self._rng.random() < 0.3:
            faces = sorted(loose, key=lambda face: float(np.linalg.norm(face.thing.at_mm - player.pile_mm)))[:2]
            things, self._time_s = self._gestures.tidy(self._time_s, player, [face.thing for face in faces])
            for face in faces:
                face.thing = next(thing for thing in things if thing.design == face.thing.design)
        else:
            self._time_s = self._gestures.fidget(self._time_s, player)

    def _holders(self, player: Player) -> list[Player]:
        mates = [mate for mate in self._side(player) if mate is not player]
        return [player, pick(self._rng, mates or [player])]

    def _scramble(self, one: _Face, other: _Face, robbed: _Set | None, just_laid_s: float | None) -> None:
        rng = self._rng
        style = self._style
        faces = (one, other)
        banned = {face.forbidden_for for face in self._free if _twins(face, one)}
        flipper = self._players[self._players.index(self._flipper) - 1]
        quick = just_laid_s is not None and not style.teams and rng.random() < style.quick_share
        able = [player for player in self._players if player not in banned]
        able = [player for player in able if player is not flipper or not quick]
        if not able:
            return
        holders = self._holders(pick(rng, able))
        others = [player for player in able if player not in self._side(holders[0])]
        rivals = self._holders(pick(rng, others)) if others and rng.random() < style.contested_share else []
        chasing = [[rival] for rival in rivals] or [[], []]
        split = bool(rivals) and not robbed and not one.forbidden_for and rng.random() < style.split_share / 0.6
        if split:
            chasing[1] = [holders[1]]
            holders[1] = rivals[1]
        time_s = (
            (just_laid_s or 0) + rng.uniform(0.1, 0.2)
            if quick
            else self._time_s + style.thinking_s + rng.uniform(0, 0.6)
        )
        dead_heat = bool(rivals and style.dead_heat_share) and rng.random() < style.dead_heat_share
        slaps = race(
            rng, time_s, holders, chasing, rng.uniform(*((0, style.dead_heat_s) if dead_heat else style.gaps_s))
        )
        usurped = dead_heat and not split and rng.random() < style.usurped_share
        hands = self._land(faces, slaps, "split" if split else "won", None if split else holders[0], usurped=usurped)
        if split:
            for hand in hands:
                hand.withdraw(self._time_s)
            self._time_s += 0.8
            places = [self._gestures.free_spot() if face.pile_of else np.array(face.thing.at_mm) for face in faces]
            self._time_s = max(map(self._turn_over, faces, holders, places)) + 0.3
        else:
            self._collect(faces, hands, rivals[0] if usurped else holders[0], robbed)
        self._time_s += style.pause_s

    def _land(
        self, faces: Sequence[_Face], slaps: list[Slap], verdict: str, player: Player | None, *, usurped: bool = False
    ) -> list[ScriptedHand]:
        """Returns the hands that keep the two cards: the lowest, unless they are `usurped`. The others go back."""
        rng = self._rng
        hands = self._gestures.slap([face.thing for face in faces], slaps, hover_from_s=self._time_s + 0.3)
        claim = TrueClaim.of(slaps, verdict, self._side(player)[0].name if player else None)
        keeping = sorted((2, 3), key=lambda index: slaps[index].card) if usurped else [0, 1]
        self.claims.append(replace(claim, taker=self._side(slaps[2].player)[0].name) if usurped else claim)
        self._time_s = claim.last_s + pick(rng, (0.2, rng.uniform(0.3, 1)))
        for index in range(len(hands)):
            if index not in keeping:
                hands[index].withdraw(self._time_s - rng.uniform(0, 0.03), arc_mm=0 if usurped else 45)
        if len(hands) > 2:
            self._time_s += rng.uniform(0.05, 0.4)
        return [hands[index] for index in keeping]

    def _collect(
        self, faces: Sequence[_Face], hands: Sequence[ScriptedHand], winner: Player, robbed: _Set | None
    ) -> None:
        taken = {won.column for won in self._sets if won.owner is winner}
        taken |= {_FORBIDDEN_COLUMN for face in self._free if face.forbidden_for is winner}
        column = min(set(range(_SETS_TO_WIN + 1)) - taken)
        won = _Set(winner, column)
        start_s = self._time_s
        moving = list(zip(faces, hands, strict=True))
        if robbed:
            self._sets.remove(robbed)
            moving.insert(1, (robbed.faces[0], hands[0]))
            won.column = robbed.column if robbed.owner is winner else column
        for row, (face, hand) in enumerate(moving):
            place = self._place_for(won, row)
            laid = replace(face.thing, lift_mm=0).placed(place, winner.angle_rad + self._rng.normal(0, 0.04))
            if robbed and face is robbed.faces[0]:
                end_s = self._gestures.carry(hand.free_from_s - 0.3, hand, face.thing, laid)[1] + 0.3
            else:
                end_s = self._gestures.drag(start_s, hand, face.thing, laid)
            if face in self._free:
                self._leaves(face, start_s)
            won.faces.append(_Face(laid, face.back))
            self._time_s = max(self._time_s, end_s)
        self._sets.append(won)
        self._flipper = winner
        for third in [face for face in self._free if _twins(face, faces[0]) and not face.forbidden_for]:
            place = self._gestures.free_spot() if third.pile_of else np.array(third.thing.at_mm)
            self._time_s = self._turn_over(third, winner, place) + 0.3

    def _place_for(self, won: _Set, row: int) -> np.ndarray:
        winner = won.owner
        match winner.habits.winnings:
            case Winnings.STACKED:
                return np.asarray(winner.set_place(1, 0) + self._rng.normal(0, 3, 2))
            case Winnings.OUT_OF_VIEW:
                return np.asarray(winner.set_place(won.column % 2, row) - winner.person.facing * _OUT_OF_VIEW_MM)
        return winner.set_place(won.column, row)

    def _mistake(self, loose: list[_Face]) -> None:
        """Slap two cards that are no twins: the nearest designs, since look-alikes stand together in the deck."""
        faces = min(
            combinations(loose, 2), key=lambda two: abs((two[0].thing.design or 0) - (two[1].thing.design or 0))
        )
        player = pick(self._rng, self._players)
        slaps = race(self._rng, self._time_s + 1, self._holders(player), [[], []], 0)
        hands = self._land(faces, slaps, "mistake", player)
        self._time_s = max(hand.withdraw(self._time_s + 0.2) for hand in hands)
        self._time_s += 0.5 + self._style.pause_s
        if pairs := [won for won in self._sets if won.owner in self._side(player) and len(won.faces) == 2]:
            self._sets.remove(pairs[-1])
            for face, hand in zip(pairs[-1].faces, pairs[-1].owner.hands, strict=True):
                under = face.thing.placed(pairs[-1].owner.pile_mm, pairs[-1].owner.angle_rad)
                self._time_s = self._gestures.carry(self._time_s, hand, face.thing, under, unseen=True)[1]
        self._flipper = player


def _twins(one: _Face, other: _Face) -> bool:
    return one.thing.design == other.thing.design
