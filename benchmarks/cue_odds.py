"""Fits the odds by which the table confirms Twin It!'s claims, and writes them to `cue_odds.py`.

It is a conditional logit: in each episode of many simulated games, the true explanations are to outweigh all others,
and that there was no claim. Which hand took which card is left latent.
"""

import argparse
import math
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from statistics import median
from unittest import mock

import numpy as np

from benchmarks import logit, matches
from benchmarks.slaps import RIGS
from benchmarks.workers import one_core
from referee.core.calls import Verdict
from referee.games.twin_it.takings import cue_odds
from referee.games.twin_it.takings.cue_odds import CUE_ODDS, VERDICTS
from referee.games.twin_it.takings.evidence import Evidence, Explanation, Finding
from referee.games.twin_it.takings.history import SAME_PLACE, History, Stay
from referee.observation.layout import Point
from samples.simulator.people.filming import Script
from samples.simulator.twin_it.scrambles import TrueClaim

_SPOILT_WEIGHT = 0.2  # of a harder copy of an episode, since few are hard; higher trusts plain evidence less
_SHARED_PENALTY = 0.15  # on the square of what a cue is worth to every verdict
_OWN_PENALTY = 0.4  # and of what it is worth to one more than that
_DOUBTED = 0.999  # the chance under which an episode is kept again; lower has fewer examples of the next flip
_FOLDS = 4


@dataclass(frozen=True)
class Truth:
    """A true claim, with the places in the picture from which cards were then taken."""

    claim: TrueClaim
    places: Sequence[Point]

    def explains(self, evidence: Evidence, explanations: Sequence[Explanation]) -> list[Explanation]:
        """Return those with its verdict and side, and then as far as there are any, with its hands and its cards."""
        claim = self.claim
        side = claim.player and evidence.roles.side_of(claim.taker or claim.player)
        true = [each for each in explanations if (each.verdict, each.side) == (claim.verdict, side)]
        true = [each for each in true if all(self.has_hand(hand.landed_s) for hand in each.hands)] or true
        if claim.verdict != Verdict.WON:
            return true
        true = [each for each in true if all(map(self.has_card, each.stays))] or true
        most = max((len(each.stays) for each in true), default=0)
        return [each for each in true if len(each.stays) == most]

    def has_hand(self, landed_s: float) -> bool:
        return self.claim.first_s - 0.3 < landed_s < self.claim.last_s + 0.25

    def has_card(self, stay: Stay) -> bool:
        return any(math.dist(place, stay.card.middle) < SAME_PLACE * stay.card.width_px for place in self.places)


@dataclass(frozen=True, eq=False)
class Example:
    """One episode's explanations, a row each. The first is that there was no claim."""

    cues: np.ndarray
    columns: np.ndarray
    """Of each row's verdict, in `VERDICTS`."""
    outcomes: np.ndarray
    """A number for each verdict and side."""
    is_true: np.ndarray
    weight: float

    @classmethod
    def of(cls, explanations: Sequence[Explanation], true: Sequence[Explanation], weight: float) -> "Example":
        parts = {id(part): part for each in explanations for part in each.cues}
        columns = {cue: column for column, cue in enumerate(CUE_ODDS)}
        vectors = {key: np.zeros(len(CUE_ODDS), np.float32) for key in parts}
        for key, part in parts.items():
            vectors[key][[*map(columns.__getitem__, part)]] = [*part.values()]
        cues = np.zeros((len(explanations) + 1, len(CUE_ODDS)), np.float16)
        for row, explanation in enumerate(explanations, 1):
            cues[row] = sum(vectors[id(part)] for part in explanation.cues)
        numbers: dict[object, int] = {None: 0}
        return cls(
            cues,
            np.array([0, *(VERDICTS.index(each.verdict) for each in explanations)]),
            np.array([0, *(numbers.setdefault((each.verdict, each.side), len(numbers)) for each in explanations)]),
            np.array([not true, *map({*true}.__contains__, explanations)]),
            weight,
        )

    def odds(self, worths: np.ndarray) -> np.ndarray:
        return np.asarray(np.einsum("ij,ji->i", self.cues.astype(np.float32), worths[:, self.columns]))

    def features(self, rows: np.ndarray) -> np.ndarray:
        return np.reshape(self.cues[rows, :, None] * np.eye(len(VERDICTS))[self.columns[rows], None], (len(rows), -1))

    def chances(self, worths: np.ndarray) -> np.ndarray:
        """Return the chance of each of the `outcomes`."""
        weights = np.bincount(self.outcomes, np.exp(self.odds(worths)))
        return np.asarray(weights / weights.sum())

    def is_decided_rightly(self, worths: np.ndarray) -> bool:
        return bool(self.chances(worths).argmax() == self.outcomes[self.is_true.argmax()])


