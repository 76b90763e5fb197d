from pathlib import Path

import numpy as np
import pytest

from models.training import assets
from models.training.decks import KINDS
from models.training.detector_targets import crop, label
from models.training.ink_prints import photographed_print
from models.training.pairs import examples
from models.training.scenes import surface_map, table_scene
from samples.art import paint
from samples.art.illustration import painting
from samples.simulator.table.camera import View
from tests.staging import photograph, rows_of
from vision.colours.segmentation import INPUTS, PAPER
from vision.core import quads
from vision.detection.votes import count_votes
from vision.matching.faces import FACE_PX
from vision.matching.pairs import PAIR_CHANNELS


@pytest.fixture
def drawn_assets(monkeypatch):
    """Our own drawings stand in for the packages of pictures and fonts."""

    def glyph(rng):
        return (paint.clouds(rng, 96, 96, 4) > 0).astype(np.uint8) * 255

    monkeypatch.setattr(assets, "glyph", glyph)
    for name in ("clipart", "stamp", "playing_card"):
        monkeypatch.setattr(assets, name, lambda rng: np.dstack([painting(rng, 96, 96), glyph(rng)]))
    for name in ("photo", "texture"):
        monkeypatch.setattr(assets, name, painting)


@pytest.mark.parametrize("seed", range(6))
def test_the_detectors_targets_decode_to_the_cards_in_the_crop(deck, seed):
    rng, shot = np.random.default_rng(seed), photograph(rows_of(deck, range(0, 24, 3)), View(232, 232, 0.5))
    _, maps, truth = crop(rng, label(shot, surface_map(rng, shot)), 224)
    votes = truth.transpose(2, 0, 1)[:8].copy()
    votes[0] = np.where(votes[0], 9, -9)
    outlines = quads.rescaled(count_votes(votes, 0.5)[0], 0.5)
    assert len(outlines) == 8
    for quad in outlines:
        assert quads.rectify(maps[..., 0] / 255, quads.grown(quad, 0.85), 16).mean() > 0.97
        assert quads.rectify(maps[..., 0] / 255, quads.grown(quad, 1.3), 16).mean() < 0.7


def test_every_kind_of_card_can_be_drawn_on_a_table(drawn_assets):
    rng = np.random.default_rng(0)
    assert all(table_scene(rng, 50, kinds=[kind]).cards for kind in dict.fromkeys(KINDS))


def test_only_pairs_that_differ_are_marked_where_they_do(drawn_assets):
    rng = np.random.default_rng(0)
    drawn = [example for _ in range(12) for example in examples(rng)]
    assert {example.pair.shape for example in drawn} == {(PAIR_CHANNELS, FACE_PX, FACE_PX)}
    assert not any(example.where.any() for example in drawn if example.same)
    assert np.mean([example.where.any() for example in drawn if not example.same]) > 0.9


def test_a_photographed_print_shows_its_paper_brighter_than_its_inks():
    rng = np.random.default_rng(0)
    planes = np.array([photographed_print(rng) for _ in range(6)])
    light, cover = planes[..., :3], planes[..., INPUTS:]
    assert abs(cover.sum(axis=3) - 1).max() < 0.02
    assert light[cover[..., PAPER] > 0.99].mean() > 1.5 * light[cover[..., PAPER] < 0.01].mean()


def test_every_model_has_a_card_and_together_they_fit_20_mb():
    weights = list((Path(__file__).parents[2] / "models").glob("*.onnx"))
    assert len(weights) == 9
    assert all(path.with_suffix(".md").exists() for path in weights)
    assert sum(path.stat().st_size for path in weights) < 20e6
