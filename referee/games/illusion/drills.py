"""Drills in judging how much of a card is one colour."""

import math
from itertools import pairwise

from referee.core.messages import Message, sentences
from referee.core.shares import clamped
from referee.core.vocabulary import colour_name
from referee.drills.drill import Bars, CardPool, Difficulty, Drill, DrillCard, DrillQuestion, one_of
from referee.games.illusion.order import surely_more
from referee.observation.colours import Colour

_WIDEST_GAP = 26  # points between two shares, at the easiest level
_NARROWEST_GAP = 1.5  # and at the hardest
_TOPICS_TRIED = 3  # more finds a gap nearer to the level's, and takes longer
_VARIETY = 0.2  # of chance in a row's misfit; higher varies the colours more, and fits the level less
_SHORT_ROW_COST = 0.3  # in misfit, for each card too few; higher prefers a full row to the right gap
_LEAST_PERCENT = 5  # of a colour whose share is asked; lower asks about specks
_BAR_GAPS = 1.3  # between two bars, in the level's gaps; lower is harder


def _gap(difficulty: Difficulty) -> float:
    return float(_WIDEST_GAP * (_NARROWEST_GAP / _WIDEST_GAP) ** difficulty.level)


def _closeness(gap: float) -> float:
    return clamped(math.log(_WIDEST_GAP / gap, _WIDEST_GAP / _NARROWEST_GAP))


def _least_gap(cards: list[DrillCard], colour: Colour) -> float:
    return min(high - low for low, high in pairwise(card.shares[colour].percent for card in cards))


def _tip(colour: Colour) -> Message:
    return Message("Imagine all the {colour} pieces pushed together.", colour=colour_name(colour))


def _bars(conclusion: Message, colour: Colour, *cards: DrillCard) -> Bars:
    return Bars(sentences(Message("Watch the {colour} gather.", colour=colour_name(colour)), conclusion), colour, cards)


def _rising_cards(
    pool: CardPool, difficulty: Difficulty, most: int
) -> tuple[DrillCard, Colour, list[DrillCard]] | None:
    """Return a topic, a colour, and two or more cards in rising order, each surely above the last by about the gap."""
    count = difficulty.count(2, most)
    gap = _gap(difficulty)
    tried = {}
    for topic in pool.one_of_each(difficulty.topics(pool.designs())[:_TOPICS_TRIED]):
        for colour in difficulty.shuffled(Colour):
            cards = [topic]
            while len(cards) < count and (extension := _extension(pool, cards, colour, gap)):
                cards.append(extension)
                cards.sort(key=lambda card: card.shares[colour].percent)
            if len(cards) > 1:
                misfit = abs(math.log(_least_gap(cards, colour) / gap)) + difficulty.rng.uniform(0, _VARIETY)
                tried[misfit + _SHORT_ROW_COST * (count - len(cards))] = topic, colour, cards
    return tried[min(tried)] if tried else None


def _extension(pool: CardPool, cards: list[DrillCard], colour: Colour, gap: float) -> DrillCard | None:
    """Return the card that could go at either end and would miss the gap least, if any could."""
    lowest = cards[0].shares[colour]
    highest = cards[-1].shares[colour]
    steps = [(card, highest, card.shares[colour]) for card in pool.cards]
    steps += [(card, card.shares[colour], lowest) for card in pool.cards]
    rising = [(card, low, high) for card, low, high in steps if high.percent > low.percent]
    rising.sort(key=lambda step: abs(math.log((step[2].percent - step[1].percent) / gap)))
    return next((card for card, low, high in rising if surely_more(high, low)), None)


def which_has_more(pool: CardPool, difficulty: Difficulty) -> DrillQuestion | None:
    if not (found := _rising_cards(pool, difficulty, 4)):
        return None
    topic, colour, cards = found
    name = colour_name(colour)
    return DrillQuestion(
        say=Message("Which card has more {colour}?", colour=name)
        if len(cards) == 2
        else Message("Which card has the most {colour}?", colour=name),
        cue=f"more {colour}",
        ink=colour,
        options=difficulty.shuffled(cards),
        accepted=one_of(cards[-1:]),
        topic=topic.design,
        closeness=_closeness(_least_gap(cards[-2:], colour)),
        tip=_tip(colour),
        teach=lambda picked: _bars(Message("The taller bar has more."), colour, picked, cards[-1]),
    )


def put_in_order(pool: CardPool, difficulty: Difficulty) -> DrillQuestion | None:
    if not (found := _rising_cards(pool, difficulty, 5)):
        return None
    topic, colour, cards = found
    name = colour_name(colour)
    return DrillQuestion(
        say=Message(
            "Put them in order. First the card with the least {colour}, and last the one with the most.", colour=name
        ),
        cue=f"rising {colour}",
        ink=colour,
        options=difficulty.shuffled(cards),
        accepted={tuple(card.id for card in cards)},
        topic=topic.design,
        closeness=_closeness(_least_gap(cards, colour)),
        tip=Message("Find the card with the least {colour} first.", colour=name),
        teach=lambda *_: _bars(Message("In this order, the bars go up like stairs."), colour, *cards),
    )


def guess_the_share(pool: CardPool, difficulty: Difficulty) -> DrillQuestion | None:
    """Ask about one card and several bars, or on a table about one bar and several cards."""
    if pool.on_table:
        return _find_the_share(pool, difficulty)
    card = pool.copies(difficulty.topics(pool.designs())[0])[0]
    colour = difficulty.rng.choice(
        [each for each in Colour if card.shares[each].percent >= _LEAST_PERCENT] or list(Colour)
    )
    truth = round(card.shares[colour].percent)
    gap = round(_BAR_GAPS * _gap(difficulty))
    count = difficulty.count(2, 5)
    percents = [each for each in range(truth % gap, 96, gap) if each > 0 or each == truth]
    runs = [percents[start : start + count] for start in range(max(len(percents) - count, 0) + 1)]
    bars = difficulty.rng.choice([run for run in runs if truth in run] or [[truth - gap, truth]])
    return DrillQuestion(
        say=Message("How much of this card is {colour}?", colour=colour_name(colour)),
        cue=f"share {colour}",
        ink=colour,
        given=[[card]],
        options=[DrillCard(str(percent), sign=f"{colour} {percent}") for percent in bars],
        accepted={(str(truth),)},
        topic=card.design,
        closeness=_closeness(gap),
        tip=_tip(colour),
        teach=lambda _: _bars(Message("It fills this much of the card."), colour, card),
    )


def _find_the_share(pool: CardPool, difficulty: Difficulty) -> DrillQuestion | None:
    if not (found := _rising_cards(pool, difficulty, 4)):
        return None
    topic, colour, cards = found
    return DrillQuestion(
        say=Message("Which card has this much {colour}?", colour=colour_name(colour)),
        cue=f"{colour} {round(topic.shares[colour].percent)}",
        ink=colour,
        options=cards,
        accepted=one_of([topic]),
        topic=topic.design,
        closeness=_closeness(_least_gap(cards, colour)),
        tip=_tip(colour),
        teach=lambda picked: _bars(Message("The second is the one."), colour, picked, topic),
    )


_NEEDS = Message("Lay out five or more colour cards, apart from each other.")
DRILLS = (
    Drill("which-has-more", Message("Which has more"), "more red", which_has_more, _NEEDS),
    Drill("put-in-order", Message("Put them in order"), "rising blue", put_in_order, _NEEDS),
    Drill("guess-the-share", Message("Guess the share"), "share green", guess_the_share, _NEEDS),
)
