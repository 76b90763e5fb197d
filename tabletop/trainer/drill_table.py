"""A round at the real table: when its cards call for a question, and which one a hand has come to rest on."""

import math
from collections.abc import Iterator
from dataclasses import replace

from referee.core.messages import Message
from referee.drills.drill import DrillCard
from referee.games.illusion.order import surely_more
from referee.games.registry import RULEBOOKS
from referee.observation.hands import HandsState
from referee.observation.table import TableState
from tabletop.capture.source_manager import SourceManager
from tabletop.decks.store import DeckStore
from tabletop.trainer.packs import Pack
from tabletop.trainer.rounds import Round
from tabletop.trainer.table_cards import sure_cards, table_pack, why_unsure

_STEADY_S = 0.6  # shorter asks while the cards are still being laid out
_DWELL_S = 0.35  # a hand that only passes, or hovers on its way, answers nothing
_CONTACT_S = 4.0  # an older contact is no answer
_READING_S = 1.0  # a slap may come so long before its card has been read
_ON_IT = 0.3  # how squarely a hand must cover a card
_PLAINLY = 0.1  # and by how much more than any other
_MOVED = 0.3  # card widths; lower asks afresh after a nudge


class DrillTable:
    """Turns what the camera sees into one round's questions and answers."""

    def __init__(self, sources: SourceManager, decks: DeckStore) -> None:
        self._sources = sources
        self._decks = decks
        self._seen: set[tuple[str, str]] = set()
        """The ids and designs of the sure cards."""
        self._seen_since_s = 0.0
        self._cards: list[DrillCard] = []
        """The table as it last lay still."""
        self._token: str | None = None
        """Of the source that those cards were seen in."""
        self._tried: int | None = None
        """The number of answers when that table was tried for a question."""
        self._asked_s = 0.0
        self._used_contacts: set[tuple[int, float]] = set()

    def update(self, current: Round) -> Round:
        """Return the round after what the camera has seen."""
        snapshot, source = self._sources.state()
        feed = self._sources.feed
        frame = feed and feed.frame
        if current.trouble or not (snapshot and feed and frame) or source["problem"] or source["kind"] == "demo":
            self._tried = None
            trouble = current.trouble or Message("I cannot see the table. Ask a grown-up to set the camera up.")
            return replace(current, trouble=trouble, asked=None if current.asking else current.asked)
        if source["token"] != self._token and (current.asking or not current.asked):
            self._token = source["token"]
            self._tried = None
            self._seen = set()
            current = replace(current, asked=None, done=frozenset(), stumped=False)  # its card ids start again
        current = replace(current, still=source["kind"] == "photo" or source["status"] == "ended")
        if asked := current.asking:
            for card_id in self._touched(asked.pack, snapshot.hands, frame.time_s, hunting=current.drill.is_hunt):
                option = asked.question.option_by_id.get(card_id)
                if option and current.asking and option not in current.asking.picked:
                    current = current.pick(card_id, by_hand=True)
        if (current.asked and not current.asking) or not (table := snapshot.table):
            return current
        cards = sure_cards(current.game, table)
        if current.drill.is_hunt:
            found = {card.id for card in cards if card.design in current.done}
            current = replace(current, found=tuple(card for card in table.layout.cards if str(card.id) in found))
        if not (self._is_steady(table, cards) or current.drill.is_hunt):  # twins are slapped as soon as they show
            return current
        reach_px = _MOVED * min((card.width_px for card in table.layout.cards), default=0)
        new = _not_among(cards, self._cards, reach_px)
        added = len(cards) - len(self._cards)
        vocabulary = RULEBOOKS[current.game].vocabulary
        if len(new) == added == 1 and new[0].laid and vocabulary and new[0].design not in vocabulary.others:
            current = current.lay(new[0])
        if changed := bool(new or added):
            self._cards = cards
        answered = len(current.results)
        if asked := current.asking:
            outdated = (changed and current.drill.is_hunt) or any(_not_among(asked.question.cards, cards, reach_px))
        else:
            outdated = not current.asked and (changed or answered != self._tried)
        if outdated:
            current = current.ask(table_pack(current.game, self._decks, table, feed.evidence, frame.blanked()))
            self._tried = answered
            self._asked_s = frame.time_s
        return replace(current, advice=why_unsure(table))

    def _is_steady(self, table: TableState, cards: list[DrillCard]) -> bool:
        """Return whether the cards have lain unchanged for a moment, with no hand over them."""
        seen = {(card.id, card.design) for card in cards}
        if seen != self._seen or not table.clear or table.busy or table.time_s < self._seen_since_s:
            self._seen = seen
            self._seen_since_s = table.time_s
        return table.time_s - self._seen_since_s >= _STEADY_S

    def _touched(self, pack: Pack, hands: HandsState, now_s: float, *, hunting: bool) -> Iterator[str]:
        """Yield the cards that a hand has newly rested on, in order. A hand across two cards is on neither."""
        for contact in sorted(hands.contacts_between(now_s - _CONTACT_S, now_s), key=lambda each: each.landed_s):
            key = contact.hand, contact.landed_s
            in_time = contact.landed_s >= self._asked_s - _READING_S * (hunting and contact.is_slap)
            rested = contact.is_slap or (contact.lifted_s or now_s) - contact.landed_s >= _DWELL_S
            if in_time and rested and contact.outward and key not in self._used_contacts:
                self._used_contacts.add(key)
                cover = contact.holding(pack.outlines.values()).cards
                *_, second, best = sorted([0, 0, *cover.values()])
                if best > max(_ON_IT, second + _PLAINLY):
                    yield str(max(cover, key=cover.__getitem__))


def _not_among(cards: list[DrillCard], others: list[DrillCard], reach_px: float) -> list[DrillCard]:
    """Return the cards that have none among the others with the same id, face and place."""

    def same(one: DrillCard, other: DrillCard) -> bool:
        if (one.id, one.design) != (other.id, other.design) or not (one.at and other.at):
            return False
        shares = ((share, other.shares[colour]) for colour, share in one.shares.items())
        return math.dist(one.at, other.at) <= reach_px and not any(
            surely_more(a, b) or surely_more(b, a) for a, b in shares
        )

    return [card for card in cards if not any(same(card, other) for other in others)]
