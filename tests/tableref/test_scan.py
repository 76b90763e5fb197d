import json
from dataclasses import asdict
from pathlib import Path
from types import SimpleNamespace

import cv2
import numpy as np
import pytest
from click.testing import CliRunner
from PIL import ExifTags, Image

import samples
import tableref
from referee.observation.colours import Colour
from tableref.cli import main
from tabletop.jobs.scan import SCANS
from tests import rows
from tests.staging import SHOT_GROUPS


def run(*words):
    return CliRunner().invoke(main, [str(word) for word in words], catch_exceptions=False)


def test_json_has_the_promised_fields(photo):
    done = run("scan", photo, "--json", "--game", "twin-it")
    line = json.loads(done.stdout)
    assert done.exit_code == 0
    assert (line["file"], line["width"], line["height"], line["groups"]) == (str(photo), 640, 400, SHOT_GROUPS)
    assert [(card["id"], len(card["corners"]), card["label"]) for card in line["cards"]] == [
        (i, 4, None) for i in range(8)
    ]


def test_the_summary_reads_as_words(photo):
    lines = run("scan", photo).stdout.splitlines()
    assert lines == [f"{photo}: 8 cards, 2 matches", "  pair: cards 0 and 5", "  treble: cards 2, 3 and 7"]


def test_an_unreadable_file_gets_one_line_and_the_others_go_on(photo, tmp_path):
    (tmp_path / "empty").mkdir()
    done = run("scan", tmp_path / "gone.jpg", photo, tmp_path / "empty", "--json")
    missing, good, folder = map(json.loads, done.stdout.splitlines())
    assert done.exit_code == 1
    assert missing == {"file": str(tmp_path / "gone.jpg"), "error": "there is no such file"}
    assert good["groups"] == SHOT_GROUPS
    assert "folder" in folder["error"]
    assert run("scan", tmp_path / "gone.jpg").output == f"{tmp_path / 'gone.jpg'}: there is no such file\n"


def test_a_folder_stands_for_the_photos_that_lie_directly_in_it(tmp_path):
    (tmp_path / "inner.jpg").mkdir()
    for name in ("b.PNG", "a.jpg", ".hidden.jpg", "inner.jpg/c.jpg"):
        cv2.imwrite(str(tmp_path / name), np.full((32, 48, 3), 120, np.uint8))
    (tmp_path / "notes.txt").write_text("no photo")
    done = run("scan", tmp_path, "--json")
    files = [json.loads(line)["file"] for line in done.stdout.splitlines()]
    assert (done.exit_code, files) == (0, [str(tmp_path / "a.jpg"), str(tmp_path / "b.PNG")])


def test_out_writes_a_picture_for_each_photo_and_overwrites_nothing(shot, tmp_path):
    cv2.imwrite(str(original := tmp_path / "table.jpg"), shot.image)
    before = original.read_bytes()
    assert run("scan", original, original, "--out", tmp_path).exit_code == 0
    assert original.read_bytes() == before
    for name in ("table-2.jpg", "table-3.jpg"):
        assert (cv2.absdiff(cv2.imread(str(tmp_path / name)), shot.image) > 80).mean() > 0.01


def test_an_out_folder_that_cannot_be_made_is_named_and_the_result_kept(photo):
    done = run("scan", photo, "--out", photo / "inside")
    assert done.exit_code == 1
    assert "cannot write" in done.stderr
    assert "2 matches" in done.stdout


def test_progress_goes_to_standard_error(photo):
    done = run("scan", *[photo] * 10, "--json")
    assert "10/10" in done.stderr
    assert len([json.loads(line) for line in done.stdout.splitlines()]) == 10


@pytest.mark.parametrize("words", [["scan"], ["scan", "a.jpg", "--game", "chess"], ["--port", "x"], ["shuffle"]])
def test_a_wrong_call_exits_2(words):
    assert run(*words).exit_code == 2


def test_the_python_api(photo, tmp_path):
    assert tableref.scan(photo).groups == ((0, 5), (2, 3, 7))
    with pytest.raises(tableref.PhotoError, match="no such file"):
        tableref.scan(str(tmp_path / "gone.jpg"))


