"""What a wrong twin teaches."""

from dataclasses import replace
from random import Random

import cv2
import numpy as np
import pytest

from referee.drills.rating import Rating
from tabletop.trainer.packs import our_pack
from tabletop.trainer.rounds import Round
from tabletop.trainer.views import round_state
from tabletop.views.rings import rings_round
from tabletop.wording import to_builtins
from tests.training import picking


def test_the_glow_rings_a_patch_that_differs_and_never_one_that_is_the_same():
    spot = cv2.circle(np.zeros((256, 256), np.uint8), (80, 80), 30, 1, cv2.FILLED)
    (ring,) = rings_round(spot)
    radii_px = np.linalg.norm(np.array(ring) * 256 - 80, axis=1)
    assert 33 < radii_px.min() < radii_px.max() < 41
    assert rings_round(1 - spot) == []


@pytest.mark.parametrize("drill", ["find-the-twin", "spot-the-steal", "race"])
def test_a_miss_shows_the_right_twins_and_speaks_of_a_glow_only_where_there_is_one(app, drill):
    start = Round.start(app.profiles, app.profiles.add("owl").id, drill, "screen", Random(0))
    glowed = set()
    for level in (0, 1, 1, 1):
        current = replace(start, rating=Rating(level)).ask(our_pack("twin-it"))
        question = current.asked.question
        right = question.option_by_id[question.answer[0]]
        decoy = max(question.options, key=lambda each: right.likeness.get(each.design, -1))
        current = picking(current, [*question.answer[:-1], decoy.id])
        lesson = to_builtins(round_state(current))["question"]["lesson"]
        assert all(lesson["twins"][side]["picture"].endswith(f"/{right.design}.jpg") for side in ("first", "second"))
        assert ("glow" in lesson["say"]) == bool(lesson["rings"])
        glowed.add(bool(lesson["rings"]))
    assert glowed == {True, False}
