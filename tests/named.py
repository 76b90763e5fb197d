"""Tables of named cards, as the observers are shown them."""

from itertools import count

from referee.core.seats import Seat
from referee.games.registry import rulebook
from referee.observation.gaps import Gap
from referee.observation.layout import Card, Layout
from referee.observation.table import TableState
from tests.playing import deal

SEATS = {2: (6, 12), 3: (6, 10, 2), 4: (6, 9, 12, 3)}


class NamedTable:
    """A game and its observer. Cards are laid and taken by their places, in pixels of a 1280 x 720 picture."""

    def __init__(self, game, mode=None, players=2, **options):
        self.game = deal(game, mode, players, **options)
        self.observer = rulebook(game).observer()
        self.seats = [Seat(name, clock) for name, clock in zip(self.game.players, SEATS[players], strict=True)]
        self.cards = {}
        self.arms = {}
        self.time_s = 0
        self._ids = count()
        self.gaps = ()

    def lay(self, at, label, arm=6):
        x, y = at
        corners = ((x - 42, y - 65), (x + 42, y - 65), (x + 42, y + 65), (x - 42, y + 65))
        self.cards[at] = card = Card(next(self._ids), corners, label)
        self.arms[card.id] = arm
        return card.id

    def take(self, *places):
        for at in places:
            del self.cards[at]

    def play(self, move):
        self.game, self.ruling = self.game.play(move)

    def look_away(self, seconds):
        """The cards that lie there now were laid unseen."""
        self.gaps += (Gap(self.time_s, self.time_s + seconds + 0.25),)
        self.time_s = self.time_s + seconds
        self.arms = {}

    def answer(self, label):
        (question,) = self.findings.questions
        self.play(next(choice.move for choice in question.choices if str(choice.label) == label))

    def wait(self, seconds=2):
        """Return the moves that were made."""
        made = []
        for _ in range(round(seconds * 4)):
            self.time_s += 0.25
            arms = {number: arm for number, arm in self.arms.items() if arm is not None}
            table = TableState(
                self.time_s, Layout(1280, 720, tuple(self.cards.values())), laid_from=arms, gaps=self.gaps
            )
            self.findings = self.observer.update(table, self.game, self.seats)
            for move in self.findings.moves:
                self.play(move)
                made.append(move)
        return made

    @property
    def unknown(self):
        return list(self.observer.panel(self.game)["unknown"])
