"""The people at the table, who reach the game only through its engine, as their screens do."""

from msgspec import structs

from tabletop.engine.scorekeeper import Scorekeeper
from tabletop.wording import to_builtins


class Family:
    """What players do, and what they are shown."""

    def __init__(self, engine):
        self.engine = engine

    def start(self, setup):
        self.engine.score(lambda scorekeeper: scorekeeper.start(setup))

    def play(self, move):
        return self.engine.score(lambda scorekeeper: scorekeeper.play(move))

    def undo(self):
        self.engine.score(Scorekeeper.undo)

    def sit(self, seats):
        self.engine.run(lambda referee: referee.seating().place(seats, ready=True))

    def answer(self, ruling, label):
        choice = [str(choice.label) for choice in ruling.choices].index(label)
        self.engine.run(lambda referee: referee.answer(ruling.id, choice))

    def set(self, **settings):
        self.engine.run(lambda referee: referee.settings.change(lambda old: structs.replace(old, **settings)))

    @property
    def game_id(self):
        return self.scoresheet and self.scoresheet["id"]

    @property
    def scoresheet(self):
        return to_builtins(self.engine.snapshot.scoresheet)

    @property
    def scores(self):
        return self.scoresheet["scores"]

    @property
    def moves(self):
        """Those that stand, oldest first, as JSON."""
        return [played["move"] for played in reversed(self.engine.score(Scorekeeper.moves))]

    @property
    def kinds(self):
        """Of the `moves`."""
        return [move["kind"] for move in self.moves]
