"""The names that the players gave to cards, each tied to a step of the game, so that Undo and Redo reach the deck."""

import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from msgspec import Struct

from referee.core.game import Illegal
from tabletop.decks.changes import Relabelling, take_back, taught_picture, teach
from tabletop.decks.deck import DeckError, DeckPicture
from tabletop.decks.store import DeckStore
from tabletop.engine.active_game import ActiveGame
from tabletop.engine.scorekeeper import Scorekeeper

_NOTE = "names"
_KEPT = 20  # more lets Undo take older names back


@dataclass(eq=False)
class NamedCard:
    """A card that was named under the source that is still on."""

    active: ActiveGame
    id: int
    old: str | None
    label: str
    booked: bool
    """Whether its move has been made. An unknown card's comes after its name."""


class NameCorrection(Struct, eq=False):
    """One name that was given."""

    steps: int
    """`Scorekeeper.steps` once it had taken effect. An undo to fewer takes it back."""
    taught: list[Relabelling] = []
    undone: bool = False
    picture: DeckPicture | None = None
    """What Undo took out of the deck, for Redo to teach again."""


class _NamesNote(Struct):
    """What outlives a restart."""

    namings: list[NameCorrection] = []


class NameCorrections:
    """The names that were given in the game on the table. They outlive a restart, though card ids do not."""

    def __init__(self, scorekeeper: Scorekeeper, decks: DeckStore, may_store: Callable[[], bool]) -> None:
        self._scorekeeper = scorekeeper
        self._decks = decks
        self._may_store = may_store
        self._game_id: str | None = None
        self._length = 0
        self._corrections: dict[NameCorrection, NamedCard | None] = {}

    def add(self, card: NamedCard) -> NameCorrection:
        correction = NameCorrection(self._scorekeeper.steps)
        self._corrections = dict([*self._corrections.items(), (correction, card)][-_KEPT:])
        return correction

    def note_taught(self, correction: NameCorrection, taught: list[Relabelling]) -> None:
        """Note what teaching its picture changed in the decks. That is slow, so it may have been undone meanwhile."""
        correction.taught = taught
        if correction.undone:
            self._take_back(correction)
        self._save()

    def follow(self, active: ActiveGame) -> list[tuple[int, str | None]]:
        """Take back or give again the names that the game has stepped over. Return their cards' ids and labels."""
        scorekeeper = self._scorekeeper
        if scorekeeper.game_id != self._game_id:
            self._load()
        elif scorekeeper.length == self._length:
            return []
        self._length = scorekeeper.length
        if not self._corrections:
            return []
        labels = []
        order = reversed if scorekeeper.last_action == "undo" else iter
        for correction, card in order([*self._corrections.items()]):
            if correction.undone and scorekeeper.last_action not in ("undo", "redo"):
                del self._corrections[correction]
            elif correction.undone != (scorekeeper.steps < correction.steps):
                self._toggle(correction)
                if card and card.active is active:
                    labels.append((card.id, card.old if correction.undone else card.label))
            elif card and card.active is active and not (card.booked or correction.undone):
                self._tie_to_its_move(correction, card)
        self._save()
        return labels

    def _take_back(self, correction: NameCorrection) -> None:
        correction.picture = taught_picture(self._decks, correction.taught) if self._may_store() else None
        take_back(self._decks, correction.taught)

    def _toggle(self, correction: NameCorrection) -> None:
        correction.undone = not correction.undone
        picture = correction.picture
        correction.picture = None
        try:
            if correction.undone:
                self._take_back(correction)
            elif picture and self._may_store() and (game := self._scorekeeper.game):
                correction.taught = teach(self._decks, game.setup.game, picture)
        except DeckError as error:  # the game's step has been taken
            logging.warning("A card's name could not be changed in its deck: %s", error)

    def _tie_to_its_move(self, correction: NameCorrection, card: NamedCard) -> None:
        with suppress(Illegal):
            if game := self._scorekeeper.game:
                moves = card.active.standing_moves(self._scorekeeper, game)
                if found := card.active.observer.correction(card.id, card.label, game, moves):
                    later = sum(each.number > found.standing.number for each in self._scorekeeper.standing)
                    correction.steps = max(self._scorekeeper.steps - later, correction.steps)
                    card.booked = True

    def _load(self) -> None:
        self._game_id = self._scorekeeper.game_id
        note = self._game_id and self._scorekeeper.note(self._game_id, _NOTE, _NamesNote)
        self._corrections = dict.fromkeys(note.namings if note else ())

    def _save(self) -> None:
        if self._game_id:
            self._scorekeeper.set_note(self._game_id, _NOTE, _NamesNote([*self._corrections]))
