"""The phones and screens that the host has let in, and the codes that let them in."""

import hashlib
import secrets
import threading
import time
from collections import deque
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from referee.core import limits
from tabletop.storage.entries import Time
from tabletop.storage.settings_file import SettingsFile
from tabletop.storage.table_settings import HintsAfter

VERSION = 2
PAIRING_LASTS = timedelta(days=90)
CODE_LASTS_S = 600
_WARNING_S = 180  # left on a code that is still shown, for getting past the browser's warning
_DIGITS = 8  # few enough for a TV's remote. At the rates below, guessing has two chances in a million for each code
_MISSES_EACH, _MISSES_IN_ALL, _MISS_LASTS_S = 5, 20, 60
_HERE_S = 5
Role = Literal["camera", "player", "screen"]


class PairingError(Exception):
    """The message says why, and what to do."""


class TooManyTries(PairingError):
    def __init__(self) -> None:
        super().__init__("Too many wrong codes were tried. Wait a minute, and try again.")


class Guest(Struct, frozen=True):
    id: str
    role: Role
    device: str
    token_sha256: str
    paired: Time
    player: str | None = None
    hints_after_s: HintsAfter = None
    """Its private hints. None is none."""


class _Stored(Struct, frozen=True):
    version: int = VERSION
    guests: tuple[Guest, ...] = ()
    on_at_start: bool = False


class _GuestsFile(SettingsFile[_Stored]):
    """Its markers are the ids of removed phones, and `off`."""

    def _markers(self, saved: _Stored, wanted: _Stored) -> set[str]:
        removed = {each.id for each in saved.guests} - {each.id for each in wanted.guests}
        return {each for each in removed if each.isalnum()} | (set() if wanted.on_at_start else {"off"})

    def _with_markers(self, stored: _Stored, markers: set[str]) -> _Stored:
        guests = tuple(each for each in stored.guests if each.id not in markers)
        return replace(stored, guests=guests, on_at_start=stored.on_at_start and "off" not in markers)


class Guests:
    """For any thread. A change may raise `SettingsError`."""

    def __init__(self, folder: Path, clock_s: Callable[[], float] = time.monotonic) -> None:
        self._file = _GuestsFile(folder / "phones.json", _Stored(), VERSION, "paired phones")
        self._clock_s, self._lock = clock_s, threading.Lock()
        self._codes: dict[str, tuple[Role, float]] = {}
        self._misses: deque[tuple[float, str]] = deque(maxlen=_MISSES_IN_ALL)
        self._seen_s: dict[str, float] = {}

    @property
    def problem(self) -> str | None:
        return self._file.problem

    @property
    def all(self) -> tuple[Guest, ...]:
        return tuple(each for each in self._file.current.guests if datetime.now(UTC) - each.paired < PAIRING_LASTS)

    @property
    def on_at_start(self) -> bool:
        """Whether the host has chosen that phones come on by themselves after a restart."""
        return self._file.current.on_at_start

    def set_on_at_start(self, *, on: bool) -> None:
        if on != self.on_at_start:
            self._file.change(lambda old: replace(old, on_at_start=on), regardless=not on)

    def holder(self, token: str | None) -> Guest | None:
        """Asking counts as a sign of life."""
        digest = _digest(token or "")
        guest = next(
            (each for each in self.all if secrets.compare_digest(each.token_sha256.encode(), digest.encode())), None
        )
        if guest:
            self._seen_s[guest.id] = self._clock_s()
        return guest

    def is_here(self, guest: Guest) -> bool:
        return guest.id in self._seen_s and self._clock_s() - self._seen_s[guest.id] < _HERE_S

    def invite(self, role: Role) -> str:
        """The same code until it is about to run out. A camera's serves once."""
        with self._lock:
            now_s = self._clock_s()
            self._codes = {code: each for code, each in self._codes.items() if now_s <= each[1]}
            fresh = (
                code for code, (its, until_s) in self._codes.items() if its == role and until_s - now_s > _WARNING_S
            )
            code = next(fresh, f"{secrets.randbelow(10**_DIGITS):0{_DIGITS}}")
            self._codes.setdefault(code, (role, now_s + CODE_LASTS_S))
            return code

    def withdraw_codes(self) -> None:
        with self._lock:
            self._codes = {}

    def pair(self, code: str, address: str, device: str, known: Guest | None = None) -> tuple[Guest, str]:
        """The guest and its token. One that is `known` changes its role. Raises `PairingError`."""
        with self._lock:
            role, token = self._role_of(code, address), secrets.token_urlsafe(32)
            guest = Guest(secrets.token_hex(6), role, device, _digest(token), datetime.now(UTC))
            guest = replace(guest, id=known.id, player=known.player) if known else guest
            if len(others := [each for each in self.all if each.id != guest.id]) >= limits.GUESTS:
                raise PairingError(
                    f"{limits.GUESTS} phones are paired already. Remove one on the laptop, under Phones."
                )
            self._file.change(lambda old: replace(old, guests=(*others, guest)))
            if role == "camera":
                self._codes = {code: each for code, each in self._codes.items() if each[0] != role}
            return guest, token

    def change(self, guest_id: str, edit: Callable[[Guest], Guest]) -> None:
        with self._lock:
            guests = tuple(edit(each) if each.id == guest_id else each for each in self.all)
            self._file.change(lambda old: replace(old, guests=guests))

    def revoke(self, guest_id: str) -> None:
        """The codes go too, since it has seen one."""
        with self._lock:
            self._codes, others = {}, tuple(each for each in self.all if each.id != guest_id)
            self._file.change(lambda old: replace(old, guests=others), regardless=True)

    def _role_of(self, typed: str, address: str) -> Role:
        now_s, code = self._clock_s(), "".join(filter(str.isalnum, typed)).encode(errors="replace")
        lately = [who for when_s, who in self._misses if now_s - when_s < _MISS_LASTS_S]
        if len(lately) >= _MISSES_IN_ALL or lately.count(address) >= _MISSES_EACH:
            raise TooManyTries
        for right, (role, until_s) in self._codes.items():
            if now_s <= until_s and secrets.compare_digest(code, right.encode()):
                return role
        self._misses.append((now_s, address))
        raise PairingError("That code is wrong, or too old. Scan or type the one that the laptop shows now.")


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
