"""Version 2 of the journal and of exports, which adds the moves that catch up with what was not seen."""

import json
import shutil
from contextlib import closing
from pathlib import Path

from referee.core.game import Reverse
from tabletop.engine.scorekeeper import Scorekeeper
from tabletop.storage.exports import exported
from tests.playing import setup

HERE = Path(__file__).parent


def test_a_version_2_journal_opens_whole(tmp_path):
    shutil.copy(HERE / "journal-2.sqlite3", tmp_path / "journal.sqlite3")
    with closing(Scorekeeper(tmp_path)) as scorekeeper:
        stories = [scorekeeper.story(game["id"]) for game in scorekeeper.games()]
    assert {story["game"]: (list(story["turn"]), story["scores"]) for story in stories} == {
        "illusion": (["Owl"], {"Fox": 0, "Bear": 0, "Owl": 1}),
        "rainbow-rummy": (["Bear"], {"Fox": 0, "Owl": 1, "Bear": 0}),
        "smurf": (["Bear", "Owl"], {"Fox": 13, "Bear": 13, "Owl": 13}),
    }


def test_a_version_2_export_opens_whole(scorekeeper):
    content = (HERE / "game-2.jsonl").read_bytes()
    scorekeeper.resume(game_id := scorekeeper.import_game(content)[0])
    assert (scorekeeper.state()["sides"], scorekeeper.state()["notes"]) == (["Fox", "Bear", "Owl"], [])
    assert exported(scorekeeper.record(game_id)) == content


def test_version_1_stays_so_until_a_move_needs_version_2(tmp_path):
    path = shutil.copy(HERE / "journal-1.sqlite3", tmp_path / "journal.sqlite3")

    def versions_after(act):
        with closing(Scorekeeper(tmp_path)) as scorekeeper:
            act(scorekeeper)
            header = json.loads(exported(scorekeeper.record(scorekeeper.playing()[0])).splitlines()[0])
        return int.from_bytes(path.read_bytes()[60:64]), header["version"]

    assert versions_after(lambda scorekeeper: scorekeeper.start(setup("illusion", players=3))) == (1, 1)
    assert versions_after(lambda scorekeeper: scorekeeper.play(Reverse())) == (2, 2)
