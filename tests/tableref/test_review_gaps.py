"""`tableref review` of films with stretches that show nothing."""

import json

import numpy as np
import pytest
from click.testing import CliRunner

from referee.observation.colours import Colour
from referee.observation.gaps import Gap
from tableref.cli import main
from tabletop.engine.scratch import scratch_engine
from tabletop.jobs.review import review
from tests import rows
from tests.filming import LANDS_S, RATE_HZ, Scramble
from tests.playing import setup
from tests.staging import write_video
from vision.core.frame import Frame


@pytest.mark.parametrize("frozen", [False, True])
def test_a_race_whose_first_landing_was_lost_is_not_given_to_the_loser(deck, frozen):
    scramble = Scramble(deck).race(6)
    frames = list(scramble.frames(2.2))
    last = round(LANDS_S * RATE_HZ) - 3
    lost = [Frame(frames[last].image, frame.time_s) for frame in frames[last + 1 : last + 11] if frozen]
    shown = [*frames[: last + 1], *lost, *frames[last + 11 :]]
    with scratch_engine(setup("twin-it"), scramble.kitchen.seats, 0) as engine:
        events = [event for _, events in review(shown, engine) for event in events]
        assert engine.snapshot.scoresheet["scores"]["Owl"] == 0
    assert Gap(frames[last].time_s, frames[last + 11].time_s) in events


def test_the_light_going_out_is_told_and_is_no_challenge(tmp_path):
    image = rows.photograph(rows.lay_row(rows.cards_with(Colour.RED, 5, 30, 14), width_px=80))
    video = write_video(tmp_path / "row.avi", [*[image] * 15, *[image // 30] * 30, *[image] * 15, *[image // 30] * 5])
    done = CliRunner().invoke(main, ["review", str(video), "--game", "illusion", "--seats", "Fox@6,Owl@12", "--json"])
    *events, result = map(json.loads, done.stdout.splitlines())
    assert [each.get("kind", each["event"]) for each in events] == ["turn-arrow", "insert", "insert", "gap", "gap"]
    assert result["unseen"] == [[1.4, 4.5], [5.9, 6.4]]


@pytest.mark.parametrize("strangers", [True, False])
def test_cards_that_have_no_name_are_told_of(tmp_path, shot, strangers):
    image = shot.image if strangers else np.full_like(shot.image, 120)
    video = write_video(tmp_path / "game.avi", [image] * 8, 2)
    done = CliRunner().invoke(main, ["review", str(video), "--game", "smurf", "--seats", "Fox@6,Owl@12"])
    assert (done.exit_code, "that I could not name" in done.stdout) == (0, strangers)
