"""Drills in higher and lower, in the odds of a call, and in what a rainbow lacks."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from referee.core.game import Illegal
from referee.core.messages import Message, Plural, sentences
from referee.core.vocabulary import colour_name
from referee.drills.drill import CardPool, Difficulty, Drill, DrillCard, DrillQuestion, Lesson, one_of
from referee.games.rainbow_rummy.cards import WAYS, Direction, RainbowCard
from referee.games.rainbow_rummy.guesses import Guess

# The levels from which calls are by colour too, rainbows have a direction, and the colours' order is not shown.
_COLOURS_FROM = 0.2
_WAYS_FROM = 0.45
_UNAIDED_FROM = 0.7
_TRIES = 24  # more finds a margin nearer to the level's, and takes longer
_WIDEST_MARGIN = 0.6  # of the unseen cards, between the best call and the next
_NARROWING = 0.06  # of that margin, at the hardest level; lower is harder
_WINNER_RISES = 4, 0.5  # how far the right card goes the called way, at the easiest level and at the hardest
_LOSER_RISES = -3, 0
# What each adds to a question's `closeness`.
_NEIGHBOURS = 0.45
_AIDED_COLOUR = 0.2
_UNAIDED_COLOUR = 0.55
_ONE_MORE_RULE = 0.4
_WAY_NAMES = {Direction.ACROSS: Message("across"), Direction.DOWN: Message("down")}


@dataclass(frozen=True)
class Heaps(Lesson):
    """The unseen cards by name, sorted into those that would win and lose, for one or two `cues`."""

    cues: list[str]
    winning: list[list[str]]
    losing: list[list[str]]


class _ColourCards:
    """A pool's colour cards. Brushes and backs have no part in these drills."""

    def __init__(self, pool: CardPool) -> None:
        self.pool = pool
        self.by_label: dict[str, RainbowCard] = {}
        for label in (*pool.deck, *pool.designs()):
            with suppress(Illegal):
                self.by_label[label] = RainbowCard.labelled(label, pool.colours)
        self.cards = {card: self.by_label[card.design] for card in pool.cards if card.design in self.by_label}

    def topics(self, difficulty: Difficulty) -> list[DrillCard]:
        by_design = {card.design: card for card in self.cards}
        return [by_design[design] for design in difficulty.topics(list(by_design))]

    def others(self, topic: DrillCard, difficulty: Difficulty) -> list[DrillCard]:
        return difficulty.shuffled(card for card in self.cards if card != topic)

    def unseen(self, shown: Sequence[DrillCard]) -> list[str]:
        gone = Counter(card.design for card in (self.cards if self.pool.on_table else shown))
        return [label for label in (Counter(self.pool.deck) - gone).elements() if label in self.by_label]

    def winners(self, guess: Guess, last: DrillCard) -> set[str]:
        """Return the labels that would make the call right."""
        return {
            label for label, card in self.by_label.items() if guess.rise(self.cards[last], card, self.pool.colours) > 0
        }


def _heaps(say: Message, unseen: list[str], winners_by_cue: dict[str, set[str]]) -> Heaps:
    winning = [[label for label in unseen if label in winners] for winners in winners_by_cue.values()]
    losing = [[label for label in unseen if label not in heap] for heap in winning]
    return Heaps(say, list(winners_by_cue), winning, losing)


def _guesses(difficulty: Difficulty) -> list[Guess]:
    return difficulty.shuffled(guess for guess in Guess if guess.by_number or difficulty.level > _COLOURS_FROM)


def higher_or_lower(pool: CardPool, difficulty: Difficulty) -> DrillQuestion | None:
    deck = _ColourCards(pool)
    count = difficulty.count(1, 5)
    for last in deck.topics(difficulty):
        for guess in _guesses(difficulty):
            if question := _higher_or_lower(deck, difficulty, last, guess, count):
                return question
    return None


