"""Undo, renaming, photos and restarts while the camera referees, through the routes and without pixels."""

import random
from contextlib import ExitStack, closing
from dataclasses import replace

import pytest

from referee.observation.colours import Colour, Share
from samples.art.rainbow_rummy.deck import face
from tabletop.decks.store import DeckStore
from tests import rows, slaps
from tests.playing import setup
from tests.tables import TABLES, Home

PICTURE = face("red 3 down", 4)


@pytest.fixture
def playing(tmp_path, clock, monkeypatch):
    """Returns a `Home` in which that game has been started."""
    with ExitStack() as stack:

        def start(game, mode=None):
            home = stack.enter_context(closing(Home(tmp_path, clock, monkeypatch, TABLES[game](random.Random(0)))))
            home.start(setup(game, mode))
            return home

        yield start


def after(home, path, **body):
    assert home.post(path, **body).status_code in (200, 204)
    home.look()


def headlines(home):
    """On the big screen, and on the Table page if the camera called it."""
    state = home.get("state")
    return [each["headline"] for each in (state["news"], (state["referee"] or {}).get("ruling")) if each]


def slapped(home, owl_late_frames):
    """Returns the call's id."""
    place = home.table.flip()
    home.table.slap(home, owl_late_frames, place)
    return home.get("state")["referee"]["ruling"]["id"]


def taught(home):
    """The labels in each deck, as they are on the disk."""
    return [[picture.label for picture in deck.pictures] for deck in DeckStore(home.app.folder).decks.values()]


@pytest.mark.parametrize("interrupt", [Home.restart, Home.connect])
def test_an_undone_flip_stays_undone_and_one_that_was_made_meanwhile_counts(playing, interrupt):
    home = playing("twin-it")
    home.table.flip()
    home.look()
    after(home, "game/undo")
    for flips in ([], ["flip"]):
        interrupt(home)
        home.look()
        assert home.kinds == flips
        home.table.flip()


def test_a_count_that_was_put_right_stays_so_after_a_restart(playing, clock):
    home = playing("twin-it", "timed")
    after(home, "game/move", move={"kind": "start"})
    clock.wait(61)
    home.app.engine.tick()
    home.table.faces |= dict.fromkeys(slaps.OWL_SET[:2], "stars")
    home.look()
    assert home.kinds[-1] == "set-aside"
    after(home, "game/move", move={**home.moves[-1], "kind": "take-out"})
    home.restart()
    home.look()
    assert home.kinds[-1] == "take-out"


def test_a_row_that_was_judged_face_up_starts_no_round_after_a_restart(playing):
    home = playing("illusion")
    home.table.row = [rows.face(20), rows.face(5)]
    home.look()
    after(home, "row/challenge")
    home.restart()
    home.look()
    assert home.kinds == ["turn-arrow", "insert", "challenge", "measured"]


def show_photo(home, *reds, colour=Colour.RED):
    home.table.row = [rows.face(red) for red in reds]
    home.table.colour = colour
    home.connect("photo")
    home.look()


@pytest.mark.parametrize(
    ("reds", "colour"), [((30, 40, 50), Colour.RED), ((30, 40), Colour.RED), ((5, 20), Colour.BLUE)]
)
def test_an_unrelated_photo_books_nothing_and_leaves_the_fronts_as_they_were(playing, reds, colour):
    home = playing("illusion")
    show_photo(home, 20, 5)
    show_photo(home, *reds, colour=colour)
    assert (home.kinds, "Is this a photo of your game?" in headlines(home)[0]) == (["turn-arrow", "insert"], True)
    assert home.get("state")["referee"]["panel"]["row"] == []
    home.answer("No")
    after(home, "row/challenge")
    assert home.kinds[2:] == ["challenge"]
    show_photo(home, 20, 5)
    assert (home.kinds[3:], home.game["scores"]) == (["measured"], {"Fox": 0, "Owl": 1})


def test_another_games_cards_start_no_round_though_one_looks_like_an_arrow(playing):
    home = playing("illusion")
    red_alone = dict.fromkeys(Colour, Share(0, 0.3)) | {Colour.RED: Share(20, 0.3)}
    home.table.row = [replace(rows.face(red), shares=red_alone) for red in (20, 5)]
    home.connect("photo")
    home.look()
    assert (home.kinds, "Is this a photo of your game?" in headlines(home)[0]) == ([], True)


