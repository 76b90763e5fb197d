"""What the players are told of the camera."""

import pytest

from referee.observation.observation import CameraMotion, Observation
from tabletop.engine.camera_view import CameraView


@pytest.mark.parametrize("is_knock", [True, False])
def test_a_knock_is_announced_but_the_drift_of_a_hand_is_not(is_knock):
    view = CameraView("camera", 0, outlined=False)
    view.update(Observation(1, 0, motion=CameraMotion(((1, 0, 20), (0, 1, 0)), (640, 400), is_knock)))
    assert ("The camera moved" in str(view.notice)) == is_knock
