import random
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from dev import system_browser
from tests.playing import setup
from tests.tables import TABLES, Home
from tests.webui.hosting import Hosted, hosting

# The real command line, on a computer whose cameras are all unplugged and whose only network is loopback.
ALONE = """import tableref.cli, vision.sources.devices, webui.auth.addresses
vision.sources.devices.enumerate_cameras = lambda _: []
webui.auth.addresses.home_addresses = lambda: ["127.0.0.1"]
tableref.cli.main()"""
# A test taps faster than anyone. To the page, each tap comes a second after the last, or `nextGapMs` where that is set.
UNHURRIED = """addEventListener("click", (event) => {
  sessionStorage.tapMs = Number(sessionStorage.tapMs ?? 0) + (window.nextGapMs ?? 1000);
  window.nextGapMs = null;
  Object.defineProperty(event, "timeStamp", { value: sessionStorage.tapMs - performance.timeOrigin });
}, { capture: true });"""


@pytest.fixture
def launch(tmp_path):
    """Starts tableref. Returns its process, with the dashboard's address as `url`."""
    running = []

    def start(*words, port=0, prelude=""):
        options = ["--no-browser", "--port", port, "--data", tmp_path / "data"]
        command = [sys.executable, "-c", f"{prelude}\n{ALONE}", *map(str, [*words, *options])]
        process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        running.append(process)
        address = re.search(r"http://\S+/", process.stdout.readline())
        process.url = address and address[0]
        return process

    yield start
    for process in running:
        process.kill()
        process.communicate()


@pytest.fixture
def site(app, monkeypatch) -> Hosted:
    """The same product within this process, which is quicker, and lets a test reach into its `app`."""
    monkeypatch.setattr("vision.sources.devices.enumerate_cameras", lambda _: [])
    monkeypatch.setattr("webui.auth.addresses.home_addresses", lambda: ["127.0.0.1"])
    with hosting(app) as hosted:
        yield hosted


@pytest.fixture
def playing(tmp_path, clock, monkeypatch):
    """Returns a `Home` in which that game has been started."""
    with ExitStack() as stack:

        def start(game, mode=None):
            home = stack.enter_context(closing(Home(tmp_path, clock, monkeypatch, TABLES[game](random.Random(0)))))
            home.start(setup(game, mode))
            return home

        yield start


@pytest.fixture(scope="session")
def new_browser():
    """Starts a Chromium with these further flags."""

    def start(*flags):
        return playwright.chromium.launch(
            executable_path=system_browser(),
            args=["--disable-gpu", *flags],  # emulating one is slow
            ignore_default_args=["--disable-dev-shm-usage"] * has_shared_memory(),  # it makes a file for each request
        )

    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        yield start


def has_shared_memory():
    """Whether there is enough for browsers. A container may have only 64 MB."""
    return Path("/dev/shm").is_dir() and shutil.disk_usage("/dev/shm").free > 2**30


@pytest.fixture(scope="session")
def browser(new_browser):
    return new_browser()


@pytest.fixture
def new_page(browser):
    """Each is a device of its own, whose owner has got past the certificate's warning."""
    pages, errors = [], []

    def open_one(width=1280, height=720, within=browser, **options):
        page = within.new_page(viewport={"width": width, "height": height}, ignore_https_errors=True, **options)
        page.set_default_timeout(60_000)
        page.add_init_script(UNHURRIED)
        page.on("pageerror", errors.append)
        page.on("console", lambda message: "Content Security Policy" in message.text and errors.append(message.text))
        pages.append(page)
        return page

    yield open_one
    for page in pages:
        page.close()
    assert errors == []


@pytest.fixture
def page(new_page):
    return new_page()
