"""Databases that are read-only, replaced by a backup, or hold strange or repeated games."""

import os
import shutil
import sqlite3
from contextlib import closing

import pytest
from click.testing import CliRunner

from referee.games.twin_it.moves import Claim
from tableref.cli import main
from tabletop.engine.scorekeeper import Scorekeeper
from tabletop.storage.database import StoreError
from tabletop.storage.exports import exported
from tabletop.storage.journal import FILE_NAME
from tabletop.trainer.profile_store import ProfileStore
from tests.playing import OWL, setup
from tests.staging import unzipped
from webui.app import create_app


def test_databases_that_were_read_only_at_the_start_are_written_once_they_can_be(tmp_path, clock, monkeypatch):
    def connect_to_read(path, connect=sqlite3.connect, **how):
        return connect(f"{path.as_uri()}?mode=ro", uri=True, **how)

    with closing(Scorekeeper(tmp_path)) as scorekeeper, closing(ProfileStore(tmp_path, clock)) as profile_store:
        scorekeeper.start(setup("twin-it"))
        profile_store.add("owl")
    with closing(ProfileStore(tmp_path, clock)) as profile_store:
        with monkeypatch.context() as read_only:  # as SQLite opens such a file, which root does not have
            read_only.setattr(os, "access", lambda *_: False)
            read_only.setattr(sqlite3, "connect", connect_to_read)
            scorekeeper = Scorekeeper(tmp_path)
            for write in (lambda: scorekeeper.play(Claim(OWL)), lambda: profile_store.add("whale")):
                with pytest.raises(StoreError, match="readonly"):
                    write()
        with closing(scorekeeper):
            assert (scorekeeper.play(Claim(OWL)), profile_store.add("whale").name) == (1, "Whale")


@pytest.mark.skipif(os.name == "nt", reason="Windows renames nothing over an open file")
def test_a_backup_that_is_renamed_over_the_journal_is_played_on(scorekeeper, tmp_path):
    scorekeeper.start(setup("twin-it"))
    scorekeeper.play(Claim(OWL))
    backup = shutil.copy(tmp_path / "data" / FILE_NAME, tmp_path / "backup")
    scorekeeper.play(Claim(OWL))
    backup.replace(tmp_path / "data" / FILE_NAME)
    assert (scorekeeper.play(Claim("Fox")), scorekeeper.state()["scores"]) == (2, {"Fox": 1, "Owl": 1})
    with closing(Scorekeeper(tmp_path / "data")) as again:
        assert again.length == 2


@pytest.mark.parametrize("word", ["smurf", "classic"])
def test_a_game_of_an_unknown_kind_is_listed_and_exported_and_holds_up_no_other(app, family, tmp_path, word):
    for game in ("twin-it", "smurf"):
        family.start(setup(game, "classic" if game == "smurf" else None))
    game_id, client = family.game_id, create_app(app).test_client()
    with closing(sqlite3.connect(tmp_path / "data" / FILE_NAME)) as db, db:
        db.execute("UPDATE games SET heading = replace(heading, ?, 'chess')", [word])
    listed = CliRunner().invoke(main, ["games", "--data", str(tmp_path / "data")])
    assert (listed.exit_code, listed.stdout.count("Fox and Owl")) == (0, 2)
    assert len(unzipped(client.get("/api/games.zip").data)) == 2
    assert (family.scoresheet, client.get(f"/api/games/{game_id}").json["game"]["known"]) == (None, False)
    assert "does not know" in client.post("/api/game/resume", json={"id": game_id}).json["error"]
    family.start(setup("illusion"))
    assert (client.delete(f"/api/games/{game_id}").status_code, len(app.engine.score(Scorekeeper.games))) == (204, 2)


def test_two_exports_of_one_game_count_as_one_win_and_two_games_as_two(scorekeeper, tmp_path, request):
    elsewhere = Scorekeeper(tmp_path / "elsewhere")
    request.addfinalizer(elsewhere.close)
    for wins in (1, 2):
        scorekeeper.start(setup("twin-it"))
        for _ in range(5):
            scorekeeper.play(Claim("Owl"))
        for _ in range(2):
            elsewhere.import_game(exported(scorekeeper.record(scorekeeper.state()["id"])))
            scorekeeper.undo()
            scorekeeper.redo()
        assert [(each.player, each.wins, each.played) for each in elsewhere.standings().tallies()] == [
            ("Owl", wins, wins),
            ("Fox", 0, wins),
        ]
