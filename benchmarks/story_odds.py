"""Fits the odds by which a slap on twins is called, and writes them to `story_odds.py` and `owner_odds.py`.

In each slap of many simulated scrambles and games, the stories with the true outcome and owners are to outweigh the
rest. Each comes again as other people might have made it, lest the odds lean on what only the simulator's always do.
"""

import argparse
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from unittest import mock

import numpy as np

from benchmarks import logit, matches, slaps
from benchmarks.slaps import RIGS
from benchmarks.workers import one_core
from referee.core.calls import Verdict
from referee.core.seats import clock_between
from referee.games.twin_it import slap_judge, story_odds
from referee.games.twin_it.roles import CardRoles
from referee.games.twin_it.stories import stories
from referee.games.twin_it.story_odds import STORY_ODDS
from referee.observation.hands import Contact
from referee.observation.table import SlapEvent
from referee.slaps import holds, owner_odds
from referee.slaps.owner_odds import OWNER_ODDS
from samples.simulator.people.kitchen import Kitchen
from samples.simulator.people.layer import project
from samples.simulator.people.motion import ScriptedHand
from samples.simulator.twin_it.scrambles import TrueClaim

_TABLES = {"720p30": (*range(140, 173), *range(1200, 1230)), "phone": (*range(100, 174), *range(1200, 1230))}
_CUES = [*STORY_ODDS, *OWNER_ODDS]
_PENALTY = 0.03  # on the square of each worth
_MISLABELLED = 0.01  # of slaps, as when hands hover over other twins while a true claim is made
_AGAIN_WEIGHT = 0.3  # of a later slap of the same claim
_SLACK_S = 0.15  # of a landing
_TOLD_S = 1.2  # after a claim's last landing, by when its slaps have been told of
_FOREARM_MM = np.array([[0, 0], [0, 290]])
_SAME_HAND = 1.5  # in hand widths, of place and direction together

Case = tuple[SlapEvent, CardRoles, Sequence[int], holds.Held]
"""What `stories` is asked."""


@dataclass(frozen=True, eq=False)
class Example:
    """One slap's stories, a row each."""

    cues: np.ndarray
    is_true: np.ndarray
    weight: float

    def odds(self, worths: np.ndarray) -> np.ndarray:
        return np.asarray(self.cues @ worths)

    def features(self, rows: np.ndarray) -> np.ndarray:
        return np.asarray(self.cues[rows])


def true_owner(kitchen: Kitchen, contact: Contact) -> str | None:
    """Return whose hand lay most like a contact, or None if no hand did."""

    def misfit(hand: ScriptedHand) -> float:
        middle, elbow = project(kitchen.script.table.view, hand.pose(contact.landed_s + 0.08).on_forearm(_FOREARM_MM))
        axis = (elbow - middle) / math.dist(elbow, middle)
        return math.dist(middle, contact.at) / contact.width_px + 2 * math.dist(axis, contact.axis)

    least, name = min((misfit(hand), player.name) for player in kitchen.players for hand in player.hands)
    return name if least < _SAME_HAND else None


def examples_from(cases: Iterable[Case], kitchen: Kitchen, claims: Sequence[TrueClaim]) -> Iterator[Example]:
    """Yield examples for each slap of a true claim."""
    rng = np.random.default_rng(len(claims))
    told: set[TrueClaim] = set()
    for slap, roles, pair, held in cases:
        hands = held[0] + held[1]
        lately = (each for each in claims if each.first_s < slap.table.time_s < each.last_s + _TOLD_S)
        claim = next((each for each in lately if any(_is_of(each, hand) for hand in hands)), None)
        if claim and claim.verdict != Verdict.MISTAKE:
            owners = {hand.hand: name for hand in hands if (name := true_owner(kitchen, hand))}
            weight = _AGAIN_WEIGHT if claim in told else 1
            told.add(claim)
            yield from _example((slap, roles, pair, held), claim, owners, weight)
            varied = _varied(held, roles, claim, owners, rng)
            yield from _example((slap, roles, pair, varied), claim, owners, weight)


