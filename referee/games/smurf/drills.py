"""Drills in who takes whom, and in battles."""

from collections.abc import Sequence
from dataclasses import replace

from referee.drills.drill import Circle, Difficulty, Drill, Fact, Option, Question, Stock, any_of, cards_of, options_of
from referee.games.smurf.cards import Character

_UNAIDED_FROM, _REVERSED_FROM, _GLIMPSED_FROM = 0.3, 0.5, 0.65
_DRAWS_FROM = 0.6  # hands in which both turn the character again


def _cast(stock: Stock, copies: int = 1) -> list[str]:
    return [design for design in stock.designs(copies) if design in list(Character)]


def _takes(one: str, other: str) -> bool:
    return Character(one).takes(Character(other))


def who_takes_whom(stock: Stock, difficulty: Difficulty) -> Question | None:
    cast = _cast(stock)
    for topic in (*difficulty.topics(cast), *cast):
        for reverse in difficulty.shuffled([False, True]) if difficulty.level > _REVERSED_FROM else (False, True):
            if question := _taking(stock, difficulty, topic, reverse=reverse):
                return question
    return None


def _taking(stock: Stock, difficulty: Difficulty, topic: str, *, reverse: bool) -> Question | None:
    """Who takes the topic, or in `reverse` whom it takes."""
    (shown, *twins), name = stock.copies(topic, 2), stock.spoken[topic]
    right = frozenset(each for each in Character if (_takes(topic, each) if reverse else _takes(each, topic)))
    cards = difficulty.shuffled([*twins[:1], *(stock.copies(each)[0] for each in _cast(stock) if each != topic)])
    cards.sort(
        key=lambda card: card.design == Character.GARGAMEL and difficulty.dice.uniform(0, 1) < 0.7
    )  # he is too easy
    good, bad = ([card for card in cards if (card.design in right) == kind] for kind in (True, False))
    if not (good and bad):
        return None
    strong, weak = (topic, good[0].design) if reverse else (good[0].design, topic)
    told = f"{stock.spoken[strong]} takes {stock.spoken[weak]}. Follow the arrow."
    return Question(
        say=f"Whom does {name} take?" if reverse else f"Who takes {name}?",
        cue="takes" if reverse else "taken",
        given=((shown,),),
        options=options_of(difficulty.shuffled([good[0], *bad[: difficulty.count(1, 3)]])),
        accepted=any_of(good[:1]),
        topic=topic,
        closeness=0.45 * (difficulty.level > _UNAIDED_FROM) + 0.35 * (difficulty.level > _REVERSED_FROM),
        tip=" ".join(
            f"{stock.spoken[a]} takes {stock.spoken[b]}."
            for a in Character
            for b in Character
            if a != Character.GARGAMEL and a.takes(b)
        ),
        teach=lambda _: Circle(told, (strong, weak)),
        aid=difficulty.level <= _UNAIDED_FROM,
        glimpse_s=round(difficulty.between(9, 0.6), 1)
        if difficulty.level > _GLIMPSED_FROM and not stock.lying
        else None,
        laid=right,
    )


def who_wins_the_battle(stock: Stock, difficulty: Difficulty) -> Question | None:
    """On a screen, a whole battle to read. On a table, a tie and the cards that might come next."""
    if not (topics := difficulty.topics(_cast(stock, 3))):
        return None
    topic, name = topics[0], stock.spoken[topics[0]]
    one, other, *more = stock.copies(topic, 2)
    if stock.lying:
        rest = difficulty.shuffled(
            [card for card in stock.cards if card.design != topic and card.design in list(Character)]
        )
        cards, right = [*more[:1], *rest[: difficulty.count(1, 5)]], more[:1]
        say = f"Two of {name}: battle! Which card would win it?"
    else:
        cards, right = _battle(stock, difficulty, topic)
        say = f"Two of {name}: battle! Then each player turns a row. Which card wins?"
    if not right or len(cards) < 2:
        return None

    def teach(picked: Sequence[Option]) -> Circle:
        if (card := cards_of(picked)[0]).design == topic:
            return Circle(f"It must be the first {name} that is turned without another {name}.", (topic,))
        return Circle(
            f"In this battle only {name} can win, not {stock.spoken[card.design]}. The arrows rest.", (topic,)
        )

    traps = sum(card.design == topic for card in cards) > 1, any(card.design == Character.GARGAMEL for card in cards)
    return Question(
        say=say,
        cue="battle",
        given=((one, other),),
        options=options_of(cards),
        accepted=any_of(right),
        topic=topic,
        closeness=0.55 * traps[0] + 0.25 * traps[1],
        tip=f"Only {name} can win, and not if both turn {name} at once.",
        teach=teach,
        columns=None if stock.lying else len(cards) // 2,
        glimpse_s=round(difficulty.between(12, 1), 1)
        if difficulty.level > _GLIMPSED_FROM and not stock.lying
        else None,
        laid=frozenset([topic]),
    )


def _battle(stock: Stock, difficulty: Difficulty, topic: str) -> tuple[list[Fact], list[Fact]]:
    """One player's cards and then the other's, hand by hand, and the card that wins."""
    others = [each for each in Character if each != topic and (each != Character.GARGAMEL or difficulty.level > 0.15)]
    hands: list[list[str]] = [
        [difficulty.dice.choice(others), difficulty.dice.choice(others)] for _ in range(difficulty.count(0, 3))
    ]
    if hands and difficulty.dice.uniform(_DRAWS_FROM - 0.2, _DRAWS_FROM + 0.2) < difficulty.level:
        hands[difficulty.dice.choice(range(len(hands)))] = [topic, topic]
    hands.append(difficulty.shuffled([topic, difficulty.dice.choice(others)]))
    rows = [
        [replace(stock.copies(hand[side])[0], id=f"{side}-{place}") for place, hand in enumerate(hands)]
        for side in (0, 1)
    ]
    return [*rows[0], *rows[1]], [row[-1] for row in rows if row[-1].design == topic]


DRILLS = (
    Drill("who-takes-whom", "Who takes whom", "takes", who_takes_whom, "Lay out one card of each character, face up."),
    Drill(
        "battle",
        "Who wins this battle",
        "battle",
        who_wins_the_battle,
        "Lay out three cards that are the same, and some others.",
    ),
)
