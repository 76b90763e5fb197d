from pathlib import Path

import numpy as np
import pytest

from models.training.detector_targets import crop, label
from models.training.pairs import examples
from models.training.scenes import table_scene
from samples.table.camera import View
from tests.staging import photograph, rows_of
from vision import quads
from vision.detection.votes import count_votes
from vision.matching.faces import FACE_PX, PAIR_CHANNELS


@pytest.mark.parametrize("seed", range(6))
def test_the_finders_targets_decode_to_the_cards_in_the_crop(deck, seed):
    scene = label(photograph(rows_of(deck, [0, 3, 6, 9, 12, 15, 18, 21]), View(200, 200, 0.55)))
    _, maps, truth = crop(np.random.default_rng(seed), scene)
    votes = truth.transpose(2, 0, 1)[:8].copy()
    votes[0] = np.where(votes[0], 9, -9)
    outlines = [quads.rescaled(quad, 0.5) for quad, _ in count_votes(votes, 0.5)]
    assert len(outlines) == 8
    for quad in outlines:
        assert quads.rectify(maps[..., 0].copy(), quads.grown(quad, 0.85), 16).mean() > 0.97
        assert quads.rectify(maps[..., 0].copy(), quads.grown(quad, 1.3), 16).mean() < 0.7


def test_training_scenes_and_pairs_can_be_drawn():
    rng = np.random.default_rng(0)
    assert all(table_scene(rng, 40).cards for _ in range(8))
    drawn = [example for _ in range(8) for example in examples(rng)]
    assert {example.pair.shape for example in drawn} == {(PAIR_CHANNELS, FACE_PX, FACE_PX)}
    assert {example.same for example in drawn} == {False, True}


def test_every_model_has_a_card_and_together_they_fit_25_mb():
    weights = list((Path(__file__).parents[2] / "models").glob("*.onnx"))
    assert len(weights) == 4
    assert all(path.with_suffix(".md").exists() for path in weights)
    assert sum(path.stat().st_size for path in weights) < 25e6
