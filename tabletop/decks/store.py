"""The family's decks, one file each in the data folder. Every deck of a game helps to name its cards, as ours does."""

import secrets
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np

from referee.core.game import Setup
from referee.core.vocabulary import Vocabulary
from referee.games.registry import rulebook
from tabletop.decks.deck import Deck, DeckError, Picture
from tabletop.decks.file import read_deck, write_deck
from tabletop.decks.in_use import DecksInUse, DecksInUseFile
from tabletop.decks.ours import our_examples
from tabletop.storage.files import stamp_of
from tabletop.storage.settings_file import SettingsError
from tabletop.weights import namer_of
from vision.recognition.namer import BEYOND_DOUBT, Namer

_SAME_CARD = BEYOND_DOUBT + 1  # lower renames look-alikes


class NoSuchDeck(Exception):
    """Or no such batch of its cards."""


class DeckStore:
    """For any thread. A method that raises `DeckError` has changed nothing."""

    def __init__(self, folder: Path, *, with_ours: bool = True) -> None:
        self._folder, self._with_ours, self._lock = folder / "decks", with_ours, threading.RLock()
        self._namers: dict[str, Namer] = {}
        self._decks: dict[str, Deck] = {}
        self._problems: list[str] = []
        self._choices = DecksInUseFile(folder)
        for path in sorted(self._folder.glob("*.deck"), key=lambda each: stamp_of(each) or ()):
            try:
                self._decks[path.stem] = read_deck(path)
            except DeckError as error:
                self._problems.append(str(error))

    @property
    def decks(self) -> dict[str, Deck]:
        """By id, the last to be changed last."""
        return self._decks

    @property
    def problems(self) -> list[str]:
        """With files that cannot be read, and are left as they are."""
        return [*self._problems, *filter(None, [self._choices.problem])]

    def deck(self, deck_id: str) -> Deck:
        if (deck := self.decks.get(deck_id)) is None:
            raise NoSuchDeck("That deck is no longer here.")
        return deck

    def add(self, deck: Deck) -> str:
        """Returns its id. A deck that is here already is not added again."""
        with self._lock:
            same = (deck_id for deck_id, each in self.decks.items() if each == deck and deck.pictures)
            self._store(deck_id := next(same, secrets.token_hex(6)), deck)
            return deck_id

    def change(self, deck_id: str, edit: Callable[[Deck], Deck]) -> None:
        with self._lock:
            self._store(deck_id, edit(self.deck(deck_id)))

    def remove(self, deck_id: str) -> None:
        with self._lock:
            self.deck(deck_id)
            try:
                self._path(deck_id).unlink(missing_ok=True)
            except OSError as error:
                raise DeckError(f"{self._path(deck_id)} cannot be removed ({error.strerror})") from error
            self._shelve(deck_id, None)

    def put_back(self, deck_id: str, deck: Deck, *, in_use: bool) -> None:
        """After `remove`."""
        with self._lock:
            self._store(deck_id, deck)
            if in_use:
                self.use(deck_id)

    def in_use(self, game: str) -> str | None:
        """The id of the deck that the family chose. Where they have not, it is the one that was changed last."""
        decks, chosen = self.of_game(game), self._choices.current.in_use.get(game)
        return chosen if chosen in decks else next(reversed(decks), None)

    def is_in_use(self, deck_id: str) -> bool:
        return deck_id == self.in_use(self.deck(deck_id).game or "")

    def use(self, deck_id: str) -> None:
        """Until another deck of its game is chosen."""
        with self._lock:
            if game := self.deck(deck_id).game:
                self._choose({game: deck_id})
                self._namers = {}

    def settle(self) -> None:
        """Note the decks that are in use by their age alone, which any edit or a copy of the folder would change."""
        games = {deck.game for deck in self.decks.values() if deck.game}
        unchosen = (game for game in games if self._choices.current.in_use.get(game) != self.in_use(game))
        if choices := {game: deck_id for game in unchosen if (deck_id := self.in_use(game))}:
            self._choose(choices)

    def of_game(self, game: str) -> dict[str, Deck]:
        return {deck_id: deck for deck_id, deck in self.decks.items() if deck.game == game}

    def pictures(self, game: str) -> list[Picture]:
        """All that were taught, by the game's own names."""
        return [picture for deck in self.of_game(game).values() for picture in deck.for_game(game).pictures]

    def namer(self, game: str) -> Namer:
        """The same object until a deck changes."""
        with self._lock:
            if game not in self._namers:
                taught = [picture.example for picture in self.pictures(game)]
                ours = our_examples(game) if self._with_ours else ()
                whole = not taught or self.vocabulary(game).is_whole({each.label for each in taught})
                self._namers[game] = namer_of([*taught, *ours], whole=whole)
            return self._namers[game]

    def colours(self, game: str) -> tuple[str, ...]:
        """Those of the game's deck that is in use, if it has its own."""
        deck = self.decks.get(self.in_use(game) or "")
        return deck.colours if deck else ()

    def vocabulary(self, game: str) -> Vocabulary:
        vocabulary = rulebook(game).vocabulary
        assert vocabulary
        return vocabulary.with_colours(self.colours(game))

    def completed(self, setup: Setup) -> Setup:
        """With the deck's colours, unless it names others."""
        asked = any(option.name == "colours" for option in rulebook(setup.game).mode(setup.mode).options)
        colours = self.colours(setup.game)
        return replace(setup, options={"colours": colours, **setup.options}) if asked and colours else setup

    def teach(self, deck_id: str, pictures: Sequence[Picture]) -> None:
        """Of one card. Pictures of that very card that were taught by another name take this one."""
        label, same = pictures[0].label, namer_of([picture.example for picture in pictures])

        def corrected(old: Picture) -> Picture:
            mistaken = old.label != label and same.label(old.example.face, _SAME_CARD)
            return Picture(label, old.content) if mistaken else old

        with self._lock:
            deck = self.deck(deck_id)
            self._store(deck_id, deck.with_pictures(*map(corrected, deck.pictures), *pictures))
            for other_id, other in self.of_game(deck.game or "").items():
                if other.colours == deck.colours and (fixed := tuple(map(corrected, other.pictures))) != other.pictures:
                    self._store(other_id, replace(other, pictures=fixed))

    def remember(self, game: str, label: str, image: np.ndarray) -> None:
        """In the game's deck that is in use, or in a new one."""
        with self._lock:
            deck_id = self.in_use(game) or self.add(Deck(f"My {rulebook(game).title}", game))
            self.teach(deck_id, [Picture.of(label, image)])

    def _path(self, deck_id: str) -> Path:
        return self._folder / f"{deck_id}.deck"

    def _store(self, deck_id: str, deck: Deck) -> None:
        self.settle()
        write_deck(self._path(deck_id), deck)
        self._shelve(deck_id, deck)

    def _shelve(self, deck_id: str, deck: Deck | None) -> None:
        others = {key: each for key, each in self._decks.items() if key != deck_id}
        self._decks = {**others, deck_id: deck} if deck else others
        self._namers = {}
        self.settle()

    def _choose(self, choices: dict[str, str]) -> None:
        with suppress(SettingsError):  # it holds, and is stored once there is room
            self._choices.change(lambda old: DecksInUse(in_use=old.in_use | choices), regardless=True)
