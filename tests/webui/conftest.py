import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

from dev import system_browser

# The real command line, on a computer whose cameras are all unplugged.
WITHOUT_CAMERAS = "import tableref.cli, vision.sources; vision.sources._CAMERAS_TRIED = 0; tableref.cli.main()"


@pytest.fixture
def launch(tmp_path):
    """Starts tableref. Returns its process, with the dashboard's address as `url`."""
    running = []

    def start(*words, port=0):
        options = ["--no-browser", "--port", port, "--data", tmp_path / "data"]
        command = [sys.executable, "-c", WITHOUT_CAMERAS, *map(str, [*words, *options])]
        process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        running.append(process)
        address = re.search(r"http://\S+/", process.stdout.readline())
        process.url = address and address[0]
        return process

    yield start
    for process in running:
        process.kill()
        process.communicate()


@pytest.fixture(scope="session")
def browser():
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=system_browser())


@pytest.fixture
def page(browser):
    page, errors = browser.new_page(), []
    page.on("pageerror", errors.append)
    page.on("console", lambda message: "Content Security Policy" in message.text and errors.append(message.text))
    yield page
    page.close()
    assert errors == []
