"""One hand's track, from detections that are given."""

import numpy as np

from referee.observation.hands import SLAP_SPEED
from vision.hands.contacts import HandSample
from vision.hands.detector import HandDetection
from vision.hands.track import HandTrack

WIDTH_PX = 20
FRAME_S = 1 / 30


def flying(spreads, step_px=30):
    """Return the track of a hand that comes from the left, with a detection of each spread."""
    track = HandTrack(0, (320, 180))
    back, unseen = np.array([-1.0, 0]), np.zeros(4)
    for index, spread in enumerate(spreads, 1):
        at = np.array([index * step_px, 90.0])
        hand = HandDetection(at, WIDTH_PX, back, back, step_px, spread, 0.9, 3, unseen, unseen, np.tile(at, (60, 1)))
        track.add(HandSample(index * FRAME_S, FRAME_S, hand))
    return track


def test_one_plain_frame_among_vague_ones_is_no_hand_but_two_are():
    assert not flying([0.6, 0.3, 0.6]).confirmed
    assert flying([0.6, 0.3, 0.3]).confirmed


def test_a_hand_that_vanishes_at_full_speed_lands_just_beyond_where_it_was_seen():
    track = flying([0.2] * 4)
    assert 0 < track.land_unseen().at[0] - track.last.hand.at[0] <= WIDTH_PX / 2


def test_a_slap_is_as_fast_as_its_track_shows_although_the_network_reads_short_steps():
    track = HandTrack(0, (320, 180))
    back, unseen = np.array([-1.0, 0]), np.zeros(4)
    for index, (x, step_px) in enumerate([(60, 5), (85, 5), (103, 4), (108, 1), (108, 0), (108, 0)], 1):
        at = np.array([x, 90.0])
        hand = HandDetection(at, WIDTH_PX, back, back, step_px, 0.2, 0.9, 3, unseen, unseen, np.tile(at, (60, 1)))
        track.add(HandSample(index * FRAME_S, FRAME_S, hand))
    assert max(sample.speed for sample in track.samples) < SLAP_SPEED < track.contact.speed / 2
