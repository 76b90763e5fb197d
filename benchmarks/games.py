"""Speed of the rules and the journal: Triple Rainbow's best arrangement, a stored move, and resuming a long game."""

import argparse
import random
import statistics
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

from referee.core.game import Move, Setup
from referee.games.rainbow_rummy.arrangement import best_runs
from referee.games.rainbow_rummy.cards import NUMBERS, USUAL_COLOURS, Collection, Direction, RainbowCard
from referee.games.smurf.cards import Character
from referee.games.smurf.moves import Hand
from referee.games.twin_it.moves import Claim, Mistake
from tabletop.engine.scorekeeper import Scorekeeper

_PLAYERS = ("Fox", "Owl")
_OVERRULED = range(1, 6)
_LONG_GAMES: dict[str, tuple[str, tuple[Move, ...]]] = {
    "smurf": (
        "classic",
        tuple(Hand(order, (Character.GARGAMEL, Character.SMURF)) for order in (_PLAYERS, _PLAYERS[::-1])),
    ),
    "twin-it": ("competitive", (Claim("Fox"), Mistake("Fox"), Claim("Owl"), Mistake("Owl"))),
}


def any_hand(rng: random.Random) -> Collection:
    """Return 54 random cards. The real deck's make-up is not known, so these vary far more than it can."""
    brushes = rng.choice((0, 1, 2, 3, 4, 5, 6, 8, 10, 13, 20, 33))
    evenness = rng.choice((0, 1))
    colours = rng.choices(USUAL_COLOURS, [evenness or rng.random() for _ in USUAL_COLOURS], k=54 - brushes)
    ways = rng.choice(((1, 1, 1), (0, 0, 1), (1, 1, 0), (1, 0, 0), (1, 1, 5), (3, 3, 1), (1, 0, 1)))
    numbers = rng.choice((NUMBERS, NUMBERS, NUMBERS, (0, 1), (4,)))
    cards = (RainbowCard(colour, rng.choice(numbers), rng.choices(list(Direction), ways)[0]) for colour in colours)
    return Collection(tuple(cards), brushes)


def timed_ms(work: Callable[[], object]) -> float:
    start_s = time.perf_counter()
    work()
    return (time.perf_counter() - start_s) * 1000


def report(name: str, times_ms: list[float]) -> None:
    print(f"{name}: median {statistics.median(times_ms):.1f} ms, worst {max(times_ms):.1f} ms", flush=True)


def resume(folder: Path) -> None:
    with closing(Scorekeeper(folder)) as scorekeeper:
        assert scorekeeper.state()


def resumed_ms(folder: Path) -> list[float]:
    return [timed_ms(partial(resume, folder)) for _ in range(5)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=2000)
    parser.add_argument("--moves", type=int, default=5000)
    options = parser.parse_args()
    hands = [any_hand(random.Random(seed)) for seed in range(options.hands)]
    report("best arrangement of 54 cards", [timed_ms(partial(best_runs, hand, USUAL_COLOURS)) for hand in hands])
    for game, (mode, moves) in _LONG_GAMES.items():
        with tempfile.TemporaryDirectory() as folder, closing(Scorekeeper(Path(folder))) as scorekeeper:
            scorekeeper.start(Setup(game, mode, _PLAYERS))
            stored = [timed_ms(partial(scorekeeper.play, moves[index % len(moves)])) for index in range(options.moves)]
            report(f"{game}: storing a move", stored)
            report(f"{game}: resuming {options.moves} moves", resumed_ms(Path(folder)))
            early = [partial(scorekeeper.overrule, number, moves[(number - 1) % len(moves)]) for number in _OVERRULED]
            report(f"{game}: overruling an early move", [*map(timed_ms, early)])
            report(f"{game}: resuming after {len(early)} of those", resumed_ms(Path(folder)))


if __name__ == "__main__":
    main()
