"""The live check, on simulated tables with one fault each, and the practice slap."""

from dataclasses import replace

import numpy as np
import pytest

from referee.observation.hands import Contact
from tabletop.capture.practice_slap import last_practice_slap
from tabletop.capture.setup_checks import check_frames, check_view
from tests.staging import VIEW, camouflaged_table, photograph, rows_of
from vision.core.frame import Frame
from vision.view.conditions import measure_conditions

Y, X = np.mgrid[:400, :640]
LAMP = (2 * np.exp(-((X - 250) ** 2 + (Y - 130) ** 2) / 60**2)).astype(np.float32)


def checks_of(image, reader):
    return list(check_view(measure_conditions(Frame(image, 0), reader.read(image))))


@pytest.mark.parametrize(
    ("fault", "rate_hz", "told"),
    [
        ({}, 30, []),
        ({"view": replace(VIEW, px_per_mm=1)}, 30, ["Cards too small"]),
        ({"gain": np.full((400, 640, 3), 0.04, np.float32)}, 30, ["Too dark"]),
        ({"glare": LAMP}, 30, ["Glare"]),
        ({"blur_px": 2.5}, 30, ["Blurred"]),
        ({"view": replace(VIEW, tilt_deg=54, px_per_mm=2.5, width=960, height=540)}, 30, ["Too steep an angle"]),
        ({}, 12, ["Too few frames for slaps"]),
    ],
)
def test_it_names_the_fault_and_no_other(reader, deck, fault, rate_hz, told):
    image = photograph(rows_of(deck, range(0, 80, 10)), **fault).image
    found = [*checks_of(image, reader), *check_frames("camera", (1280, 720), rate_hz)]
    assert [str(each.headline) for each in found if not each.good] == told


def test_a_cloth_that_hides_cards_is_named_first(reader, deck):
    image = camouflaged_table(deck).image
    first = checks_of(image, reader)[0]
    assert (first.topic, first.good, "plain cloth" in str(first.advice)) == ("surface", False, True)


def test_an_empty_table_is_asked_for_cards(reader):
    image = photograph([]).image
    assert str(checks_of(image, reader)[0].headline) == "Lay out some cards"


@pytest.mark.parametrize(
    ("hands", "words"),
    [
        ([(6, 1.0), (6.5, 1.1)], "from the bottom of"),
        ([(9, 1.2), (3, 1.0)], "from the right was first, by 0.20 seconds"),
        ([(9, 1.0), (3, 1.02)], "too close to call"),
    ],
)
def test_the_practice_slap_says_what_it_saw(hands, words):
    contacts = [Contact(0, (0, 0), 50, clock, landed_s, 0.015, 12) for clock, landed_s in hands]
    assert words in str(last_practice_slap(contacts).reason)
    assert last_practice_slap([replace(contact, speed=2) for contact in contacts]) is None
