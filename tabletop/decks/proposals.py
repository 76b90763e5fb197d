"""Proposes the words of a card's name: by what the vocabulary says of its cards, and by those that have been named."""

from collections import Counter, defaultdict
from collections.abc import Iterable

import numpy as np

from referee.core.vocabulary import Trait, Vocabulary
from tabletop.decks.deck import DeckPicture
from vision.recognition.appearance import CardAppearance, degrees_apart
from vision.recognition.numerals import numeral_of, read_numeral

_USUAL_HUES_DEG = {"red": 358, "orange": 27, "yellow": 52, "green": 120, "blue": 205, "indigo": 243, "violet": 288}
_MOST_HUE_DEG = 45  # from a colour's own; higher proposes a neighbour for a colour that has yet to be named


class NameProposer:
    """Reads colours, numerals and bands. A box's own, once named, outrank the usual ones, so a correction spreads."""

    def __init__(self, vocabulary: Vocabulary, named: Iterable[DeckPicture]) -> None:
        self._vocabulary = vocabulary
        self._named: dict[Trait, dict[str, list[CardAppearance]]] = {
            each: defaultdict(list) for each in vocabulary.traits
        }
        for picture in named:
            for trait, word in vocabulary.words_of(picture.label).items():
                self._named[trait][word].append(picture.appearance)
        self._numerals = {
            word: [glyph for card in cards for glyph in numeral_of(card.glyphs, word)]
            for words in self._named.values()
            for word, cards in words.items()
            if word.isdigit()
        }

    def propose(self, card: CardAppearance) -> dict[str, str]:
        """Return a word for each trait that can be read, by the trait's name."""
        words = {trait.name: self._word(trait, card) for trait in self._vocabulary.traits}
        return {name: word for name, word in words.items() if word}

    def _word(self, trait: Trait, card: CardAppearance) -> str | None:
        if trait.name == "colour":
            return self._colour(trait, card)
        if all(map(str.isdigit, trait.words)):
            numeral = read_numeral(card.glyphs, trait.words, self._numerals)
            return numeral.digit if numeral else None
        if (usual := self._vocabulary.bands.get(card.bands)) not in trait.words:
            return None
        votes = Counter(
            word for word, cards in self._named[trait].items() for each in cards if each.bands == card.bands
        )
        return max(trait.words, key=lambda word: (votes[word], word == usual))

    def _colour(self, trait: Trait, card: CardAppearance) -> str | None:
        if card.hue_deg is None:
            return None
        apart_deg = {}
        for word in trait.words:
            hues_deg = [each.hue_deg for each in self._named[trait].get(word, ()) if each.hue_deg is not None]
            if not hues_deg and word in _USUAL_HUES_DEG:
                hues_deg = [_USUAL_HUES_DEG[word]]
            if hues_deg:
                apart_deg[word] = float(np.median(degrees_apart(np.array(hues_deg), card.hue_deg)))
        near = (word for word in apart_deg if apart_deg[word] < _MOST_HUE_DEG)
        return min(near, key=apart_deg.__getitem__, default=None)
