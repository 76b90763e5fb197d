from datetime import timedelta

import pytest

from tabletop.storage import guests as module
from tabletop.storage.guests import Guests, PairingError, TooManyTries
from tabletop.storage.settings_file import SettingsError


@pytest.fixture
def guests(tmp_path, clock):
    return Guests(tmp_path, lambda: clock().timestamp())


def pair(guests, role="player", address="a"):
    return guests.pair(guests.invite(role), address, "iPhone")


def test_a_pairing_outlasts_a_restart_and_its_token_is_not_stored(guests, tmp_path):
    guest, token = pair(guests)
    assert Guests(tmp_path).holder(token) == guest
    assert token not in (tmp_path / "phones.json").read_text()


def test_players_share_a_code_for_ten_minutes_and_a_cameras_serves_once(guests, clock):
    code, cameras = guests.invite("player"), guests.invite("camera")
    roles = [guests.pair(each, "a", "TV")[0].role for each in (code, f"{code[:4]} {code[4:]}", cameras)]
    assert roles == ["player", "player", "camera"]
    with pytest.raises(PairingError, match="wrong, or too old"):
        guests.pair(cameras, "a", "TV")
    clock.wait(500)
    assert (guests.invite("player") != code, guests.pair(code, "a", "TV")[0].role) == (True, "player")
    clock.wait(101)
    with pytest.raises(PairingError, match="wrong, or too old"):
        guests.pair(code, "a", "TV")


def test_guesses_from_many_addresses_add_up_and_are_forgiven_after_a_minute(guests, clock):
    for address in range(20):
        with pytest.raises(PairingError, match="wrong, or too old"):
            guests.pair("é\ud800", str(address), "TV")
    with pytest.raises(TooManyTries):
        pair(guests)
    clock.wait(61)
    assert pair(guests)[0].role == "player"


def test_pairings_are_limited_in_number_and_age(guests, monkeypatch):
    monkeypatch.setattr("referee.core.limits.GUESTS", 1)
    _, token = pair(guests)
    with pytest.raises(PairingError, match="paired already"):
        pair(guests)
    monkeypatch.setattr(module, "PAIRING_LASTS", timedelta(0))
    assert guests.holder(token) is None


def test_a_full_disk_does_not_keep_a_revoked_phone_in(guests, monkeypatch):
    def full(*_, **__):
        raise OSError(28, "No space left on device")

    guest, token = pair(guests)
    monkeypatch.setattr("tabletop.storage.settings_file.write_whole", full)
    with pytest.raises(SettingsError, match="The change holds"):
        guests.revoke(guest.id)
    assert guests.holder(token) is None
