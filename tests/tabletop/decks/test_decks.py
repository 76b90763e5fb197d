"""Deck files, the family's decks, and batches."""

import io
import json
import os
import zipfile
from dataclasses import replace
from functools import partial

import cv2
import numpy as np
import pytest

from referee.observation.layout import Doubt
from samples.art import paint
from samples.art.rainbow_rummy import deck as rainbow_rummy
from samples.art.smurf import deck as smurf
from samples.simulator.rainbow_rummy import boxes
from samples.simulator.smurf import boxes as smurf_boxes
from samples.simulator.table.spreads import spread
from tabletop.decks.batch import Batch
from tabletop.decks.deck import Deck, DeckError, DeckPicture
from tabletop.decks.file import decode, encode
from tabletop.decks.proposals import NameProposer
from tabletop.decks.store import DeckStore
from tests.playing import setup
from vision.core import quads
from vision.core.frame import Frame
from vision.detection.detector import reading_order
from vision.recognition.bands import with_bands
from vision.recognition.portraits import face_of
from vision.recognition.teachable import teachable_outlines
from webui.app import create_app

DECK = Deck("Ówl's <b>", "smurf", tuple(DeckPicture.of(label, smurf.face(label, 2)) for label in ("smurf", "back")))
JPEG = DECK.pictures[0].content


def zipped(members=None, **changes):
    index = {"format": "tableref-deck", "version": 1, "name": "A", "cards": [{"label": "x", "picture": "a.jpg"}]}
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, member in {"deck.json": json.dumps(index | changes), "a.jpg": JPEG, **(members or {})}.items():
            archive.writestr(name, member)
    return content.getvalue()


def test_a_deck_comes_back_whole():
    assert decode(encode(DECK)) == DECK


