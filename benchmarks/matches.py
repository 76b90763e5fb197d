"""Whole simulated games of Twin It!, refereed from their pixels, with a player who only confirms true mistakes."""

import argparse
from collections import Counter
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.slaps import RIGS, SURFACES, Rig, SlapResult, deck, observations, paired
from benchmarks.workers import one_core
from referee.core.calls import Call, Verdict
from referee.core.game import Setup
from samples.art.paint import pick
from samples.simulator.people.filming import film
from samples.simulator.people.kitchen import Kitchen, lay_table
from samples.simulator.twin_it.match import SimulatedTwinIt, Style
from tabletop.engine.engine import Engine
from tabletop.engine.events import EngineEvent
from tabletop.engine.referee import CameraReferee
from tabletop.engine.scratch import scratch_engine
from tabletop.jobs.review import referee_observations

HECTIC_SEEDS = range(700, 800)
"""Their games have more of what is hard to referee, for fitting."""
_USUAL_SEEDS = (
    *range(600, 609),
    *range(1200, 1216),
    *range(1300, 1316),
    *range(2000, 2029),
    *range(3000, 3026),
    *range(3200, 3240),
)
TUNING_SEEDS = {"720p30": (*_USUAL_SEEDS, 609, 700, 704, 706, 708), "phone": (*_USUAL_SEEDS, *range(700, 711))}
"""Of the games that the referee's odds are fitted to."""
_DEAD_HEAT_FRAMES = 2
_GIVEN_UP_S = 8.0  # after a mistake, its pair has left the table and a question about it has been asked


@dataclass(frozen=True)
class GameResult:
    """One refereed game, beside its truth."""

    true_scores: list[int]
    scores: list[int]
    results: list[SlapResult]


def stage(rig: Rig, seed: int) -> tuple[np.random.Generator, Kitchen, SimulatedTwinIt, Setup]:
    """Script a game in which a fifth of the claims are dead heats, and in a tenth of those the upper hand wins."""
    rng = np.random.default_rng([seed, rig.rate_hz])
    mode = ("competitive", "competitive", "competitive", "forbidden", "teams")[seed % 5]
    players = 4 if mode == "teams" else pick(rng, (2, 2, 3, 4) if rig.phone else (2, 2, 3, 3, 4, 5, 6))
    kitchen = lay_table(rng, rig.view(rng, players, 1050), players, SURFACES, rng.uniform(0.2, 0.6), tidy=False)
    dead_heat_s = _DEAD_HEAT_FRAMES / rig.rate_hz
    style = Style(
        stacked_share=0.4,
        gaps_s=(dead_heat_s, dead_heat_s + 0.25),
        dead_heat_share=1 / 3,
        dead_heat_s=dead_heat_s,
        usurped_share=0.1,
        teams=mode == "teams",
        forbidden=mode == "forbidden",
    )
    if seed in HECTIC_SEEDS:
        style = replace(style, stacked_share=0.6, quick_share=0.5, mistake_share=0.25, dead_heat_share=0.5)
    names = tuple(seat.name for seat in kitchen.seats)
    setup = Setup("twin-it", mode, names, {"forbidden": names[:1]} if mode == "forbidden" else {})
    return rng, kitchen, SimulatedTwinIt(rng, kitchen, deck(), style), setup


def play(rig: str, seed: int, recordings: Path | None = None) -> GameResult:
    """Referee a game from its pixels. Its observations are kept among any `recordings`, and then taken from there."""
    rng, kitchen, match, setup = stage(RIGS[rig], seed)
    seen = partial(observations, film(rng, kitchen.script, RIGS[rig].camera(rng)), recordings, f"game-{rig}-{seed}")
    with scratch_engine(setup, kitchen.seats, None) as engine:
        return follow(referee_observations(engine, seen), engine, match, setup)


def follow(
    refereed: Iterable[tuple[float, list[EngineEvent]]], engine: Engine, match: SimulatedTwinIt, setup: Setup
) -> GameResult:
    """Follow a game as it is refereed. The one tap that is ever made confirms a mistake that was truly made."""
    captains = {name: setup.players[index % 2] for index, name in enumerate(setup.players) if setup.mode == "teams"}
    captains |= {f"Team {name}": name for name in captains.values()}
    calls: list[tuple[float, Call]] = []
    mistakes = [claim for claim in match.claims if claim.verdict == Verdict.MISTAKE]
    for time_s, events in refereed:
        for call in (event for event in events if isinstance(event, Call)):
            calls.append((time_s, replace(call, player=captains.get(call.player or "", call.player))))
            if call.verdict == Verdict.MISTAKE and call.moves:  # there was no pair to lose
                mistakes = [each for each in mistakes if abs(each.first_s - call.time_s) > 1]
        for ruling in engine.snapshot.waiting:
            for choice, move in enumerate(each.move or {} for each in ruling.choices):
                culprit = captains.get(by := str(move.get("by")), by) if move.get("kind") == "mistake" else None
                made = (each for each in mistakes if -1 < ruling.time_s - each.first_s < _GIVEN_UP_S)
                if mistake := next((each for each in made if culprit and each.player == culprit), None):
                    mistakes.remove(mistake)
                    engine.run(partial(CameraReferee.answer, ruling_id=ruling.id, choice=choice))
    scores = list((engine.snapshot.scoresheet or {})["scores"].values())
    return GameResult(list(match.scores.values()), scores, list(paired(match.claims, calls)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rig", choices=RIGS, default="720p30")
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--seed", type=int, default=3306, help="tune on lower seeds")
    parser.add_argument("--recordings", type=Path, help="folder in which observations are kept, to try the rules again")
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + options.games)
    games = []
    with ProcessPoolExecutor(initializer=one_core) as pool:
        for seed, game in zip(
            seeds, pool.map(partial(play, options.rig, recordings=options.recordings), seeds), strict=True
        ):
            games.append(game)
            print(seed, game.true_scores, game.scores, dict(Counter(each.outcome for each in game.results)), flush=True)
    print(f"true score in {sum(game.scores == game.true_scores for game in games)}/{len(games)}")
    print(dict(Counter(result.outcome for game in games for result in game.results)))


if __name__ == "__main__":
    main()
