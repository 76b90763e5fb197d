"""Drills in spotting twins."""

from dataclasses import replace
from functools import partial
from itertools import permutations

from referee.core.messages import Message, Plural
from referee.drills.drill import CardPool, Difficulty, Drill, DrillCard, DrillQuestion, Faces, one_of

_SLACK = 0.1  # a decoy may be so much more alike than the level asks
_TOPICS_TRIED = 12  # more finds a look-alike nearer to the level, and repeats the same few
# The levels from which cards on a screen are turned any way up, and are only glimpsed.
_TURNED_FROM = 0.25
_GLIMPSED_FROM = 0.6


def _topic(pool: CardPool, difficulty: Difficulty, copies: int) -> DrillCard | None:
    """Return a card whose look-alike suits the level. On a table, a pair that has been found is not asked again."""

    def misfit(card: DrillCard) -> float:
        return min((abs(likeness - difficulty.level) for likeness in card.likeness.values()), default=1)

    designs = [each for each in pool.designs(copies) if not (pool.on_table and each in difficulty.done)]
    return min(pool.one_of_each(difficulty.topics(designs)[:_TOPICS_TRIED]), key=misfit, default=None)


def _decoys(pool: CardPool, difficulty: Difficulty, topic: DrillCard, count: int) -> list[DrillCard]:
    """Return cards of other designs. The first is as like the topic as the level asks, and none is much more so."""
    designs = difficulty.shuffled(each for each in pool.designs() if each != topic.design)
    fair = [each for each in designs if topic.likeness.get(each, 0) <= difficulty.level + _SLACK]
    closest = sorted(fair or designs, key=lambda each: abs(topic.likeness.get(each, 0) - difficulty.level))
    return pool.one_of_each(list(dict.fromkeys(closest[: 1 + (count > 4)] + fair + designs))[:count])


def _dealt(pool: CardPool, difficulty: Difficulty, cards: list[DrillCard]) -> list[DrillCard]:
    cards = difficulty.shuffled(cards)
    if pool.on_table or difficulty.level <= _TURNED_FROM:
        return cards
    return [replace(card, turn=difficulty.rng.choice(range(4))) for card in cards]


def _closeness(topic: DrillCard, cards: list[DrillCard]) -> float:
    return max(topic.likeness.get(card.design, 0) for card in cards)


def _compared(one: DrillCard, other: DrillCard, twins: tuple[DrillCard, DrillCard] | None = None) -> Faces:
    if one.design == other.design:
        return Faces(Message("These two are twins. Turn one round, and they are just the same."), one, other)
    return Faces(Message("These two are not twins. Look where they glow."), one, other, twins)


def find_the_twin(pool: CardPool, difficulty: Difficulty) -> DrillQuestion | None:
    topic = _topic(pool, difficulty, 2)
    if not (topic and (decoys := _decoys(pool, difficulty, topic, difficulty.count(1, 11)))):
        return None
    first, *twins = pool.copies(topic.design, 2)
    return DrillQuestion(
        say=Message("Find this card's twin."),
        cue="twin",
        given=[[first]],
        options=_dealt(pool, difficulty, twins + decoys),
        accepted=one_of(twins),
        topic=topic.design,
        closeness=_closeness(topic, decoys),
        tip=Message("A twin has the same colours, in the same places."),
        teach=partial(_compared, first, twins=(first, twins[0])),
    )