def _example(case: Case, claim: TrueClaim, owners: Mapping[int, str], weight: float) -> Iterator[Example]:
    """Yield one, if any story has the true outcome."""
    rows = list(stories(*case))
    side = claim.player and case[1].side_of(claim.player)
    is_true = np.array([(story.outcome and story.outcome[0]) == side for story in rows])
    is_exact = is_true & [all(story.names.get(hand, name) == name for hand, name in owners.items()) for story in rows]
    if is_true.any():
        cues = np.array([[sum(part.get(cue, 0) for part in story.cues) for cue in _CUES] for story in rows], float)
        yield Example(cues, is_exact if is_exact.any() else is_true, weight)


def _varied(
    held: holds.Held, roles: CardRoles, claim: TrueClaim, owners: Mapping[int, str], rng: np.random.Generator
) -> holds.Held:
    """Return the hands of players who may give up a card, hover gently, look alike, keep their elbows in, or lean."""
    give_up, no_looks, elbows_in = rng.random(3) < (1 if claim.verdict == Verdict.SPLIT else 0.3, 0.4, 0.5)
    clocks = {seat.name: seat.clock for seat in roles.seats}
    leans = {name: rng.uniform(-1.5, 1.5) * (rng.random() < 0.4 and not no_looks) for name in clocks}

    def varied(hand: Contact) -> Contact:
        seat = clocks.get(owners.get(hand.hand, ""), hand.clock)
        clock = clock_between(seat, clock_between(seat, hand.clock)) if elbows_in else hand.clock
        return replace(
            hand,
            speed=hand.speed * (rng.uniform(0.05, 0.4) if hand.landed_s < claim.first_s - _SLACK_S else 1),
            appearance=() if no_looks else hand.appearance,
            clock=(clock + leans.get(owners.get(hand.hand, ""), 0)) % 12,
        )

    def stayed(hands: Sequence[Contact]) -> Sequence[Contact]:
        first = min((hand for hand in hands if _is_of(claim, hand)), key=lambda hand: hand.landed_s, default=None)
        is_plain = first and first.landed_s < claim.first_s + _SLACK_S < claim.first_s + (claim.gap_s or 0)
        return [first] if first and is_plain and give_up else hands

    return [[*map(varied, stayed(hands))] for hands in held]


def _is_of(claim: TrueClaim, hand: Contact) -> bool:
    return claim.first_s - _SLACK_S < hand.landed_s < claim.last_s + _SLACK_S


def examples_of(folder: Path, rig: str, seed: int, *, whole_game: bool) -> list[Example]:
    with mock.patch.object(slap_judge, "stories", wraps=stories) as asked:
        if whole_game:
            _, kitchen, match, _ = matches.stage(RIGS[rig], seed)
            claims = match.claims
            matches.play(rig, seed, folder)
        else:
            _, kitchen, claims = slaps.stage(RIGS[rig], seed)
            slaps.referee(rig, seed, folder)
    return list(examples_from((each.args for each in asked.call_args_list), kitchen, claims))


def fit_and_write(examples: Sequence[Example]) -> None:
    start = np.array([*STORY_ODDS.values(), *OWNER_ODDS.values()])
    worths = (logit.fit(examples, start, _PENALTY * np.eye(len(start)), _MISLABELLED).round(1) + 0).tolist()
    logit.write(story_odds, worths[: len(STORY_ODDS)])
    logit.write(owner_odds, worths[len(STORY_ODDS) :])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--recordings", type=Path, default=Path("runs/games"), help="folder for the observations")
    folder = parser.parse_args().recordings
    with ProcessPoolExecutor(initializer=one_core) as pool:
        parts = [
            pool.map(partial(examples_of, folder, rig, whole_game=whole_game), seeds)
            for whole_game, rigs in ((False, _TABLES), (True, matches.TUNING_SEEDS))
            for rig, seeds in rigs.items()
        ]
        fit_and_write([each for part in parts for film in part for each in film])


if __name__ == "__main__":
    main()
