"""The catalogues hold every text, and each request gets the right one."""

import re
from functools import cache

import pytest
from babel.messages.catalog import Catalog

from referee.core.messages import Message, Plural, all_of
from referee.games.registry import RULEBOOKS
from referee.games.twin_it.moves import Claim
from tabletop.changes import ChangeSignal
from tests.playing import setup
from webui.app import create_app
from webui.broadcast import Broadcaster, LiveView
from webui.languages import update
from webui.languages.catalogues import FOLDER, TRANSLATED_CODES, load, read_catalogue

marked_texts = cache(update.marked_texts)
PAGE = {"Accept": "text/html"}


@pytest.fixture
def client(app):
    return create_app(app).test_client()


def language_of(answer):
    return re.search(r'<html lang="(\w+)">', answer.text)[1]


@pytest.mark.parametrize("code", TRANSLATED_CODES)
def test_no_entry_is_missing_fuzzy_or_stale(code):
    """To mend it, run `python3 dev.py languages`, and translate what that lists."""
    fresh = update.updated(read_catalogue(code), marked_texts())
    assert list(update.faults(fresh)) == []
    is_up_to_date = (FOLDER / f"{code}.po").read_text(encoding="utf-8") == update.po_text(fresh)
    assert is_up_to_date, "It has entries that no code uses, or is out of order: run `python3 dev.py languages`"


@pytest.mark.parametrize(
    ("key", "words", "flags", "fault"),
    [
        ("Go!", "", (), "missing"),
        ("Go!", "Los!", ("fuzzy",), "fuzzy"),
        ("{name} wins!", "{Name} gewinnt!", (), "other placeholders"),
        ("{name} wins!", "{name} gewinnt!}", (), "other placeholders"),
        ("{rate:.0f} a second", "{rate} pro Sekunde", (), "other placeholders"),
        ("**T1** Deal.", "**T2** Teilt aus.", (), "other placeholders"),
        (("{count} star", "{count} stars"), ("ein Stern", ""), (), "missing"),
        (("{count} star", "{count} stars"), ("ein Stern", "{count} Sterne"), (), None),
        ("{card:capital} wins.", "Es gewinnt {card}.", (), None),
    ],
)
def test_a_faulty_entry_is_noticed(key, words, flags, fault):
    catalogue = Catalog("de")
    catalogue.add(key, words, flags=flags)
    assert [line.partition(":")[0] for line in update.faults(catalogue)] == ([fault] if fault else [])


def test_an_update_drops_old_texts_and_doubts_a_changed_plural():
    old, texts = Catalog("de"), Catalog()
    for key, words in {"Gone": "Weg", "Kept": "Bleibt", ("A card", "Cards"): ("Karte", "Karten")}.items():
        old.add(key, words)
    for key in ("Kept", "New", ("A card", "Many cards")):
        texts.add(key)
    fresh = update.updated(old, texts)
    assert (fresh["Kept"].string, "Gone" in fresh) == ("Bleibt", False)
    assert list(update.faults(fresh)) == ["missing: New", "fuzzy: Many cards"]


def test_plurals_decimals_and_default_names_follow_the_language():
    said = [
        Plural("{count} point", "{count} points", 0),
        Message("It covers {high:.1f}% of that card, and {low:.1f}% of the other.", high=12.34, low=5.0),
        Message("{winner} wins!", winner="The team"),
    ]
    assert [each.in_words(load("de").translations) for each in said] == [
        "0 Punkte",
        "Es bedeckt 12,3\u00a0% dieser Karte und 5,0\u00a0% der anderen.",
        "Das Team gewinnt!",
    ]
    assert said[0].in_words(load("fr").translations) == "0 point"
    names = all_of(["Team Fox", "Camera 0", "Team", "Old {name}"])
    assert names.in_words(load("fr").translations) == "Équipe Fox, Caméra 0, Team et Old {name}"
    assert load("fr").script_texts["{count} card"] == {"one": "{count} carte", "other": "{count} cartes"}


@pytest.mark.parametrize(
    ("accepted", "code"),
    [("fr-CA,en;q=0.8", "fr"), ("it,de;q=0.5,fr;q=0.4", "de"), ("en-US,fr;q=0.9", "en"), ("fr;q=0", "en"), ("", "en")],
)
def test_a_page_is_in_the_first_of_the_browsers_languages_that_we_have(client, accepted, code):
    assert language_of(client.get("/play", headers=PAGE | {"Accept-Language": accepted})) == code


def test_a_screen_keeps_its_choice_and_programs_keep_their_english(client, family):
    family.start(setup("twin-it"))
    family.play(Claim("Fox"))
    french = PAGE | {"Accept-Language": "fr"}
    client.get("/screen?language=de", headers=french)
    assert language_of(client.get("/history", headers=french)) == "de"
    assert "Fox wins a pair!" in client.get("/api/game", headers=french).text
    assert "Fox wins a pair!" in client.get("/api/game?language=../x").text
    assert "Fox gewinnt ein Paar!" in client.get("/api/game?language=de").text


@pytest.mark.parametrize("game", RULEBOOKS)
def test_translated_rules_keep_their_clauses(client, game):
    english, french = (client.get(f"/rules/{game}?language={code}").text for code in ("en", "fr"))
    assert re.findall(r'<p id="(\w+)" class="clause">', french) == re.findall(r'<p id="(\w+)" class="clause">', english)
    assert ("Ruling:" in english, "Ruling:" in french) == (True, False)


def test_a_state_is_made_once_for_all_languages(monkeypatch):
    monkeypatch.setattr("webui.broadcast._HEARTBEAT_S", 1e12)
    states = iter([Message("Yes")])
    view, broadcaster = LiveView(lambda: next(states)), Broadcaster(ChangeSignal())
    assert [broadcaster._render(view, code).text for code in ("de", "en", "fr")] == ['"Ja"', '"Yes"', '"Oui"']
