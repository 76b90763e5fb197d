"""Hands that land after the ruling. They change nothing, but their players want to see by how much they lost."""

from collections.abc import Sequence
from dataclasses import replace

from referee.core.calls import Call, Race
from referee.core.seats import Seat
from referee.observation.table import SlapEvent
from referee.slaps import holds
from referee.slaps.owners import whose

ONE_SCRAMBLE_S = 1.2  # from the first landing; higher swallows a quick second claim


def joined(call: Call, slap: SlapEvent, seats: Sequence[Seat]) -> Call | None:
    """Return the call with the rivals who landed late on its cards, or None if there are none."""
    known = {contact.hand: contact for contact in call.contacts}
    slaps = (contact for contact in slap.contacts if contact.is_slap and contact.hand not in known)
    late = sorted(
        (each for each in slaps if each.landed_s < call.time_s + ONE_SCRAMBLE_S), key=lambda contact: contact.landed_s
    )
    if not late:
        return None
    names = whose([*known.values(), *late], seats, {})

    def with_late(race: Race) -> Race:
        players, contacts = zip(*race.hands, strict=True)
        on_top = [each for each in late if each.landed_s > contacts[-1].landed_s and holds.near(contacts[0], each)]
        rivals = tuple((names[each.hand], each) for each in on_top if names[each.hand] not in players)
        return replace(race, hands=race.hands + rivals)

    races = tuple(map(with_late, call.races))
    return replace(call, races=races) if races != call.races else None