def _higher_or_lower(
    deck: _ColourCards, difficulty: Difficulty, last: DrillCard, guess: Guess, count: int
) -> DrillQuestion | None:
    shown = deck.cards[last]
    colours = deck.pool.colours
    rises = {card: guess.rise(shown, deck.cards[card], colours) for card in difficulty.shuffled(deck.cards)}
    right = [card for card in rises if rises[card] > 0]
    wrong = [card for card in rises if rises[card] <= 0 and card != last]
    if not (right and wrong):
        return None
    winner = min(right, key=lambda card: abs(rises[card] - difficulty.between(*_WINNER_RISES)))
    losers = sorted(wrong, key=lambda card: abs(rises[card] - difficulty.between(*_LOSER_RISES)))[:count]
    gap = rises[winner] - max(rises[card] for card in losers)
    by_colour = not guess.by_number
    aid = by_colour and difficulty.level < _UNAIDED_FROM
    value = colour_name(shown.colour) if by_colour else shown.number
    high, *_, low = map(colour_name, colours)
    winners = deck.winners(guess, last)
    lesson = Message(
        "These cards have a {call} than {value}, and would win. The others would lose, and so does the same.",
        call=guess.spoken,
        value=value,
    )
    return DrillQuestion(
        say=Message("Which card has a {call} than {value}?", call=guess.spoken, value=value),
        cue=guess,
        given=[[last]],
        options=difficulty.shuffled([winner, *losers]),
        accepted=one_of([winner]),
        topic=last.design,
        closeness=_NEIGHBOURS / gap + by_colour * (_AIDED_COLOUR if aid else _UNAIDED_COLOUR),
        tip=Message("{high:capital} is highest, and {low} is lowest.", high=high, low=low)
        if by_colour
        else Message("Count: 0, 1, 2, 3, 4."),
        teach=lambda _: _heaps(lesson, deck.unseen([last]), {guess: winners}),
        aid=aid,
        laid=winners,
    )


def pick_the_best_call(pool: CardPool, difficulty: Difficulty) -> DrillQuestion | None:
    """Ask about one card and several calls, or on a table about one call and several cards."""
    deck = _ColourCards(pool)
    wanted = _WIDEST_MARGIN * _NARROWING**difficulty.level
    tried = (_best_call(deck, difficulty, topic) for topic in (deck.topics(difficulty) * _TRIES)[:_TRIES])
    return min(filter(None, tried), key=lambda each: abs(each[0] - wanted), default=(0, None))[1]


def _best_call(deck: _ColourCards, difficulty: Difficulty, topic: DrillCard) -> tuple[float, DrillQuestion] | None:
    """Return the best call's margin over the next, with its question."""
    others = deck.others(topic, difficulty)
    guesses = _guesses(difficulty)
    if deck.pool.on_table:
        seen = []
        given = []
        calls = {card: (guesses[0], card) for card in (topic, *others[: difficulty.count(1, 3)])}
        say = Message("You want to call {call}. Which card gives the best chance?", call=guesses[0].spoken)
        cue = f"best {guesses[0]}"
    else:
        seen = others[: difficulty.count(0, 3)]
        given = [[topic], seen] if seen else [[topic]]
        calls = {DrillCard(guess, sign=guess): (guess, topic) for guess in Guess if guess in guesses}
        say = Message("Which call has the best chance, after the big card?")
        cue = "best"
    unseen = deck.unseen([topic, *seen])
    wins = {option: sum(map(deck.winners(*call).__contains__, unseen)) for option, call in calls.items()}
    best, *rest = sorted(wins, key=wins.__getitem__, reverse=True)
    if not rest or wins[best] == wins[rest[0]]:
        return None

    def teach(picked: DrillCard) -> Heaps:
        lesson = Plural(
            "With yours, {count} card would win. With the best, {best} would.",
            "With yours, {count} cards would win. With the best, {best} would.",
            wins[picked],
            best=wins[best],
        )
        both = calls[picked], calls[best]
        return _heaps(
            lesson, unseen, {f"{guess} than {deck.cards[last]}": deck.winners(guess, last) for guess, last in both}
        )

    margin = (wins[best] - wins[rest[0]]) / len(unseen)
    return margin, DrillQuestion(
        say=say,
        cue=cue,
        given=given,
        options=list(calls),
        accepted=one_of([best]),
        topic=topic.design,
        closeness=max(1 - margin / _WIDEST_MARGIN, 0) ** 2,
        tip=Message("From a low card, most cards are higher. From a high card, most are lower."),
        teach=teach,
        aid=difficulty.level > _COLOURS_FROM,
    )


