"""`tableref teach`, `print`, and what `scan` and `review` do with a deck."""

import json
from functools import partial

import cv2
import numpy as np
import pytest
from click.testing import CliRunner

import tableref
from samples.art.rainbow_rummy import deck as rainbow_rummy
from samples.simulator.people.filming import Camera, film
from samples.simulator.people.kitchen import lay_table
from samples.simulator.rainbow_rummy import boxes
from samples.simulator.rainbow_rummy import match as rummy_match
from samples.simulator.smurf import boxes as smurf_boxes
from samples.simulator.smurf.match import SimulatedSmurf
from samples.simulator.table.camera import View
from samples.simulator.table.spreads import spread
from tableref.cli import main
from tabletop.decks.file import read_deck
from tests.filming import green_cloth
from tests.staging import write_video

LABELS = ["red-1-down", "Red 2 down", "blue_1_across"]


def run(*words):
    return CliRunner().invoke(main, [str(word) for word in words], catch_exceptions=False)


def face(label):
    return boxes.face(label.lower().replace("-", " ").replace("_", " "), 2)


def folder_of(tmp_path, pictures):
    for label, picture in pictures.items():
        (tmp_path / "cards" / label).mkdir(parents=True)
        cv2.imwrite(str(tmp_path / "cards" / label / "a.png"), picture)
    return tmp_path / "cards"


@pytest.fixture
def crops(tmp_path):
    return folder_of(tmp_path, {label: face(label) for label in LABELS})


@pytest.mark.parametrize("cropped", [True, False])
def test_a_deck_taught_from_crops_or_photos_names_its_cards_and_no_stranger(tmp_path, cropped):
    rng, deck = np.random.default_rng(1), tmp_path / "my.deck"
    pictures = {label: face(label) if cropped else spread(rng, [face(label)], 160, 0.2).image for label in LABELS}
    assert (
        run("teach", folder_of(tmp_path, pictures), "--out", deck).stdout
        == f"{deck}: 3 cards from 3 pictures, for Rainbow Rummy\n"
    )
    cv2.imwrite(str(tmp_path / "t.png"), spread(rng, list(map(face, [*LABELS, "green 4 both"])), 100, 0.3).image)
    cards = json.loads(run("scan", tmp_path / "t.png", "--deck", deck, "--json").stdout)["cards"]
    assert [card["label"] for card in cards] == [*LABELS, None]
    assert [card.label for card in tableref.scan(tmp_path / "t.png", deck).cards] == [*LABELS, None]
    assert "card 3: unsure" in run("scan", tmp_path / "t.png", "--deck", deck, "--out", tmp_path / "out").stdout
    assert read_deck(deck).game == "rainbow-rummy"


def test_a_bad_picture_is_named_and_the_others_are_kept(crops, tmp_path):
    (crops / LABELS[0] / "b.jpg").write_text("words")
    (crops / LABELS[0] / ".DS_Store").write_text("litter")
    done = run("teach", crops, "--out", tmp_path / "my.deck")
    assert (done.exit_code, done.stderr.count("\n"), "b.jpg: it is not a photo" in done.stderr) == (1, 1, True)
    assert len(read_deck(tmp_path / "my.deck").pictures) == 3


def test_teaching_again_keeps_the_old_deck_and_never_replaces_another_kind_of_file(crops, tmp_path):
    for name in ("Old", "New"):
        run("teach", crops, "--out", tmp_path / "my.deck", "--name", name)
    assert [read_deck(tmp_path / name).name for name in ("my.deck.bak", "my.deck")] == ["Old", "New"]
    (notes := tmp_path / "notes.txt").write_text("mine")
    assert [run(*words, "--out", notes).exit_code for words in (("teach", crops), ("print", "smurf"))] == [1, 1]
    assert notes.read_text() == "mine"


def test_no_deck_or_pdf_is_lost_however_often_its_name_is_used_again(crops, tmp_path):
    for name in ("First", "Second", "Third"):
        said = run("teach", crops, "--out", tmp_path / "my.deck", "--name", name).stdout
    kept = [read_deck(tmp_path / name).name for name in ("my.deck.bak", "my.deck.2.bak", "my.deck")]
    assert (kept, "my.deck.2.bak" in said) == (["First", "Second", "Third"], True)
    (rules := tmp_path / "rules.pdf").write_bytes(b"%PDF the rules")
    first, again = (run("print", "smurf", "--out", rules) for _ in range(2))
    assert (first.exit_code, again.exit_code, "rules.pdf.bak" in first.stdout) == (0, 0, True)
    assert ((tmp_path / "rules.pdf.bak").read_bytes(), rules.stat().st_size > 10_000) == (b"%PDF the rules", True)


