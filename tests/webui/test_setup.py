"""The guided set-up in a real browser, with fake webcams, and with Chromium's fake camera as the phone."""

import re

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from tabletop.storage.camera_settings import CameraSettingsFile
from tests.cameras import FakeCameras
from tests.staging import eventually
from tests.webui.hosting import pick_players, tap
from vision.core.jpeg import to_jpeg

COUNT_LOCKS = "navigator.wakeLock.request = async () => { window.locked = true; return { released: false }; }"
IS_FILMING = "() => Boolean(document.querySelector('video').srcObject?.active)"


@pytest.fixture
def phone(new_browser, new_page, race, tmp_path):
    """Its camera sees Fox beat Owl to a pair, over and over."""
    film = tmp_path / "slap.mjpeg"
    film.write_bytes(b"".join(map(to_jpeg, race.images)))
    fakes = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
    browser = new_browser(*fakes, f"--use-file-for-fake-video-capture={film}")
    page = new_page(360, 740, browser)
    page.add_init_script(COUNT_LOCKS)
    yield page
    browser.close()


def scanned(page):
    picture = page.get_by_role("img", name="The code to scan").screenshot()
    return cv2.QRCodeDetectorAruco().detectAndDecode(cv2.imdecode(np.frombuffer(picture, np.uint8), 1))[0]


def test_one_laptop_and_one_phone_from_the_code_to_the_first_game(site, page, phone):
    page.goto(f"{site.url}setup")
    tap(page, "Use a phone")
    address = scanned(page)
    assert address.startswith("https://")
    phone.goto(address)
    for device in (page, phone):
        expect(device.get_by_text("Cards too small")).to_be_visible()
    assert phone.evaluate("() => window.locked")
    page.get_by_role("button", name="Slap").click()
    expect(page.get_by_text("I saw")).to_be_visible()
    tap(page, "Let's play!")
    expect(page.locator("#camera-switch.filming")).to_be_visible()
    pick_players(page, "Cat", "Frog")
    tap(page, "Start the game")
    expect(page.locator("#seats .name")).to_have_text(["Cat", "Frog"])
    remembered = CameraSettingsFile(site.app.folder).current
    assert (remembered.set_up, remembered.phone) == (True, site.app.pairings.all[0].id)

    site.lan.switch(on=False)
    expect(phone.get_by_text("Looking for the laptop")).to_be_visible()
    tap(page, "Turn phones on")
    expect(page.locator("#panel")).to_be_visible()

    site.app.sources.show_photo("blank.jpg", to_jpeg(np.zeros((64, 64, 3), np.uint8)))
    expect(phone.get_by_text("The laptop is showing something else")).to_be_visible()
    page.goto(f"{site.url}setup")
    tap(page, "Use a phone")
    expect(page.get_by_role("heading", name="Put it high")).to_be_visible()

    page.goto(site.url)
    tap(page, "Turn camera off")
    expect(phone.get_by_role("heading", name="The camera is off")).to_be_visible()
    assert not phone.evaluate(IS_FILMING)
    tap(page, "Turn camera on")
    phone.wait_for_function(IS_FILMING)

    page.goto(f"{site.url}phones")
    page.get_by_role("button", name="Remove").click()
    expect(phone.get_by_role("heading", name="Join the table")).to_be_visible()


def test_looking_again_leaves_the_camera_off_and_privacy_says_what_is_so(site, page, shot, monkeypatch):
    cameras = FakeCameras(monkeypatch, {0: shot.image})
    site.app.sources.switch_off()
    eventually(lambda: not cameras.held)
    opened = len(cameras.openers)
    page.goto(f"{site.url}setup")
    tap(page, "Look again")
    expect(page.get_by_role("alert")).to_contain_text("The camera is off")
    page.goto(f"{site.url}privacy")
    page.get_by_label("Store no pictures").check()
    expect(page.locator("#blanking")).to_contain_text(
        "nothing is filmed. Once it is on, the whole picture will be shown."
    )
    assert (site.app.sources.off, len(cameras.openers)) == (True, opened)


def test_a_webcam_is_chosen_by_its_preview_and_framed(site, page, shot, monkeypatch):
    FakeCameras(monkeypatch, {0: np.full_like(shot.image, 90), 1: np.zeros_like(shot.image), 2: shot.image})
    site.app.sources.show_camera()
    page.goto(f"{site.url}setup")
    expect(page.get_by_role("button", name="Camera 1")).to_contain_text("shows only black")
    page.wait_for_function("() => document.querySelector('#cameras img')?.naturalWidth")
    tap(page, "Camera 2")
    expect(page.locator("#cards polygon")).to_have_count(8)
    tap(page, "Next")
    expect(page.get_by_role("img", name=re.compile("shelf.*lamp.*chair"))).to_be_visible()
    expect(page.get_by_text("I see 8 cards")).to_be_visible()
    page.get_by_role("button", name="Frame").click()
    picture = page.locator("#picture").bounding_box()
    page.get_by_label("Corner 1").hover()
    page.mouse.down()
    page.mouse.move(picture["x"] + picture["width"] / 4, picture["y"], steps=3)
    page.mouse.up()
    page.get_by_label("Corner 4").press("ArrowRight")
    for name in ("Mirror", "Turn"):
        tap(page, name)
    eventually(
        lambda: any(each.quarter_turns for each in CameraSettingsFile(site.app.folder).current.framings.values())
    )
    stored = CameraSettingsFile(site.app.folder).current
    framing = stored.framings["Camera 2"]
    assert (stored.address, framing.mirror, framing.quarter_turns) == ("2", True, 3)
    assert np.array(framing.outline) == pytest.approx(np.array([(1, 0.75), (1, 0), (0, 0), (0, 0.98)]), abs=0.01)
    expect(page.locator("#cards polygon")).to_have_count(7)