def truths_of(claims: Sequence[TrueClaim], script: Script) -> Iterator[Truth]:
    for claim in claims:
        taken_mm = [each.taken.at_mm for each in script.carries if 0.15 < each.start_s - claim.last_s < 1.6]
        yield Truth(claim, script.table.view.to_pixels(np.array(taken_mm).reshape(-1, 2)).tolist())


class Teacher:
    """Stands in for `Evidence.weigh`: it answers with the truth, and keeps each episode as an example.

    A doubtful one is kept again, when play has gone on.
    """

    def __init__(self, truths: Sequence[Truth], rng: np.random.Generator) -> None:
        self._truths = truths
        self._rng = rng
        self._doubted: set[tuple[int, float]] = set()
        self.examples: list[Example] = []

    def weigh(self, evidence: Evidence) -> Finding:
        episode = evidence.episode
        untold = [
            truth
            for truth in self._truths
            if not any(-1 < each.time_s - truth.claim.first_s < 1.6 for each in evidence.earlier)
        ]
        truth = next((each for each in untold if any(each.has_hand(hand.landed_s) for hand in episode.hands)), None)
        if truth is None and any(abs(each.claim.first_s - episode.landed_s) < 1.6 for each in untold):
            return Finding(None, 1)  # it gives way to the claim, or may stand in for it
        is_over = episode.is_over(evidence.turns, evidence.roles.table.time_s)
        is_again = not self._doubted.isdisjoint(hand.key for hand in episode.hands)
        if is_again and not is_over:
            return Finding(None, 0)
        explanations = list(evidence.explanations())
        true = truth.explains(evidence, explanations) if truth else []
        self.examples.append(example := Example.of(explanations, true, 1))
        if truth or len(episode.hands) > 1:
            spoilt = _misread(_dimmed(evidence, truth, self._rng) if truth else _brisk(evidence, self._rng), self._rng)
            explanations = list(spoilt.explanations())
            also_true = truth.explains(spoilt, explanations) if truth else []
            self.examples.append(Example.of(explanations, also_true, _SPOILT_WEIGHT))
        if not is_over and example.chances(np.array([*CUE_ODDS.values()])).max() < _DOUBTED:
            self._doubted |= {hand.key for hand in episode.hands}
            return Finding(None, 0)
        return Finding(max(true, key=lambda each: each.odds, default=None), 1)


def _dimmed(evidence: Evidence, truth: Truth, rng: np.random.Generator) -> Evidence:
    """Return a claim as a worse camera would see it, or with a split's cards turned at once."""
    no_call, no_twins, no_hand, no_card, no_winnings = rng.random(5) < (0.6, 0.4, 0.3, 0.25, 0.2)
    no_last, no_stops, hasty = rng.random(3) < (0.3, 0.5, 0.6)
    episode = evidence.episode
    lifted_s = median(hand.seen_s for hand in episode.hands)
    hands = [
        replace(each, seen_s=lifted_s) if no_last and truth.has_hand(each.landed_s) else each for each in episode.hands
    ]
    lost = hands.pop(rng.integers(len(hands))).key if no_call and no_hand and len(hands) > 1 else None
    unseen = replace(truth, places=truth.places[int(rng.integers(2)) :][:1] if no_card else [])
    stays = [
        replace(stay, card=replace(stay.card, id=index), design=None) if no_twins else stay
        for index, stay in enumerate(evidence.history.stays)
        if not unseen.has_card(stay) and not (no_winnings and not stay.is_free and stay.came_s > truth.claim.first_s)
    ]
    if hasty and truth.claim.verdict == Verdict.SPLIT:
        stays = [
            replace(stay, seen_s=min(stay.seen_s, truth.claim.first_s)) if stay.has_gone else stay for stay in stays
        ]
    seen = (each for each in evidence.history.contacts.values() if not (no_stops and each.landed_s > lifted_s))
    history = History(stays, {each.key: each for each in seen if each.key != lost})
    called = [
        stay for stay in stays if any(stay.is_at(each.card) and stay.came_s == each.came_s for each in episode.called)
    ]
    episode = replace(episode, hands=tuple(hands), called=tuple(called))
    episode = replace(episode, call=None, called=()) if no_call else episode
    return replace(evidence, episode=episode, history=history)