def finish_the_rainbow(pool: CardPool, difficulty: Difficulty) -> DrillQuestion | None:
    deck = _ColourCards(pool)
    return next(filter(None, (_finish(deck, difficulty, topic) for topic in deck.topics(difficulty))), None)


def _finish(deck: _ColourCards, difficulty: Difficulty, topic: DrillCard) -> DrillQuestion | None:
    way = None
    if difficulty.level > _WAYS_FROM:
        way = difficulty.rng.choice([each for each in WAYS if deck.cards[topic].serves(each)] or [None])
    fitting = {label: card.colour for label, card in deck.by_label.items() if not way or card.serves(way)}
    cards = deck.others(topic, difficulty)
    by_colour = {fitting[card.design]: card for card in cards if card.design in fitting}
    rainbow = deck.pool.colours
    colours = difficulty.shuffled(each for each in rainbow if each in by_colour and each != deck.cards[topic].colour)
    colours = colours[: difficulty.count(2, 12)]
    unaided = difficulty.level > _UNAIDED_FROM
    held = [by_colour[colour] for colour in (colours if unaided else sorted(colours, key=rainbow.index))]
    helpful = {label for label, colour in fitting.items() if colour not in colours}
    useless = [card for card in cards if card not in held and card.design not in helpful]
    # A new colour that goes the wrong way tempts most.
    useless.sort(key=lambda card: deck.cards[card].colour in colours)
    if not (held and (useless := useless[: difficulty.count(1, 5)])):
        return None
    if way:
        cue = f"rainbow {way}"
        opening = Message("Your rainbow goes {way}.", way=_WAY_NAMES[way])
        tip = Message("Look for a colour that you do not have, with arrows that go {way}.", way=_WAY_NAMES[way])
    else:
        cue = "rainbow"
        opening = Message("Here is your rainbow.")
        tip = Message("Look for a colour that you do not have.")

    def teach(picked: DrillCard) -> Heaps:
        colour = deck.cards[picked].colour
        if way and colour not in colours:
            fault = Message("That card does not go {way}.", way=_WAY_NAMES[way])
        else:
            fault = Message("You have {colour} already.", colour=colour_name(colour))
        lesson = sentences(fault, Message("These would help, and the others would not."))
        return _heaps(lesson, deck.unseen(held), {cue: helpful})

    is_last = len(held) == len(rainbow) - 1
    return DrillQuestion(
        say=sentences(
            opening, Message("Which card finishes it?") if is_last else Message("Which card adds a new colour?")
        ),
        cue=cue,
        given=[held],
        options=difficulty.shuffled([topic, *useless]),
        accepted=one_of([topic]),
        topic=topic.design,
        closeness=_ONE_MORE_RULE * (bool(way) + unaided),
        tip=tip,
        teach=teach,
        aid=not unaided,
        laid=helpful,
    )


_NEEDS = Message("Lay out eight or more cards of different colours, face up.")
DRILLS = (
    Drill("higher-or-lower", Message("Higher or lower"), "higher lower number", higher_or_lower, _NEEDS),
    Drill("best-call", Message("Pick the best call"), "best higher lower", pick_the_best_call, _NEEDS),
    Drill("finish-the-rainbow", Message("Finish the rainbow"), "rainbow", finish_the_rainbow, _NEEDS),
)
