import json

from click.testing import CliRunner

from referee.games.twin_it.moves import Claim
from tableref.cli import main
from tests.playing import OWL, setup


def run(folder, *words):
    return CliRunner().invoke(main, [*map(str, words), "--data", str(folder)])


def test_a_game_goes_from_one_folder_to_another(scorekeeper, tmp_path):
    scorekeeper.start(setup("twin-it"))
    for _ in range(5):
        scorekeeper.play(Claim(OWL))
    game_id, file, other = scorekeeper.state()["id"], tmp_path / "game.jsonl", tmp_path / "other"
    assert run(tmp_path / "data", "export", game_id, "--out", file).exit_code == 0
    imported = run(other, "import", tmp_path / "gone.jsonl", file)
    assert (imported.exit_code, imported.stdout) == (1, f"{file}: imported as {game_id}\n")
    assert "gone.jsonl: No such file" in imported.stderr
    assert run(other, "games").stdout.endswith("Twin It!: Fox and Owl. Owl wins!\n")
    listed = json.loads(run(other, "games", "--json").stdout)
    assert (listed["id"], listed["scores"], listed["outcome"]["winners"]) == (game_id, {"Fox": 0, "Owl": 5}, ["Owl"])
    assert run(other, "export", game_id).stdout_bytes == file.read_bytes()


def test_export_overwrites_nothing_and_names_a_wrong_id(scorekeeper, tmp_path):
    scorekeeper.start(setup("smurf"))
    (file := tmp_path / "taken").write_text("mine")
    taken = run(tmp_path / "data", "export", scorekeeper.state()["id"], "--out", file)
    assert (taken.exit_code, file.read_text()) == (1, "mine")
    assert run(tmp_path / "data", "export", "7").stderr == 'Error: There is no game "7" in the journal.\n'


def test_exporting_again_keeps_the_earlier_export(scorekeeper, tmp_path):
    scorekeeper.start(setup("twin-it"))
    words, file = ("export", scorekeeper.state()["id"], "--out", tmp_path / "game.jsonl"), tmp_path / "game.jsonl"
    run(tmp_path / "data", *words)
    earlier = file.read_bytes()
    scorekeeper.play(Claim(OWL))
    assert "game.jsonl.bak" in run(tmp_path / "data", *words).stdout
    assert ((tmp_path / "game.jsonl.bak").read_bytes(), file.read_bytes().count(b"\n")) == (earlier, 2)