def test_a_photo_counts_once_the_players_say_that_it_is_theirs(playing):
    home = playing("illusion")
    show_photo(home, 20, 5)
    show_photo(home, 20, 5, 30)
    home.answer("Yes, count it")
    home.look()
    assert home.kinds == ["turn-arrow", "insert", "insert"]


def test_a_photo_settles_the_challenge_of_a_game_that_was_tapped_in(playing):
    home = playing("illusion")
    home.connect(None)
    for move in {"kind": "turn-arrow", "colour": "red"}, {"kind": "insert", "by": "Fox"}:
        after(home, "game/move", move=move)
    after(home, "game/move", move={"kind": "challenge", "by": "Owl"})
    show_photo(home, 20, 5)
    assert home.game["scores"] == {"Fox": 0, "Owl": 1}


@pytest.mark.parametrize("game", ["twin-it", "smurf", "rainbow-rummy"])
def test_a_photo_books_nothing_by_itself_once_another_game_has_begun(playing, game):
    home = playing(game)
    while not (before := home.moves):
        home.table.play(home)
        home.look()
    home.connect("photo")
    for _ in range(3):
        home.table.play(home)
        home.look()
    assert home.moves == before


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
    after(home, "game/undo")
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
        after(home, f"game/{step}")
        seen.append((taught(home), home.moves[0]["card"], home.table.cards[home.table.places[0]].label))
    assert seen == [
        ([[label]] if label != "red 3 down" else [], label, label)
        for label in ("red 3 across", "red 3 down", "red 3 across")
    ]
    home.restart()
    after(home, "game/undo")
    assert taught(home) == []
    home.restart()
    after(home, "game/redo")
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


def test_redo_of_a_challenge_leaves_its_verdict_to_be_redone(playing):
    home = playing("illusion")
    home.table.row = [rows.face(20), rows.face(5)]
    home.look()
    after(home, "row/challenge")
    for step in ("undo", "undo", "redo"):
        after(home, f"game/{step}")
    assert (home.kinds[-1], home.game["can_redo"]) == ("challenge", True)


def test_a_steal_that_follows_its_pair_to_another_owner_is_not_overruled(playing):
    home = playing("twin-it")
    places = home.table.flip("stars"), home.table.flip("stars")
    home.look()
    pair = [{"design": "stars" + home.table.run}] * 2
    after(home, "game/move", move={"kind": "claim", "by": "Owl", "cards": pair})
    number = home.game["recent"][0]["number"]
    for place, won in zip(places, slaps.OWL_SET, strict=False):
        home.table.faces[won] = home.table.faces.pop(place)
    home.table.slap(home, 5, slaps.OWL_SET[0])
    after(home, "game/overrule", target=number, move={"kind": "claim", "by": "Fox", "cards": pair})
    steal = next(move for move in home.moves if move["kind"] == "scramble")
    assert {card["owner"] for card in steal["cards"]} == {"Fox", None}
    assert home.get("state")["referee"]["ruling"]["verdict"] == "won"


def test_an_imported_game_has_the_time_left_that_it_was_exported_with(playing, clock):
    home = playing("twin-it", "timed")
    after(home, "game/move", move={"kind": "start"})
    clock.wait(25)
    home.app.engine.tick()
    game_id = home.game["id"]
    content = home.client.get(f"/api/games/{game_id}.jsonl").data
    home.app.engine.score(lambda scorekeeper: (scorekeeper.delete(game_id), scorekeeper.import_game(content)))
    after(home, "game/resume", id=game_id)
    assert home.game["seconds_left"] == 35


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
    after(home, "game/undo")
    assert (taught(home), home.moves, home.get("state")["referee"]["names"]["unknown"]) == ([], [], [card])
    home.name(card, label, PICTURE)
    home.look()
    assert (taught(home), label in str(home.moves)) == ([[label]], True)


