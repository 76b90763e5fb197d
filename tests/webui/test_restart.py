"""Phones after a restart of the real command."""

import json
from urllib.parse import urlsplit
from urllib.request import urlopen

from playwright.sync_api import expect

from tests.staging import eventually
from tests.webui.hosting import tap


def phones_of(process):
    return json.load(urlopen(f"{process.url}api/phones"))


def restarted(launch, process):
    process.kill()
    process.wait()
    return launch(port=urlsplit(process.url).port)


def test_a_paired_phone_comes_back_by_itself_only_while_the_host_has_chosen_that(launch, page, new_page):
    process = launch()
    page.goto(f"{process.url}phones#screen")
    tap(page, "Turn phones on")
    code = page.locator(".digits").text_content().replace(" ", "")
    tv = new_page()
    with tv.expect_websocket():  # which it opens once the games' scripts have loaded
        tv.goto(f"{phones_of(process)['urls'][0]}/join?code={code}")
    process = restarted(launch, process)
    assert not phones_of(process)["on"]
    expect(tv.get_by_text("Looking for the laptop")).to_be_visible()

    tap(page, "Turn phones on")
    page.get_by_text("whenever tableref starts").click()
    eventually(lambda: phones_of(process)["on_at_start"])
    process = restarted(launch, process)
    assert eventually(lambda: phones_of(process)["guests"][0]["here"])
    expect(tv.get_by_text("Looking for the laptop")).to_be_hidden()

    tap(page, "Turn phones off")
    eventually(lambda: not phones_of(process)["on_at_start"])
    assert not phones_of(restarted(launch, process))["on"]
