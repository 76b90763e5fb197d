"""Drills in higher and lower, in the odds of a call, and in what a rainbow lacks."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress

from referee.core.game import Illegal
from referee.drills.drill import Difficulty, Drill, Fact, Heaps, Option, Question, Stock, any_of, cards_of, options_of
from referee.games.rainbow_rummy.cards import WAYS, RainbowCard
from referee.games.rainbow_rummy.moves import Guess

_COLOURS_FROM, _UNAIDED_FROM, _WAYS_FROM = 0.2, 0.7, 0.45
_TRIES = 24
_WIDEST_MARGIN = 0.6  # of the unseen cards, between the best call and the next
_NUMBER_CALLS = (Guess.HIGHER_NUMBER, Guess.LOWER_NUMBER)
_SOME = "Lay out eight or more cards of different colours, face up."


class _Box:
    """A stock's colour cards, read. Brushes and backs have no part in these drills."""

    def __init__(self, stock: Stock) -> None:
        self.colours, self._read = stock.colours, dict[str, RainbowCard]()
        for label in {*stock.deck, *stock.designs()}:
            with suppress(Illegal):
                self._read[label] = RainbowCard.labelled(label, stock.colours)
        self.facts = [card for card in stock.cards if card.design in self._read]
        self._deck, self._lying = [label for label in stock.deck if label in self._read], stock.lying

    def __getitem__(self, card: Fact | str) -> RainbowCard:
        return self._read[card if isinstance(card, str) else card.design]

    def topics(self, difficulty: Difficulty) -> list[Fact]:
        by_design = {card.design: card for card in self.facts}
        return [by_design[design] for design in difficulty.topics(list(by_design))]

    def rise(self, guess: Guess, last: Fact, card: Fact | str) -> int:
        """Above 0 if the call would be right."""
        return guess.rise(self[last], self[card], self.colours)

    def unseen(self, shown: Sequence[Fact]) -> list[str]:
        gone = Counter(card.design for card in (self.facts if self._lying else shown))
        return list((Counter(self._deck) - gone).elements())

    def winning(self, guess: Guess, last: Fact) -> Callable[[str], bool]:
        return lambda label: self.rise(guess, last, label) > 0

    def those(self, test: Callable[[str], bool]) -> frozenset[str]:
        return frozenset(filter(test, self._read))


def _heaps(say: str, unseen: Sequence[str], tests: dict[str, Callable[[str], bool]]) -> Heaps:
    winning = tuple(tuple(label for label in unseen if test(label)) for test in tests.values())
    losing = tuple(tuple(label for label in unseen if not test(label)) for test in tests.values())
    return Heaps(say, tuple(tests), winning, losing)


def _calls(difficulty: Difficulty) -> list[Guess]:
    return difficulty.shuffled(list(Guess) if difficulty.level > _COLOURS_FROM else _NUMBER_CALLS)


def higher_or_lower(stock: Stock, difficulty: Difficulty) -> Question | None:
    box, count = _Box(stock), difficulty.count(1, 5)
    for last in box.topics(difficulty):
        for guess in _calls(difficulty):
            if question := _higher_or_lower(box, difficulty, last, guess, count):
                return question
    return None


def _higher_or_lower(box: _Box, difficulty: Difficulty, last: Fact, guess: Guess, count: int) -> Question | None:
    rises = {card: box.rise(guess, last, card) for card in difficulty.shuffled(box.facts) if card != last}
    winners = sorted(
        (card for card in rises if rises[card] > 0), key=lambda c: abs(rises[c] - difficulty.between(4, 0.5))
    )
    losers = sorted(
        (card for card in rises if rises[card] <= 0), key=lambda c: abs(rises[c] - difficulty.between(-3, 0))
    )
    if not (winners and losers):
        return None
    by_colour, losers = not guess.by_number, losers[:count]
    aid, margin = (
        by_colour and difficulty.level < _UNAIDED_FROM,
        rises[winners[0]] - max(rises[card] for card in losers),
    )
    own = box[last].colour if by_colour else box[last].number
    wins = box.winning(guess, last)
    told = f"These cards have a {guess} than {own}, and would win. The others would lose, and so does the same."
    return Question(
        say=f"Which card has a {guess} than {own}?",
        cue=guess,
        given=((last,),),
        options=options_of(difficulty.shuffled([winners[0], *losers])),
        accepted=any_of(winners[:1]),
        topic=last.design,
        closeness=0.45 / margin + by_colour * (0.2 if aid else 0.55),
        tip=f"{box.colours[0].capitalize()} is highest, and {box.colours[-1]} is lowest."
        if by_colour
        else "Count: 0, 1, 2, 3, 4.",
        teach=lambda _: _heaps(told, box.unseen([last]), {guess: wins}),
        aid=aid,
        laid=box.those(wins),
    )