def _brisk(evidence: Evidence, rng: np.random.Generator) -> Evidence:
    """Return hands that claim nothing as if they were a brisker player's."""
    gain = rng.uniform(1, 2)
    hands = tuple(replace(hand, speed=hand.speed * gain) for hand in evidence.episode.hands)
    return replace(evidence, episode=replace(evidence.episode, hands=hands))


def _misread(evidence: Evidence, rng: np.random.Generator) -> Evidence:
    """Return it with some cards that stayed under the hands taken for other cards afterwards."""
    history = evidence.history
    lifted_s = evidence.episode.lifted_s
    kept = [
        stay for stay in filter(evidence.episode.touches, history.stays) if not stay.has_gone and stay.seen_s > lifted_s
    ]
    misread = [stay for stay in kept if rng.random() < 0.4]
    stays = [
        replace(stay, seen_s=lifted_s, gone_s=lifted_s + 0.2) if stay in misread else stay for stay in history.stays
    ]
    stays += [
        replace(
            stay, card=replace(stay.card, id=stay.card.id + 10_000), design=None, came_s=lifted_s + 0.2, is_laid=False
        )
        for stay in misread
    ]
    return replace(evidence, history=History(stays, history.contacts))


def examples_of(folder: Path, rig: str, seed: int) -> list[Example]:
    _, kitchen, match, _ = matches.stage(RIGS[rig], seed)
    teacher = Teacher(list(truths_of(match.claims, kitchen.script)), np.random.default_rng(seed))
    with mock.patch.object(Evidence, "weigh", lambda evidence: teacher.weigh(evidence)):
        matches.play(rig, seed, folder)
    return teacher.examples


def fit(examples: Sequence[Example], worths: np.ndarray) -> np.ndarray:
    """Return the (cues, verdicts) worths, beginning from these. A cue's three are drawn to each other."""
    prior = np.linalg.inv(np.eye(len(VERDICTS)) / _OWN_PENALTY + 1 / _SHARED_PENALTY)
    return logit.fit(examples, worths, np.kron(np.eye(len(worths)), prior))


def write(worths: np.ndarray, examples: Sequence[Example]) -> None:
    """Put the worths in their module, with nought for each that is never used."""
    used = sum((each.cues.T != 0) @ np.eye(len(VERDICTS))[each.columns] for each in examples)
    logit.write(cue_odds, map(tuple, (np.where(used, worths, 0).round(1) + 0).tolist()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--recordings", type=Path, default=Path("runs/games"), help="folder for the games' observations"
    )
    options = parser.parse_args()
    with ProcessPoolExecutor(initializer=one_core) as pool:
        rigs = [
            pool.map(partial(examples_of, options.recordings, rig), seeds)
            for rig, seeds in matches.TUNING_SEEDS.items()
        ]
        games = [game for rig in rigs for game in rig]
    examples = [each for game in games for each in game]
    worths = fit(examples, np.array([*CUE_ODDS.values()]))
    write(worths, examples)
    right = []
    for fold in range(_FOLDS):
        others = fit([each for index, game in enumerate(games) if index % _FOLDS != fold for each in game], worths)
        right += [each.is_decided_rightly(others) for game in games[fold::_FOLDS] for each in game if each.weight == 1]
    print(f"{right.count(False)} of {len(right)} episodes are decided wrongly, each by the odds of other games")


if __name__ == "__main__":
    main()
