"""The running product, in a real browser."""

from urllib.parse import urlsplit

from playwright.sync_api import expect


def test_a_photo_shows_its_cards_outlined_and_its_matches_marked(launch, page, photo):
    page.goto(launch("--source", photo).url)
    expect(page.get_by_role("heading", name="2 matches")).to_be_visible()
    expect(page.locator("#overlay .card")).to_have_count(8)
    expect(page.locator("#overlay .link")).to_have_count(2)
    expect(page.locator("#matches li")).to_have_text(["Pair", "Treble"])
    marks = page.locator("#overlay .badge").evaluate_all(
        "all => all.map(one => [getComputedStyle(one.firstChild).fill, one.lastChild.getAttribute('href')])"
    )
    assert len(marks) == 5
    assert len({colour for colour, _ in marks}) == len({symbol for _, symbol in marks}) == 2
    page.wait_for_function("() => [...document.querySelectorAll('#matches img')].every(one => one.naturalWidth)")


def test_with_no_camera_it_says_why_and_offers_the_demo(site, page):
    page.goto(site.url)
    expect(page.get_by_text("No camera was found")).to_be_visible()
    page.get_by_role("button", name="Watch the demo").click()
    expect(page.locator("#matches li").first).to_be_visible()
    first = page.evaluate("() => document.getElementById('picture').toDataURL()")
    page.wait_for_function("first => document.getElementById('picture').toDataURL() !== first", arg=first)


def test_an_upload_is_read_and_a_bad_one_is_refused_by_name(site, page, photo):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(site.url)
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Upload a photo").click()
    chooser.value.set_files(photo)
    expect(page.get_by_role("heading", name="2 matches")).to_be_visible()
    page.set_input_files("#photo", {"name": "<b>notes.jpg", "mimeType": "image/jpeg", "buffer": b"just some words"})
    expect(page.get_by_role("alert")).to_contain_text("<b>notes.jpg: it is not a photo")
    expect(page.get_by_role("heading", name="2 matches")).to_be_visible()
    assert page.evaluate("() => document.documentElement.scrollWidth") <= 360


def test_the_page_says_when_tableref_stops_and_carries_on_when_it_is_back(launch, page, photo):
    first = launch("demo")
    page.goto(first.url)
    expect(page.locator("#overlay .card").first).to_be_visible()
    first.terminate()
    first.wait(timeout=60)
    expect(page.get_by_text("tableref has stopped")).to_be_visible()
    launch("--source", photo, port=urlsplit(first.url).port)
    expect(page.locator("#matches li")).to_have_text(["Pair", "Treble"])
