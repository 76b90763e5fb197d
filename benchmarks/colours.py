"""Shares, error bars and challenges, on simulated rows: from a photo, and from a second of film."""

import argparse
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise

import numpy as np

from benchmarks.workers import one_core
from referee.core.game import Illegal, Setup
from referee.games.illusion.commands import RowCommands
from referee.games.illusion.order import Order
from referee.games.illusion.reading import RowReading, read_row
from referee.observation.colours import Colour
from referee.observation.table import TableState
from samples.art.illusion.deck import ColourCard
from samples.art.paint import pick
from samples.simulator.illusion.rows import RowFilm, dealt, film_row
from tabletop.engine.scratch import scratch_engine
from tabletop.weights import shipped_colour_tracker, shipped_perception
from vision.core import quads
from vision.core.frame import Frame
from vision.tracking.schedule import STILL_EVERY_S

_CLEAR_GAP = 2  # points
_EDITIONS = 3


@dataclass(frozen=True)
class RowResult:
    """How one view of a row was measured and judged."""

    errors: list[tuple[float, float]]
    """For each colour of each card that was found: how far out it is, and its error bar."""
    missed: int
    outcomes: dict[bool, list[list[str]]]
    """Those of each colour's challenges, by whether it is the arrow's, in which neighbours are two points apart."""


def stage(seed: int, width_px: int, count: int | None = None) -> RowFilm:
    """Return a row with no close neighbours. Seeds from 1000 have decks of their own."""
    rng = np.random.default_rng([seed, width_px])
    colour = pick(rng, tuple(Colour))
    count = count or int(rng.integers(2, 11 if width_px > 100 else 16))
    cards = dealt(rng, count, colour, 1 + seed % _EDITIONS + _EDITIONS * (seed >= 1000), _CLEAR_GAP)
    return film_row(rng, cards, colour, width_px, rng.uniform(0.1, 0.6))


def judge(row: RowFilm, table: TableState) -> RowResult:
    errors = []
    found = []
    for card, corners in zip(row.cards, row.corners, strict=True):
        for each in [each for each in table.cards if quads.overlap(np.array(each.corners), corners) > 0.6][:1]:
            shares = table.measures[each.id].shares
            errors += [(abs(share.percent - card.percents[c]), share.error_percent) for c, share in shares.items()]
            found.append(each)
    missed = len(row.cards) - len(found)
    reading = read_row(table)
    if missed or not reading or (reading.colour, list(reading.row.cards)) != (row.colour, found):
        outcome = [_outcome(reading, row.cards, row.colour)]
        return RowResult(errors, missed, {True: [outcome], False: [outcome]})
    by_colour = {colour: list(_challenges(replace(reading, colour=colour), row.cards)) for colour in Colour}
    return RowResult(errors, missed, {True: [by_colour.pop(row.colour)], False: list(by_colour.values())})


def _challenges(reading: RowReading, cards: Sequence[ColourCard]) -> Iterator[str]:
    """Yield the outcome had the cards, as measured, lain in order, and then with each two neighbours swapped."""
    order = sorted(range(len(cards)), key=lambda place: cards[place].percents[reading.colour])
    swaps = ([*order[:at], order[at + 1], order[at], *order[at + 2 :]] for at in range(len(order) - 1))
    for places in (order, *swaps):
        laid = replace(reading, faces=tuple(reading.faces[place] for place in places))
        yield _outcome(laid, [cards[place] for place in places], reading.colour)


def _outcome(reading: RowReading | None, cards: Sequence[ColourCard], colour: Colour) -> str:
    if reading is None or reading.order == Order.TOO_CLOSE:
        return "undecided"
    in_order = all(a <= b for a, b in pairwise(card.printed(colour) for card in cards))
    return "right" if in_order == (reading.order == Order.IN_ORDER) else "wrong"


def photo_and_film(width_px: int, seed: int) -> tuple[RowResult, RowResult]:
    """Return the results of a row's first frame, and of those frames of its first second that are read."""
    row = stage(seed, width_px)
    tracker = shipped_colour_tracker()
    first, *_, last = (tracker.update(Frame(next(row.images), time_s)) for time_s in np.arange(0, 1, STILL_EVERY_S))
    return judge(row, first), judge(row, last)


def timed(row: RowFilm) -> tuple[float, float]:
    """Return the seconds for the first reading of a row, and from a later tap on Challenge to the stored ruling."""
    with scratch_engine(Setup("illusion", "short", ("Fox", "Owl")), (), None) as engine:
        perception = shipped_perception(engine.run(lambda referee: referee.attach("photo")))
        image = next(row.images)
        marks_s = []
        for time_s in range(12):
            marks_s.append(time.perf_counter())
            engine.observe(perception.read_cards(Frame(image.copy(), time_s)))
        tapped_s = time.perf_counter()
        with suppress(Illegal):
            engine.run(lambda each: RowCommands(each.active.observer, each.game, each.scorekeeper).challenge())
        engine.observe(perception.read_cards(Frame(image, 12)))
        game = engine.snapshot.scoresheet
        judged = game and game["recent"] and game["recent"][0]["move"]["kind"] == "measured"
        return marks_s[1] - marks_s[0], time.perf_counter() - tapped_s if judged else np.inf


def report(title: str, results: Sequence[RowResult]) -> str:
    errors, bars = np.array([each for result in results for each in result.errors]).T
    lines = [
        f"{title}: {len(results)} rows, {len(errors) // 4} cards, {sum(result.missed for result in results)} missed; "
        f"mean error {errors.mean():.2f}, within 1.0 {(errors <= 1).mean():.1%}; "
        f"median bar {np.median(bars):.2f}, covering {(errors <= bars).mean():.1%}"
    ]
    for clear, name in ((True, "clear gaps"), (False, "any gaps")):
        rows = [outcomes for result in results for outcomes in result.outcomes[clear]]
        tally = dict(Counter(outcome for outcomes in rows for outcome in outcomes).most_common())
        lines.append(f"  {name}: {np.mean([*map(_decided_share, rows)]):.1%} decided; {tally}")
    return "\n".join(lines)


def _decided_share(outcomes: Sequence[str]) -> float:
    """Return the share that is decided, if half of all challenges are of the row in order, which comes first."""
    in_order, *swapped = (outcome != "undecided" for outcome in outcomes)
    return float(in_order + np.mean(swapped or in_order)) / 2


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=150, help="at each width")
    parser.add_argument("--seed", type=int, default=1000, help="tune on seeds below 1000")
    options = parser.parse_args()
    with ProcessPoolExecutor(initializer=one_core) as pool:
        for width_px in (150, 90):
            seeds = range(options.seed, options.seed + options.rows)
            photos, films = zip(*pool.map(partial(photo_and_film, width_px), seeds), strict=True)
            print(report(f"{width_px} px, a photo", photos), report("a second of film", films), sep="\n", flush=True)
    found_s, answered_s = np.median([timed(stage(options.seed + number, 150, 10)) for number in range(9)], axis=0)
    print(f"10 cards at 150 px: found and measured in {found_s * 1000:.0f} ms, answered in {answered_s * 1000:.0f} ms")


if __name__ == "__main__":
    main()
