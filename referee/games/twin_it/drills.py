"""Drills in spotting twins."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from referee.drills.drill import Difficulty, Drill, Faces, Fact, Option, Question, Stock, any_of, cards_of, options_of

_SLACK = 0.1  # a decoy may be so much more alike than was wished
_TURNED_FROM, _GLIMPSED_FROM = 0.25, 0.6
_TWINS = "These two are twins. Turn one round, and they are just the same."
_NO_TWINS = "These two are not twins. Look where they glow."
_SOME_TWINS = "Lay out some cards, with twins among them."


def _topic(stock: Stock, difficulty: Difficulty, copies: int) -> Fact | None:
    """One with a look-alike that suits the level. On a table, a pair that has been found is not asked again."""
    designs = difficulty.topics(
        [each for each in stock.designs(copies) if not (stock.lying and each in difficulty.done)]
    )
    cards = [stock.copies(design)[0] for design in designs[:12]]
    return min(
        cards, key=lambda card: min((abs(x - difficulty.level) for x in card.like.values()), default=1), default=None
    )


def _decoys(stock: Stock, difficulty: Difficulty, topic: Fact, count: int) -> list[Fact]:
    """Of different designs. The first is as like the topic as the level asks, and none is much more so."""
    designs = difficulty.shuffled([each for each in stock.designs() if each != topic.design])
    designs.sort(key=lambda each: topic.like.get(each, 0) > difficulty.level + _SLACK)
    fair = [each for each in designs if topic.like.get(each, 0) <= difficulty.level + _SLACK] or designs
    closest = sorted(fair, key=lambda each: abs(topic.like.get(each, 0) - difficulty.level))[: 1 + (count > 4)]
    return [stock.copies(design)[0] for design in list(dict.fromkeys([*closest, *designs]))[:count]]


def _dealt(stock: Stock, difficulty: Difficulty, cards: Sequence[Fact]) -> list[Fact]:
    turning = not stock.lying and difficulty.level > _TURNED_FROM
    return [
        replace(card, turn=difficulty.dice.choice(range(4))) if turning else card for card in difficulty.shuffled(cards)
    ]


def _closeness(topic: Fact, decoys: Sequence[Fact]) -> float:
    return max((topic.like.get(card.design, 0) for card in decoys), default=0)


def _compared(one: Fact, other: Fact) -> Faces:
    return Faces(_TWINS if one.design == other.design else _NO_TWINS, one, other)


def find_the_twin(stock: Stock, difficulty: Difficulty) -> Question | None:
    if not (topic := _topic(stock, difficulty, 2)) or not (
        decoys := _decoys(stock, difficulty, topic, difficulty.count(1, 11))
    ):
        return None
    first, *twins = stock.copies(topic.design, 2)
    return Question(
        say="Find this card's twin.",
        cue="twin",
        given=((first,),),
        options=options_of(_dealt(stock, difficulty, [*twins, *decoys])),
        accepted=any_of(twins),
        topic=topic.design,
        closeness=_closeness(topic, decoys),
        tip="A twin has the same colours, in the same places.",
        teach=lambda picked: _compared(first, cards_of(picked)[0]),
    )


def same_or_different(stock: Stock, difficulty: Difficulty) -> Question | None:
    if not (topic := _topic(stock, difficulty, 2)) or not (decoys := _decoys(stock, difficulty, topic, 1)):
        return None
    first, twin, *_ = stock.copies(topic.design, 2)
    tip, closeness = "Pick one corner, and look for it on the other card.", _closeness(topic, decoys)
    ask = partial(Question, topic=topic.design, closeness=closeness, tip=tip)
    if stock.lying:
        return ask(
            say="Two of these are the same. Find the different one.",
            cue="different",
            options=options_of([first, twin, *decoys]),
            accepted=any_of(decoys),
            teach=lambda picked: _compared(cards_of(picked)[0], decoys[0]),
        )
    (second,) = _dealt(stock, difficulty, [difficulty.dice.choice([twin, *decoys])])
    return ask(
        say="Are they the same, or different?",
        cue="compare",
        given=((first,), (second,)),
        options=(Option("same", sign="same"), Option("different", sign="different")),
        accepted=frozenset({("same" if second.design == first.design else "different",)}),
        teach=lambda _: _compared(first, second),
        glimpse_s=round(difficulty.between(9, 1), 1) if difficulty.level > _GLIMPSED_FROM else None,
    )


def spot_the_steal(stock: Stock, difficulty: Difficulty) -> Question | None:
    if not (topic := _topic(stock, difficulty, 3)) or not (
        loose := _decoys(stock, difficulty, topic, difficulty.count(1, 7))
    ):
        return None
    one, other, *thirds = stock.copies(topic.design, 3)
    spare = [each for each in stock.designs(2) if each not in {card.design for card in (topic, *loose)}]
    pairs = [
        (one, other),
        *(tuple(stock.copies(each, 2)[:2]) for each in difficulty.shuffled(spare)[: difficulty.count(0, 2)]),
    ]

    def teach(picked: Sequence[Option]) -> Faces:
        (card,) = cards_of(picked)
        return _compared(max((pair[0] for pair in pairs), key=lambda won: won.like.get(card.design, 0)), card)

    return Question(
        say=f"{'These pairs have' if len(pairs) > 1 else 'This pair has'} been won. Find the third twin, and steal!",
        cue="steal",
        given=tuple(difficulty.shuffled(pairs)),
        options=options_of(_dealt(stock, difficulty, [*thirds, *loose])),
        accepted=any_of(thirds),
        topic=topic.design,
        closeness=_closeness(topic, loose),
        tip="Take one pair at a time, and look for its third card.",
        teach=teach,
    )


def any_pair(stock: Stock, difficulty: Difficulty, *, most: int) -> Question | None:
    """On a table, every card is in play, and every pair that has not been found is right."""
    if not (topic := _topic(stock, difficulty, 2)):
        return None
    if stock.lying:
        cards = [card for card in stock.cards if card.design not in difficulty.done]
    else:
        cards = _dealt(
            stock,
            difficulty,
            [*stock.copies(topic.design, 2), *_decoys(stock, difficulty, topic, difficulty.count(1, most))],
        )
    groups = [[each for each in cards if each.design == card.design] for card in cards]
    return Question(
        say="Find two twins!",
        cue="pair",
        options=options_of(cards),
        accepted=frozenset(answer for group in groups for answer in any_of(group, 2)),
        topic=topic.design,
        closeness=_closeness(topic, [card for card in cards if card.design != topic.design]),
        tip="Look for two with the same colours first.",
        teach=lambda picked: _compared(*cards_of(picked)),
    )


_FLIP = "Flip cards onto the table, and slap any two twins."
DRILLS = (
    Drill("find-the-twin", "Find the twin", "twin", find_the_twin, _SOME_TWINS),
    Drill("same-or-different", "Same or different", "compare", same_or_different, _SOME_TWINS),
    Drill("spot-the-steal", "Spot the steal", "steal", spot_the_steal, "Lay out three twins, and some other cards."),
    Drill("minute", "Beat your own minute", "minute pair", partial(any_pair, most=10), _FLIP, seconds=60),
    Drill("race", "Race the robot", "robot pair", partial(any_pair, most=7), _FLIP, rival=True),
)
