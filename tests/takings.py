"""A Twin It! table that tells an engine of its cards and hands over time."""

from referee.observation.hands import HandsState
from referee.observation.observation import Observation
from tests.slaps import LEFT, MIDDLE, RIGHT, hand, slap, table_of

PAIR = {LEFT: "stars", RIGHT: "stars", MIDDLE: "moons"}
REST = {MIDDLE: "moons"}
UNFLIPPED_S = 7  # after which a doubtful claim no longer waits for the next flip


class Table:
    """Tells an engine of cards and hands."""

    def __init__(self, engine):
        self.engine = engine
        self.link = engine.run(lambda referee: referee.attach("video", on_event=lambda event: None))
        self.contacts = ()
        self.time_s = 8

    def show(self, faces, for_s=4, moved=None):
        """`moved` has the earlier place of each card that keeps its id."""
        for _ in range(round(for_s * 2)):
            self.time_s += 0.5
            table = table_of(faces, self.time_s, moved=moved)
            self.observe(hands=HandsState(self.time_s, contacts=self.contacts), table=table)

    def land(self, *, fox=None, owl=None, places=(LEFT, RIGHT)):
        """Each player's hands land so many frames from now, and stay for so many seconds."""
        self.contacts = tuple(
            hand(name, place, when[0], start_s=self.time_s, seen_s=self.time_s + when[1])
            for name, when in (("Fox", fox), ("Owl", owl))
            if when
            for place in places
        )

    def slap(self, faces=PAIR, **hands):
        self.land(**hands)
        self.observe(slap=slap(faces, *self.contacts))
        self.time_s += 1

    def observe(self, **seen):
        self.engine.observe(Observation(self.time_s, self.link.task.generation, **seen))


def before(places):
    return REST | dict.fromkeys(places, "stars")


def scores(family):
    return list(family.scores.values())
