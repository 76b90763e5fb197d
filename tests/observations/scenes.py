"""Scenes whose observations are kept in this folder, so that tests of the engine need no pixels.

After a change to perception or to a scene, record them again with `python -m tests.observations.scenes`.
"""

from functools import partial
from pathlib import Path

from samples.art.twin_it.deck import make_deck
from samples.simulator.table.things import card
from tabletop.engine.scratch import scratch_engine
from tabletop.jobs.recorded import record, recorded
from tabletop.jobs.review import observe, referee_observations
from tabletop.weights import shipped_perception
from tests.filming import Scramble
from tests.playing import setup


def dead_heat(scramble, deck):
    return scramble.race(0, fingertips=True).frames()


def reaching_in(scramble, deck):
    """Owl reaches in with both hands, and then Fox."""
    for player, time_s in ((scramble.owl, 0.3), (scramble.fox, 2.0)):
        for hand in player.hands:
            hand.withdraw(hand.move(time_s, player.person.rightward * hand.side * 90, 0.5) + 0.4)
    return scramble.frames(3.4)


def sets_in_areas(scramble, deck):
    """A treble and a pair lie before Fox, and a pair before Owl."""
    for player, column, design, copies in ((scramble.fox, 0, 3, 3), (scramble.fox, 1, 50, 2), (scramble.owl, 0, 21, 2)):
        for row in range(copies):
            scramble.script.lay(card(deck.faces[design], 50, design).placed(player.set_place(column, row), 0))
    return scramble.frames(1)


def unslapped_set(scramble, deck):
    """A pair lies beside Fox's pile, and no hand is seen."""
    scramble.script.lay(card(deck.faces[50], 50, 50).placed(scramble.fox.pile_mm, 0))
    for row in range(2):
        scramble.script.lay(card(deck.faces[3], 50, 3).placed(scramble.fox.set_place(0, row), 0))
    return scramble.frames(1)


def path_of(scene):
    return Path(__file__).with_name(f"{scene.__name__}.jsonl.gz")


def film(scene, deck, engine, path):
    """Referee a scene from its pixels, and record what was observed. Return the events."""
    frames = scene(Scramble(deck), deck)
    return _events(engine, lambda link: record(observe(frames, shipped_perception(link)), path))


def replay(path, engine):
    """Referee a recording. Return the events."""
    return _events(engine, partial(recorded, path))


def _events(engine, observations):
    return [event for _, events in referee_observations(engine, observations) for event in events]


if __name__ == "__main__":
    for each in (dead_heat, reaching_in, sets_in_areas, unslapped_set):
        with scratch_engine(setup("twin-it"), (), None) as scratch:
            film(each, make_deck(), scratch, path_of(each))
