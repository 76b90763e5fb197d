"""A short film of Memory, through the whole product."""

from itertools import takewhile

from benchmarks.memory_games import stage
from tabletop.engine.scratch import scratch_engine
from tabletop.jobs.review import review
from tabletop.storage.position import Played


def test_the_camera_counts_the_pairs_and_follows_the_turns_of_a_box_that_it_was_never_taught():
    setup, match, frames = stage(seed=2, pairs=3, width_px=800)
    with scratch_engine(setup, (), None) as engine:
        steps = review(takewhile(lambda frame: frame.time_s < 14, frames), engine)
        count, *turns = (event.move for _, events in steps for event in events if isinstance(event, Played))
    assert count == {"kind": "count", "left": 3}
    assert [(turn["by"], turn["pair"]) for turn in turns] == match.turns[:2]
