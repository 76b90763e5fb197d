"""What the screens show of the row, with nothing that the players should not yet know."""

from zlib import crc32

from referee.games.illusion import notes
from referee.games.illusion.reveal import Reveal
from referee.games.illusion.row_tracker import RowView
from referee.games.illusion.rules import Illusion
from referee.observation.colours import Measure
from referee.observation.layout import Doubt
from referee.observation.table import TableState


def fronts_in_play(view: RowView, table: TableState, game: Illusion) -> dict[int, Measure]:
    """Return by card id the fronts that a player judges: the row's, and then the others, such as the deck's top."""
    if not (view.row and game.arrow) or game.challenged:
        return {}
    faces = table.measures
    ids = dict.fromkeys(card.id for card in (*view.row.cards, *table.cards) if card.id in faces)
    return {each: faces[each] for each in ids if not faces[each].arrow and faces[each].doubt != Doubt.BACK}


def row_panel(
    view: RowView, fronts: RowView, reveal: Reveal | None, table: TableState, game: Illusion
) -> dict[str, object]:
    note = None
    row = view.row if view.faces or game.arrow or not view.colour else None  # a won arrow is not marked
    if game.challenged and not reveal:
        note = notes.on_no_verdict(view, game)
    elif game.arrow and not game.challenged:
        note = notes.during_play(view, game, table.layout)
    places = {card.id: place for place, card in enumerate(row.cards)} if row else {}
    return {
        "arrow": row and row.arrow.id,
        "row": list(places),
        "fronts": [
            {"id": each, "place": places.get(each), "version": crc32(repr(face.sketch).encode())}
            for each, face in fronts_in_play(view, table, game).items()
        ],
        "doubts": [face.doubt for face in fronts.faces] if not game.challenged else [],
        "note": note,
        "reveal": reveal and reveal.panel(game),
    }
