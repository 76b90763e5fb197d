"""Drills in who takes whom, and in battles."""

from collections.abc import Mapping
from dataclasses import dataclass

from referee.core.messages import Message, sentences
from referee.drills.drill import CardPool, Difficulty, Drill, DrillCard, DrillQuestion, Lesson, one_of
from referee.games.smurf.cards import Character

# The levels from which the circle is not shown, a question may be reversed, a battle may hold a hand in which
# both turn its character, and the given cards are only glimpsed.
_UNAIDED_FROM = 0.3
_REVERSED_FROM = 0.5
_DRAWS_FROM = 0.4, 0.8  # ever more often between these
_GLIMPSED_FROM = 0.65
_GARGAMEL_FROM = 0.15  # the level from which he may be a decoy in a battle
_GARGAMEL_LAST = 0.7  # the chance that he is the last to be offered, since he makes a question too easy
# What each adds to a question's `closeness`.
_UNAIDED = 0.45
_REVERSED = 0.35
_WITH_A_DRAW = 0.55
_WITH_GARGAMEL = 0.25


@dataclass(frozen=True)
class Circle(Lesson):
    """Who takes whom, with some characters `lit`."""

    lit: list[str]


def circle_in_words(cast: Mapping[Character, Message]) -> Message:
    """Return who takes whom, but for the one who takes them all."""
    smurf, smurfette, papa, _ = cast.values()
    return sentences(_takes(smurf, smurfette), _takes(smurfette, papa), _takes(papa, smurf))


def _takes(strong: Message, weak: Message) -> Message:
    return Message("{strong} takes {weak}.", strong=strong, weak=weak)


def _characters(pool: CardPool, copies: int = 1) -> list[str]:
    return [design for design in pool.designs(copies) if design in pool.spoken]


def _glimpse_s(pool: CardPool, difficulty: Difficulty, longest_s: float, shortest_s: float) -> float | None:
    glimpsed = difficulty.level > _GLIMPSED_FROM and not pool.on_table
    return round(difficulty.between(longest_s, shortest_s), 1) if glimpsed else None


def who_takes_whom(pool: CardPool, difficulty: Difficulty) -> DrillQuestion | None:
    cast = _characters(pool)
    for topic in (*difficulty.topics(cast), *cast):
        for reverse in difficulty.shuffled([False, True]) if difficulty.level > _REVERSED_FROM else (False, True):
            if question := _who_takes(pool, difficulty, Character(topic), reverse=reverse):
                return question
    return None


def _who_takes(pool: CardPool, difficulty: Difficulty, topic: Character, *, reverse: bool) -> DrillQuestion | None:
    """Ask who takes the topic, or in `reverse` whom it takes."""
    shown, *twins = pool.copies(topic, 2)
    winners = {each for each in Character if (topic.takes(each) if reverse else each.takes(topic))}
    cards = difficulty.shuffled(twins[:1] + pool.one_of_each([each for each in _characters(pool) if each != topic]))
    cards.sort(key=lambda card: card.design == Character.GARGAMEL and difficulty.rng.uniform(0, 1) < _GARGAMEL_LAST)
    right = [card for card in cards if card.design in winners]
    wrong = [card for card in cards if card not in right]
    if not (right and wrong):
        return None
    strong, weak = (topic, right[0].design) if reverse else (right[0].design, topic)
    name = pool.spoken[topic]
    lesson = sentences(_takes(pool.spoken[strong], pool.spoken[weak]), Message("Follow the arrow."))
    return DrillQuestion(
        say=Message("Whom does {name} take?", name=name) if reverse else Message("Who takes {name}?", name=name),
        cue="takes" if reverse else "taken",
        given=[[shown]],
        options=difficulty.shuffled(right[:1] + wrong[: difficulty.count(1, 3)]),
        accepted=one_of(right[:1]),
        topic=shown.design,
        closeness=_UNAIDED * (difficulty.level > _UNAIDED_FROM) + _REVERSED * (difficulty.level > _REVERSED_FROM),
        tip=circle_in_words(pool.spoken),
        teach=lambda _: Circle(lesson, [strong, weak]),
        aid=difficulty.level <= _UNAIDED_FROM,
        glimpse_s=_glimpse_s(pool, difficulty, 9, 0.6),
        laid=winners,
    )


def who_wins_the_battle(pool: CardPool, difficulty: Difficulty) -> DrillQuestion | None:
    """Ask about a whole battle, or on a table about a tie and the cards that might come next."""
    if not (topics := difficulty.topics(_characters(pool, 3))):
        return None
    topic = topics[0]
    name = pool.spoken[topic]
    copies = pool.copies(topic, 2)
    if pool.on_table:
        rest = difficulty.shuffled(card for card in pool.cards if card.design != topic and card.design in pool.spoken)
        winner = copies[2]
        cards = [winner, *rest[: difficulty.count(1, 5)]]
        say = Message("Two of {name}: battle! Which card would win it?", name=name)
    else:
        cards, winner = _battle(difficulty, topic)
        say = Message("Two of {name}: battle! Then each player turns a row. Which card wins?", name=name)
    if len(cards) < 2:
        return None

    def teach(picked: DrillCard) -> Circle:
        if picked.design == topic:
            lesson = Message("It must be the first {name} that is turned without another {name}.", name=name)
        else:
            lesson = Message(
                "In this battle only {name} can win, not {other}. The arrows rest.",
                name=name,
                other=pool.spoken[picked.design],
            )
        return Circle(lesson, [topic])

    designs = [card.design for card in cards]
    return DrillQuestion(
        say=say,
        cue="battle",
        given=[copies[:2]],
        options=cards,
        accepted=one_of([winner]),
        topic=topic,
        closeness=_WITH_A_DRAW * (designs.count(topic) > 1) + _WITH_GARGAMEL * (Character.GARGAMEL in designs),
        tip=Message("Only {name} can win, and not if both turn {name} at once.", name=name),
        teach=teach,
        columns=None if pool.on_table else len(cards) // 2,
        glimpse_s=_glimpse_s(pool, difficulty, 12, 1),
        laid={topic},
    )


def _battle(difficulty: Difficulty, topic: str) -> tuple[list[DrillCard], DrillCard]:
    """Return one player's cards and then the other's, hand by hand, and the card that wins."""
    rng = difficulty.rng
    others: list[str] = [
        each
        for each in Character
        if each != topic and (each != Character.GARGAMEL or difficulty.level > _GARGAMEL_FROM)
    ]
    hands = [[rng.choice(others), rng.choice(others)] for _ in range(difficulty.count(0, 3))]
    if hands and rng.uniform(*_DRAWS_FROM) < difficulty.level:
        hands[rng.choice(range(len(hands)))] = [topic, topic]
    hands.append(difficulty.shuffled([topic, rng.choice(others)]))
    rows = [[DrillCard(f"{side}-{place}", hand[side]) for place, hand in enumerate(hands)] for side in (0, 1)]
    return rows[0] + rows[1], rows[hands[-1].index(topic)][-1]


_NEEDS_EACH = Message("Lay out one card of each character, face up.")
_NEEDS_THREE = Message("Lay out three cards that are the same, and some others.")
DRILLS = (
    Drill("who-takes-whom", Message("Who takes whom"), "takes", who_takes_whom, _NEEDS_EACH),
    Drill("battle", Message("Who wins this battle"), "battle", who_wins_the_battle, _NEEDS_THREE),
)
