import struct
from itertools import islice

import numpy as np
import pytest

from vision.core.jpeg import to_jpeg
from vision.sources import SourceError
from vision.sources.phones import PhoneReceiver, read_batch
from vision.view.framing import Framing

JPEG = to_jpeg(np.full((72, 128, 3), 120, np.uint8))


def batch(*times_ms, jpeg=JPEG):
    return b"".join(struct.pack(">dI", time_ms, len(jpeg)) + jpeg for time_ms in times_ms)


def times_of(*deliveries, count):
    inbox = PhoneReceiver()
    for clock, times_ms in deliveries:
        inbox.deliver(clock, read_batch(batch(*times_ms)))
    return [frame.time_s for frame in islice(inbox.source.frames, count)]


def test_frames_keep_the_spacing_of_their_capture_and_a_late_one_is_dropped():
    times = times_of(("a", [9000, 9033]), ("a", [9020, 9100, 9117]), count=4)
    assert np.diff(times) == pytest.approx([0.033, 0.067, 0.017])


@pytest.mark.parametrize("later", [("b", [5, 38]), ("a", [9e9, 9e9 + 33]), ("a", [-9e9, 33 - 9e9])])
def test_time_goes_on_when_the_phones_clock_starts_again_or_jumps(later):
    before, one, other = times_of(("a", [9000]), later, count=3)
    assert (0 < one - before < 60, other - one) == (True, pytest.approx(0.033))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (batch(1)[:-1], "cut off"),
        (b"abc", "cut off"),
        (batch(float("nan")), "no time"),
        (batch(1, jpeg=b"words"), "not a JPEG"),
        (
            batch(1, jpeg=JPEG.replace(struct.pack(">HH", 72, 128), struct.pack(">HH", 60000, 60000), 1)),
            "million pixels",
        ),
        (batch(*range(31)), "at most 30"),
    ],
    ids=range(6),
)
def test_a_bad_batch_is_refused_with_its_cause(content, cause):
    with pytest.raises(SourceError, match=cause):
        read_batch(content)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"quarter_turns": 4}, "0 to 3"),
        ({"outline": ((0, 0), (1, 1))}, "3 to 16 corners"),
        ({"outline": ((0, 0), (2, 0), (1, 1))}, "from 0 to 1"),
        ({"outline": ((0, 0), (1, 1), (1, 0), (0, 1))}, "crosses itself"),
    ],
)
def test_a_framing_that_cannot_be_is_refused(fields, cause):
    with pytest.raises(ValueError, match=cause):
        Framing(**fields)
