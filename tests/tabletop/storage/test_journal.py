import os
import random
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

from referee.games.twin_it.moves import Claim, Split
from tabletop.engine.scorekeeper import Scorekeeper
from tabletop.storage.database import StoreError
from tabletop.storage.journal import FILE_NAME
from tests.playing import OWL, setup

# Plays for ever, and prints each entry's number once it is acknowledged.
PLAYER = """
import sys
from pathlib import Path
from referee.core.game import Setup
from tabletop.engine.scorekeeper import Scorekeeper
keeper = Scorekeeper(Path(sys.argv[1]))
if not keeper.state():
    keeper.start(Setup("twin-it", "competitive", ("Fox", "Owl")))
while True:
    keeper.play({"kind": "split"})
    print(keeper.state()["recent"][0]["number"], flush=True)
"""
NO_ROOM = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (60_000, 60_000))"


def moves_in(folder):
    with closing(Scorekeeper(folder)) as scorekeeper:
        assert scorekeeper.problem is None
        return len(scorekeeper.moves())


def sql(statement):
    def run(path):
        with closing(sqlite3.connect(path)) as db:
            db.executescript(statement)

    return run


def overwritten(start, content):
    def run(path):
        with path.open("r+b") as file:
            file.seek(start)
            file.write(content)

    return run


def foreign(path):
    path.unlink()
    sql("CREATE TABLE recipes (name)")(path)


def test_after_kill_9_every_acknowledged_move_is_there(tmp_path):
    rng = random.Random(0)
    for _ in range(12):
        with subprocess.Popen([sys.executable, "-c", PLAYER, tmp_path], stdout=subprocess.PIPE, text=True) as player:
            first = player.stdout.readline()
            time.sleep(rng.uniform(0, 0.03))
            player.kill()
            acknowledged = int((first + player.stdout.read()).split()[-1])
        assert moves_in(tmp_path) in (acknowledged, acknowledged + 1)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no limit on a process's file size")
def test_when_the_system_refuses_a_write_every_acknowledged_move_is_there(tmp_path):
    player = subprocess.run([sys.executable, "-c", NO_ROOM + PLAYER, tmp_path], capture_output=True, text=True)
    assert "Every earlier move is safe" in player.stderr
    assert moves_in(tmp_path) == int(player.stdout.split()[-1]) > 10


def test_a_full_disk_refuses_the_move_and_play_goes_on_when_there_is_room(scorekeeper, tmp_path):
    scorekeeper.start(setup("twin-it"))
    database, problem = scorekeeper._journal._db, None
    database.execute("PRAGMA max_page_count = 1")  # SQLite takes this as "no more than now"
    while not problem:
        before = scorekeeper.state()
        try:
            scorekeeper.play(Split())
        except StoreError as error:
            problem = str(error)
    assert ("the disk is full" in problem, scorekeeper.state()) == (True, before)
    database.execute("PRAGMA max_page_count = 1000")
    scorekeeper.play(Claim(OWL))
    assert moves_in(tmp_path / "data") == before["recent"][0]["number"] + 1


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (sql("PRAGMA user_version = 3"), "newer tableref"),
        (sql("PRAGMA journal_mode = WAL; DROP TABLE entries; PRAGMA user_version = 7"), "format 7"),
        (lambda path: path.write_text("?"), "damaged"),
        (lambda path: path.write_text("Dear diary, " * 100), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
        (overwritten(4096 * 3, b"\xff" * 600), "damaged"),
        (overwritten(100, b"\0" * 50), "damaged"),
        (foreign, "other program's database"),
        (sql("DROP TABLE current"), "damaged"),
        (sql("UPDATE entries SET entry = substr(entry, 9) WHERE number = 2"), "garbled"),
        (sql("UPDATE entries SET entry = '{}' WHERE number = 2"), "damaged"),
        (sql("DELETE FROM entries WHERE number = 2"), "entry 2 is missing"),
    ],
)
def test_a_newer_or_damaged_journal_is_reported_and_left_untouched(scorekeeper, tmp_path, harm, cause):
    scorekeeper.start(setup("twin-it"))
    for _ in range(40):
        scorekeeper.play(Split())
    scorekeeper.close()
    harm(path := tmp_path / "data" / FILE_NAME)
    before = path.read_bytes()
    with closing(Scorekeeper(path.parent)) as other:
        assert cause in str(other.problem)
        with pytest.raises(StoreError, match="left as it is"):
            other.start(setup("smurf"))
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])


def test_moving_a_damaged_journal_away_needs_no_restart(tmp_path):
    (tmp_path / FILE_NAME).write_text("?")
    with closing(Scorekeeper(tmp_path)) as scorekeeper:
        (tmp_path / FILE_NAME).rename(tmp_path / "old")
        scorekeeper.start(setup("smurf"))
        assert (scorekeeper.problem, scorekeeper.state()["game"]) == (None, "smurf")
