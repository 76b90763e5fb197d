from datetime import timedelta

import pytest

from tabletop.storage import pairings as module
from tabletop.storage.pairings import PairingError, PairingStore, TooManyTries
from tabletop.storage.settings_file import SettingsError


@pytest.fixture
def pairings(tmp_path, clock):
    return PairingStore(tmp_path, lambda: clock().timestamp())


def pair(pairings, role="player", address="a"):
    return pairings.pair(pairings.invite(role), address, "iPhone")


def test_a_pairing_outlasts_a_restart_and_its_token_is_not_stored(pairings, tmp_path):
    pairing, token = pair(pairings)
    assert PairingStore(tmp_path).authenticate(token) == pairing
    assert token not in (tmp_path / "phones.json").read_text()


def test_players_share_a_code_for_ten_minutes_and_a_cameras_serves_once(pairings, clock):
    code, cameras = pairings.invite("player"), pairings.invite("camera")
    roles = [pairings.pair(each, "a", "TV")[0].role for each in (code, f"{code[:4]} {code[4:]}", cameras)]
    assert roles == ["player", "player", "camera"]
    with pytest.raises(PairingError, match="wrong, or too old"):
        pairings.pair(cameras, "a", "TV")
    clock.wait(500)
    assert (pairings.invite("player") != code, pairings.pair(code, "a", "TV")[0].role) == (True, "player")
    clock.wait(101)
    with pytest.raises(PairingError, match="wrong, or too old"):
        pairings.pair(code, "a", "TV")


def test_guesses_from_many_addresses_add_up_and_are_forgiven_after_a_minute(pairings, clock):
    for address in range(20):
        with pytest.raises(PairingError, match="wrong, or too old"):
            pairings.pair("é\ud800", str(address), "TV")
    with pytest.raises(TooManyTries):
        pair(pairings)
    clock.wait(61)
    assert pair(pairings)[0].role == "player"


def test_pairings_are_limited_in_number_and_age(pairings, monkeypatch):
    monkeypatch.setattr("referee.core.limits.GUESTS", 1)
    _, token = pair(pairings)
    with pytest.raises(PairingError, match="paired already"):
        pair(pairings)
    monkeypatch.setattr(module, "PAIRING_LASTS", timedelta(0))
    assert pairings.authenticate(token) is None


def test_a_full_disk_does_not_keep_a_revoked_phone_in(pairings, monkeypatch):
    def full(*_, **__):
        raise OSError(28, "No space left on device")

    pairing, token = pair(pairings)
    monkeypatch.setattr("tabletop.storage.settings_file.write_whole", full)
    with pytest.raises(SettingsError, match="The change holds"):
        pairings.revoke(pairing.id)
    assert pairings.authenticate(token) is None