BAD = {
    "is empty": b"",
    "not a tableref deck": b"\x80\x04pickle",
    "damaged or cut off": encode(DECK)[:-40],
    "Bad CRC": encode(DECK).replace(JPEG[700:720], bytes(20)),
    "newer tableref": zipped(version=2, cards=7),
    "Expected `array`": zipped(cards=7),
    '"b.jpg" is missing': zipped(cards=[{"label": "x", "picture": "b.jpg"}]),
    "not a whole JPEG": zipped({"a.jpg": JPEG[:-900]}),
    "8 to 1024 px": zipped({"a.jpg": cv2.imencode(".png", np.zeros((3000, 3000), np.uint8))[1].tobytes()}),
    "more than 2,000": zipped(cards=[{"label": "x", "picture": "a.jpg"}] * 2001),
    "1 to 80 letters": zipped(name=" "),
    'has no card "x"': zipped(game="smurf"),
    "3 to 9 different": zipped(colours=["red", "red", "blue"]),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_file_is_refused_with_its_cause(cause):
    with pytest.raises(DeckError, match=cause):
        decode(BAD[cause])


def test_an_oversized_file_is_refused_packed_or_not():
    for content in (b"PK" + bytes(64_000_000), zipped({"a.jpg": bytes(65_000_000)})):
        with pytest.raises(DeckError, match="larger than 64 MB"):
            decode(content)


def test_no_name_in_a_file_becomes_a_path(tmp_path):
    cards = [{"label": "../../label", "picture": "../../a.jpg"}]
    deck_id = DeckStore(tmp_path / "data").add(decode(zipped({"../../a.jpg": JPEG}, name="../../name", cards=cards)))
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == [tmp_path / "data/decks" / f"{deck_id}.deck"]


def test_decks_outlast_a_restart_and_a_damaged_one_is_reported_and_left(tmp_path):
    store = DeckStore(tmp_path)
    deck_id = store.add(DECK)
    assert store.add(DECK) == deck_id
    (tmp_path / "decks/broken.deck").write_bytes(b"PK?")
    again = DeckStore(tmp_path)
    assert (again.decks, "broken.deck: the deck is damaged" in str(again.problems[0])) == ({deck_id: DECK}, True)
    again.remove(deck_id)
    assert (DeckStore(tmp_path).decks, [path.name for path in tmp_path.glob("decks/*")]) == ({}, ["broken.deck"])


def test_a_change_that_cannot_be_stored_changes_nothing(tmp_path):
    (tmp_path / "decks").write_text("in the way")
    with pytest.raises(DeckError, match="cannot be written"):
        (store := DeckStore(tmp_path)).add(DECK)
    assert store.decks == {}


def test_a_remembered_card_is_known_and_puts_a_wrong_name_right(tmp_path):
    store, picture = DeckStore(tmp_path), boxes.face("red 1 down", 2)
    assert store.namer("rainbow-rummy").label(face_of(picture)) is None
    store.teach_game("rainbow-rummy", DeckPicture.of("red 2 down", picture))
    store.teach_game("rainbow-rummy", DeckPicture.of("red 1 down", cv2.GaussianBlur(picture, (3, 3), 0)))
    assert DeckStore(tmp_path).namer("rainbow-rummy").label(face_of(picture)) == "red 1 down"


def test_a_game_takes_its_colours_from_the_deck(tmp_path):
    store, colours = DeckStore(tmp_path), ("pink", "green", "blue")
    store.add(Deck("Mine", "rainbow-rummy", colours=colours))
    assert store.with_colours(setup("rainbow-rummy")).options == {"colours": colours}
    assert store.vocabulary("rainbow-rummy").read("Pink-3_down") == "pink 3 down"


def test_a_batch_groups_twins_alone_proposes_what_it_reads_and_knows_what_it_was_taught():
    labels = ["red 1 down", "orange 1 down", "red 1 down", "red 1 both", "blue 4 across", "brush", "brush"]
    image = spread(np.random.default_rng(1), [boxes.face(label, 2) for label in labels], 100, 0.2).image
    batch = Batch.of(Frame(image, 0), deck := Deck("Mine", "rainbow-rummy"))
    assert [group.cards for group in batch.groups] == [[0, 2], [1], [3], [4], [5, 6]]
    assert [" ".join(group.proposed.values()) for group in batch.groups] == [
        *("red 1 down", "orange 1 down", "red 1 both", "blue 4 across", "")
    ]
    again = Batch.of(Frame(image, 0), replace(deck, pictures=tuple(batch.pictures([0], labels[0]))))
    assert [group.known for group in again.groups] == [labels[0], None, None, None, None]


def lettered(label, sign):
    """A card of a box whose numerals are signs of its own."""
    colour, _, direction = label.split()
    picture = boxes.face(f"{colour} _ {direction}", 1)
    picture[70:, 70:] = picture[-1, -1]
    paint.write(picture, sign, (140, 195), 110, (30, 30, 30))
    return DeckPicture.of(label, picture)


def test_a_correction_spreads_to_the_other_cards_of_that_colour_or_numeral():
    deck = Deck("Mine", "rainbow-rummy", colours=("pink", "green", "blue"))
    met = lettered("violet 1 across", "7").appearance
    assert NameProposer(deck.vocabulary, []).propose(met).keys() <= {"number", "direction"}
    named = DeckPicture("pink 1 down", lettered("violet 1 down", "7").content)
    assert NameProposer(deck.vocabulary, [named]).propose(met) == {
        "colour": "pink",
        "number": "1",
        "direction": "across",
    }


def test_our_own_lettering_is_read_beside_its_creatures_and_is_stored_upright():
    labels = rainbow_rummy.CARDS[:49:8]
    faces = [rainbow_rummy.face(label, 3) for label in labels]
    image = spread(np.random.default_rng(2), [face[::-1, ::-1] for face in faces], 100, 0.1).image
    batch = Batch.of(Frame(image, 0), Deck("Mine", "rainbow-rummy"))
    assert [group.proposed["number"] for group in batch.groups] == [label.split()[1] for label in labels]
    for found, face, label in zip(batch.cards, faces, labels, strict=True):
        turn = (face_of(face).sketches @ found.picture.example.face.sketches[0]).argmax()
        assert turn == 0 or label.split()[1] in "01", label  # those two look alike either way up


def test_a_card_that_the_picture_cuts_off_is_not_taught():
    shot = spread(np.random.default_rng(1), [smurf.face("smurf")] * 4, 100, 0.1)
    batch = Batch.of(Frame(shot.image[:, : int(shot.cards[3].corners[:, 0].max()) - 20], 0), Deck("Mine", "smurf"))
    assert [group.cards for group in batch.groups] == [[0, 1, 2]]
    assert batch.cards[3].doubt in (Doubt.COVERED, Doubt.EDGES)


def test_the_deck_in_use_stays_until_the_family_chooses_another(app):
    client, ours, theirs = create_app(app).test_client(), ("pink", "green", "blue"), ("blue", "green", "pink")
    first, second = (app.decks.add(Deck("Mine", "rainbow-rummy", colours=each)) for each in (ours, theirs))
    client.post(f"/api/decks/{second}", json={"name": "Gran's"})
    os.utime(app.folder / "decks" / f"{first}.deck", (0, 0))  # as a copy of the folder may
    assert [each.colours("rainbow-rummy") for each in (app.decks, DeckStore(app.folder))] == [ours, ours]
    assert client.post(f"/api/decks/{second}", json={"in_use": True}).json["in_use"]
    assert DeckStore(app.folder).colours("rainbow-rummy") == theirs
    client.post(f"/api/decks/{first}", json={"colours": ["red", "green", "blue"]})
    assert DeckStore(app.folder).colours("rainbow-rummy") == ("red", "green", "blue")


def test_in_a_folder_with_no_choice_stored_the_deck_changed_last_stays_in_use(tmp_path):
    orders = ("pink", "green", "blue"), ("blue", "green", "pink")
    first, second = (DeckStore(tmp_path).add(Deck("Mine", "rainbow-rummy", colours=each)) for each in orders)
    (tmp_path / "decks.json").unlink()
    os.utime(tmp_path / "decks" / f"{first}.deck", (1, 1))
    DeckStore(tmp_path).record_in_use()
    os.utime(tmp_path / "decks" / f"{second}.deck", (0, 0))
    assert DeckStore(tmp_path).colours("rainbow-rummy") == orders[1]


def test_a_correction_renames_a_cards_copies_but_no_look_alike_and_can_be_undone(app):
    client = create_app(app).test_client()
    faces = [boxes.face(label, 2) for label in ("blue 4 across",) * 3 + ("blue 3 across",)]
    batch = Batch.of(Frame(spread(np.random.default_rng(1), faces, 100, 0.2).image, 0), Deck("Mine"))
    slips = [picture for group in batch.groups for picture in batch.pictures(group.cards, "blue 3 across")]
    deck_id = app.decks.add(deck := Deck("Mine", "rainbow-rummy", tuple(slips)))
    answer = client.post(f"/api/decks/{deck_id}/pictures/{slips[1].id}", json={"label": "Blue-4-across"})
    assert [each["label"] for each in answer.json["pictures"]] == ["blue 4 across"] * 3 + ["blue 3 across"]
    (change,) = client.get("/api/deleted").json["deleted"]
    assert change["summary"] == '3 pictures are now called "blue 4 across".'
    client.post(f"/api/deleted/{change['id']}/undo")
    assert DeckStore(app.folder).deck(deck_id) == deck


def test_an_empty_deck_is_not_taught_and_gives_way_to_any_other(tmp_path):
    DeckStore(tmp_path).add(Deck("Begun", "rainbow-rummy"))
    store = DeckStore(tmp_path)
    assert not store.is_taught("rainbow-rummy")
    store.add(Deck("Gran's", "rainbow-rummy", colours=("pink", "green", "blue")))
    assert store.colours("rainbow-rummy") == ("pink", "green", "blue")


@pytest.mark.parametrize("count", [2, 5])
def test_a_card_whose_outline_takes_in_the_table_up_to_its_neighbour_is_not_taught(reader, monkeypatch, count):
    image = spread(np.random.default_rng(1), [boxes.face("red 1 down", 2)] * count, 100, 0.1).image
    detected = reader.detector.detect(image)
    first, second, *rest = reading_order(detected.cards)
    with_strip = cv2.convexHull(np.float32([*first.quad, *sorted(second.quad, key=lambda at: at[0])[:2]]))
    cards = [replace(first, quad=cv2.boxPoints(cv2.minAreaRect(with_strip)).astype(float)), second, *rest]
    monkeypatch.setattr(reader.detector, "detect", lambda _: replace(detected, cards=cards))
    batch = Batch.of(Frame(image, 0), Deck("Mine", "smurf"))
    assert batch.cards[0].doubt in (Doubt.EDGES, Doubt.COVERED)
    assert [card.doubt for card in batch.cards[2:]] == [None] * len(rest)


def test_table_that_passes_for_a_band_is_left_out_where_other_cards_show_the_shape():
    image = np.full((200, 640, 3), (40, 160, 40), np.uint8)
    lefts = 20, 92, 220, 340, 460
    outlines = [quads.whole((60, 100)) + (left, 50) for left in lefts]
    image[:, :100] = 60
    for left in lefts:
        image[50:150, left : left + 60] = 240
    image[50:150, 80:92] = 40, 160, 40  # a stripe of the cloth
    assert quads.area(with_bands(image, outlines[0])) > 1.15 * quads.area(outlines[0])
    assert np.array_equal(teachable_outlines(image, outlines), outlines)
    assert teachable_outlines(image, outlines[:2]) == [None, None]


@pytest.mark.parametrize("box", ["whole", "begun", "printed"])
def test_drills_on_a_screen_show_a_bought_box_once_it_is_whole(app, box):
    face = partial(smurf.face, px_per_mm=2) if box == "printed" else partial(smurf_boxes.face, edition=3)
    labels = list(dict.fromkeys(smurf.CARDS))[box == "begun" :]
    pictures = tuple(DeckPicture.of(label, face(label)) for label in labels)
    app.decks.add(Deck("Mine", "smurf", pictures))
    client = create_app(app).test_client()
    started = app.trainer.start(app.profiles.add("owl").id, "who-takes-whom", "screen")
    ((shown,),) = client.get(f"/api/rounds/{started.id}").json["question"]["given"]
    is_taught = client.get(shown["picture"]).data in {each.content for each in pictures}
    assert (is_taught, shown["name"].lower() in smurf.CARDS) == (box == "whole", box == "whole")
