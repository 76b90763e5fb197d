"""`dev.py`, on the Pythons and the half-built environments that it may meet."""

import os
import shutil
import subprocess
import sys

import pytest

import dev

pytestmark = pytest.mark.skipif(os.name == "nt", reason="The stand-in programs are shell scripts")


def script(path, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return path


def python_that(folder, pretence):
    """The real interpreter, which runs `pretence` before the code that it is given."""
    return script(folder / "python", f'exec "{sys.executable}" -c "import sys, sysconfig; {pretence}\n$2"')


@pytest.fixture
def uv_calls(tmp_path, monkeypatch):
    """Returns what uv was asked so far. It makes a real environment, and installs nothing."""
    log, environment = tmp_path / "uv.log", tmp_path / "venv"
    making = f'[ $1 != venv ] || "{sys.executable}" -m venv --without-pip "{environment}"'
    uv = script(tmp_path / "uv", f'echo "$@" >> "{log}"\n{making}')
    monkeypatch.setattr(dev, "uv", lambda: str(uv))
    monkeypatch.setattr(dev, "VENV", environment)
    return lambda: log.read_text().splitlines()


@pytest.mark.parametrize(
    ("system", "pretence", "used"),
    [
        ("linux", "sys.version_info = (3, 11)", True),
        ("linux", "sys.version_info = (3, 14)", True),
        ("linux", "sys.version_info = (3, 15)", False),
        ("darwin", "sys.version_info = (3, 9)", False),
        ("darwin", "sys.version_info = (3, 14)", False),
        ("linux", "sys.maxsize = 2**31 - 1", False),
        ("linux", "sysconfig.get_config_var = lambda name: 1", False),
    ],
)
def test_only_a_python_that_has_wheels_is_used(uv_calls, tmp_path, monkeypatch, system, pretence, used):
    monkeypatch.setattr("sys.executable", python := str(python_that(tmp_path, pretence)))
    monkeypatch.setattr("sys.platform", system)
    dev.install(with_tools=False)
    making, installing = uv_calls()
    assert f"--python {python if used else dev.PROVIDED_PYTHON}" in making
    assert "--only-binary :all:" in installing


@pytest.mark.parametrize("lost", [None, "bin/python", "pyvenv.cfg", "{}/cv2.so", "{}/cv2-5.dist-info/RECORD"])
def test_an_environment_is_built_again_only_if_something_is_lost(uv_calls, lost):
    dev.install(with_tools=False)
    (packages,) = dev.VENV.glob("lib/*/site-packages")
    script(packages / "cv2.so", "")
    (packages / "cv2-5.dist-info").mkdir()
    (packages / "cv2-5.dist-info" / "RECORD").write_text("cv2.so,,\n__pycache__/cv2.pyc,,\n")
    if lost:
        (dev.VENV / lost.format(packages)).unlink()
    dev.install(with_tools=False)
    assert sum(call.startswith("venv") for call in uv_calls()) == (2 if lost else 1)
    assert dev.is_whole(dev.VENV)


def test_apples_own_python_can_run_it():
    pyenv = {**os.environ, "PYENV_VERSION": "3.9"}
    old = shutil.which("python3.9")
    if not old or subprocess.run([old, "--version"], env=pyenv, capture_output=True).returncode:
        pytest.skip("Python 3.9 is not installed")
    ran = subprocess.run([old, dev.__file__], env=pyenv, capture_output=True, text=True)
    assert ran.stderr.strip() == dev.__doc__.strip()
