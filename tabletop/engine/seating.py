"""The seats of the game on the table: those that were placed, and proposals for the rest."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from referee.core.messages import Message, sentences
from referee.core.seats import Box, Seat, clock_between, crowded, evenly_seated, hours_apart
from referee.observation.hands import HandsState
from referee.observation.layout import Layout
from referee.observation.table import TableState
from tabletop.storage.settings_file import SettingsError
from tabletop.storage.table_settings import TableSettingsFile

_REACHING_S = 2.0  # a player who is called to their seat reached in within this
_OTHER_HAND_S = 0.6  # is waited for: less seats a player by one arm, and more is slower
_ANOTHER_SEAT_HOURS = 1.0  # less takes the last player's arm for the next one's, and more ignores a close neighbour


class Seating:
    """Where one game's players sit."""

    def __init__(self, settings: TableSettingsFile, game_id: str, players: Sequence[str]) -> None:
        self._settings = settings
        self._game_id = game_id
        self._players = tuple(players)
        known = {seat.name: seat for seat in settings.current.seats}
        self.seats = tuple(known.get(seat.name, seat) for seat in evenly_seated(players))
        if crowded(self.seats):
            self.seats = evenly_seated(players)
        self.ready = settings.current.seated_game == game_id
        """Until the players have dealt and said so, the seats are a draft, and nothing is ruled on."""
        self._without_pile: set[str] = set()
        self._guessed_areas: set[Box | None] = set()
        """Those that were proposed with no pile to go by."""
        self.calling: tuple[str, ...] = ()
        """Who is still to reach in, in turn."""
        self.starting = False
        """Whether play begins by itself, once all have reached in and their hands have left."""
        self._called_s: float | None = None

    def place(self, seats: Sequence[Seat], *, ready: bool) -> None:
        """Take the players' own seats, and store them if they are `ready`. Raises `SettingsError`."""
        if sorted(seat.name for seat in seats) != sorted(self._players):
            raise SettingsError(Message("Give one seat for each player of the game that is on the table."))
        ordered = tuple(sorted(seats, key=lambda seat: self._players.index(seat.name)))
        self._settings.check(lambda settings: settings.with_seats(ordered, None))
        if ready:
            if problem := crowded(ordered):
                raise SettingsError(sentences(problem, Message("Move one of them.")))
            self._settings.change(lambda settings: settings.with_seats(ordered, self._game_id))
        self._without_pile = {
            new.name
            for old, new in zip(self.seats, ordered, strict=True)
            if new.area and not new.pile and (old.pile or old.name in self._without_pile)
        }
        self.seats = ordered
        self.ready = ready
        self.calling = ()
        self.starting = False

    def call(self, *, then_start: bool = False) -> None:
        """Ask each player in turn to reach in."""
        self.ready = False
        self.starting = then_start
        self.calling = self._players
        self._called_s = None

    def propose(self, table: TableState, *, dealing: bool) -> None:
        """Propose what is missing. Piles are known by lying alone near a seat, as they do at the deal."""
        if table.clear or self.ready:  # in play, hands may rest on the table throughout
            pileless = [seat for seat in self.seats if seat.pile is None and seat.name not in self._without_pile]
            wanting = [seat for seat in self.seats if seat.area is None or (dealing and seat in pileless)]
            self.seats = tuple(self._proposed(seat, table.layout) if seat in wanting else seat for seat in self.seats)
            if self.starting and not self.calling:
                self.starting = False
                with suppress(SettingsError):  # the seats stay a draft, and the tap that confirms them says why
                    self.place(self.seats, ready=True)

    def _proposed(self, seat: Seat, layout: Layout) -> Seat:
        """Return a seat with what it lacks. An area that was only guessed is proposed again, beside the pile."""
        if seat.area and seat.area not in self._guessed_areas:
            return seat.proposed(layout)
        afresh = replace(seat, area=None).proposed(layout)
        if afresh.pile:
            return afresh
        self._guessed_areas.add(area := seat.area or afresh.area)
        return replace(seat, area=area)

    def update_calling(self, hands: HandsState) -> None:
        """Seat the player who was called between the first arms to come to rest since then."""
        time_s = hands.time_s
        if self._called_s is None:
            self._called_s = time_s
        contacts = hands.contacts_between(time_s - _REACHING_S, time_s)
        taken = [seat.clock for seat in self.seats if seat.name not in self.calling]
        landed = [
            contact
            for contact in contacts
            if contact.landed_s > self._called_s
            and contact.outward
            and all(hours_apart(contact.clock, clock) >= _ANOTHER_SEAT_HOURS for clock in taken)
        ][:2]
        if landed and time_s > landed[0].landed_s + _OTHER_HAND_S:
            placed = Seat(self.calling[0], round(clock_between(landed[0].clock, landed[-1].clock), 1))
            self.seats = tuple(placed if seat.name == placed.name else seat for seat in self.seats)
            self.calling = self.calling[1:]
            self._called_s = time_s
