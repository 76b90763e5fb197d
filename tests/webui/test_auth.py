"""Who gets in over the LAN, and what they may do."""

import json
import re
import socket
import stat
from contextlib import closing
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tabletop.app import App
from tabletop.storage.camera_settings import CameraSettingsFile
from tests.staging import eventually
from webui.app import create_app
from webui.auth import addresses
from webui.auth.certificates import certificate_for
from webui.auth.permissions import ALLOWED

SOCKETS = ("/api/live", "/api/live/game", "/api/live/remote", "/api/live/setup")


def every_route(app):
    """Each method of each, with something in every blank."""
    for rule in create_app(app).url_map.iter_rules():
        path = re.sub(r"<any\(([\w-]+)[^>]*>", r"\1", rule.rule).replace("<path:filename>", "base.css")
        for method in sorted(rule.methods):
            yield rule.endpoint, method, re.sub(r"<[^>]+>", "1", path)


def dial(site, path, cookie="", **options):
    url = f"{site.lan_url.replace('https', 'wss')}{path}"
    return connect(url, ssl=site.trust, additional_headers={"Cookie": cookie}, proxy=None, **options)


@pytest.mark.parametrize("cookie", ["", "__Host-tableref=made-up"])
def test_without_a_token_every_route_and_socket_is_shut(site, cookie):
    site.pair("player")
    routes = [*((method, path) for _, method, path in every_route(site.app)), ("GET", "/nowhere")]
    assert len(routes) > 150
    assert site.statuses(routes, cookie) == dict.fromkeys(routes, 401)
    for path in SOCKETS:
        with pytest.raises(InvalidStatus, match="403"), dial(site, path, cookie):
            pass


@pytest.mark.parametrize("role", ["player", "screen", "camera"])
def test_only_the_host_chooses_a_source_opens_a_path_or_deletes(site, role):
    cookie, routes = site.pair(role), list(every_route(site.app))
    hosts = re.compile(
        r"/api/(source(?!/off)|setup|phones|invitations|decks|deleted|lessons|row/forget)"
        r"|/(setup|phones|privacy)|/api/children/|/train/"
    )
    refused = [(method, path) for _, method, path in routes if method == "DELETE" or hosts.match(path)]
    refused += [("POST", "/api/games"), ("POST", "/api/privacy")]
    refused = [(method, path) for method, path in refused if method != "OPTIONS"]
    assert site.statuses(refused, cookie) == dict.fromkeys(refused, 403)
    with pytest.raises(InvalidStatus, match="403"), dial(site, "/api/live/setup", cookie):
        pass
    assert site.ask("GET", "/api/state", cookie).status == (403 if role == "camera" else 200)
    assert ALLOWED[role] <= {endpoint for endpoint, *_ in routes} | set(SOCKETS)


def test_a_token_is_no_use_from_another_site_or_by_another_name(site):
    cookie = site.pair("player")
    for headers in ({"Host": "elsewhere.example"}, {"Origin": "https://elsewhere.example"}, {"Origin": "null"}):
        assert site.ask("GET", "/api/state", cookie, **headers).status == 403
    with pytest.raises(InvalidStatus, match="403"), dial(site, "/api/live", cookie, origin="https://elsewhere.example"):
        pass


def test_revoking_cuts_an_open_socket_and_the_code_that_it_used(site):
    code, cookie = site.app.pairings.invite("player"), site.pair("player")
    with dial(site, "/api/live/game", cookie) as viewer:
        viewer.send("next")
        assert "game" in json.loads(viewer.recv(timeout=60))
        create_app(site.app).test_client().delete(f"/api/phones/{site.app.pairings.all[0].id}")
        viewer.send("next")
        with pytest.raises(ConnectionClosed):
            viewer.recv(timeout=60)
    assert [site.ask("GET", path, cookie).status for path in ("/api/state", f"/join?code={code}")] == [401, 401]


def test_guessing_is_stopped_after_five_tries(site):
    code = site.app.pairings.invite("player")
    tries = [site.ask("GET", f"/join?code={each}").status for each in (*"abcde", code)]
    assert tries == [401] * 5 + [429]


def test_the_cookie_and_the_pages_are_locked_down(site):
    joined = site.ask("GET", f"/join?code={site.app.pairings.invite('screen')}")
    assert {"Secure", "HttpOnly", "SameSite=Lax"} <= set(joined.headers["Set-Cookie"].split("; "))
    cookie = joined.headers["Set-Cookie"].split(";")[0]
    page = site.ask("GET", joined.headers["Location"], cookie)
    assert re.fullmatch(r"([a-z-]+ '(self|none)'(; |$))+", page.headers["Content-Security-Policy"])
    assert page.headers["Cache-Control"] == "no-store"
    script = site.ask("GET", re.search(r'src="(\S+\.js)"', page.content.decode())[1], cookie)
    assert script.headers["Content-Security-Policy"] == page.headers["Content-Security-Policy"]
    assert (script.status, "immutable" in script.headers["Cache-Control"]) == (200, True)


