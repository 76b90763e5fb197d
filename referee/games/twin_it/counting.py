"""Counts the scoring areas after the bell (T19, T21)."""

from collections import Counter
from collections.abc import Iterator, Sequence

from referee.core.calls import Choice, Question
from referee.core.game import Move
from referee.core.messages import Message, Plural, sentences
from referee.core.observer import UNSURE, Findings
from referee.core.seats import Seat, owner_of
from referee.games.twin_it.memory import TableMemory
from referee.games.twin_it.minute import Group, Phase, Timed
from referee.games.twin_it.moves import Finish, SetAside, TakeOut
from referee.games.twin_it.roles import clusters
from referee.observation.table import TableState

_ONE_GROUP = 1.3  # card widths between the middles of neighbours in a group
_STEADY_S = 0.6  # for which the areas must lie still; lower counts sets that are being tidied

Groups = Counter[Group]


class AreaCounter:
    """Books the groups that lie in each scoring area, once they lie still."""

    def __init__(self) -> None:
        self._seen: dict[str, Groups] = {}
        self._booked: dict[str, Groups] = {}
        self._since_s = 0.0

    def update(self, table: TableState, game: Timed, seats: Sequence[Seat], memory: TableMemory) -> Findings:
        if game.outcome:  # the count stands if Undo opens the game again
            return Findings()
        if game.phase != Phase.COUNTING:
            self._booked = {}
            memory.set_aside = {}
            return Findings()
        seen = _set_aside(table, game, seats)
        if seen != self._seen or not table.clear:
            self._seen = seen
            self._since_s = table.time_s
        if table.time_s - self._since_s < _STEADY_S:
            return UNSURE if seen == self._booked else Findings()
        # Only a change on the table is booked, so that a count put right by a tap stays right.
        sizes = {owner: sorted(map(len, groups.elements())) for owner, groups in seen.items()}
        changed = seen != self._booked if self._booked else sizes != memory.set_aside
        moves = tuple(_changes(game, seen)) if changed else ()
        memory.set_aside = sizes
        self._booked = seen
        unread = sum(bool(card.unsure and owner_of(card, seats, table.layout)) for card in table.cards)
        unseen = Plural(
            "I could not read {count} card that you set aside.",
            "I could not read {count} cards that you set aside.",
            unread,
        )
        text = sentences(unseen if unread else Message("I have counted."), Message("Tidy your sets, or finish."))
        question = Question("counted", text, (Choice(Message("All counted"), Finish()),))
        return Findings(moves, questions=(question,))


def _set_aside(table: TableState, game: Timed, seats: Sequence[Seat]) -> dict[str, Groups]:
    """Return the groups in each area.

    Two or three cards together are one group, stranger and all. More are sets that were pushed together.
    """
    found: dict[str, Groups] = {owner: Groups() for owner in game.areas}
    owners = {card.id: seat.name for card in table.cards if (seat := owner_of(card, seats, table.layout))}
    for cluster in clusters([card for card in table.cards if card.id in owners], _ONE_GROUP):
        designs = Counter(table.designs.get(card.id, "unmatched") for card in cluster)
        parted = [(design,) * copies for design, copies in designs.items() if copies > 1 and design != "unmatched"]
        faces = [table.designs.get(card.id) or f"stranger {index}" for index, card in enumerate(cluster)]
        whole = len(cluster) <= 3 and len(parted) != len(designs)
        owner = Counter(owners[card.id] for card in cluster).most_common(1)[0][0]
        if len(cluster) > 1:
            found[owner if owner in found else next(iter(found))].update([tuple(sorted(faces))] if whole else parted)
    return found


def _changes(game: Timed, seen: dict[str, Groups]) -> Iterator[Move]:
    for owner, groups in seen.items():
        booked = Groups(game.areas[owner])
        if not any(None in group for group in booked):  # or else the players are counting by taps
            yield from (TakeOut(group, owner) for group in (booked - groups).elements())
            yield from (SetAside(group, owner) for group in (groups - booked).elements())
