"""Files as released versions wrote them. Add one for each new format version, and never rewrite an old one."""

import json
import shutil
from contextlib import closing
from pathlib import Path

from tabletop.games.scorekeeper import Scorekeeper

HERE = Path(__file__).parent
GAMES = json.loads((HERE / "journal-1.json").read_text())


def assert_whole(keeper, game_id):
    keeper.resume(game_id)
    state = json.loads(json.dumps(keeper.state()))
    assert ({key: state[key] for key in GAMES[game_id]}, state["notes"]) == (GAMES[game_id], [])


def test_a_version_1_journal_opens_whole(tmp_path):
    shutil.copy(HERE / "journal-1.sqlite3", tmp_path / "journal.sqlite3")
    with closing(Scorekeeper(tmp_path)) as keeper:
        assert {game["id"] for game in keeper.games()} == set(GAMES)
        for game_id in GAMES:
            assert_whole(keeper, game_id)


def test_a_version_1_export_opens_whole(keeper):
    assert_whole(keeper, keeper.import_game((HERE / "game-1.jsonl").read_bytes())[0])
