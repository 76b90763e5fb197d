import json

import cv2
import pytest
from click.testing import CliRunner

import tableref
from referee.observation.colours import Colour
from tableref.cli import main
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
    done = run("scan", tmp_path / "gone.jpg", photo, tmp_path, "--json")
    missing, good, folder = map(json.loads, done.stdout.splitlines())
    assert done.exit_code == 1
    assert missing == {"file": str(tmp_path / "gone.jpg"), "error": "there is no such file"}
    assert good["groups"] == SHOT_GROUPS
    assert "folder" in folder["error"]
    assert run("scan", tmp_path / "gone.jpg").output == f"{tmp_path / 'gone.jpg'}: there is no such file\n"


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


@pytest.mark.parametrize(
    ("reds", "verdict"), [((5, 14, 30), "in-order"), ((5, 30, 14), "out-of-order"), ((5, 14, 14), "too-close")]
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
