"""Drills in judging how much of a card is one colour."""

import math
from collections.abc import Sequence
from itertools import pairwise

from referee.drills.drill import Bars, Difficulty, Drill, Fact, Option, Question, Stock, any_of, cards_of, options_of
from referee.games.illusion.order import surely_more
from referee.observation.colours import Colour

_WIDEST, _NARROWEST = 26, 1.5  # points between two shares, at the easiest level and the hardest
_TRIES = 3
_TIP = "Imagine all the {} pieces pushed together."
_SOME = "Lay out five or more colour cards, apart from each other."


def _gap(difficulty: Difficulty) -> float:
    return float(_WIDEST * (_NARROWEST / _WIDEST) ** difficulty.level)


def _closeness(gap: float) -> float:
    return min(max(math.log(_WIDEST / gap) / math.log(_WIDEST / _NARROWEST), 0), 1)


def _least_gap(cards: Sequence[Fact], colour: Colour) -> float:
    return min(b.shares[colour].percent - a.shares[colour].percent for a, b in pairwise(cards))


def _ladder(stock: Stock, difficulty: Difficulty, count: int) -> tuple[Fact, Colour, list[Fact]] | None:
    """A topic, a colour, and two to `count` cards in rising order, each surely above the last by about the gap."""
    gap, tried = _gap(difficulty), []
    for design in difficulty.topics(stock.designs())[:_TRIES]:
        topic = stock.copies(design)[0]
        for colour in difficulty.shuffled(list(Colour)):
            rungs = [topic]
            while len(rungs) < count and (steps := _steps(stock, rungs, colour)):
                rungs.append(min(steps, key=lambda step: abs(math.log(step[0] / gap)))[1])
                rungs.sort(key=lambda card: card.shares[colour].percent)
            if len(rungs) > 1:
                off = abs(math.log(_least_gap(rungs, colour) / gap)) + difficulty.dice.uniform(0, 0.2)
                tried.append((off + 0.3 * (count - len(rungs)), (topic, colour, rungs)))
    return min(tried, key=lambda each: each[0])[1] if tried else None


def _steps(stock: Stock, rungs: Sequence[Fact], colour: Colour) -> list[tuple[float, Fact]]:
    """The cards that could go at either end, each with how far beyond it."""
    low, high = rungs[0].shares[colour], rungs[-1].shares[colour]
    shares = [(card.shares[colour], card) for card in stock.cards]
    above = [(share.percent - high.percent, card) for share, card in shares if surely_more(share, high)]
    return above + [(low.percent - share.percent, card) for share, card in shares if surely_more(low, share)]


def which_has_more(stock: Stock, difficulty: Difficulty) -> Question | None:
    if not (ladder := _ladder(stock, difficulty, difficulty.count(2, 4))):
        return None
    topic, colour, cards = ladder
    return Question(
        say=f"Which card has {'more' if len(cards) == 2 else 'the most'} {colour}?",
        cue=f"more {colour}",
        options=options_of(difficulty.shuffled(cards)),
        accepted=any_of(cards[-1:]),
        topic=topic.design,
        closeness=_closeness(_least_gap(cards[-2:], colour)),
        tip=_TIP.format(colour),
        teach=lambda picked: Bars(
            f"Watch the {colour} gather. The taller bar has more.", colour, (*cards_of(picked), cards[-1])
        ),
    )


def put_in_order(stock: Stock, difficulty: Difficulty) -> Question | None:
    if not (ladder := _ladder(stock, difficulty, difficulty.count(2, 5))):
        return None
    topic, colour, cards = ladder
    return Question(
        say=f"Put them in order. First the card with the least {colour}, and last the one with the most.",
        cue=f"rising {colour}",
        options=options_of(difficulty.shuffled(cards)),
        accepted=frozenset({tuple(card.id for card in cards)}),
        topic=topic.design,
        closeness=_closeness(_least_gap(cards, colour)),
        tip=f"Find the card with the least {colour} first.",
        teach=lambda _: Bars(
            f"Watch the {colour} gather. In this order, the bars go up like stairs.", colour, tuple(cards)
        ),
    )


def guess_the_share(stock: Stock, difficulty: Difficulty) -> Question | None:
    """On a screen, one card and several bars. On a table, one bar and several cards."""
    if stock.lying:
        return _find_the_share(stock, difficulty)
    card = stock.copies(difficulty.topics(stock.designs())[0])[0]
    colour = difficulty.dice.choice([each for each in Colour if card.shares[each].percent >= 5] or list(Colour))
    truth, gap, count = round(card.shares[colour].percent), round(1.3 * _gap(difficulty)), difficulty.count(2, 5)
    rungs = [each for each in range(truth % gap, 96, gap) if each > 0 or each == truth]
    runs = [rungs[start : start + count] for start in range(max(len(rungs) - count, 0) + 1)]
    bars = difficulty.dice.choice([run for run in runs if truth in run] or [[truth - gap, truth]])
    return Question(
        say=f"How much of this card is {colour}?",
        cue=f"share {colour}",
        given=((card,),),
        options=tuple(Option(str(percent), sign=f"{colour} {percent}") for percent in bars),
        accepted=frozenset({(str(truth),)}),
        topic=card.design,
        closeness=_closeness(gap),
        tip=_TIP.format(colour),
        teach=lambda _: Bars(f"Watch the {colour} gather. It fills this much of the card.", colour, (card,)),
    )


def _find_the_share(stock: Stock, difficulty: Difficulty) -> Question | None:
    if not (ladder := _ladder(stock, difficulty, difficulty.count(2, 4))):
        return None
    topic, colour, cards = ladder
    return Question(
        say=f"Which card has this much {colour}?",
        cue=f"{colour} {round(topic.shares[colour].percent)}",
        options=options_of(cards),
        accepted=any_of([topic]),
        topic=topic.design,
        closeness=_closeness(_least_gap(cards, colour)),
        tip=_TIP.format(colour),
        teach=lambda picked: Bars(
            f"Watch the {colour} gather. The second is the one.", colour, (*cards_of(picked), topic)
        ),
    )


DRILLS = (
    Drill("which-has-more", "Which has more", "more red", which_has_more, _SOME),
    Drill("put-in-order", "Put them in order", "rising blue", put_in_order, _SOME),
    Drill("guess-the-share", "Guess the share", "share green", guess_the_share, _SOME),
)
