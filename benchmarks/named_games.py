"""Whole simulated games of Rainbow Rummy or Smurf, with a deck that is taught through the camera, and no tap after."""

import argparse
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from numpy.random import Generator

from benchmarks.workers import count_right
from referee.core.game import Game, Setup
from referee.games.rainbow_rummy.rules import DoubleRainbow
from samples.art.paint import pick
from samples.art.rainbow_rummy import deck as rummy_deck
from samples.art.smurf import deck as smurf_deck
from samples.simulator.people.filming import Camera, film
from samples.simulator.people.kitchen import Kitchen, lay_table
from samples.simulator.rainbow_rummy import boxes as rummy_boxes
from samples.simulator.rainbow_rummy import match as rummy
from samples.simulator.smurf import boxes as smurf_boxes
from samples.simulator.smurf import match as smurf
from samples.simulator.table.camera import View
from samples.simulator.table.spreads import spread
from samples.simulator.table.surfaces import cloth, cork, wood
from tabletop.decks.batch import Batch
from tabletop.decks.deck import Deck
from tabletop.engine.scratch import scratch_engine
from tabletop.jobs.review import review
from vision.core import quads
from vision.core.frame import Frame

Art = Callable[[str], np.ndarray]
Check = Callable[[Game], bool]
_BATCH = 14  # cards that are laid out at once
_MOST_BATCHES = 10
_SAME_CARD = 0.8  # overlap of a found card with a true one
_LOOKING_S = 1.1  # for which the players look at each card


def taught(rng: Generator, game: str, labels: Sequence[str], face: Art) -> Deck:
    """Return a deck that is taught as on the Decks page. A card that is not found is laid out again."""
    deck = Deck("Taught", game)
    left = rng.permutation(list(dict.fromkeys([*labels, "back"]))).tolist()
    for _ in range(_MOST_BATCHES):
        if batch := left[:_BATCH]:
            shot = spread(rng, [face(label) for label in batch], rng.uniform(85, 110), 0.25)
            found = Batch.of(Frame(shot.image, 0), deck)
            for index in (index for group in found.groups for index in group.cards):
                outline = np.array(found.cards[index].corners)
                for true in (card for card in shot.cards if quads.overlap(card.corners, outline) > _SAME_CARD):
                    deck = deck.with_pictures(*found.pictures([index], label := batch[true.design or 0]))
                    left = [each for each in left if each != label]
    return deck


def _rummy(rng: Generator, kitchen: Kitchen, seed: int) -> tuple[Setup, Deck, Check]:
    face: Art = partial(rummy_boxes.face, edition=seed) if seed % 2 else rummy_deck.face
    mode = ("double", "rainbow", "triple")[seed % 3]
    match = rummy.SimulatedRainbowRummy(rng, kitchen, face, mode, _LOOKING_S)

    def check(game: Game) -> bool:
        assert isinstance(game, DoubleRainbow)
        held = (Counter([card.label for card in each.cards] + ["brush"] * each.brushes) for each in game.collections)
        return list(held) == [Counter(labels) for labels in match.collections.values()]

    setup = Setup("rainbow-rummy", mode, tuple(match.collections))
    return setup, taught(rng, setup.game, rummy_deck.CARDS, face), check


def _smurf(rng: Generator, kitchen: Kitchen, seed: int) -> tuple[Setup, Deck, Check]:
    face: Art = partial(smurf_boxes.face, edition=seed) if seed % 2 else smurf_deck.face
    match = smurf.SimulatedSmurf(rng, kitchen, face, 15, range(20, 41), _LOOKING_S)
    setup = Setup("smurf", "classic", tuple(match.scores), {"cards": 15})
    return setup, taught(rng, setup.game, smurf_deck.CARDS, face), lambda game: game.scores == match.scores


GAMES = {"rainbow-rummy": (_rummy, (2, 2, 3)), "smurf": (_smurf, (2, 2, 3, 4))}


def stage(game: str, seed: int) -> tuple[Generator, Kitchen, Setup, Deck, Check]:
    rng = np.random.default_rng(seed)
    play, players = GAMES[game]
    view = View(1280, 720, rng.uniform(1.4, 1.6), rng.uniform(0, 15), rng.normal(0, 2))
    kitchen = lay_table(rng, view, pick(rng, players), (wood, cloth, cork), rng.uniform(0.1, 0.5))
    return rng, kitchen, *play(rng, kitchen, seed)


def referee(game: str, seed: int) -> tuple[bool, str]:
    """Return whether a game ended with every card where it truly is, and a line on it."""
    rng, kitchen, setup, deck, check = stage(game, seed)
    with scratch_engine(setup, kitchen.seats, 0, deck) as engine:
        frames = film(rng, kitchen.script, Camera(10, exposure_swing=0.04))
        moves = sum(len(events) for _, events in review(frames, engine))
    played = engine.snapshot.game
    assert played
    right = check(played) and played.outcome is not None
    return right, f"seed {seed}: {setup.mode}, {moves} moves, {played.scores}: {'right' if right else 'WRONG'}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1000, help="tune on seeds below 1000")
    options = parser.parse_args()
    count_right(partial(referee, options.game), options.seed, options.games)


if __name__ == "__main__":
    main()
