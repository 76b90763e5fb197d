"""Races for a pair, with their truth: one at a time, or a film of several."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from numpy.random import Generator

from samples.art.paint import pick
from samples.art.twin_it.deck import CARD_MM, PatternDeck
from samples.simulator.people.kitchen import Kitchen, Player
from samples.simulator.table.things import Thing, card
from samples.simulator.twin_it.gestures import Gestures, Slap


@dataclass(frozen=True)
class TrueClaim:
    """The truth of one race for a pair."""

    verdict: str
    """`won`, `split` or `mistake`."""
    player: str | None
    first_s: float
    last_s: float
    """When the first hand landed, and the last."""
    gap_s: float | None = None
    """The narrowest lead of a first hand over another player's on the same card."""
    stacked: bool = False
    """Every later hand lies on the first, and does not just touch the card beside its fingertips."""
    taker: str | None = None
    """Who ends up with the cards, if that is not the `player` who was first."""

    @classmethod
    def of(cls, slaps: Sequence[Slap], verdict: str, player: str | None) -> "TrueClaim":
        times_s = [sorted(slap.lands_s for slap in slaps if slap.card == card) for card in (0, 1)]
        gaps_s = [each[1] - each[0] for each in times_s if len(each) > 1]
        stacked = not any(slap.fingertips for slap in slaps[2:])
        first_s, last_s = min(map(min, times_s)), max(map(max, times_s))
        return cls(verdict, player, first_s, last_s, min(gaps_s, default=None), stacked)


def race(
    rng: Generator, time_s: float, holders: Sequence[Player], rivals: Sequence[Sequence[Player]], gap_s: float
) -> list[Slap]:
    """Return a race's slaps. The first two are the cards' holders', and rivals land at least `gap_s` later."""
    apart_s = rng.uniform(0, pick(rng, (0.03, 0.06, 0.15)))
    slaps = [Slap(holders[card], card, time_s + late_s) for card, late_s in enumerate(rng.permutation([0, apart_s]))]
    more_s = 0.0
    for index in rng.permutation(2).tolist():
        for place, rival in enumerate(rivals[index]):
            slaps.append(Slap(rival, index, slaps[index].lands_s + gap_s + more_s + place * rng.uniform(0.03, 0.12)))
            more_s = rng.uniform(0, 0.05)
    shares = {slap.player: slap.player.habits.fingertip_share for slap in slaps}
    with_fingertips = {player for player, share in shares.items() if share and rng.random() < share}
    return [replace(slap, fingertips=slap.player in with_fingertips) for slap in slaps]


def write_scrambles(rng: Generator, kitchen: Kitchen, deck: PatternDeck, gaps_s: Sequence[float]) -> list[TrueClaim]:
    """Script a table in mid-game with a pair for each gap, and a race for each pair. Return their truth."""
    script = kitchen.script
    gestures = Gestures(rng, kitchen)
    claims = []
    designs = rng.permutation(len(deck.faces)).tolist()

    def laid(design: int) -> Thing:
        thing = card(deck.faces[design], CARD_MM, design).placed(gestures.free_spot(), rng.uniform(0, 7))
        script.lay(thing)
        return thing

    pairs = [(laid(design), laid(design)) for design in designs[: len(gaps_s)]]
    for design in designs[len(gaps_s) :][: int(kitchen.half_mm.prod() / 14_000)]:
        laid(design)
    time_s = 0.1
    for cards, gap_s in zip(pairs, gaps_s, strict=True):
        one, other, *others = (kitchen.players[index] for index in rng.permutation(len(kitchen.players)))
        chasers = [other, *others[: rng.random() < 0.15]]
        split = rng.random() < 0.25
        rivals = [[other], [one] * (rng.random() < 0.7)] if split else [chasers, chasers * (rng.random() < 0.8)]
        wait_s = pick(rng, (0.5, 0.5, 0.5, 0.95))
        slaps = race(rng, time_s + wait_s, (one, other if split else one), rivals, gap_s)
        hands = gestures.slap(cards, slaps, hover_from_s=time_s)
        claims.append(TrueClaim.of(slaps, "split" if split else "won", None if split else one.name))
        lift_s = claims[-1].last_s + rng.uniform(0.3, 0.7)
        ends_s = [hand.withdraw(lift_s - rng.uniform(0, 0.1)) for hand in hands[2:]]
        for hand, thing in zip(hands, cards, strict=False):
            ends_s.append(hand.withdraw(lift_s + 0.1))
            if not split:
                gestures.drag(lift_s + 0.1, hand, thing, thing.placed(hand.home, thing.angle_rad), unseen=True)
                ends_s.append(hand.free_from_s)
        time_s = max(ends_s)
    script.duration_s = time_s
    return claims
