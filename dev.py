"""Runs, tests and checks tableref from this folder, installing what is missing. It needs only Python 3.11 or newer.

python3 dev.py run [ARGUMENTS]   tableref itself
python3 dev.py test [ARGUMENTS]  pytest, with a real browser
python3 dev.py check             ruff, mypy, import-linter, and Biome where Node.js is installed
python3 dev.py wheel             build the wheel, install it elsewhere and scan a sample with it
python3 dev.py lock              pin the dependencies again in requirements.lock
"""

import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV, TOOLS, LOCK = ROOT / ".venv", ROOT / ".tools", ROOT / "requirements.lock"
PACKAGES = ("referee", "samples", "tableref", "tabletop", "vision", "webui")
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome", "msedge")


def succeeds(*command: object, cwd: Path | None = ROOT) -> bool:
    return subprocess.call([str(word) for word in command], cwd=cwd) == 0


def must(*command: object) -> None:
    if not succeeds(*command):
        sys.exit(f"Failed: {' '.join(map(str, command))}")


def program(name: str, environment: Path = VENV) -> Path:
    return environment / "Scripts" / f"{name}.exe" if os.name == "nt" else environment / "bin" / name


def uv() -> str:
    """The system's uv, or else one installed into `.tools`."""

    def found() -> str | None:
        return shutil.which("uv") or shutil.which("uv", path=f"{TOOLS / 'bin'}{os.pathsep}{TOOLS / 'Scripts'}")

    if not found():
        print("Installing uv…", file=sys.stderr)
        if succeeds(sys.executable, "-m", "venv", TOOLS):
            succeeds(program("python", TOOLS), "-m", "pip", "install", "--quiet", "uv")
        else:
            succeeds(sys.executable, "-m", "pip", "install", "--quiet", "--target", TOOLS, "uv")
    return found() or sys.exit("Cannot install uv. Check the network; on Debian or Ubuntu, install python3-venv.")


def install(*, with_tools: bool) -> None:
    if fresh := not program("python").exists():
        print("Setting up; the first time takes a minute…", file=sys.stderr)
        must(uv(), "venv", "--quiet", "--clear", "--python", sys.executable, VENV)
    command = (uv(), "pip", "install", "--quiet", "--python", VENV, "--editable", ".", *["--compile-bytecode"] * fresh)
    if with_tools:
        must(*command, "--requirements", LOCK.name)
    elif not succeeds(*command, "--constraints", LOCK.name):
        print("The pinned versions do not fit this computer; trying others.", file=sys.stderr)
        must(*command)


def system_browser() -> str | None:
    return os.environ.get("TABLEREF_BROWSER") or next(filter(None, map(shutil.which, BROWSERS)), None)


def install_browser() -> None:
    """Without a Chromium, install Debian's where we may, or else Playwright's own."""
    root = hasattr(os, "geteuid") and os.geteuid() == 0
    if not system_browser() and root and shutil.which("apt-get") and "ID=debian" in Path("/etc/os-release").read_text():
        succeeds("apt-get", "update", "-qq")
        succeeds("apt-get", "install", "-qq", "--yes", "--no-install-recommends", "chromium")
    if not system_browser():
        must(program("playwright"), "install", *(["--with-deps"] if root else []), "--only-shell", "chromium")


def run(arguments: list[str]) -> None:
    install(with_tools=False)
    command = [str(program("tableref")), *arguments]
    if os.name != "nt":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for tableref to answer
    sys.exit(subprocess.call(command))


def test(arguments: list[str]) -> None:
    install(with_tools=True)
    install_browser()
    must(program("python"), "-m", "compileall", "-q", *PACKAGES)  # once, and not in each process that a test starts
    must(program("pytest"), *arguments)


def check(_: list[str]) -> None:
    install(with_tools=True)
    must(program("ruff"), "check")
    must(program("ruff"), "format", "--check")
    must(program("mypy"))
    must(program("lint-imports"), "--no-cache")
    if npx := shutil.which("npx"):
        must(npx, "--yes", "@biomejs/biome@2.2.4", "lint", "--error-on-warnings", "webui/static")
    else:
        print("Node.js is not installed, so the dashboard's scripts were not linted.", file=sys.stderr)


def wheel(_: list[str]) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        must(uv(), "build", "--quiet", "--wheel", "--out-dir", folder)
        must(uv(), "venv", "--quiet", "--python", sys.executable, folder / "env")
        must(uv(), "pip", "install", "--quiet", "--python", folder / "env", "-c", LOCK.name, *folder.glob("*.whl"))
        sample = shutil.copy(ROOT / "samples" / "pictures" / "twin-it.jpg", folder)
        scan = json.loads(
            subprocess.check_output([program("tableref", folder / "env"), "scan", sample, "--json"], cwd=folder)
        )
        page = "from webui.app import create_app; client = create_app(None).test_client()\n"
        page += "assert {client.get(path).status_code for path in ('/', '/static/play/play.js', '/rules/')} == {200}"
        if not scan["groups"] or not succeeds(program("python", folder / "env"), "-c", page, cwd=folder):
            sys.exit("The installed wheel found no match in the sample, or lacks its dashboard.")
        print(f"The installed wheel found {len(scan['cards'])} cards and {len(scan['groups'])} matches.")


def lock(arguments: list[str]) -> None:
    """A requirements file, because uv.lock names the registry that it was made from."""
    options = ("--universal", "--python-version", "3.11", "--generate-hashes", "--no-header", "--no-annotate")
    must(uv(), "pip", "compile", "--quiet", "pyproject.toml", "--group", "dev", *options, "-o", LOCK.name, *arguments)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("tableref needs Python 3.11 or newer.")
    tasks = {task.__name__: task for task in (run, test, check, wheel, lock)}
    if len(sys.argv) < 2 or sys.argv[1] not in tasks:
        sys.exit(__doc__)
    tasks[sys.argv[1]](sys.argv[2:])
