"""The family's decks, one file each in the data folder. Every deck of a game helps to name its cards, as ours does."""

import secrets
import threading
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from msgspec import Struct

from referee.core.game import Setup
from referee.core.messages import Message, message_of
from referee.core.vocabulary import Vocabulary
from referee.games.registry import rulebook
from tabletop.decks.deck import Deck, DeckError, DeckPicture, usual_name
from tabletop.decks.file import read_deck, write_deck
from tabletop.decks.ours import our_examples
from tabletop.decks.proposals import NameProposer
from tabletop.errors import NotFound
from tabletop.storage.files import stamp_of
from tabletop.storage.settings_file import SettingsFile
from tabletop.weights import namer_of
from vision.recognition.appearance import CardAppearance
from vision.recognition.namer import BEYOND_DOUBT, Namer


class DecksInUse(Struct, frozen=True):
    """The content of `decks.json`: which of a game's decks is in use, and so gives the order of its colours."""

    version: int = 1
    in_use: dict[str, str] = {}
    """A deck's id, by game."""


class DeckStore:
    """The family's decks, for any thread. A method that raises `DeckError` has changed nothing."""

    def __init__(self, folder: Path, *, with_ours: bool = True) -> None:
        self._folder = folder / "decks"
        self._with_ours = with_ours
        self._lock = threading.RLock()  # a change reads, edits and writes
        self._namers: dict[str, Namer] = {}
        self.decks: dict[str, Deck] = {}
        """By id, the last to be changed last. A change replaces the dict, so any thread may read it."""
        self._problems: list[Message] = []
        self._choices = SettingsFile(folder / "decks.json", DecksInUse(), Message("the decks in use"))
        for path in sorted(self._folder.glob("*.deck"), key=lambda each: stamp_of(each) or ()):
            try:
                self.decks[path.stem] = read_deck(path)
            except DeckError as error:
                self._problems.append(message_of(error))

    @property
    def problems(self) -> list[Message]:
        """What is wrong with files that cannot be read, and are left as they are."""
        return [*self._problems, *filter(None, [self._choices.problem])]

    def deck(self, deck_id: str) -> Deck:
        if (deck := self.decks.get(deck_id)) is None:
            raise NotFound(Message("That deck is no longer here."))
        return deck

    def add(self, deck: Deck) -> str:
        """Store a deck, and return its id. A deck that is here already is not added again."""
        with self._lock:
            same = (deck_id for deck_id, each in self.decks.items() if each == deck and deck.pictures)
            deck_id = next(same, secrets.token_hex(6))
            self._store(deck_id, deck)
            return deck_id

    def change(self, deck_id: str, edit: Callable[[Deck], Deck]) -> None:
        with self._lock:
            self._store(deck_id, edit(self.deck(deck_id)))

    def remove(self, deck_id: str) -> None:
        with self._lock:
            self.deck(deck_id)
            path = self._path(deck_id)
            try:
                path.unlink(missing_ok=True)
            except OSError as error:
                raise DeckError(
                    Message("{path} cannot be removed ({cause})", path=path, cause=error.strerror)
                ) from error
            self._publish(deck_id, None)

    def put_back(self, deck_id: str, deck: Deck, *, in_use: bool) -> None:
        """Undo `remove`."""
        with self._lock:
            self._store(deck_id, deck)
            if in_use:
                self.use(deck_id)

    def in_use(self, game: str) -> str | None:
        """Return the id of the deck that the family chose, or else of the one that was changed last.

        A blank deck is in use only while there is no other.
        """
        decks = [deck_id for deck_id, deck in self.of_game(game).items() if not deck.is_blank] or [*self.of_game(game)]
        chosen = self._choices.current.in_use.get(game)
        return chosen if chosen in decks else next(reversed(decks), None)

    def is_in_use(self, deck_id: str) -> bool:
        return deck_id == self.in_use(self.deck(deck_id).game or "")

    def use(self, deck_id: str) -> None:
        """Put a deck in use, until another of its game is chosen."""
        with self._lock:
            if game := self.deck(deck_id).game:
                self._choose({game: deck_id})
                self._namers = {}

    def record_in_use(self) -> None:
        """Note the decks that are in use by their age alone, which any edit or a copy of the folder would change."""
        choices = {
            deck.game: deck_id
            for deck_id, deck in self.decks.items()
            if deck.game and deck_id == self.in_use(deck.game)
        }
        if not choices.items() <= self._choices.current.in_use.items():
            self._choose(choices)

    def of_game(self, game: str) -> dict[str, Deck]:
        return {deck_id: deck for deck_id, deck in self.decks.items() if deck.game == game}

    def is_taught(self, game: str) -> bool:
        return any(deck.pictures for deck in self.of_game(game).values())

    def is_whole(self, game: str) -> bool:
        """Return whether about as many cards have been taught as a box of the game has."""
        labels = {deck.spelt(each.label) for deck in self.of_game(game).values() for each in deck.pictures}
        return bool(labels) and self.vocabulary(game).is_whole(labels)

    def pictures(self, game: str) -> list[DeckPicture]:
        """Return the pictures of all a game's decks, with their names spelt as its rules spell them."""
        return [picture for deck in self.of_game(game).values() for picture in deck.for_game(game).pictures]

    def namer(self, game: str) -> Namer:
        """Return what names a game's cards. It is the same object until a deck changes."""
        with self._lock:
            if game not in self._namers:
                taught = [picture.example for picture in self.pictures(game)]
                ours = our_examples(game) if self._with_ours else ()
                self._namers[game] = namer_of([*taught, *ours], whole=not taught or self.is_whole(game))
            return self._namers[game]

    def propose(self, game: str, portrait: np.ndarray) -> dict[str, str]:
        """Return a word for each trait that can be read off a card, by the trait's name."""
        return NameProposer(self.vocabulary(game), self.pictures(game)).propose(CardAppearance.of(portrait))

    def colours(self, game: str) -> tuple[str, ...]:
        """Return the colours of the game's deck that is in use, if it has its own."""
        deck = self.decks.get(self.in_use(game) or "")
        return deck.colours if deck else ()

    def vocabulary(self, game: str) -> Vocabulary:
        vocabulary = rulebook(game).vocabulary
        assert vocabulary
        return vocabulary.with_colours(self.colours(game))

    def with_colours(self, setup: Setup) -> Setup:
        """Return a set-up with the deck's colours, unless it names others."""
        asked = any(option.name == "colours" for option in rulebook(setup.game).mode(setup.mode).options)
        colours = self.colours(setup.game)
        return replace(setup, options={"colours": colours, **setup.options}) if asked and colours else setup

    def teach(self, deck_id: str, pictures: Sequence[DeckPicture]) -> None:
        """Add pictures. Those of the very same cards that were taught by other names take the new ones."""
        same = namer_of([picture.example for picture in pictures])

        def corrected(old: DeckPicture) -> DeckPicture:
            return old.called(same.label(old.example.face, BEYOND_DOUBT) or old.label)

        with self._lock:
            deck = self.deck(deck_id)
            self._store(deck_id, deck.with_pictures(*map(corrected, deck.pictures), *pictures))
            for other_id, other in self.of_game(deck.game or "").items():
                if other.colours == deck.colours and (fixed := tuple(map(corrected, other.pictures))) != other.pictures:
                    self._store(other_id, replace(other, pictures=fixed))

    def rename(self, deck_id: str, picture: DeckPicture, typed: str) -> None:
        """Give a picture another name, and with it its copies, but not the other cards that had the same name."""
        deck = self.deck(deck_id)
        namesakes = [each for each in deck.pictures if deck.spelt(each.label) == deck.spelt(picture.label)]
        copies = [picture]
        for copy in copies:  # it grows, since two copies may each be more like a third
            same = namer_of([copy.example])
            copies += [each for each in namesakes if each not in copies and same.label(each.example.face, BEYOND_DOUBT)]
        self.teach(deck_id, [each.called(deck.spelt(typed)) for each in copies])

    def teach_game(self, game: str, picture: DeckPicture) -> None:
        """Teach a card to the game's deck that is in use, or to a new one."""
        with self._lock:
            deck_id = self.in_use(game) or self.add(Deck(str(usual_name(game)), game))
            self.teach(deck_id, [picture])

    def _path(self, deck_id: str) -> Path:
        return self._folder / f"{deck_id}.deck"

    def _store(self, deck_id: str, deck: Deck) -> None:
        self.record_in_use()
        write_deck(self._path(deck_id), deck)
        self._publish(deck_id, deck)

    def _publish(self, deck_id: str, deck: Deck | None) -> None:
        others = {key: each for key, each in self.decks.items() if key != deck_id}
        self.decks = {**others, deck_id: deck} if deck else others
        self._namers = {}
        self.record_in_use()

    def _choose(self, choices: dict[str, str]) -> None:
        self._choices.change_quietly(lambda old: DecksInUse(in_use=old.in_use | choices))