def test_after_undo_every_screen_shows_the_ruling_before_and_redo_brings_the_call_back(playing):
    home = playing("twin-it")
    slapped(home, -5)
    call = slapped(home, 5)
    after(home, "game/undo")
    assert (headlines(home), home.get(f"replays/{call}")["verdict"]) == (["Owl wins a pair!"] * 2, "overruled")
    after(home, "game/redo")
    assert (headlines(home), home.get(f"replays/{call}")["verdict"]) == (["Fox wins a pair!"] * 2, "won")


def test_a_dispute_is_answered_undone_and_struck_out_after_a_restart_with_no_camera(playing):
    home = playing("twin-it")
    call = slapped(home, 0)
    game_id = home.game["id"]
    home.restart(None)
    assert headlines(home) == ["Too close to call!"]
    home.answer("Owl wins it")
    after(home, "game/undo")
    home.answer("Fox wins it")
    assert home.game["scores"] == {"Fox": 1, "Owl": 0}
    after(home, "referee/answer", id=call, choice=home.get(f"replays/{call}")["case"]["choices"].index("No claim"))
    after(home, "game/resume", id=None)
    assert [each["headline"] for each in home.get(f"games/{game_id}/replays")["replays"]] == ["No claim."]
    assert home.get(f"replays/{call}")["case"] is None


def test_a_ruling_whose_replay_is_gone_offers_none_and_can_still_be_overruled(playing):
    home = playing("twin-it")
    call = slapped(home, 5)
    assert home.client.delete("/api/replays").status_code == 204
    home.look()
    ruling = home.get("state")["referee"]["ruling"]
    after(home, "referee/answer", id=call, choice=ruling["choices"].index("Owl wins it"))
    assert (ruling["replay"], home.game["scores"]) == (False, {"Fox": 0, "Owl": 1})


def test_a_question_that_was_declined_is_not_asked_again_after_a_restart(playing):
    home = playing("twin-it")
    home.table.faces |= dict.fromkeys(slaps.OWL_SET[:2], "stars")
    home.look()
    home.answer("No")
    home.restart()
    home.look()
    assert home.get("state")["referee"]["questions"] == []


def test_a_game_that_is_started_while_only_slaps_are_settled_is_refereed(playing):
    home = playing("twin-it")
    after(home, "referee/settings", just_slaps=True)
    assert home.get("state")["referee"]["mode"] == "slaps"
    home.start(setup("twin-it", "competitive"))
    assert home.get("state")["referee"]["mode"] == "game"


@pytest.mark.parametrize("game", ["smurf", "rainbow-rummy"])
def test_a_restart_books_none_of_the_last_games_cards_in_a_new_one(playing, game):
    home = playing(game)
    while len(home.moves) < 2:
        home.table.play(home)
        home.look()
    home.start(setup(game))
    home.restart()
    home.look()
    assert home.moves == []
    home.table = TABLES[game](random.Random(1))
    home.connect()
    home.table.play(home)
    home.look()
    assert len(home.moves) == 1


def test_a_bell_that_has_rung_again_leaves_nothing_to_redo(playing, clock):
    home = playing("twin-it", "timed")
    after(home, "game/move", move={"kind": "start"})
    for _ in range(2):
        clock.wait(61)
        home.app.engine.tick()
        assert (home.kinds, home.game["can_redo"]) == (["start", "bell"], False)
        after(home, "game/undo")


def test_redo_teaches_no_card_once_no_pictures_are_to_be_stored(playing):
    home = playing("rainbow-rummy")
    card = home.table.turn("red 3 down")
    home.look()
    home.name(card, "blue 3 down", PICTURE)
    after(home, "game/undo")
    after(home, "privacy", store_pictures=False)
    after(home, "game/redo")
    assert (taught(home), home.moves[0]["card"]) == ([], "blue 3 down")


def test_the_page_is_told_which_cards_would_not_be_remembered(playing):
    home = playing("smurf")
    covered, whole = home.table.turn("smurfette", "smurf")
    home.look()
    home.name(covered, "gargamel")
    home.name(whole, "papa smurf", PICTURE)
    assert (home.get("state")["referee"]["names"]["unteachable"], taught(home)) == ([covered], [["papa smurf"]])
