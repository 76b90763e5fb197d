"""A game of Twin It! with its observer, which is told of hands and cards."""

from dataclasses import replace

from referee.core.game import Setup
from referee.games.registry import rulebook
from referee.games.twin_it.observer import TwinItObserver
from tests.slaps import LEFT, MIDDLE, RIGHT, SEATS, hand, slap, table_of

PAIR = {LEFT: "stars", RIGHT: "stars", MIDDLE: "moons"}


class SlapTable:
    """An observer, and the game in which its moves are played."""

    def __init__(self, mode="competitive", seats=SEATS, **options):
        self.observer = TwinItObserver()
        self.seats = seats
        self.rulings = []
        self.contacts = ()
        self.game = rulebook("twin-it").deal(Setup("twin-it", mode, tuple(seat.name for seat in seats), options))

    def play(self, *moves):
        for move in moves:
            self.game, ruling = self.game.play(move)
            self.rulings.append(ruling.clause)

    def slap(self, faces, *contacts):
        self.contacts += contacts
        call = self.observer.rule_on(slap(faces, *contacts), self.game, self.seats)
        self.play(*(call.moves if call else ()))
        return call

    def show(self, faces, from_s=20, clear=True):
        """For three seconds. Returns the last findings, with every call."""
        calls = ()
        for step in range(6):
            table = replace(table_of(faces, from_s + step / 2, clear), contacts=self.contacts)
            findings = self.observer.update(table, self.game, self.seats)
            calls += findings.calls
            self.play(*findings.moves, *(move for call in findings.calls for move in call.moves))
        return replace(findings, calls=calls)

    def fox_wins(self):
        return self.slap(PAIR, hand("Fox", LEFT), hand("Fox", RIGHT, 2))
