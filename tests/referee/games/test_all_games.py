"""What holds for every game: set-up, random whole games, and the rules pages."""

import copy
import random
import re
from collections import Counter
from contextlib import suppress
from pathlib import Path

import pytest

import referee
from referee.core.game import Illegal, Setup
from referee.games.registry import RULEBOOKS, rulebook
from referee.games.twin_it.cards import Place
from tests.random_play import MODES, any_move, any_setup

CLAUSES = {
    "twin-it": ("T", 22),
    "illusion": ("I", 9),
    "rainbow-rummy": ("R", 10),
    "smurf": ("S", 7),
    "memory": ("M", 5),
}


def clauses_of(game):
    letter, count = CLAUSES[game]
    return [f"{letter}{number + 1}" for number in range(count)]


def cards_in(game):
    match game.setup.game, game.setup.mode:
        case "twin-it", "cooperative" | "timed":
            places = [game.loose, *(len(group) for groups in game.areas.values() for group in groups)]
        case "twin-it", _:
            places = [game.boxed, 3 * len(game.table.trebles), *game.view["piles"].values()]
            places += [2 if card.place == Place.WON else 1 for card in game.table.lying]
        case "illusion", _:
            places = [game.deck, game.used, len(game.row)]
            assert min(game.arrows_left.values()) >= 0
        case "rainbow-rummy", _:
            places = [game.draw_pile, game.face_down, len(game.face_up)]
            places += [len(held.cards) + held.brushes for held in game.collections]
        case "smurf", _:
            places = [*game.piles, 2 * game.staked]
        case "memory", _:
            places = [game.left, *game.won]
    assert min(places) >= 0
    return sum(places)


@pytest.mark.parametrize(("name", "mode"), MODES)
def test_random_games_conserve_cards_give_reasons_and_end(name, mode):
    for seed in range(15):
        rng = random.Random(seed)
        game = rulebook(name).deal(any_setup(rng, name, mode))
        dealt = cards_in(game)
        made = Counter()
        for _ in range(20_000):
            before = game
            move = any_move(rng, game)
            untouched = copy.deepcopy(before) if seed < 2 else before
            try:
                game, ruling = game.play(move)
                said = [str(ruling.event), str(ruling.reason), str(game.prompt)]
                made[move.kind] += 1
                said += [str(step.say) for step in rulebook(name).coach(game, made)] if seed == 0 else []
                assert ruling.clause in clauses_of(name)
            except Illegal as refusal:
                said = [str(refusal)]
            assert all(re.fullmatch(r"[A-Z\d].*[.!?]", words) and "None" not in words for words in said), said
            assert (before, cards_in(game)) == (untouched, dealt)
            if game.outcome:
                break
        assert bool(game.outcome.winners) == (mode not in ("cooperative", "timed") or any(game.scores.values()))
        assert rulebook(name).coach(game, made)[-1].done


@pytest.mark.parametrize(("name", "mode"), MODES)
def test_a_game_can_be_stopped_at_any_moment_and_whoever_is_ahead_wins(name, mode):
    rng = random.Random(0)
    book = rulebook(name)
    game = book.deal(any_setup(rng, name, mode))
    for _ in range(60):
        stopped, ruling = game.play(book.move("stop")())
        assert (ruling.clause in clauses_of(name), cards_in(stopped), stopped.countdown) == (True, cards_in(game), None)
        if mode != "cooperative" and not game.setup.each("sets") and (best := max(stopped.scores.values())):
            assert stopped.outcome.winners == tuple(side for side, score in stopped.scores.items() if score == best)
        with suppress(Illegal):
            following = game.after(any_move(rng, game))
            game = game if following.outcome else following


def test_a_rematch_moves_the_starter_on_and_keeps_the_teams():
    book = rulebook("twin-it")
    game = book.deal(Setup("twin-it", "teams", tuple("ABCDE")))
    again = book.deal(game.with_next_starter(game.setup))
    assert again.players == tuple("BCDEA")
    assert {*map(frozenset, again.sides.values())} == {frozenset("ACE"), frozenset("BD")}


@pytest.mark.parametrize("name", RULEBOOKS)
def test_every_clause_is_on_the_rules_page_and_has_a_test(name):
    page = (Path(referee.__file__).parent / "games" / name.replace("-", "_") / "rules.md").read_text(encoding="utf-8")
    tests = "".join(path.read_text(encoding="utf-8") for path in Path(__file__).parent.rglob("test_*.py"))
    assert re.findall(r"^\*\*([A-Z]\d+)\*\*", page, re.MULTILINE) == clauses_of(name)
    assert [clause for clause in clauses_of(name) if f"def test_{clause.lower()}_" not in tests] == []


@pytest.mark.parametrize(
    ("mode", "players", "options", "reason"),
    [
        ("blitz", "AB", {}, 'no mode "blitz"'),
        ("competitive", "A", {}, "for 2 to 6 players"),
        ("teams", "ABC", {}, "for 4 to 6 players"),
        ("competitive", ["Fox", " fox "], {}, "Two players are called fox"),
        ("competitive", ["Zoë", "Zoe\u0308"], {}, "Two players are called Zoë"),
        ("competitive", ["Fox", " "], {}, "needs a name"),
        ("competitive", ["Fox", "x" * 31], {}, "30 letters at most"),
        ("competitive", ["Fox", "O\x1bwl"], {}, "cannot be shown"),
        ("competitive", "AB", {"cards": 3}, "Cards in your box: give a number from 24 to 450"),
        ("competitive", "AB", {"cards": ("many",)}, "give a number"),
        ("competitive", "AB", {"jokers": 2}, 'no option "jokers"'),
        ("forbidden", "AB", {}, "Pick who"),
        ("forbidden", "AB", {"forbidden": ("C",)}, "C is not playing"),
        ("teams", ["A", "B", "C", "Team A"], {}, "name of a team"),
    ],
)
def test_a_wrong_setup_is_refused_with_its_reason(mode, players, options, reason):
    with pytest.raises(Illegal, match=reason):
        rulebook("twin-it").deal(Setup("twin-it", mode, tuple(players), options))
