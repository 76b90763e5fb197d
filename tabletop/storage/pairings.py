"""The phones and screens that the host has let in, and the codes that let them in."""

import hashlib
import secrets
import time
from collections import deque
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from referee.core import limits
from referee.core.messages import Message
from tabletop.storage.entries import Time
from tabletop.storage.settings_file import SettingsFile
from tabletop.storage.table_settings import HintsAfter

VERSION = 2
PAIRING_LASTS = timedelta(days=90)
CODE_LASTS_S = 600  # longer gives a guesser more tries
_WARNING_S = 180  # left on a code that is still shown, for getting past the browser's warning
_DIGITS = 8  # few enough for a TV's remote. At the rates below, guessing has two chances in a million for each code
_MISSES_EACH = 5
_MISSES_IN_ALL = 20
_MISS_LASTS_S = 60
_HERE_S = 5  # since its last request; shorter shows a phone on weak Wi-Fi as gone
Role = Literal["camera", "player", "screen"]


class PairingError(Exception):
    """A phone is not let in. The message says why, and what to do."""


class TooManyTries(PairingError):
    """No code is checked for a while."""


class Pairing(Struct, frozen=True):
    """A paired phone or screen."""

    id: str
    role: Role
    device: str
    token_sha256: str
    paired: Time
    player: str | None = None
    hints_after_s: HintsAfter = None
    """Its private hints. None is none."""


class PairingList(Struct, frozen=True):
    """The content of `phones.json`."""

    version: int = VERSION
    guests: tuple[Pairing, ...] = ()
    on_at_start: bool = False
    """Whether the host has chosen that phones come on by themselves after a restart."""


class PairingStore(SettingsFile[PairingList]):
    """Pairs phones and screens, and keeps `phones.json`. Its markers are the ids of removed phones, and `off`.

    The file's lock guards the codes too, so that a camera's serves only once.
    """

    def __init__(self, folder: Path, clock_s: Callable[[], float] = time.monotonic) -> None:
        super().__init__(folder / "phones.json", PairingList(), Message("paired phones"))
        self._clock_s = clock_s
        self._codes: dict[str, tuple[Role, float]] = {}
        """Each with its role, and when it runs out."""
        self._misses: deque[tuple[float, str]] = deque(maxlen=_MISSES_IN_ALL)
        self._seen_s: dict[str, float] = {}

    @property
    def all(self) -> tuple[Pairing, ...]:
        return tuple(each for each in self.current.guests if datetime.now(UTC) - each.paired < PAIRING_LASTS)

    @property
    def camera_ids(self) -> set[str]:
        return {each.id for each in self.all if each.role == "camera"}

    def set_on_at_start(self, *, on: bool) -> None:
        if on != self.current.on_at_start:
            self.update(on_at_start=on, regardless=not on)

    def authenticate(self, token: str | None) -> Pairing | None:
        """Return the pairing with this token. Asking counts as a sign of its life."""
        digest = _digest(token or "").encode()
        for pairing in self.all:
            if secrets.compare_digest(pairing.token_sha256.encode(), digest):
                self._seen_s[pairing.id] = self._clock_s()
                return pairing
        return None

    def is_here(self, pairing: Pairing) -> bool:
        return pairing.id in self._seen_s and self._clock_s() - self._seen_s[pairing.id] < _HERE_S

    def invite(self, role: Role) -> str:
        """Return a code, which is the same until it is about to run out. A camera's serves once."""
        with self._lock:
            now_s = self._clock_s()
            self._codes = {code: each for code, each in self._codes.items() if now_s <= each[1]}
            for code, (its_role, until_s) in self._codes.items():
                if its_role == role and until_s - now_s > _WARNING_S:
                    return code
            code = f"{secrets.randbelow(10**_DIGITS):0{_DIGITS}}"
            self._codes.setdefault(code, (role, now_s + CODE_LASTS_S))
            return code

    def withdraw_codes(self) -> None:
        with self._lock:
            self._codes = {}

    def pair(self, code: str, address: str, device: str, known: Pairing | None = None) -> tuple[Pairing, str]:
        """Return the pairing and its token. One that is `known` changes its role. Raises `PairingError`."""
        with self._lock:
            role = self._role_of(code, address)
            token = secrets.token_urlsafe(32)
            pairing = Pairing(secrets.token_hex(6), role, device, _digest(token), datetime.now(UTC))
            if known:
                pairing = replace(pairing, id=known.id, player=known.player)
            if len(others := self._without(pairing.id)) >= limits.GUESTS:
                raise PairingError(
                    Message(
                        "{most} phones are paired already. Remove one on the laptop, under Phones.", most=limits.GUESTS
                    )
                )
            self.update(guests=(*others, pairing))
            if role == "camera":
                self._codes = {code: each for code, each in self._codes.items() if each[0] != role}
            return pairing, token

    def update_one(self, pairing_id: str, **fields: object) -> None:
        with self._lock:
            self.update(guests=tuple(replace(each, **fields) if each.id == pairing_id else each for each in self.all))

    def revoke(self, pairing_id: str) -> None:
        """Remove a pairing, and the codes too, since it has seen one."""
        with self._lock:
            self._codes = {}
            self.update(guests=self._without(pairing_id), regardless=True)

    def _without(self, pairing_id: str) -> tuple[Pairing, ...]:
        return tuple(each for each in self.all if each.id != pairing_id)

    def _role_of(self, typed: str, address: str) -> Role:
        now_s = self._clock_s()
        code = "".join(filter(str.isalnum, typed)).encode(errors="replace")
        lately = [who for when_s, who in self._misses if now_s - when_s < _MISS_LASTS_S]
        if len(lately) >= _MISSES_IN_ALL or lately.count(address) >= _MISSES_EACH:
            raise TooManyTries(Message("Too many wrong codes were tried. Wait a minute, and try again."))
        for right, (role, until_s) in self._codes.items():
            if now_s <= until_s and secrets.compare_digest(code, right.encode()):
                return role
        self._misses.append((now_s, address))
        raise PairingError(Message("That code is wrong, or too old. Scan or type the one that the laptop shows now."))

    def _markers(self, saved: PairingList, wanted: PairingList) -> set[str]:
        removed = {each.id for each in saved.guests} - {each.id for each in wanted.guests}
        return set(filter(str.isalnum, removed)) | (set() if wanted.on_at_start else {"off"})

    def _with_markers(self, stored: PairingList, markers: set[str]) -> PairingList:
        guests = tuple(each for each in stored.guests if each.id not in markers)
        return replace(stored, guests=guests, on_at_start=stored.on_at_start and "off" not in markers)


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
