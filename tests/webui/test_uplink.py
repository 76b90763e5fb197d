"""The phone page's fitting of its pictures to the Wi-Fi, in simulated time."""

import numpy as np
import pytest

from benchmarks.phone_link import SimulatedLink, serve_phone_scripts, transmit


def jpeg_like_a_photos(rung):
    """Within a fifth of a real table's: 300 kB at the best rung, and 35 kB at 720p and 0.3."""
    return bytes(round(300_000 * (rung.longest_px / 1920) ** 1.8 * (0.2 / (1.05 - rung.quality)) ** 1.05))


def traffic_over(page, megabits, seconds, *, slaps=True):
    frames = ((index / 30, jpeg_like_a_photos) for index in range(30 * seconds))
    return transmit(serve_phone_scripts(page), frames, SimulatedLink(megabits, 0.1, np.random.default_rng(1)), slaps)


def settled(traffic, after_s):
    """The frames a second, the widths and the worst lag, from then on."""
    sent = [each for each in traffic.sent if each.time_s > after_s]
    rate_hz = (len(sent) - 1) / (sent[-1].time_s - sent[0].time_s)
    return rate_hz, {each.rung.longest_px for each in sent}, max(each.arrived_s - each.time_s for each in sent)


def test_over_10_megabits_with_jitter_slaps_get_every_frame_at_720p(page):
    traffic = traffic_over(page, lambda _: 10, 12)
    rate_hz, widths, lag_s = settled(traffic, 5)
    assert (rate_hz, widths, lag_s < 1.5) == (pytest.approx(30), {1280}, True)


def test_other_games_keep_the_size_and_give_up_frames(page):
    rate_hz, widths, _ = settled(traffic_over(page, lambda _: 10, 10, slaps=False), 5)
    assert (5.9 < rate_hz < 11, widths) == (True, {1920})


def test_a_stall_loses_neither_frames_nor_quality(page):
    traffic = traffic_over(page, lambda time_s: 15 if 3 < time_s < 3.2 else 200, 8)
    assert settled(traffic, 0)[0] == pytest.approx(30)
    assert {each.rung.quality for each in traffic.sent} == {0.85}


def test_the_queue_is_bounded_while_the_link_is_poor_and_the_picture_recovers_after(page):
    traffic = traffic_over(page, lambda time_s: 2 if time_s < 5 else 200, 30)
    assert traffic.most_waiting <= 45
    worst = min(traffic.sent, key=lambda each: each.rung.longest_px)
    assert (worst.rung.longest_px < 1280, settled(traffic, 28)[1]) == (True, {1280})