def pick_the_best_call(stock: Stock, difficulty: Difficulty) -> Question | None:
    """On a screen, one card and several calls. On a table, one call and several cards."""
    box, wanted = _Box(stock), _WIDEST_MARGIN * 0.06**difficulty.level
    topics = box.topics(difficulty)
    tried = [
        _best_call(box, difficulty, topics[turn % len(topics)], lying=stock.lying) for turn in range(_TRIES) if topics
    ]
    return min(filter(None, tried), key=lambda each: abs(each[0] - wanted), default=(0, None))[1]


def _best_call(box: _Box, difficulty: Difficulty, topic: Fact, *, lying: bool) -> tuple[float, Question] | None:
    """With its margin."""
    others, calls = difficulty.shuffled([card for card in box.facts if card != topic]), _calls(difficulty)
    seen = [] if lying else others[: difficulty.count(0, 3)]
    if lying:
        bets = {Option(card.id, card): (calls[0], card) for card in (topic, *others[: difficulty.count(1, 3)])}
    else:
        bets = {Option(guess, sign=guess): (guess, topic) for guess in Guess if guess in calls}
    unseen = box.unseen([topic, *seen])
    wins = {option: sum(map(box.winning(*bet), unseen)) for option, bet in bets.items()}
    best, *rest = sorted(wins, key=wins.__getitem__, reverse=True)
    if not rest or wins[best] == wins[rest[0]]:
        return None

    def teach(picked: Sequence[Option]) -> Heaps:
        told = f"With yours, {wins[picked[0]]} cards would win. With the best, {wins[best]} would."
        cues = {f"{guess} than {box[last]}": (guess, last) for guess, last in (bets[picked[0]], bets[best])}
        return _heaps(told, unseen, {cue: box.winning(*bet) for cue, bet in cues.items()})

    margin = (wins[best] - wins[rest[0]]) / len(unseen)
    return margin, Question(
        say=f"You want to call {calls[0]}. Which card gives the best chance?"
        if lying
        else "Which call has the best chance, after the big card?",
        cue=f"best {calls[0]}" if lying else "best",
        given=() if lying else ((topic,), tuple(seen))[: 1 + bool(seen)],
        options=tuple(bets),
        accepted=frozenset({(best.id,)}),
        topic=topic.design,
        closeness=max(1 - margin / _WIDEST_MARGIN, 0) ** 2,
        tip="From a low card, most cards are higher. From a high card, most are lower.",
        teach=teach,
        aid=len(calls) > len(_NUMBER_CALLS),
    )


def finish_the_rainbow(stock: Stock, difficulty: Difficulty) -> Question | None:
    box = _Box(stock)
    return next(filter(None, (_finish(box, difficulty, topic) for topic in box.topics(difficulty))), None)


def _finish(box: _Box, difficulty: Difficulty, topic: Fact) -> Question | None:
    way = (
        difficulty.dice.choice([each for each in WAYS if box[topic].serves(each)] or [None])
        if difficulty.level > _WAYS_FROM
        else None
    )
    cards = difficulty.shuffled([card for card in box.facts if card != topic])
    fitting = {box[card].colour: card for card in cards if not way or box[card].serves(way)}
    others = difficulty.shuffled(
        [colour for colour in box.colours if colour in fitting and colour != box[topic].colour]
    )
    colours = others[: min(difficulty.count(2, 12), len(box.colours) - 1)]
    held = [
        fitting[colour]
        for colour in (colours if difficulty.level > _UNAIDED_FROM else box.colours)
        if colour in colours
    ]

    def helps(label: str) -> bool:
        return box[label].colour not in colours and (not way or box[label].serves(way))

    useless = [card for card in cards if card not in held and not helps(card.design)]
    useless.sort(key=lambda card: box[card].colour in colours)  # the right colour going the wrong way tempts most
    if not (held and (useless := useless[: difficulty.count(1, 5)])):
        return None
    goal = "finishes it" if len(held) == len(box.colours) - 1 else "adds a new colour"
    cue = f"rainbow {way}" if way else "rainbow"

    def teach(picked: Sequence[Option]) -> Heaps:
        colour = box[cards_of(picked)[0]].colour
        fault = f"You have {colour} already." if colour in colours else f"That card does not go {way}."
        return _heaps(f"{fault} These would help, and the others would not.", box.unseen(held), {cue: helps})

    return Question(
        say=f"Your rainbow goes {way}. Which card {goal}?" if way else f"Here is your rainbow. Which card {goal}?",
        cue=cue,
        given=(tuple(held),),
        options=options_of(difficulty.shuffled([topic, *useless])),
        accepted=any_of([topic]),
        topic=topic.design,
        closeness=0.4 * bool(way) + 0.4 * (difficulty.level > _UNAIDED_FROM),
        tip=f"Look for a colour that you do not have{f', with arrows that go {way}' if way else ''}.",
        teach=teach,
        aid=difficulty.level < _UNAIDED_FROM,
        laid=box.those(helps),
    )


DRILLS = (
    Drill("higher-or-lower", "Higher or lower", "higher lower number", higher_or_lower, _SOME),
    Drill("best-call", "Pick the best call", "best higher lower", pick_the_best_call, _SOME),
    Drill("finish-the-rainbow", "Finish the rainbow", "rainbow", finish_the_rainbow, _SOME),
)
