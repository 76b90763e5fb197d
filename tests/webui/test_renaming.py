"""Naming a card that the camera misread, and what the deck learns from that. No pixels."""

import pytest

from samples.art.rainbow_rummy.deck import face
from tabletop.decks.store import DeckStore
from tests.tables import Home

PICTURE = face("red 3 down", 4)


def taught(home):
    """The labels in each deck, as they are on the disk."""
    return [[picture.label for picture in deck.pictures] for deck in DeckStore(home.app.folder).decks.values()]


@pytest.mark.parametrize("interrupt", [Home.look, Home.restart])
def test_a_rainbow_card_that_a_player_holds_is_renamed(playing, interrupt):
    home = playing("rainbow-rummy")
    for label in ("red 1 down", "blue 2 down"):
        home.table.turn(label)
        home.look()
    home.table.give_away()
    home.look()
    interrupt(home)
    home.look()
    assert home.name(home.table.cards[100, 80].id, "green 2 down").status_code == 204
    assert [card["colour"] for card in home.game["table"]["collections"]["Owl"]["cards"]] == ["green"]


def test_a_smurf_card_is_renamed_after_the_next_hand_or_a_restart_and_one_of_no_hand_says_why_not(playing):
    home = playing("smurf")
    _, owls = home.table.turn("smurfette", "smurf")
    home.look()
    home.table.turn("smurf", "papa smurf")
    home.look()
    home.table.lay((640, 450), "smurfette", 6)
    home.look()
    assert home.name(owls, "gargamel").status_code == 204
    home.table.lay((640, 270), "smurf", 12)
    home.look()
    hands = [["smurfette", "gargamel"], ["smurf", "papa smurf"], ["smurfette", "smurf"]]
    assert [move["cards"] for move in home.moves] == hands
    home.restart()
    home.look()
    for label in ("papa smurf", "gargamel"):
        assert home.name(home.table.cards[640, 450].id, label).status_code == 204
        home.look()
        assert [move["cards"] for move in home.moves if "cards" in move] == [*hands[:2], [label, "smurf"]]
    home.command("game/undo")
    home.restart()
    home.look()
    refusal = home.name(home.table.cards[640, 450].id, "gargamel")
    assert (refusal.status_code, "Change the move on the Play page" in refusal.json["error"]) == (422, True)


def test_a_smurf_card_is_renamed_while_it_is_asked_whose_it_is_and_afterwards(playing):
    home = playing("smurf")
    card = home.table.lay((540, 360), "smurf")
    home.table.lay((740, 360), "gargamel")
    home.look()
    home.name(card, "smurfette")
    home.look()
    home.answer("Owl")
    assert sorted(home.moves[0]["cards"]) == ["gargamel", "smurfette"]
    place = home.moves[0]["cards"].index("smurfette")
    home.name(card, "papa smurf")
    assert home.moves[0]["cards"][place] == "papa smurf"


def test_undo_takes_a_slip_in_naming_out_of_the_deck_and_redo_puts_it_back(playing):
    home = playing("rainbow-rummy")
    card = home.table.turn("red 3 down")
    home.look()
    for label in ("red 3 across", "blue 3 down"):
        home.name(card, label, PICTURE)
    seen = []
    for step in ("undo", "undo", "redo"):
        home.command(f"game/{step}")
        seen.append((taught(home), home.moves[0]["card"], home.table.cards[home.table.places[0]].label))
    assert seen == [
        ([[label]] if label != "red 3 down" else [], label, label)
        for label in ("red 3 across", "red 3 down", "red 3 across")
    ]
    home.restart()
    home.command("game/undo")
    assert taught(home) == []
    home.restart()
    home.command("game/redo")
    assert taught(home) == [["red 3 across"]]


@pytest.mark.parametrize("place", [0, 2])
def test_a_rainbow_row_card_is_renamed_after_a_reconnect_and_keeps_that_name_untaught(playing, place):
    home = playing("rainbow-rummy")
    labels = ["red 1 down", "blue 2 down", "green 3 down"]
    for label in labels:
        home.table.turn(label)
        home.look()
    home.connect()
    home.look()
    home.name(home.table.cards[home.table.places[place]].id, "yellow 4 down")
    labels[place] = "yellow 4 down"
    for interrupt in (Home.look, Home.connect, Home.restart):
        interrupt(home)
        home.look()
        assert (len(home.moves), [move["card"] for move in home.moves if "card" in move]) == (4, labels)
        assert home.table.cards[home.table.places[place]].label == "yellow 4 down"


@pytest.mark.parametrize(
    ("game", "slip", "label"), [("rainbow-rummy", "blue 3 down", "red 3 down"), ("smurf", "gargamel", "smurfette")]
)
def test_an_unknown_card_is_asked_about_again_once_its_name_is_undone(playing, game, slip, label):
    home = playing(game)
    card = home.table.turn("smurf", None)[1] if game == "smurf" else home.table.turn(None)
    home.look()
    home.name(card, slip, PICTURE)
    home.look()
    assert (taught(home), len(home.moves)) == ([[slip]], 1)
    home.command("game/undo")
    assert (taught(home), home.moves, home.get("state")["referee"]["names"]["unknown"]) == ([], [], [card])
    home.name(card, label, PICTURE)
    home.look()
    assert (taught(home), label in str(home.moves)) == ([[label]], True)


def test_redo_teaches_no_card_once_no_pictures_are_to_be_stored(playing):
    home = playing("rainbow-rummy")
    card = home.table.turn("red 3 down")
    home.look()
    home.name(card, "blue 3 down", PICTURE)
    home.command("game/undo")
    home.command("privacy", store_pictures=False)
    home.command("game/redo")
    assert (taught(home), home.moves[0]["card"]) == ([], "blue 3 down")


def test_the_page_is_told_which_cards_would_not_be_remembered(playing):
    home = playing("smurf")
    covered, whole = home.table.turn("smurfette", "smurf")
    home.look()
    home.name(covered, "gargamel")
    home.name(whole, "papa smurf", PICTURE)
    assert (home.get("state")["referee"]["names"]["unteachable"], taught(home)) == ([covered], [["papa smurf"]])
