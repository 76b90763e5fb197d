"""Runs, tests and checks tableref from this folder, installing what is missing. Any Python from 3.8 on will do.

python3 dev.py run [ARGUMENTS]   tableref itself
python3 dev.py setup             install tableref and its tools, as the other steps would
python3 dev.py test [ARGUMENTS]  pytest on all cores, with real browsers
python3 dev.py check             ruff, mypy, import-linter, and with Node.js, Biome and the oldest browser's check
python3 dev.py wheel             install it elsewhere, from a wheel and from a git URL, and try both
python3 dev.py platforms         check that every supported computer gets wheels from requirements.lock
python3 dev.py languages [CODE]  bring the translations' catalogues up to date, or begin that of a new language
python3 dev.py lock              pin the dependencies again in requirements.lock
"""

from __future__ import annotations

import csv
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

ROOT = Path(__file__).resolve().parent
VENV, TOOLS, LOCK = ROOT / ".venv", ROOT / ".tools", ROOT / "requirements.lock"
PACKAGES = ("referee", "samples", "tableref", "tabletop", "vision", "webui")
# The headless shell comes first: it opens a page in much less time.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome", "msedge")
PYTHONS = ("3.11", "3.12", "3.13", "3.14")
MAC_PYTHONS = PYTHONS[:-1]  # onnxruntime has no wheel for 3.14 on Intel Macs or macOS 13
PROVIDED_PYTHON = "3.13"
PLATFORMS = {
    "Windows": ("x86_64-pc-windows-msvc", PYTHONS),
    "macOS 13 on Intel": ("x86_64-apple-darwin", MAC_PYTHONS),
    "macOS 13 on Apple silicon": ("aarch64-apple-darwin", MAC_PYTHONS),
    "64-bit Raspberry Pi OS 12": ("aarch64-manylinux_2_36", PYTHONS),
    "Linux": ("x86_64-manylinux_2_28", PYTHONS),
}
LINTERS = (
    "@biomejs/biome@2.2.4",
    "@mdn/browser-compat-data@8.1.9",
    "acorn@8.19.2",
    "acorn-walk@8.3.5",
    "css-tree@3.2.1",
)
WHEELS_ONLY = ("--only-binary", ":all:")
# It prints the version alone only for an ordinary 64-bit CPython, since no other build has the wheels.
_DESCRIBE_PYTHON = """import sys, sysconfig
usual = sys.implementation.name == "cpython" and sys.maxsize > 2**32 and not sysconfig.get_config_var("Py_GIL_DISABLED")
print("%d.%d" % sys.version_info[:2] if usual else "unusual")"""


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


def is_supported(python: Path | str) -> bool:
    """Whether it runs, and every dependency has a wheel for it."""
    try:
        version = subprocess.run([python, "-c", _DESCRIBE_PYTHON], capture_output=True, text=True).stdout.strip()
    except OSError:
        return False
    return version in (MAC_PYTHONS if sys.platform == "darwin" else PYTHONS)


def is_whole(environment: Path) -> bool:
    """Whether it has a supported Python, and every file that its packages say they installed."""
    if not ((environment / "pyvenv.cfg").exists() and is_supported(program("python", environment))):
        return False
    for package in [*environment.glob("lib/*/site-packages/*.dist-info"), *environment.glob("Lib/*/*.dist-info")]:
        if not (package / "RECORD").exists():
            return False
        rows = csv.reader((package / "RECORD").read_text(encoding="utf-8").splitlines())
        if not all((package.parent / row[0]).exists() for row in rows if row and not row[0].endswith(".pyc")):
            return False
    return True


def create_environment(environment: Path) -> None:
    """An empty one, on this Python if that is supported, and else on one that uv finds or downloads."""
    if environment.exists():
        shutil.rmtree(environment)
    create = (uv(), "venv", "--quiet", "--clear", environment, "--python")
    if is_supported(sys.executable):
        must(*create, sys.executable)
    elif not (succeeds(*create, PROVIDED_PYTHON, "--python-preference", "managed") and is_whole(environment)):
        sys.exit(f"tableref needs a 64-bit system and Python {PROVIDED_PYTHON}. Install it from python.org.")


def install(*, with_tools: bool) -> None:
    if fresh := not is_whole(VENV):
        print("Setting up; this takes a minute…", file=sys.stderr)
        create_environment(VENV)
    options = ("--quiet", *WHEELS_ONLY, *["--compile-bytecode"] * fresh)
    command = (uv(), "pip", "install", *options, "--python", VENV, "--editable", ".")
    if with_tools:
        must(*command, "--requirements", LOCK.name)
    elif not succeeds(*command, "--constraints", LOCK.name):
        print("The pinned versions do not fit this computer; trying others.", file=sys.stderr)
        must(*command)


def system_browser() -> str | None:
    return os.environ.get("TABLEREF_BROWSER") or next(filter(None, map(shutil.which, BROWSERS)), None)


def install_browser() -> None:
    """Without a Chromium, install Debian's headless shell where we may, or else Playwright's own."""
    root = hasattr(os, "geteuid") and os.geteuid() == 0
    if not system_browser() and root and shutil.which("apt-get") and "ID=debian" in Path("/etc/os-release").read_text():
        succeeds("apt-get", "update", "-qq")
        succeeds("apt-get", "install", "-qq", "--yes", "--no-install-recommends", "chromium-headless-shell")
    if not system_browser():
        must(program("playwright"), "install", *(["--with-deps"] if root else []), "--only-shell", "chromium")


