"""A phone's browser as the camera, against fakes of what WebKit's and Chromium's sources say that phones do."""

import json
import struct
import time

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from tests.staging import eventually
from tests.webui.hosting import tap
from vision.core.jpeg import to_jpeg

# It sees a white corner on a grey table. As the screen turns, the browser turns the frames the other way.
CAMERA = """window.orientation = 90;
window.applied = [];
navigator.mediaDevices.getUserMedia = async () => {
  const canvas = document.createElement("canvas");
  setInterval(() => {
    const [width, height] = window.orientation % 180 ? [320, 180] : [180, 320];
    const pen = Object.assign(canvas, { width, height }).getContext("2d");
    pen.translate(width / 2, height / 2);
    pen.rotate((-(window.orientation - 90) * Math.PI) / 180);
    Object.assign(pen, { fillStyle: "#555" }).fillRect(-160, -90, 320, 180);
    Object.assign(pen, { fillStyle: "#fff" }).fillRect(-160, -90, 60, 60);
  }, 50);
  const stream = canvas.captureStream();
  Object.assign(stream.getVideoTracks()[0], {
    getCapabilities: () => ({ focusMode: ["continuous", "manual"], exposureMode: ["continuous", "manual"] }),
    getSettings: () => ({ facingMode: "environment", focusDistance: 0.7, exposureTime: 160, iso: 400 }),
    applyConstraints: async ({ advanced }) => window.applied.push(...advanced),
  });
  return stream;
};"""
SAFARI_WAKE_LOCK = """for (const tap of ["touchend", "click"])
  addEventListener(tap, () => { window.tapped = true; }, true);
navigator.wakeLock.request = async () => {
  if (!window.tapped) throw new DOMException("Permission was denied", "NotAllowedError");
  window.locked = true;
  return { released: false };
};"""
IS_FILMING = "() => Boolean(document.querySelector('video').srcObject?.active)"


@pytest.fixture
def phone(new_page):
    page = new_page(390, 780, has_touch=True)
    page.add_init_script(CAMERA)
    return page


def next_frame(site, phone, after=None):
    def newer():
        phone.wait_for_timeout(20)  # Playwright answers routes only while it is called
        frame = (feed := site.app.sources.feed) and feed.raw_frame
        return frame if frame and (not after or frame.time_s > after.time_s) else None

    return eventually(newer)


def ask_to_hold(phone, controls):
    """The laptop's answers name these controls, whatever it sees."""
    phone.add_init_script("""const real = fetch;
window.fetch = async (path, options) => {
  const answer = await real(path, options);
  return path.startsWith("/api/frames") ? Response.json({ ...(await answer.json()), held: window.held }) : answer;
};""")
    phone.add_init_script(f"window.held = {controls};")


@pytest.mark.parametrize(
    "worker",
    [None, "// it never answers", "onmessage = ({ ports }) => ports[0].postMessage(null);"],
    ids=["cannot load", "hangs", "cannot encode"],
)
def test_when_the_encoders_fail_it_films_on_and_still_hears_camera_off(site, phone, worker):
    def serve(route):
        return route.fulfill(body=worker, content_type="text/javascript") if worker else route.abort()

    phone.context.route("**/encoder.js", serve)
    phone.goto(site.invitation("camera"))
    assert next_frame(site, phone).size == (320, 180)
    site.app.sources.switch_off()
    expect(phone.get_by_role("heading", name="The camera is off")).to_be_visible()
    assert not phone.evaluate(IS_FILMING)


def test_once_it_is_in_place_the_browsers_turning_does_not_turn_the_picture(site, phone):
    ask_to_hold(phone, ["focus"])
    phone.goto(site.invitation("camera"))
    next_frame(site, phone)
    phone.wait_for_function("() => window.applied.length")
    for degrees in (0, -90, 180, 90):
        phone.evaluate(f"() => {{ window.orientation = {degrees}; }}")
        phone.wait_for_function(f"() => document.querySelector('video').videoWidth === {320 if degrees % 180 else 180}")
        first = frame = next_frame(site, phone)
        while frame.time_s < first.time_s + 1.5:
            assert (frame.size, frame.image[30, 30].min() > 200) == ((320, 180), True), degrees
            frame = next_frame(site, phone, frame)


def test_controls_are_held_at_their_values_where_offered_and_given_back(site, phone):
    ask_to_hold(phone, ["focus", "exposure", "white_balance"])
    phone.goto(site.invitation("camera"))
    phone.wait_for_function("() => window.applied.length")
    site.app.sources.switch_off()
    expect(phone.get_by_role("heading", name="The camera is off")).to_be_visible()
    assert phone.evaluate("() => window.applied") == [
        {"focusMode": "manual", "focusDistance": 0.7},
        {"exposureMode": "manual", "exposureTime": 160, "iso": 400},
        {"focusMode": "continuous"},
        {"exposureMode": "continuous"},
    ]


def test_after_set_up_the_laptop_tells_the_phone_what_to_hold_and_that_slaps_need_its_frames(site, shot):
    def answer():
        batch = struct.pack(">dI", time.monotonic() * 1000, len(jpeg)) + jpeg
        told = json.loads(site.ask("POST", "/api/frames?clock=a", cookie, batch).content)
        return told["held"] and told

    jpeg, cookie = to_jpeg(shot.image), site.pair("camera")
    site.app.camera.change(lambda old: replace(old, set_up=True))
    told = eventually(answer)
    assert ("exposure" in told["held"], told["slaps"]) == (True, True)


def test_safari_is_offered_the_tap_that_its_wake_lock_needs(site, phone):
    phone.add_init_script(SAFARI_WAKE_LOCK)
    phone.goto(site.invitation("camera"))
    expect(phone.get_by_text("auto-lock")).to_be_hidden()
    tap(phone, "Tap to keep the screen on")
    expect(phone.get_by_text("Tap to keep the screen on")).to_be_hidden()
    assert phone.evaluate("() => window.locked")


def test_pairing_while_the_camera_is_off_says_so_and_offers_to_turn_it_on(site, page, phone):
    site.app.sources.switch_off()
    page.goto(f"{site.url}setup")
    tap(page, "Use a phone")
    expect(page.get_by_role("img", name="The code to scan")).to_be_visible()
    phone.goto(site.invitation("camera"))
    expect(page.get_by_text("The phone is paired.")).to_be_visible()
    expect(phone.get_by_text("This phone is paired, but films nothing")).to_be_visible()
    assert (site.app.sources.off, phone.evaluate(IS_FILMING)) == (True, False)
    tap(page, "Turn it on, and use this phone")
    expect(page).to_have_url(f"{site.url}setup#place")
