"""One server to a data folder, which is private, and beyond which nothing is written or called."""

import json
import os
import signal
import subprocess
import sys
from urllib.request import Request, urlopen

import pytest
from click.testing import CliRunner

from tableref.cli import main
from tests.staging import eventually

posix = pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes or signals")
# Python's own connections, look-ups and writes. What libraries write from C shows in the folders that they are given.
AUDIT = """import os, sys
def audit(event, args):
    writes = event == "open" and isinstance(args[0], str) and args[2] & (os.O_WRONLY | os.O_RDWR)
    if writes and not args[0].startswith((os.devnull, {data!r})) or event in ("socket.connect", "socket.getaddrinfo"):
        print("AUDIT", event, args[:2], file=sys.stderr)
sys.addaudithook(audit)"""


def post(url, **fields):
    return urlopen(Request(url, json.dumps(fields).encode(), {"Content-Type": "application/json"}))


def start_game(url):
    setup = {"game": "twin-it", "mode": "competitive", "players": ["Fox", "Owl"]}
    return json.load(post(f"{url}api/game/start", setup=setup))["game"]["id"]


def test_a_second_start_opens_the_first_ones_page_or_says_that_it_runs(launch, tmp_path, photo, monkeypatch):
    first, data, opened = launch(), ["--data", str(tmp_path / "data")], []
    monkeypatch.setattr("webbrowser.open", opened.append)
    monkeypatch.setattr("tableref.dashboard.stop_on_signal", lambda: None)

    def run(*words):
        return CliRunner().invoke(main, [*map(str, words), *data], catch_exceptions=False)

    assert (run("serve").exit_code, opened) == (0, [first.url])
    for words in (["demo"], ["--source", photo], ["--lan"]):
        done = run(*words)
        assert (done.exit_code, "tableref is already running" in done.stderr, opened) == (1, True, [first.url])
    game_id = start_game(first.url)
    assert game_id in run("games").stdout
    (export := tmp_path / "game.jsonl").write_text(run("export", game_id).stdout.replace(game_id, "0" * 12))
    assert run("import", export).exit_code == 0
    assert len(json.load(urlopen(f"{first.url}api/games"))["games"]) == 2


def test_after_a_kill_the_next_start_serves_and_clears_what_was_half_written(launch, tmp_path):
    (first := launch()).kill()
    first.wait()
    (decks := tmp_path / "data" / "decks").mkdir()
    for name in ("0123456789ab.part", "mine.part"):
        (decks / name).write_text("half")
    assert urlopen(f"{launch().url}api/state").status == 200
    assert [path.name for path in decks.iterdir()] == ["mine.part"]


@posix
@pytest.mark.parametrize("exists", [True, False])
@pytest.mark.parametrize("command", ["serve", "games"])
def test_the_data_folder_is_closed_to_other_accounts(launch, tmp_path, command, exists):
    data = tmp_path / "data"
    if exists:
        data.mkdir()
        data.chmod(0o755)
    if command == "serve":
        launch()
    else:
        CliRunner().invoke(main, ["games", "--data", str(data)])
    assert data.stat().st_mode & 0o777 == 0o700


@pytest.fixture
def home(tmp_path, monkeypatch):
    """Where programs that are started now have their home, their temporary files and their working folder."""
    (folder := tmp_path / "home").mkdir()
    for name in ("HOME", "TMPDIR", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(name, str(folder))
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    for name in ("ORT_DISABLE_TELEMETRY", "CI"):  # on a build server, onnxruntime may keep quiet by itself
        monkeypatch.delenv(name, raising=False)
    return folder


@posix
@pytest.mark.parametrize("entry", ["tableref.scan(sys.argv[1])", "tableref.cli.main(['scan', sys.argv[1]])"])
def test_a_scan_writes_nothing_and_calls_nobody(home, photo, entry):
    program = f"{AUDIT.format(data=os.devnull)}\nimport tableref.cli\n{entry}"
    done = subprocess.run([sys.executable, "-c", program, photo], capture_output=True, text=True, check=True)
    assert (done.stderr, list(home.iterdir())) == ("", [])


@posix
def test_a_served_game_writes_only_in_the_data_folder_and_calls_nobody(launch, home, tmp_path):
    process = launch("demo", prelude=AUDIT.format(data=str(tmp_path / "data")))
    start_game(process.url)
    post(f"{process.url}api/game/move", move={"kind": "claim", "by": "Fox"})
    eventually(lambda: json.load(urlopen(f"{process.url}api/state"))["cards"], every_s=0.2)
    assert list(home.iterdir()) == []
    process.send_signal(signal.SIGINT)
    assert (process.communicate(timeout=60), list(home.iterdir())) == (("", ""), [])
