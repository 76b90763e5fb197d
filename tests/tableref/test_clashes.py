"""A user's own module that has the name of one of our packages."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import dev


def run_beside(folder, theirs, program):
    (folder / theirs).parent.mkdir(exist_ok=True)
    (folder / theirs).write_text("")
    (folder / "script.py").write_text(program)
    environment = {**os.environ, "PYTHONPATH": str(Path(dev.__file__).parent)}
    return subprocess.run([sys.executable, folder / "script.py"], env=environment, capture_output=True, text=True)


@pytest.mark.parametrize("name", sorted({*dev.PACKAGES} - {"tableref", "webui"}))
def test_the_error_names_their_file(tmp_path, name):
    last = run_beside(tmp_path, f"{name}.py", "import tableref").stderr.splitlines()[-1]
    assert last.startswith(f'ImportError: {tmp_path / name}.py clashes with the package "{name}"')


def test_the_error_names_their_package(tmp_path):
    assert f"{tmp_path / 'vision'} clashes" in run_beside(tmp_path, "vision/__init__.py", "import tableref").stderr


def test_a_folder_of_pictures_is_no_clash(tmp_path):
    assert run_beside(tmp_path, "samples/table.jpg", "import tableref").returncode == 0


def test_their_webui_is_in_the_way_of_the_dashboard_alone(tmp_path):
    words = ["demo", "--no-browser", "--data", str(tmp_path / "data")]
    done = run_beside(tmp_path, "webui.py", f"import tableref.cli\nprint('imported')\ntableref.cli.main({words})")
    assert (done.stdout, "webui.py clashes" in done.stderr) == ("imported\n", True)