def run(arguments: list[str]) -> None:
    install(with_tools=False)
    command = [str(program("tableref")), *arguments]
    if os.name != "nt":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for tableref to answer
    sys.exit(subprocess.call(command))


def setup(_: list[str]) -> None:
    install(with_tools=True)


def test(arguments: list[str]) -> None:
    install(with_tools=True)
    install_browser()
    must(program("python"), "-m", "compileall", "-q", *PACKAGES)  # once, and not in each process that a test starts
    workers = min((os.cpu_count() or 1) + 1, 4)  # one more than the cores, since browser tests often wait
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads spin, on a core that another worker needs
    must(program("pytest"), f"--numprocesses={workers}", "--dist=worksteal", *arguments)


def check(_: list[str]) -> None:
    install(with_tools=True)
    must(program("ruff"), "check")
    must(program("ruff"), "format", "--check")
    must(program("mypy"))
    must(program("lint-imports"), "--no-cache")
    if npm := shutil.which("npm"):
        must(npm, "install", "--silent", "--no-package-lock", "--prefix", TOOLS / "npm", *LINTERS)
        must(npm, "exec", "--prefix", TOOLS / "npm", "--", "biome", "lint", "--error-on-warnings", "webui/static")
        must("node", ".ci/oldest-browser.mjs", TOOLS / "npm", "webui")
    else:
        print("Node.js is not installed, so the dashboard's scripts were not linted.", file=sys.stderr)


def wheel(_: list[str]) -> None:
    """The git URL is this clone's own, so it installs what is committed. The README's examples run on the wheel."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        must(uv(), "build", "--quiet", "--wheel", "--out-dir", folder)
        commit = subprocess.check_output(["git", "rev-parse", "HEAD"], cwd=ROOT, text=True).strip()
        origins = {"a git URL": f"git+{ROOT.as_uri()}@{commit}", "a wheel": next(folder.glob("*.whl"))}
        for origin, requirement in origins.items():
            create_environment(environment := folder / "env")
            must(uv(), "pip", "install", "--quiet", "--python", environment, "-c", LOCK.name, requirement)
            matches = scanned_matches(program("tableref", environment), folder)
            cards = demo_cards(program("tableref", environment), folder)
            if not (matches and cards):
                sys.exit(f"Installed from {origin}, it finds no match in the sample, or no card in the demo.")
            print(f"Installed from {origin}, it finds {matches} matches in the sample, and serves the demo.")
        must(program("python", environment), ROOT / ".ci" / "examples.py")


def scanned_matches(tableref: Path, folder: Path) -> int:
    """How many matches that command finds in the sample photo, when it is run in `folder`."""
    sample = shutil.copy(ROOT / "samples" / "pictures" / "twin-it.jpg", folder)
    return len(json.loads(subprocess.check_output([tableref, "scan", sample, "--json"], cwd=folder))["groups"])


def demo_cards(tableref: Path, folder: Path) -> int:
    """How many cards that command's demo first shows. It raises if a page is missing."""
    command = [str(tableref), "demo", "--no-browser", "--port", "0", "--data", "data"]
    fetch, deadline_s = build_opener(ProxyHandler({})).open, time.monotonic() + 120
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            (url,) = re.findall(r"http://\S+/", server.stdout.readline())
            script = re.findall(r'src="/(static/\S+\.js)"', fetch(url).read().decode())[-1]
            for page in (script, "rules/"):
                fetch(url + page).close()
            assert b'<html lang="fr">' in fetch(f"{url}rules/?language=fr").read(), "The catalogues are missing"
            while not (cards := json.load(fetch(f"{url}api/state"))["cards"]) and time.monotonic() < deadline_s:
                time.sleep(0.5)
            return len(cards)
        finally:
            server.terminate()


def platforms(_: list[str]) -> None:
    resolve = [uv(), "pip", "compile", "--quiet", "pyproject.toml", "--constraints", LOCK.name, *WHEELS_ONLY]
    environment = {**os.environ, "MACOSX_DEPLOYMENT_TARGET": "13.0"}

    def lacks_wheels(name: str, python: str) -> bool:
        command = [*resolve, "--python-platform", PLATFORMS[name][0], "--python-version", python]
        return subprocess.call(command, cwd=ROOT, env=environment, stdout=subprocess.DEVNULL) != 0

    with ThreadPoolExecutor(8) as pool:  # the time goes in waiting for the index
        cases = [(name, python) for name, (_, pythons) in PLATFORMS.items() for python in pythons]
        results = {case: pool.submit(lacks_wheels, *case) for case in cases}
    if lacking := [f"{name} with Python {python}" for (name, python), lacks in results.items() if lacks.result()]:
        sys.exit(f"{LOCK.name} lacks a wheel for {'; '.join(lacking)}. Cap that package in pyproject.toml.")
    print(f"Nothing is compiled on: {', '.join(PLATFORMS)}.")


def languages(new_codes: list[str]) -> None:
    install(with_tools=True)
    must(program("python"), "-m", "webui.languages.update", *new_codes)


def lock(arguments: list[str]) -> None:
    """A requirements file, because uv.lock names the registry that it was made from."""
    options = ("--universal", "--python-version", "3.11", "--generate-hashes", "--no-header", "--no-annotate")
    must(uv(), "pip", "compile", "--quiet", "pyproject.toml", "--group", "dev", *options, "-o", LOCK.name, *arguments)


if __name__ == "__main__":
    tasks = {task.__name__: task for task in (run, setup, test, check, wheel, platforms, languages, lock)}
    if len(sys.argv) < 2 or sys.argv[1] not in tasks:
        sys.exit(__doc__)
    tasks[sys.argv[1]](sys.argv[2:])
