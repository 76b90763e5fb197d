"""Every question has exactly the answers that it accepts, as judged afresh from its cue and its cards."""

import random
from dataclasses import replace
from itertools import pairwise, permutations
from statistics import mean

import pytest

from referee.drills.drill import Difficulty
from referee.drills.hints import hint_for
from referee.drills.rating import Rating
from referee.games.rainbow_rummy.cards import USUAL_COLOURS
from referee.games.rainbow_rummy.guesses import Guess
from referee.games.registry import DRILLS
from referee.games.smurf.cards import Character
from referee.games.smurf.moves import Hand
from referee.observation.colours import Colour, Share
from samples.simulator.learners import SKILLS, practise
from tabletop.trainer.packs import our_pack
from tests.playing import FOX, OWL, after, deal


def any_table(rng, game):
    """A few cards, many of them twins, measured with wide error bars."""
    pool = our_pack(game).pool
    designs = rng.choices(pool.cards, k=rng.randint(1, 16))
    cards = rng.choices(designs, k=rng.randint(0, 16)) if game != "illusion" else list(dict.fromkeys(designs))
    lying = [
        replace(card, id=str(n), at=(n, 0), shares={c: Share(s.percent, 1.5) for c, s in card.shares.items()})
        for n, card in enumerate(cards)
    ]
    return replace(pool, cards=tuple(lying), on_table=True)


def wins(call, last, label):
    (colour, number, _), (was_colour, was_number, _) = label.split(), last.split()
    rise = (
        int(number) - int(was_number)
        if "number" in call
        else USUAL_COLOURS.index(was_colour) - USUAL_COLOURS.index(colour)
    )
    return rise > 0 if "higher" in call else rise < 0


def taker(*hands):
    """By the game's own rules: 0 or 1, or None while a battle goes on."""
    game = after(deal("smurf", cards=40), *(Hand((FOX, OWL), tuple(map(Character, hand))) for hand in hands))
    return None if game.battle else int(game.piles[1] > game.piles[0])


def is_right(question, pool, picked):
    given, (kind, *words) = [card for group in question.given for card in group], question.cue.split()
    first, cards = picked[0], question.options
    ink = next((word for word in (kind, *words) if word in list(Colour)), None)

    def percent(card):
        return card.shares[ink].percent

    match kind:
        case "twin" | "steal":
            return first.design in [card.design for card in given]
        case "compare":
            return (picked[0].sign == "same") == (given[0].design == given[1].design)
        case "different":
            return [card.design for card in cards].count(first.design) == 1
        case "pair":
            return first.design == picked[1].design
        case "more":
            return all(percent(first) >= percent(card) for card in cards)
        case "rising":
            return all(percent(a) <= percent(b) for a, b in pairwise(picked))
        case "share":
            return abs(int(picked[0].sign.split()[1]) - percent(given[0])) <= 0.5
        case "red" | "yellow" | "green" | "blue":
            return abs(int(words[0]) - percent(first)) <= 0.5
        case "higher" | "lower":
            return wins(question.cue, given[0].design, first.design)
        case "best":
            unseen = [label for label in pool.deck if " " in label]
            for card in pool.cards if pool.on_table else given:
                unseen.remove(card.design) if card.design in unseen else None
            bet = (lambda o: (" ".join(words), o.design)) if words else (lambda o: (Guess(o.sign), given[0].design))
            counts = {each.id: sum(wins(*bet(each), label) for label in unseen) for each in question.options}
            return counts[picked[0].id] == max(counts.values())
        case "rainbow":
            colour, _, way = first.design.split()
            assert all(card.design.split()[2] in (*words, "both") for card in given if words)
            return colour not in [card.design.split()[0] for card in given] and (not words or way in (*words, "both"))
        case "takes" | "taken":
            return taker((first.design, given[0].design)) == (kind == "takes")
        case "battle" if pool.on_table:
            return first.design == given[0].design
        case "battle":
            rows = cards[: question.columns], cards[question.columns :]
            side = taker([card.design for card in given], *((a.design, b.design) for a, b in zip(*rows, strict=True)))
            return first is rows[side][-1]
    raise AssertionError(kind)


@pytest.mark.parametrize("place", ["screen", "table"])
@pytest.mark.parametrize("name", DRILLS)
def test_a_question_accepts_all_the_right_answers_and_no_other(name, place):
    (game, drill), rng, asked = DRILLS[name], random.Random(name), 0
    for _ in range(60):
        pool = any_table(rng, game) if place == "table" else our_pack(game).pool
        if (question := drill.ask(pool, Difficulty(rng.choice([0, 1, rng.random(), rng.random()]), rng))) is None:
            assert place == "table"
            continue
        asked, ids = asked + 1, [card.id for card in question.cards]
        assert len(set(ids)) == len(ids)
        assert place == "screen" or set(question.cards) <= set(pool.cards)
        answers = {tuple(o.id for o in each): each for each in permutations(question.options, len(question.answer))}
        assert {ids for ids, each in answers.items() if is_right(question, pool, each)} == question.accepted != set()
        for wrong in list(answers.keys() - question.accepted)[:3]:
            assert question.teach(*answers[wrong]).say
        hints = [hint_for(question, step) for step in (1, 2, 3)]
        assert all(set(a.area) >= set(b.area) for a, b in pairwise(hints))
        assert hints[-1].shown in question.accepted
    assert asked >= 15


def test_shares_that_the_camera_cannot_tell_apart_are_never_compared():
    rng = random.Random(1)
    for _ in range(100):
        if question := DRILLS["put-in-order"][1].ask(any_table(rng, "illusion"), Difficulty(1, rng)):
            percents = sorted(card.shares[Colour(question.cue.split()[1])].percent for card in question.cards)
            assert all(b - a > 3 for a, b in pairwise(percents))


@pytest.mark.parametrize("name", DRILLS)
def test_learners_of_every_skill_settle_at_about_four_in_five_within_30_questions(name):
    for skill in SKILLS.values():
        assert (
            0.7
            <= mean(
                right
                for seed in range(3)
                for right in practise(DRILLS[name][1], our_pack(DRILLS[name][0]).pool, skill, seed, 60)[30:]
            )
            <= 0.9
        )


@pytest.mark.parametrize("name", DRILLS)
def test_a_design_that_is_due_is_the_next_topic(name):
    game, drill = DRILLS[name]
    pool = our_pack(game).pool
    due = pool.cards[2].design
    assert drill.ask(pool, Difficulty(0.5, random.Random(0), [due])).topic == due


def test_hints_earn_less_and_the_robot_is_quicker_for_a_better_child():
    levels = [Rating(0.5).after(right=True, hints=hints).level for hints in range(4)]
    assert levels[0] > 0.5 > levels[1] > levels[2] > levels[3] == Rating(0.5).after(right=False).level
    assert Rating(0).rival_s > Rating(0.5).rival_s > Rating(1).rival_s > 2