def room(width, height):
    """No card is in it, but something magenta is."""
    picture = np.full((height, width, 3), (110, 140, 120), np.uint8)
    return cv2.circle(picture, (0, 0), height // 3, (255, 0, 255), cv2.FILLED)


@pytest.mark.parametrize("others", ["crops", "photos", "none"])
def test_a_photo_with_no_card_is_never_stored(tmp_path, others):
    rng, deck = np.random.default_rng(1), tmp_path / "my.deck"
    rooms = {"red-3-down": room(640, 400), "red-4-down": room(300, 400)}
    cards = {
        label: face(label) if others == "crops" else spread(rng, [face(label)], 160, 0.2).image for label in LABELS
    }
    done = run("teach", folder_of(tmp_path, rooms if others == "none" else rooms | cards), "--out", deck)
    assert (done.exit_code, done.stderr.count("no card was found in it")) == (1, 2)
    taught = {picture.label for picture in read_deck(deck).pictures} if deck.exists() else set()
    assert taught == (set() if others == "none" else set(LABELS))


def test_painted_cards_with_no_margin_teach_when_cropped(tmp_path):
    paints = np.random.default_rng(0).integers(0, 256, (3, 12, 8, 3), np.uint8)
    cards = {str(number): cv2.resize(paint, (170 + number, 264)) for number, paint in enumerate(paints)}
    assert run("teach", folder_of(tmp_path, cards), "--out", tmp_path / "my.deck").exit_code == 0
    assert {picture.label for picture in read_deck(tmp_path / "my.deck").pictures} == set(cards)


def test_a_loose_card_is_taught_and_what_cannot_be_is_named(tmp_path):
    folder, deck = folder_of(tmp_path, {"smurf": smurf_boxes.face("smurf", edition=3)}), tmp_path / "my.deck"
    for name in ("Gargamel", "IMG_1"):
        cv2.imwrite(str(folder / f"{name}.jpg"), smurf_boxes.face("gargamel", edition=3))
    (folder / "Smurfette").mkdir()
    done = run("teach", folder, "--out", deck)
    assert (done.exit_code, {picture.label for picture in read_deck(deck).pictures}) == (1, {"smurf", "Gargamel"})
    assert ("IMG_1.jpg: it is not named" in done.stderr, "Smurfette: it holds no" in done.stderr) == (True, True)


def test_wrong_folders_and_decks_are_refused_with_the_cause(crops, tmp_path, photo):
    out = ("--out", tmp_path / "my.deck")
    refusals = {
        "cannot be opened as a folder": run("teach", tmp_path / "nowhere", *out),
        "a folder of their own": run("teach", crops / LABELS[0], *out),
        "Smurf card game has no card": run("teach", crops, "--game", "smurf", *out),
        "table.png: it is not a tableref deck": run("scan", photo, "--deck", photo, "--json"),
    }
    for cause, done in refusals.items():
        assert (done.exit_code, done.stdout, cause in done.stderr) == (1, "", True), cause


def test_print_writes_a_pdf(tmp_path):
    assert run("print", "smurf", "--out", tmp_path / "deck.pdf", "--paper", "Letter").exit_code == 0
    assert b"/MediaBox [ 0 0 612 792 ]" in (tmp_path / "deck.pdf").read_bytes()


def reviewed(tmp_path, rng, kitchen, *words):
    video = write_video(tmp_path / "game.avi", [frame.image for frame in film(rng, kitchen.script, Camera(8))], 8)
    seats = ",".join(f"{seat.name}@{seat.clock}" for seat in kitchen.seats)
    return [json.loads(line) for line in run("review", video, "--seats", seats, "--json", *words).stdout.splitlines()]


def test_review_follows_a_whole_smurf_game_with_a_taught_deck(tmp_path):
    rng, art = np.random.default_rng(2), partial(smurf_boxes.face, edition=3)
    pictures = {label: art(label) for label in ("smurf", "smurfette", "papa smurf", "gargamel", "back")}
    run("teach", folder_of(tmp_path, pictures), "--out", tmp_path / "my.deck")
    kitchen = lay_table(rng, View(960, 540, 1.4, 8), 2, [green_cloth], 0.2, lifelike=True)
    match = SimulatedSmurf(rng, kitchen, art, 7, range(4, 6), 1.1)
    *moves, last = reviewed(
        tmp_path, rng, kitchen, "--game", "smurf", "--deck", tmp_path / "my.deck", "--option", "cards=7"
    )
    assert ([move["kind"] for move in moves], last["scores"]) == (["hand"] * len(match.hands), match.scores)
    assert (len(last["winners"]), last["unnamed"]) == (1, 0)


def test_review_follows_rainbow_rummy_with_our_deck(tmp_path):
    rng = np.random.default_rng(2)
    kitchen = lay_table(rng, View(960, 540, 1.3, 8), 2, [green_cloth], 0.2, lifelike=True)
    rummy_match.SimulatedRainbowRummy(rng, kitchen, rainbow_rummy.face, "triple", 1.1)
    kitchen.script.duration_s = 22
    turned = {thing.design for thing, laid_s, _ in kitchen.script.lying if 0 < laid_s < 21}
    names = {list(dict.fromkeys([*rainbow_rummy.CARDS, "back"]))[design] for design in turned} - {"back"}
    *moves, _ = reviewed(tmp_path, rng, kitchen, "--game", "rainbow-rummy", "--mode", "triple")
    said = " ".join(move["reason"].lower() for move in moves)
    assert (len(names) > 3, [name for name in names if " ".join(name.split()[:2]) not in said]) == (True, [])
    assert "wrong call" in said
