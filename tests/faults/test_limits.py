"""What is beyond a limit is refused, and what is within it is read, in a process that may use 1 GB."""

import json
import subprocess
import sys
from pathlib import Path

import cv2
import numpy as np
import pytest

from referee.core import limits
from tests.staging import SHOT_GROUPS, vast_png, zipped
from vision.detection.detector import TooManyCards

CAPPED = """import json, resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))
from click.testing import CliRunner
from tableref.cli import main
print(json.dumps([CliRunner().invoke(main, words, catch_exceptions=False).output for words in json.load(sys.stdin)]))"""


def test_the_docs_state_every_limit():
    page = (Path(__file__).parents[2] / "docs" / "dev" / "limits.md").read_text()
    rows = {line.split("`")[1]: line for line in page.splitlines() if line.startswith("| `")}
    stated = {name: value for name, value in vars(limits).items() if name.isupper()}
    assert {name for name, value in stated.items() if f"| {value:,} " in rows.get(name, "")} == set(stated) == set(rows)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux holds a process to this cap")
def test_under_a_cap_of_1_gb(tmp_path, shot):
    cards = [{"label": "a", "picture": "a.png"}]
    index = {"format": "tableref-deck", "version": 1, "name": "Mine", "cards": cards}
    files = {
        "48.jpg": cv2.imencode(".jpg", cv2.resize(shot.image, (8800, 5500), interpolation=cv2.INTER_LINEAR))[1],
        "vast.png": vast_png(40_000),
        "bomb.deck": zipped({"deck.json": json.dumps(index), "a.png": bytes(limits.DECK_MB * 1_000_000 + 1)}),
        "vast.deck": zipped({"deck.json": json.dumps(index), "a.png": vast_png(40_000)}),
        "many.deck": zipped({"deck.json": json.dumps({**index, "cards": cards * (limits.DECK_PICTURES + 1)})}),
        "huge": b"PK\3\4",
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    with (tmp_path / "huge").open("r+b") as file:
        file.truncate(5 * 2**30)
    calls = {
        "scan 48.jpg --json": f'"groups": {SHOT_GROUPS}',
        "scan vast.png": "more than 110 million pixels",
        "scan 48.jpg --deck bomb.deck": "larger than 64 MB",
        "scan 48.jpg --deck vast.deck": "must be 8 to 1024 px",
        "scan 48.jpg --deck many.deck": "more than 2,000 pictures",
        "scan 48.jpg --deck huge": "larger than 64 MB",
        "import huge --data .": "larger than 32 MB",
        "review huge": "larger than 200 MB",
    }
    words = json.dumps([call.split() for call in calls])
    done = subprocess.run([sys.executable, "-c", CAPPED], input=words, cwd=tmp_path, capture_output=True, text=True)
    assert done.stderr == ""
    assert [said for said, due in zip(json.loads(done.stdout), calls.values(), strict=True) if due not in said] == []


def test_more_cards_than_the_limit_are_refused_before_they_are_read(reader, shot, monkeypatch):
    monkeypatch.setattr(limits, "CARDS_IN_VIEW", 10)
    monkeypatch.setattr(reader.detector, "refiner", None)
    with pytest.raises(TooManyCards, match="more than 10 cards"):
        reader.read(np.vstack([shot.image] * 2))
