"""Following hands, on filmed arms."""

import cv2
import numpy as np
import pytest

from referee.core.seats import nearest_seat
from samples.art import paint
from samples.art.motifs import DISC
from tabletop.jobs.review import observe
from tabletop.weights import shipped_perception
from tests.filming import LANDS_S, RATE_HZ, Scramble
from vision.core.frame import Frame
from vision.core.frame_buffer import FrameBuffer
from vision.link import PerceptionLink
from vision.matching.difference import side_by_side
from vision.matching.faces import Face


def tracked(frames):
    """The hands after each frame."""
    perception = shipped_perception(PerceptionLink(namer_of=None))
    return [perception.track_hands(frame).hands for frame in frames]


@pytest.mark.parametrize(("seed", "faults"), [(1, {}), (2, {"shake_px": 5}), (3, {"exposure_swing": 0.15})])
def test_each_landing_is_timed_and_followed_to_its_seat(deck, seed, faults):
    scramble = Scramble(deck, seed).race(5)
    contacts = tracked(scramble.frames(1.6, **faults))[-1].contacts_between(0, 1.4)
    landings = sorted((nearest_seat(scramble.kitchen.seats, each.clock).name, each.landed_s) for each in contacts)
    assert [name for name, _ in landings] == ["Fox", "Fox", "Owl", "Owl"]
    assert [(time_s - LANDS_S) * RATE_HZ for _, time_s in landings] == pytest.approx([0, 0, 5, 5], abs=1.5)


@pytest.mark.parametrize(("owl_late_frames", "players"), [(None, {"Fox"}), (2, {"Fox", "Owl"})])
def test_an_arm_runs_from_a_slapped_card_towards_each_player_who_slapped_it(deck, owl_late_frames, players):
    scramble = Scramble(deck).race(owl_late_frames)
    perception = shipped_perception(PerceptionLink(namer_of=None))
    event = next(each.slap for each in observe(scramble.frames(2), perception) if each.slap)
    found = [{nearest_seat(scramble.kitchen.seats, clock).name for clock in each} for each in event.spokes.values()]
    assert found == [players] * 2


def test_a_passing_shadow_and_a_change_of_exposure_are_no_arms(deck):
    table = next(Scramble(deck).frames()).image

    def frames():
        for tick in range(30):
            shadow = np.zeros(table.shape[:2], np.uint8)
            paint.fill(shadow, DISC * (260, 110) + (tick * 25 - 200, 300), (130,))
            light = (1 - cv2.blur(shadow, (15, 15)) / 255) * (1 if tick < 20 else 0.75)
            yield Frame(paint.shaded(table, light), tick / RATE_HZ)

    assert not any(each.hands for each in tracked(frames()))


@pytest.mark.parametrize("size", [(1, 1), (7, 300), (40, 40)])
def test_a_tiny_picture_has_no_hands(size):
    rng = np.random.default_rng(0)
    frames = (Frame(rng.integers(0, 255, (*size, 3), np.uint8), tick / 10) for tick in range(3))
    assert not tracked(frames)[-1].hands


def test_the_frame_buffer_keeps_every_recent_frame_with_its_own_time(shot):
    frame_buffer, times_s = FrameBuffer(), [0, 0.05, 9, 9.1, 9.133]
    for time_s in times_s:
        frame_buffer.record(Frame(shot.image, time_s))
    assert [stored.time_s for stored in frame_buffer.between(0, 10)] == times_s[2:]


def test_only_faces_that_differ_are_marked(reader, shot):
    faces = [Face.cut(shot.image, card.corners) for card in shot.cards]

    def marked(one, other):
        return (side_by_side(reader.matcher, faces[one], faces[other]) == (136, 46, 255, 255)).all(axis=2).any()

    assert (marked(0, 5), marked(0, 1)) == (False, True)
