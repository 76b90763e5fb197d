"""Deletes games, replays, profiles, decks and their pictures, with all that belongs to each, into the trash."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from functools import partial

from msgspec import structs

from tabletop.engine.desk import Desk
from tabletop.storage.data_folder import scratch_of
from tabletop.storage.guests import Guest, Guests
from tabletop.storage.settings_file import SettingsError
from tabletop.storage.table_settings import TableSettings
from tabletop.storage.trash import Deletion, Trash
from tabletop.trainer.roster import ProfileStore


class Deleter:
    """For any thread. Methods raise as the store does that they delete from, and have then deleted nothing."""

    def __init__(self, desk: Desk, profile_store: ProfileStore, guests: Guests) -> None:
        self._desk = desk
        self._profile_store = profile_store
        self._guests = guests
        self.trash = Trash(scratch_of(desk.folder))

    def game(self, game_id: str) -> None:
        """With its replays, and the names of those players who are in no other game."""
        desk, scorekeeper = self._desk, self._desk.scorekeeper
        record = scorekeeper.record(game_id)
        on_table = game_id == (scorekeeper.playing() or [None])[0]
        with self.trash.deleting("The game") as deletion:
            desk.archive.move_out(game_id, deletion.files)
            deletion.steps.append(partial(desk.archive.move_in, game_id, deletion.files))
            scorekeeper.delete(game_id)
            deletion.steps.append(partial(scorekeeper.put_back, record, on_table=on_table))
            desk.shelf.drop(None if on_table else game_id)
            desk.exhibits.drop()
            others = {name for game in scorekeeper.games() for name in game["players"]}
            self._forget(set(record.heading.setup.players) - others, deletion)

    def replays(self) -> None:
        with self.trash.deleting("Every replay") as deletion:
            self._desk.archive.move_out(None, deletion.files)
            deletion.steps.append(partial(self._desk.archive.move_in, None, deletion.files))
            self._desk.shelf.drop()
            self._desk.exhibits.drop()

    def profile(self, child_id: str) -> None:
        child, records = self._profile_store.profile(child_id)
        with self.trash.deleting(f"{child.name}'s profile") as deletion:
            self._profile_store.delete(child_id)
            deletion.steps.append(partial(self._profile_store.merge, child, records))

    def deck(self, deck_id: str) -> None:
        cupboard = self._desk.cupboard
        deck, in_use = cupboard.deck(deck_id), cupboard.is_in_use(deck_id)
        with self.trash.deleting(f'The deck "{deck.name}"') as deletion:
            cupboard.remove(deck_id)
            deletion.steps.append(partial(cupboard.put_back, deck_id, deck, in_use=in_use))

    def picture(self, deck_id: str, picture_id: str) -> None:
        change = partial(self._desk.cupboard.change, deck_id)
        removed = [each for each in self._desk.cupboard.deck(deck_id).pictures if each.id == picture_id]
        with self.trash.deleting("The picture") as deletion:
            change(lambda deck: replace(deck, pictures=tuple(each for each in deck.pictures if each.id != picture_id)))
            deletion.steps.append(partial(change, lambda deck: deck.with_pictures(*removed)))

    def _forget(self, names: Collection[str], deletion: Deletion) -> None:
        """Their seats, and which phones were theirs."""
        settings = self._desk.settings
        seats = [seat for seat in settings.current.seats if seat.name in names]

        def unseated(old: TableSettings) -> TableSettings:
            return structs.replace(old, seats=tuple(seat for seat in old.seats if seat.name not in names))

        def reseated(old: TableSettings) -> TableSettings:
            return structs.replace(old, seats=(*unseated(old).seats, *seats))

        def held_by(player: str | None, guest: Guest) -> Guest:
            return structs.replace(guest, player=player)

        if seats:
            deletion.steps.append(partial(settings.change, reseated))
            with suppress(SettingsError):  # it is stored once there is room
                settings.change(unseated, regardless=True)
        for guest in (each for each in self._guests.all if each.player in names):
            self._guests.change(guest.id, partial(held_by, None))
            deletion.steps.append(partial(self._guests.change, guest.id, partial(held_by, guest.player)))
