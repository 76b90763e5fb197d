"""The desktop shortcut, with paths that need quoting."""

import configparser
import os
import re
import subprocess
from pathlib import Path
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from tableref.cli import main
from tabletop.desktop import shortcut
from webui.app import create_app

AWKWARD = 'Zoë\'s 100% "$HOME" \\ files'
pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows allows no such folder")


@pytest.fixture
def computer(tmp_path, monkeypatch):
    """Returns a function that picks its system. Its Python prints the arguments that it is given."""
    (python := tmp_path / AWKWARD / "python").parent.mkdir()
    python.write_text("#!/bin/sh\nprintf '%s\\n' \"$@\"\n")
    python.chmod(0o755)
    (tmp_path / "Desktop").mkdir()
    monkeypatch.setattr("platformdirs.user_desktop_path", lambda: tmp_path / "Desktop")
    monkeypatch.setattr("platformdirs.user_data_path", lambda: tmp_path / "share")
    return lambda system: monkeypatch.setattr(shortcut, "sys", SimpleNamespace(platform=system, executable=str(python)))


def assert_starts_tableref(command, data):
    assert subprocess.check_output(command, text=True).splitlines() == ["-P", "-m", "tableref", "--data", str(data)]


def test_on_a_mac_it_is_a_script_for_terminal(computer, tmp_path):
    computer("darwin")
    data, made = tmp_path / AWKWARD, tmp_path / "Desktop" / "tableref.command"
    assert CliRunner().invoke(main, ["shortcut", "--data", str(data)]).stdout == f"Made {made}.\n"
    assert_starts_tableref([made], data)


def test_on_linux_it_is_on_the_desktop_and_in_the_menu(computer, tmp_path):
    computer("linux")
    made = shortcut.make_shortcut(data := tmp_path / AWKWARD)
    assert made.read_bytes() == (tmp_path / "share" / "applications" / "tableref.desktop").read_bytes()
    (entry := configparser.ConfigParser(interpolation=None)).read(made, "utf-8")
    line = entry["Desktop Entry"]["Exec"].replace("\\\\", "\\").replace("%%", "%")  # as the specification unescapes it
    assert_starts_tableref([re.sub(r"\\(.)", r"\1", word) for word in re.findall(r'"((?:\\.|[^"\\])*)"', line)], data)
    assert Path(entry["Desktop Entry"]["Icon"]).is_file()


def test_on_windows_powershell_makes_a_link_and_is_given_no_path_to_parse(computer, tmp_path, monkeypatch):
    computer("win32")
    calls = []
    monkeypatch.setattr("subprocess.run", lambda command, env, **_: calls.append((command, env)))
    made = shortcut.make_shortcut(Path("/Zoë's files"))
    ((command, environment),) = calls
    path, target, arguments, icon = (environment[name] for name in re.findall(r"\$env:(\w+)", command[-1]))
    assert (path, target) == (str(made), str(tmp_path / AWKWARD / "python"))
    assert (arguments, Path(icon).is_file()) == ('-P -m tableref --data "/Zoë\'s files"', True)


def test_set_up_makes_it_again_and_again_but_never_over_a_file_of_the_users(app, computer, tmp_path):
    computer("darwin")
    client, path = create_app(app).test_client(), tmp_path / "Desktop" / "tableref.command"
    assert [client.post("/api/setup/shortcut").json for _ in range(2)] == [{"path": str(path)}] * 2
    path.write_text("mine")
    assert (client.post("/api/setup/shortcut").status_code, path.read_text()) == (409, "mine")
