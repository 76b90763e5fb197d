"""`tableref doctor`."""

import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from tableref.cli import main
from tabletop.doctor import pipeline
from tests.cameras import MJPG, YUYV, FakeCameras, Webcam
from vision.core.network import Network


def doctor(*words):
    return CliRunner().invoke(main, ["doctor", *map(str, words)])


@pytest.fixture
def quick(monkeypatch):
    monkeypatch.setattr("tableref.doctor.examine_pipeline", tuple)


def test_it_lists_what_each_camera_delivers_checks_the_models_and_alters_nothing(tmp_path, shot, monkeypatch):
    good, poor = Webcam(shot.image, {(YUYV, 480): 30, (MJPG, 1080): 30}), Webcam(shot.image, {(YUYV, 480): 15})
    cameras = FakeCameras(monkeypatch, {0: shot.image * 0, 2: good, 3: poor}).in_no_time(monkeypatch)
    done = doctor("--data", tmp_path / "new", "--json")
    black, good, poor, *_, models, speed = map(json.loads, done.stdout.splitlines())
    assert (black["state"], "only black" in black["finding"]) == ("advice", True)
    assert (good["state"], good["figures"]) == ("ok", {"width": 1920, "height": 1080, "fps": 30})
    assert ("A small picture" in poor["cure"], "Too few frames" in poor["cure"]) == (True, True)
    assert (models["state"], speed["figures"]["table_ms"] > 0) == ("ok", True)
    assert (done.exit_code, cameras.held, list(tmp_path.iterdir())) == (0, set(), [])


def test_each_damaged_file_is_named_and_left_alone(tmp_path, quick, monkeypatch):
    FakeCameras(monkeypatch, {})
    folder = shutil.copytree(Path(__file__).parents[1] / "formats" / "folder-1", tmp_path / "data")
    damaged = [folder / "journal.sqlite3", folder / "profiles.sqlite3", folder / "table.json", *folder.glob("decks/*")]
    for path in damaged:
        path.write_text("words")
    done = doctor("--data", folder)
    assert (done.exit_code, done.stdout.count("BROKEN"), "tableref --lan" in done.stdout) == (1, 4, True)
    assert all(str(path) in done.stdout and path.read_text() == "words" for path in damaged)


def test_a_source_and_a_folder_that_cannot_be_used_are_broken(tmp_path, photo, quick):
    assert "table.png delivers 640 x 400" in doctor("--source", photo, "--data", tmp_path).stdout
    done = doctor("--source", tmp_path / "gone.mp4", "--data", photo / "data")
    assert (done.exit_code, "no such file" in done.stdout, "cannot be written" in done.stdout) == (1, True, True)


def test_a_damaged_model_is_broken_and_a_slow_computer_gets_advice(tmp_path, monkeypatch):
    (tmp_path / "detector.onnx").write_text("words")
    with monkeypatch.context() as patch:
        patch.setattr(pipeline, "shipped_reader", lambda: Network(tmp_path / "detector.onnx"))
        (models,) = pipeline.examine_pipeline()
    assert (models.state, "detector.onnx" in models.finding) == ("broken", True)
    monkeypatch.setattr(pipeline, "median_ms", lambda *_: 50)
    assert "Plug the laptop in" in list(pipeline.examine_pipeline())[-1].cure
