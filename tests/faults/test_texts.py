"""Every text that a user may edit or import, as people save it."""

import json
import re
import unicodedata

import pytest

from referee.core.game import Illegal
from tableref.arguments import read_seats
from tabletop.decks import file as decks
from tabletop.decks.deck import DeckError
from tabletop.storage.exports import GameFileError, read_game
from tabletop.storage.settings_file import SettingsError
from tests.readers import DECK, READERS, text_of
from tests.staging import zipped

FIELDS = r'"(seats|name|store_pictures|mirror|guests|player|picture|label|setup|ruling|child|time)"(?=: ?[^0-9])'
FORMS = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 without a mark": lambda text: text.encode("utf-16-be"),
    "blank lines": lambda text: f"\n \n{text}\n\n".replace("\n", "\n\n").encode(),
    "capitals": lambda text: re.sub(FIELDS, lambda field: field[0].upper(), text).encode(),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("name", READERS)
def test_every_form_gives_the_clean_result(tmp_path, name, form):
    text = text_of(name)
    assert READERS[name](FORMS[form](text), tmp_path) == READERS[name](text.encode(), tmp_path)


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda text: text.replace('"', '"É', 1).encode("cp1252", "replace"), "save it as UTF-8"),
        (lambda text: text.replace('"', "“", 1).encode(), "malformed"),
        (lambda text: b" \r\n", "empty"),
    ],
    ids=["accents in a Windows code page", "curly quotes", "blank"],
)
@pytest.mark.parametrize("name", READERS)
def test_any_other_is_refused_with_its_cause(tmp_path, name, edit, cause):
    with pytest.raises((SettingsError, GameFileError, Illegal, DeckError), match=cause):
        READERS[name](edit(text_of(name)), tmp_path)


def test_a_player_who_is_named_like_a_field_keeps_the_capital():
    record = read_game(text_of("game-1.jsonl").encode())
    renamed = read_game(text_of("game-1.jsonl").replace(record.heading.setup.players[0], "Move").encode())
    assert "Move" in renamed.entries[-1].scores


def test_a_deck_that_was_unpacked_edited_and_zipped_again_on_a_mac_or_windows_opens():
    index, (first, second) = json.loads(DECK["deck.json"]), [DECK[name] for name in DECK if name != "deck.json"]
    cards = [{"label": "ROSÉ 3 across", "picture": "pictures\\Été.JPG"}, {"label": "Brush", "picture": "b.jpg"}]
    index |= {
        "game": "Rainbow-Rummy",
        "colours": [unicodedata.normalize("NFD", "Rosé"), "Green", "blue"],
        "cards": cards,
    }
    members = {"Deck.JSON": json.dumps(index), unicodedata.normalize("NFD", "pictures/été.jpg"): first, "B.jpg": second}
    deck = decks.decode(zipped({"__MACOSX/._deck.json": b"", **{f"My deck/{n}": m for n, m in members.items()}}))
    assert [picture.label for picture in deck.for_game("rainbow-rummy").pictures] == ["rosé 3 across", "brush"]


def test_seats_as_people_type_them():
    seats = read_seats(" Zoé @ 6 , Ówl <3@12:30, ")
    assert [(seat.name, seat.clock) for seat in seats] == [("Zoé", 6), ("Ówl <3", 0.5)]
