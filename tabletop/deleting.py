"""Deletes games, replays, profiles, decks, pictures and their names, with all that belongs to each, into the trash."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import partial

from msgspec import structs

from referee.core.messages import Message, Plural
from referee.core.names import checked_name
from tabletop.decks.changes import relabellings, take_back
from tabletop.decks.deck import DeckPicture
from tabletop.decks.store import DeckStore
from tabletop.engine.engine import Engine
from tabletop.engine.referee import CameraReferee
from tabletop.engine.scorekeeper import Scorekeeper
from tabletop.evidence.replays.store import ReplayStore
from tabletop.storage.pairings import PairingStore
from tabletop.storage.table_settings import TableSettings, TableSettingsFile
from tabletop.storage.trash import Deletion, Trash
from tabletop.trainer.profile_store import ProfileStore


@dataclass
class SoftDeleter:
    """Deletes things so that they can be put back. For any thread.

    A method raises as the store does that it deletes from, and has then deleted nothing.
    """

    trash: Trash
    engine: Engine
    decks: DeckStore
    profiles: ProfileStore
    pairings: PairingStore

    def game(self, game_id: str) -> None:
        """Delete a game, its replays, and the names of those players who are in no other game."""

        def delete(deletion: Deletion, referee: CameraReferee) -> None:
            scorekeeper = referee.scorekeeper
            scorekeeper.record(game_id)  # raises before any file is moved
            on_table = game_id == scorekeeper.game_id
            _move_out(referee.replays.store, game_id, deletion)
            record, notes = scorekeeper.delete(game_id)
            put_back = partial(Scorekeeper.put_back, record=record, notes=notes, on_table=on_table)
            deletion.undo_steps.append(partial(self.engine.score, put_back))
            referee.forget_pictures(None if on_table else game_id)
            others = {name for game in scorekeeper.games() for name in game["players"]}
            self._forget(set(record.heading.setup.players) - others, referee.settings, deletion)

        with self.trash.deleting(Message("The game")) as deletion:
            self.engine.run(partial(delete, deletion))

    def replays(self) -> None:
        def delete(deletion: Deletion, referee: CameraReferee) -> None:
            _move_out(referee.replays.store, None, deletion)
            referee.forget_pictures()

        with self.trash.deleting(Message("Every replay")) as deletion:
            self.engine.run(partial(delete, deletion))

    def profile(self, child_id: str) -> None:
        child, records = self.profiles.profile(child_id)
        with self.trash.deleting(Message("{name}'s profile", name=child.name)) as deletion:
            self.profiles.delete(child_id)
            deletion.undo_steps.append(partial(self.profiles.merge, child, records))

    def deck(self, deck_id: str) -> None:
        deck = self.decks.deck(deck_id)
        in_use = self.decks.is_in_use(deck_id)
        with self.trash.deleting(Message('The deck "{name}"', name=deck.title)) as deletion:
            self.decks.remove(deck_id)
            deletion.undo_steps.append(partial(self.decks.put_back, deck_id, deck, in_use=in_use))

    def picture(self, deck_id: str, picture_id: str) -> None:
        change = partial(self.decks.change, deck_id)
        removed = [each for each in self.decks.deck(deck_id).pictures if each.id == picture_id]
        with self.trash.deleting(Message("The picture")) as deletion:
            change(lambda deck: replace(deck, pictures=tuple(each for each in deck.pictures if each.id != picture_id)))
            deletion.undo_steps.append(partial(change, lambda deck: deck.with_pictures(*removed)))

    def card_name(self, deck_id: str, picture: DeckPicture, typed: str) -> None:
        """Replace the name of a picture and its copies."""
        before = self.decks.decks
        self.decks.rename(deck_id, picture, typed)
        if changes := relabellings(before, self.decks.decks):
            summary = Plural(
                '{count} picture is now called "{name}".',
                '{count} pictures are now called "{name}".',
                len(changes),
                name=changes[0].new,
            )
            with self.trash.deleting(Message('The name "{name}"', name=picture.label), summary) as deletion:
                deletion.undo_steps.append(partial(take_back, self.decks, changes))

    def player_name(self, name: str, into: str) -> None:
        """Count one name's games for another. Its profile is renamed too, unless the other name has one."""
        children = {child.name: child for child, _ in self.profiles.children()}
        into = checked_name(into)
        summary = Message("{name}'s games now count for {into}.", name=name, into=into)
        with self.trash.deleting(Message('The name "{name}"', name=name), summary) as deletion:
            notes = self.engine.score(lambda each: each.standings().merge(name, into))
            deletion.undo_steps.append(partial(self.engine.score, lambda each: each.standings().store(notes)))
            if name in children and into not in children:
                self.profiles.rename(children[name].id, into)
                deletion.undo_steps.append(partial(self.profiles.rename, children[name].id, name))

    def _forget(self, names: Collection[str], settings: TableSettingsFile, deletion: Deletion) -> None:
        """Delete these players' seats, and which phones were theirs."""
        seats = [seat for seat in settings.current.seats if seat.name in names]

        def unseated(old: TableSettings) -> TableSettings:
            return structs.replace(old, seats=tuple(seat for seat in old.seats if seat.name not in names))

        def reseated(old: TableSettings) -> TableSettings:
            return structs.replace(old, seats=(*unseated(old).seats, *seats))

        if seats:
            deletion.undo_steps.append(partial(settings.change, reseated))
            settings.change_quietly(unseated)
        for pairing in (each for each in self.pairings.all if each.player in names):
            self.pairings.update_one(pairing.id, player=None)
            deletion.undo_steps.append(partial(self.pairings.update_one, pairing.id, player=pairing.player))


def _move_out(store: ReplayStore, game_id: str | None, deletion: Deletion) -> None:
    store.move_out(game_id, deletion.files)
    deletion.undo_steps.append(partial(store.move_in, game_id, deletion.files))