def test_limits_on_what_a_phone_sends(site):
    cookie = site.pair("player")
    assert b"larger than 16 MB" in site.ask("POST", "/api/game/move", cookie, b" " * 16_000_001).content
    assert b"larger than 100,000" in site.ask("POST", "/api/game/move", cookie, b" " * 100_001).content
    with dial(site, "/api/live", cookie) as viewer:
        viewer.send("x" * 1025)
        with pytest.raises(ConnectionClosed, match="too big"):
            viewer.recv(timeout=60)


def test_a_flood_of_messages_or_requests_is_refused_and_others_are_served(site, monkeypatch):
    flooder, other = site.pair("player"), site.pair("player")
    monkeypatch.setattr("referee.core.limits.MESSAGES_A_SECOND", 1)
    with dial(site, "/api/live/game", other) as viewer:
        viewer.socket.sendall(b"\x81\x80\0\0\0\0" * 200)
        with pytest.raises(ConnectionClosed, match="at most 1 messages a second"):
            list(iter(viewer.recv, None))
    monkeypatch.setattr("referee.core.limits.GUEST_REQUESTS_A_SECOND", 0.2)
    assert 429 in (site.ask("GET", "/api/game", flooder).status for _ in range(50))
    assert site.ask("GET", "/api/game", other).status == 200


def test_nothing_listens_for_phones_until_they_are_on_or_after_they_are_off(site):
    assert site.lan.urls == []
    port = urlsplit(site.lan_url).port
    site.lan.switch(on=False)
    with socket.create_server(("127.0.0.1", port)):
        assert site.lan.urls == []


def test_phones_follow_the_computer_onto_a_network(site, monkeypatch):
    joined = []
    monkeypatch.setattr(addresses, "home_addresses", lambda: joined)
    site.lan.switch(on=True)
    assert "hotspot" in str(site.lan.problem)
    joined.append("127.0.0.1")
    assert eventually(lambda: site.lan.urls and not site.lan.problem)


def test_the_flag_turns_phones_on(launch):
    assert re.match(r"Phones are on at https://127\.0\.0\.1:\d+\.", launch("--lan").stdout.readline())


def test_a_certificate_is_kept_private_and_made_again_only_when_damaged(tmp_path):
    first = (path := certificate_for("127.0.0.1", tmp_path)).read_bytes()
    assert certificate_for("127.0.0.1", tmp_path).read_bytes() == first
    assert not path.stat().st_mode & (stat.S_IRGRP | stat.S_IROTH)
    path.write_bytes(first[:-80])
    assert certificate_for("127.0.0.1", tmp_path).read_bytes().endswith(b"-----END PRIVATE KEY-----\n")


def test_while_phones_are_being_turned_off_a_paired_one_is_not_told_to_pair_again(site, monkeypatch):
    cookie, url = site.pair("player"), site.lan_url
    monkeypatch.setattr(type(site), "lan_url", url)
    monkeypatch.setattr(site.lan, "_adjust", lambda: None)
    site.lan.switch(on=False)
    assert site.ask("GET", "/api/state", cookie).status == 503
    monkeypatch.undo()


def test_neither_a_new_camera_phone_nor_the_demo_undoes_the_off_switch(site):
    host = create_app(site.app).test_client()
    host.post("/api/source/off")
    cookie = site.pair("camera")
    answer = json.loads(site.ask("POST", "/api/frames", cookie).content)
    assert answer == {"wanted": False, "off": True, "checks": None, "held": [], "slaps": None}
    host.post("/api/source/on")
    assert json.loads(site.ask("POST", "/api/frames", cookie).content)["wanted"]
    for switch in ("off", "demo"):
        host.post(f"/api/source/{switch}")
    assert host.post("/api/setup/previews").status_code == 409


@pytest.mark.parametrize("way", ["removed", "made a player's"])
def test_a_phone_that_is_no_longer_a_camera_is_not_the_chosen_one_and_no_other_films(site, way):
    host = create_app(site.app).test_client()
    site.pair("camera")
    cookie = site.pair("camera")
    spare, chosen = (each.id for each in site.app.pairings.all)
    host.delete(f"/api/phones/{spare}")
    assert (site.app.sources.phone, site.app.sources.off) == (chosen, False)
    if way == "removed":
        host.delete(f"/api/phones/{chosen}")
    else:
        site.ask("GET", f"/join?code={site.app.pairings.invite('player')}", cookie)
    stored = CameraSettingsFile(site.app.folder).current
    assert (site.app.sources.off, stored.off, stored.phone) == (True, True, None)
    host.post("/api/source/on")
    assert "No camera was found" in eventually(lambda: host.get("/api/state").json["source"]["problem"])


def test_a_chosen_phone_that_is_no_longer_paired_is_forgotten_at_the_start(tmp_path):
    CameraSettingsFile(tmp_path).update(phone="0123456789ab")
    with closing(App(tmp_path)) as app:
        assert (app.sources.phone, app.camera.current.phone, app.camera.current.off) == (None, None, True)