def same_or_different(pool: CardPool, difficulty: Difficulty) -> DrillQuestion | None:
    topic = _topic(pool, difficulty, 2)
    if not (topic and (decoys := _decoys(pool, difficulty, topic, 1))):
        return None
    first, twin, *_ = pool.copies(topic.design, 2)
    tip = Message("Pick one corner, and look for it on the other card.")
    ask = partial(DrillQuestion, topic=topic.design, closeness=_closeness(topic, decoys), tip=tip)
    if pool.on_table:
        return ask(
            say=Message("Two of these are the same. Find the different one."),
            cue="different",
            options=[first, twin, *decoys],
            accepted=one_of(decoys),
            teach=lambda picked: _compared(picked, decoys[0], (first, twin)),
        )
    (second,) = _dealt(pool, difficulty, [difficulty.rng.choice([twin, *decoys])])
    return ask(
        say=Message("Are they the same, or different?"),
        cue="compare",
        given=[[first], [second]],
        options=[DrillCard("same", sign="same"), DrillCard("different", sign="different")],
        accepted={("same" if second.design == first.design else "different",)},
        teach=lambda _: _compared(first, second),
        glimpse_s=round(difficulty.between(9, 1), 1) if difficulty.level > _GLIMPSED_FROM else None,
    )


def spot_the_steal(pool: CardPool, difficulty: Difficulty) -> DrillQuestion | None:
    topic = _topic(pool, difficulty, 3)
    if not (topic and (decoys := _decoys(pool, difficulty, topic, difficulty.count(1, 7)))):
        return None
    thirds = pool.copies(topic.design, 3)[2:]
    used = {card.design for card in (topic, *decoys)}
    spare = difficulty.shuffled(each for each in pool.designs(2) if each not in used)
    pairs = [pool.copies(design, 2)[:2] for design in (topic.design, *spare[: difficulty.count(0, 2)])]

    def teach(picked: DrillCard) -> Faces:
        mistaken_for = max((pair[0] for pair in pairs), key=lambda won: _closeness(won, [picked]))
        return _compared(mistaken_for, picked, (pairs[0][0], thirds[0]))

    return DrillQuestion(
        say=Plural(
            "This pair has been won. Find the third twin, and steal!",
            "These pairs have been won. Find the third twin, and steal!",
            len(pairs),
        ),
        cue="steal",
        given=difficulty.shuffled(pairs),
        options=_dealt(pool, difficulty, thirds + decoys),
        accepted=one_of(thirds),
        topic=topic.design,
        closeness=_closeness(topic, decoys),
        tip=Message("Take one pair at a time, and look for its third card."),
        teach=teach,
    )


def any_pair(pool: CardPool, difficulty: Difficulty, *, most: int) -> DrillQuestion | None:
    """Ask for twins among some decoys. On a table, every pair that has not been found is right."""
    if not (topic := _topic(pool, difficulty, 2)):
        return None
    if pool.on_table:
        cards = [card for card in pool.cards if card.design not in difficulty.done]
    else:
        decoys = _decoys(pool, difficulty, topic, difficulty.count(1, most))
        cards = _dealt(pool, difficulty, pool.copies(topic.design, 2) + decoys)
    pairs = {(one.id, other.id): (one, other) for one, other in permutations(cards, 2) if one.design == other.design}
    return DrillQuestion(
        say=Message("Find two twins!"),
        cue="pair",
        options=cards,
        accepted=set(pairs),
        topic=topic.design,
        closeness=_closeness(topic, cards),
        tip=Message("Look for two with the same colours first."),
        teach=partial(_compared, twins=pairs[min(pairs)]),
    )


_NEEDS_TWINS = Message("Lay out some cards, with twins among them.")
_NEEDS_THREE = Message("Lay out three twins, and some other cards.")
_NEEDS_FLIPS = Message("Flip cards onto the table, and slap any two twins.")
DRILLS = (
    Drill("find-the-twin", Message("Find the twin"), "twin", find_the_twin, _NEEDS_TWINS),
    Drill("same-or-different", Message("Same or different"), "compare", same_or_different, _NEEDS_TWINS),
    Drill("spot-the-steal", Message("Spot the steal"), "steal", spot_the_steal, _NEEDS_THREE),
    Drill(
        "minute", Message("Beat your own minute"), "minute pair", partial(any_pair, most=10), _NEEDS_FLIPS, seconds=60
    ),
    Drill("race", Message("Race the robot"), "robot pair", partial(any_pair, most=7), _NEEDS_FLIPS, rival=True),
)
