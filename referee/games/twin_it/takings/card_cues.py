"""The cues that cards give: whether they left, and where they went. `cue_odds.py` has what each is worth."""

from collections.abc import Sequence

from referee.core.cues import Cues, ramp
from referee.core.shares import clamped
from referee.games.twin_it.roles import CardRoles
from referee.games.twin_it.takings.episodes import Episode
from referee.games.twin_it.takings.history import HOLDING, History, Stay

# These only shape the cues. After any change, fit the odds again.
_BLUR_S = 0.25  # by which a hand's leaving and a card's showing may be out
_LASTING_S = 1.0  # after the hands have left, by when a misreading has gone and they have stopped again
_READ_S = 1.6  # from a card's going until it is read where it was put
_UNNOTICED_S = 3.0  # for which a pile may have changed under a resting hand
_SHOWN_S = 2.5  # after the hands have left, for a card whose face is not known
_NEAR, _FAR = 2, 8  # card widths from a pile

UNMOVED = "still there", "still hidden"
ACCOUNTED_FOR = "still there", "another face there", "from no other pile"
"""The cues which say that a card is still on the table."""


class CardCues:
    """Measures the cues of one episode's cards."""

    def __init__(self, episode: Episode, history: History, roles: CardRoles) -> None:
        self._roles = roles
        self._history = history
        self._came = [stay for stay in history.stays if stay.came_s > episode.landed_s and not stay.is_on_pile]
        self._earlier_ids = {stay.card.id for stay in history.stays if stay.came_s < episode.landed_s}

    def of_fate(self, stay: Stay, lifted_s: float) -> Cues:
        """Return the cues on what became of a card once its hand had left."""
        stays = self._history.stays
        there = [each for each in stays if each.is_at(stay.card) and each.came_s >= stay.came_s]
        same = [each for each in there if each.came_s < lifted_s - _BLUR_S or _shows_again(stay, each)]
        last = same[-1]
        lingered = clamped(max(each.seen_s for each in same) - lifted_s - _BLUR_S)
        cues: Cues = {"lingered": lingered} if stay.is_free else {"won card": 1, "won card lingered": lingered}
        if not last.has_gone:
            is_hidden = last.seen_s < lifted_s + _BLUR_S
            return cues | {"still hidden" if is_hidden else "still there": 1, "won card stays": not stay.is_free}
        if stay.is_on_pile:
            return cues | self._of_pile(last, there)
        others = (each for each in there if each not in same and each.came_s < last.gone_s + _READ_S)
        is_replaced = any(each.gone_s > lifted_s + _LASTING_S for each in others)
        cues["won card replaced"] = is_replaced and not stay.is_free
        return cues | {"another face there" if is_replaced else "place is bare": 1}

    def of_pair(self, one: Stay, other: Stay, fates: Sequence[Cues]) -> Cues:
        """Return the cues on whether two cards were one claim."""
        return {"twins": one.is_twin(other), "two other faces": all("another face there" in fate for fate in fates)}

    def of_keeper(self, stays: tuple[Stay, ...], lifted_s: float, side: str) -> Cues:
        """Return the cues on whether a side has these cards."""
        roles = self._roles
        came = [each for each in self._came if not any(each.is_at(stay.card) for stay in stays)]
        shown = [each for each in came if any(map(each.is_same, stays))]
        soon = (each for each in came if each in shown or each.came_s < lifted_s + _SHOWN_S)
        own = [each for each in soon if roles.is_in_area(each.card, side)]
        stops = [each for each in self._history.contacts.values() if 0 < each.landed_s - lifted_s < _LASTING_S]
        winnings = [card for card, keeper in roles.winnings.items() if keeper == side]
        widths = min((roles.widths_from(side, each.card) for each in shown), default=0)
        new = [each for each in own if not each.has_gone and each.card.id not in self._earlier_ids]
        new = [each for each in new if each not in self._history.flips]
        return {
            "shows elsewhere": bool(shown),
            "shows before another": any(map(roles.area_of, (each.card for each in shown))) and not {*shown} & {*own},
            "shows far from them": ramp(widths, _NEAR, _FAR),
            "new card in their area": bool(new),
            "nothing new on their winnings": bool(winnings) and not (new or any(each in shown for each in own)),
            "brought there by a hand": any(each.was_laid_by(stop) for stop in stops for each in own),
            "a hand went to their winnings": any(stop.cover(card) > HOLDING for stop in stops for card in winnings),
            "their own pair": any(not stay.is_free and stay.role.owner == side for stay in stays),
            "all from before them": all(roles.area_of(stay.card) == side for stay in stays),
        }

    def _of_pile(self, top: Stay, there: Sequence[Stay]) -> Cues:
        """Return the cues on whether a pile's top card was only flipped."""
        stays = self._history.stays
        since_s = max(top.seen_s - _BLUR_S, top.gone_s - _UNNOTICED_S)
        laid = [each for each in stays if each.is_laid and since_s < each.came_s < top.gone_s + _READ_S]
        laid = [each for each in laid if not (each.is_same(top) and self._roles.area_of(each.card))]
        is_own = any(self._history.flips.get(each, top) in there for each in laid)
        return {"pile changed": 1, "a card was laid": bool(laid), "from no other pile": is_own}


def _shows_again(stay: Stay, later: Stay) -> bool:
    """Return whether a later reading is of the same card. A pile never uncovers one that was read before."""
    return later.is_same(stay) or (stay.is_on_pile and later.card.id < stay.card.id)
