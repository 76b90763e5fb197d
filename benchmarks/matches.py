"""Whole simulated games of Twin It!, refereed from their pixels, with a player who only confirms true mistakes."""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from types import NoneType

import numpy as np

from benchmarks.slaps import SURFACES, Rig, SlapResult, deck, paired
from benchmarks.workers import one_core
from referee.core.calls import Call, Verdict
from referee.core.game import Setup
from referee.games.twin_it.moves import Claim, Mistake, Split
from samples.art.paint import pick
from samples.simulator.people.filming import film
from samples.simulator.people.kitchen import Kitchen, lay_table
from samples.simulator.twin_it.match import SimulatedTwinIt, Style
from tabletop.engine.referee import CameraReferee
from tabletop.engine.scratch import scratch_engine
from tabletop.jobs.review import review

_RIG = Rig(1280, 30)


@dataclass(frozen=True)
class GameResult:
    """One refereed game, beside its truth."""

    seed: int
    setup: Setup
    true_scores: list[int]
    scores: list[int]
    results: list[SlapResult]
    other_taps: int
    """Answers that the true score needed, besides the confirmation of a mistake."""


def stage(seed: int) -> tuple[np.random.Generator, Kitchen, SimulatedTwinIt, Setup]:
    rng = np.random.default_rng([seed, 0])
    mode = ("competitive", "competitive", "competitive", "forbidden", "teams")[seed % 5]
    players = 4 if mode == "teams" else pick(rng, (2, 2, 3, 3, 4, 5, 6))
    kitchen = lay_table(rng, _RIG.view(rng, players, 1050), players, SURFACES, rng.uniform(0.2, 0.6))
    match = SimulatedTwinIt(rng, kitchen, deck(), Style(0.4, teams=mode == "teams", forbidden=mode == "forbidden"))
    names = tuple(seat.name for seat in kitchen.seats)
    return rng, kitchen, match, Setup("twin-it", mode, names, {"forbidden": names[:1]} if mode == "forbidden" else {})


def play(seed: int) -> GameResult:
    """Referee one game. Each question is answered as the truth has it, or else as the table suggests."""
    rng, kitchen, match, setup = stage(seed)
    calls: list[tuple[float, Call]] = []
    taps = 0
    with scratch_engine(setup, kitchen.seats, None) as engine:
        for time_s, events in review(film(rng, kitchen.script, _RIG.camera(rng)), engine):
            calls += [(time_s, event) for event in events if isinstance(event, Call)]
            for ruling in engine.snapshot.waiting:
                made = (call for _, call in calls if ruling.is_call and call.time_s == ruling.time_s)
                choice, confirmation = _answer(next(made, None), match)
                engine.run(partial(CameraReferee.answer, ruling_id=ruling.id, choice=choice))
                taps += not confirmation and ruling.choices[choice].move is not None
    scores = list((engine.snapshot.scoresheet or {})["scores"].values())
    captains = {name: setup.players[index % 2] for index, name in enumerate(setup.players) if setup.mode == "teams"}
    calls = [(time_s, _credited(call, captains)) for time_s, call in calls]
    return GameResult(seed, setup, list(match.scores.values()), scores, list(paired(match.claims, calls)), taps)


def _credited(call: Call, captains: dict[str, str]) -> Call:
    return replace(call, player=captains.get(call.player or "", call.player))


def _answer(call: Call | None, match: SimulatedTwinIt) -> tuple[int, bool]:
    """The choice to tap, and whether that only confirms a mistake."""
    if call is None:
        return 0, False
    truth = next(result.truth for result in paired(match.claims, [(0, call)]) if result.call)
    moves = [each.move for each in call.choices]
    verdict = Verdict(truth.verdict) if truth else None
    fitting = {Verdict.SPLIT: Split, Verdict.MISTAKE: Mistake, Verdict.WON: Claim, None: NoneType}[verdict]
    indices = [index for index, move in enumerate(moves) if isinstance(move, fitting)]
    if truth and verdict == Verdict.WON and any(isinstance(move, Split) for move in moves):  # a claim for each side
        winners = truth.player, f"Team {truth.player}"  # the truth names a team by its first player
        indices = [index for index, move in enumerate(moves) if isinstance(move, Claim) and move.by in winners]
    choice = indices[0] if indices else moves.index(None)
    return choice, bool(truth and truth.verdict == Verdict.MISTAKE)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1000, help="tune on seeds below 1000")
    options = parser.parse_args()
    games = []
    with ProcessPoolExecutor(initializer=one_core) as pool:
        for game in pool.map(play, range(options.seed, options.seed + options.games)):
            games.append(game)
            outcomes = dict(Counter(result.outcome for result in game.results))
            print(
                game.seed,
                game.setup.mode,
                game.true_scores,
                game.scores,
                outcomes,
                f"{game.other_taps} other taps",
                flush=True,
            )
    true = [game for game in games if game.scores == game.true_scores]
    untapped = sum(not game.other_taps for game in true)
    print(f"true score in {len(true)}/{len(games)}; with no tap but confirmations {untapped}")
    print(dict(Counter(result.outcome for game in games for result in game.results)))


if __name__ == "__main__":
    main()