@pytest.fixture
def as_scanned(monkeypatch):
    """`tableref.scan`, which here returns the picture that it would have read."""
    monkeypatch.setitem(SCANS, "twin-it", lambda image, namer: SimpleNamespace(layout=image))
    return tableref.scan


def test_bytes_a_pillow_image_and_an_array_give_the_picture_that_the_file_does(as_scanned, shot, photo):
    with Image.open(photo) as image:
        forms = [photo.read_bytes(), image, shot.image, cv2.cvtColor(shot.image, cv2.COLOR_BGR2BGRA)]
        pictures = [*map(as_scanned, forms), as_scanned(np.asarray(image), channels="rgb")]
    assert [np.array_equal(picture, shot.image) for picture in pictures] == [True] * 5
    for grey in (shot.image[..., 0], shot.image[..., :1]):
        assert np.array_equal(as_scanned(grey), shot.image[..., [0, 0, 0]])


def test_a_pillow_image_is_turned_as_its_exif_says(as_scanned):
    image = Image.new("RGB", (40, 20))
    image.getexif()[ExifTags.Base.Orientation] = 6
    assert as_scanned(image).shape == (40, 20, 3)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (b"", "empty"),
        (b"table.jpg", "not a photo"),
        (Image.new("RGB", (0, 0)), "no pixels"),
        (np.zeros((8, 8, 3)), "is float64"),
        (np.zeros((3, 8, 8), np.uint8), "3 or 4 channels"),
        (np.zeros((0, 8, 3), np.uint8), "must be"),
        (np.zeros(8, np.uint8), "must be"),
    ],
)
def test_what_is_no_picture_is_refused_with_its_cause(given, cause):
    with pytest.raises(tableref.PhotoError, match=cause):
        tableref.scan(given)


@pytest.mark.parametrize("wrong", [{"game": "chess"}, {"channels": "hsv"}])
def test_a_wrong_call_from_python_is_named(wrong):
    with pytest.raises(tableref.SetupError, match=next(iter(wrong.values()))):
        tableref.scan(b"", **wrong)


def test_python_is_given_the_shares_and_the_row_that_the_command_prints():
    path = Path(samples.__file__).parent / "pictures" / "illusion.jpg"
    layout = tableref.scan(path, game="illusion")
    reds = {card.id: card.colours["red"] for card in layout.cards}
    assert [reds[card] for card in layout.row.cards] == pytest.approx([5, 30, 14], abs=2)
    assert layout.row.verdict == tableref.Order.OUT_OF_ORDER
    printed = run("scan", path, "--json", "--game", "illusion").stdout
    assert printed == json.dumps({"file": str(path), **asdict(layout)}) + "\n"


@pytest.mark.parametrize(
    ("reds", "verdict"), [((5, 14, 30), "in-order"), ((5, 30, 14), "out-of-order"), ((5, 9.5, 9.5), "too-close")]
)
def test_an_illusion_photo_has_colours_and_a_row(tmp_path, reds, verdict):
    cards = rows.cards_with(Colour.RED, *reds)
    cv2.imwrite(str(path := tmp_path / "row.png"), rows.photograph(rows.lay_row(cards)))
    line = json.loads(run("scan", path, "--json", "--game", "illusion", "--out", tmp_path / "out").stdout)
    colours = {card["id"]: card["colours"] for card in line["cards"]}
    assert (line["row"]["colour"], line["row"]["verdict"], len(colours)) == ("red", verdict, 5)
    for number, card in zip(line["row"]["cards"], cards, strict=True):
        assert colours[number] == pytest.approx(card.percents, abs=1)
    assert (tmp_path / "out" / "row.jpg").exists()
    assert "a red row of 3 cards" in run("scan", path, "--game", "illusion").stdout


def test_an_illusion_photo_with_no_arrow_has_no_row(photo):
    assert json.loads(run("scan", photo, "--json", "--game", "illusion").stdout)["row"] is None
