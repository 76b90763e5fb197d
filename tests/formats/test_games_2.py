"""Version 2 of the journal and of exports, and the migration to it."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from referee.games.twin_it.moves import SetAside, Start
from tabletop.engine.ruling_log import RulingLog
from tabletop.engine.scorekeeper import Scorekeeper
from tabletop.storage.database import StoreError
from tabletop.storage.exports import exported
from tabletop.storage.journal import FILE_NAME
from tabletop.wording import to_builtins
from tests.playing import setup

HERE = Path(__file__).parent


@pytest.fixture
def version_1(tmp_path):
    return Path(shutil.copy(HERE / "journal-1.sqlite3", tmp_path / FILE_NAME))


def query(path, statement):
    with closing(sqlite3.connect(path)) as database:
        return database.execute(statement).fetchall()


def stories(scorekeeper):
    return [scorekeeper.story(game["id"]) for game in scorekeeper.games()]


def test_a_version_2_journal_opens_whole(tmp_path):
    shutil.copy(HERE / "journal-2.sqlite3", tmp_path / FILE_NAME)
    with closing(Scorekeeper(tmp_path)) as scorekeeper:
        assert {story["game"]: (list(story["turn"]), story["scores"]) for story in stories(scorekeeper)} == {
            "illusion": (["Owl"], {"Fox": 0, "Bear": 0, "Owl": 1}),
            "rainbow-rummy": (["Bear"], {"Fox": 0, "Owl": 1, "Bear": 0}),
            "smurf": (["Bear", "Owl"], {"Fox": 13, "Bear": 13, "Owl": 13}),
            "twin-it": (["Fox"], {"Fox": 1, "Owl": 0}),
        }
        rulings = RulingLog(scorekeeper).all
    assert [(each.verdict, each.player, each.waiting) for each in rulings] == [
        ("won", "Fox", False),
        ("too-close", None, True),
    ]


def test_a_version_2_export_opens_whole(scorekeeper):
    content = (HERE / "game-2.jsonl").read_bytes()
    scorekeeper.resume(game_id := scorekeeper.import_game(content)[0])
    assert (scorekeeper.state()["sides"], scorekeeper.state()["notes"]) == (["Fox", "Bear", "Owl"], [])
    assert exported(scorekeeper.record(game_id)) == content


def test_reading_leaves_a_version_1_journal_as_it_is(version_1):
    with closing(Scorekeeper(version_1.parent)) as scorekeeper:
        assert stories(scorekeeper)
        assert RulingLog(scorekeeper).all == ()
    assert version_1.read_bytes() == (HERE / "journal-1.sqlite3").read_bytes()


def test_the_first_write_migrates_it_and_changes_no_stored_game(version_1, tmp_path):
    rows = query(version_1, "SELECT * FROM entries")
    with closing(Scorekeeper(version_1.parent)) as scorekeeper:
        before = stories(scorekeeper)
        scorekeeper.resume(None)
    with closing(Scorekeeper(version_1.parent)) as scorekeeper, closing(Scorekeeper(tmp_path / "new")):
        assert (stories(scorekeeper), query(version_1, "SELECT * FROM entries")) == (before, rows)
    for asked in ("PRAGMA user_version", "SELECT name, sql FROM sqlite_master ORDER BY name"):
        assert query(version_1, asked) == query(tmp_path / "new" / FILE_NAME, asked)


def test_a_write_that_fails_does_not_migrate_it(version_1):
    with closing(Scorekeeper(version_1.parent)) as scorekeeper, pytest.raises(StoreError):
        scorekeeper.journal().set_current("no such game")
    assert version_1.read_bytes() == (HERE / "journal-1.sqlite3").read_bytes()


def test_a_version_1_game_is_exported_with_the_same_entries(scorekeeper):
    content = (HERE / "game-1.jsonl").read_bytes()
    again = exported(scorekeeper.record(scorekeeper.import_game(content)[0]))
    assert again == content.replace(b'"version":1', b'"version":2')


def test_a_new_export_has_every_field_of_version_1_with_its_sentences(scorekeeper):
    scorekeeper.start(setup("twin-it"))
    scorekeeper.play({"kind": "claim", "by": "Owl"})
    entry = json.loads(exported(scorekeeper.record(scorekeeper.game_id)).splitlines()[1])
    assert entry.keys() == {"number", "time", "source", "action", "move", "ruling", "scores", "play_ms", "messages"}
    assert (entry["ruling"], entry["ruling"]["event"]) == (
        to_builtins(scorekeeper.state()["ruling"]),
        "Owl wins a pair!",
    )


def test_a_countdown_that_version_1_began_runs_on_from_its_last_entry(scorekeeper, clock):
    scorekeeper.start(setup("twin-it", "cooperative"))
    for move in (Start(), SetAside((None, None))):
        clock.wait(15)
        scorekeeper.play(move)
    scorekeeper.journal()._db.execute("UPDATE entries SET entry = json_remove(entry, '$.play_ms', '$.messages')")
    scorekeeper.close()
    clock.wait(5)
    scorekeeper.play(SetAside((None, None)))
    assert scorekeeper.state()["seconds_left"] == 45


def test_an_undo_of_version_1_took_back_the_bell_and_a_move_but_a_new_one_takes_the_bell_alone(scorekeeper, clock):
    scorekeeper.start(setup("twin-it", "cooperative"))
    for move in (Start(), SetAside((None, None)), SetAside((None, None))):
        scorekeeper.play(move)
    clock.wait(60)
    scorekeeper.tick()
    scorekeeper.undo()
    scorekeeper.journal()._db.execute("UPDATE entries SET entry = json_remove(entry, '$.play_ms', '$.messages')")
    scorekeeper.close()
    scorekeeper.journal()
    scorekeeper.tick()
    assert [each["move"]["kind"] for each in scorekeeper.moves()] == ["bell", "set-aside", "start"]
    scorekeeper.undo()
    assert (len(scorekeeper.moves()), scorekeeper.state()["seconds_left"]) == (2, 30)
