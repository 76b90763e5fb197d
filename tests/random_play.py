"""Proposes moves for every game at random. Many are illegal, on purpose."""

from referee.core.game import Reverse, SetTurn, Stop
from referee.games.illusion import moves as illusion
from referee.games.memory import rules as memory
from referee.games.rainbow_rummy import moves as rummy
from referee.games.rainbow_rummy.cards import Direction
from referee.games.registry import RULEBOOKS
from referee.games.smurf import moves as smurf
from referee.games.smurf.cards import Character
from referee.games.twin_it import moves as twin_it
from referee.games.twin_it.cards import Place, TwinCard
from referee.observation.colours import Colour, Share
from tests.playing import NAMES, setup

MODES = [(book.name, mode.name) for book in RULEBOOKS.values() for mode in book.modes]


def any_setup(rng, game, mode_name):
    mode = RULEBOOKS[game].mode(mode_name)
    players = rng.choice(mode.players)
    options = {
        each.name: rng.choice((each.default, rng.randint(each.least, each.default)))
        for each in mode.options
        if each.kind == "count"
    }
    if mode_name == "forbidden":
        options["forbidden"] = tuple(rng.sample(NAMES[:players], rng.randrange(1, players)))
    return setup(game, mode_name, players, **options)


def any_move(rng, game):
    by = rng.choice(game.turn if game.turn and rng.random() < 0.9 else game.players)
    propose = {"twin-it": _twin_it, "illusion": _illusion, "rainbow-rummy": _rummy, "smurf": _smurf, "memory": _memory}
    return propose[game.setup.game](rng, game, by)


def _twin_it(rng, game, by):
    def design():
        return rng.choice([None, *"abcdefgh"])

    def card():
        if (showing := list(game.table.visible)) and rng.random() < 0.7:
            return rng.choice(showing)
        place = rng.choice(list(Place))
        return TwinCard(place, None if place == Place.TABLE else rng.choice(game.players), rng.choice((None, design())))

    if game.setup.mode in ("cooperative", "timed"):
        group = rng.choice([(None, None), (None,) * 3, tuple(design() for _ in range(rng.randint(1, 4)))])
        moves = twin_it.Start(), twin_it.SetAside(group, by), twin_it.TakeOut(group, by), twin_it.Bell()
        return rng.choices([*moves, twin_it.Finish()], (5, 20, 5, 1, 1))[0]
    side, cards = rng.choice([by, *game.sides]), (card(), card())
    hands = tuple(tuple(rng.sample(game.players, rng.randint(1, 2))) for _ in cards)
    weights = {
        twin_it.Flip(by, design(), design()): 30,
        twin_it.ShowFaces((TwinCard(cards[0].place, cards[0].owner, design()),)): 5,
        twin_it.Claim(side): 3,
        twin_it.Claim(side, cards): 10,
        twin_it.Scramble(hands, cards): 10,
        twin_it.Split(cards): 3,
        twin_it.Mistake(side): 2,
        twin_it.Stalemate(): 0.5,
    }
    return rng.choices(list(weights), list(weights.values()))[0]


def _illusion(rng, game, by):
    figures = sorted(rng.randint(0, 60) for _ in game.row)
    return rng.choice(
        [
            illusion.TurnArrow(rng.choice(list(Colour))),
            *[illusion.Insert(by, rng.choice((None, rng.randint(-1, len(game.row) + 1))))] * 4,
            illusion.Challenge(by),
            rng.choice((Reverse(), illusion.TakeArrow(by), illusion.TakeArrow())),
            illusion.ReadBacks(rng.random() < 0.5),
            illusion.Printed(tuple(max(figure + rng.randint(-5, 5), 0) for figure in figures)),
            illusion.Measured(tuple(Share(figure + rng.uniform(0, 6), rng.uniform(0, 2)) for figure in figures)),
        ]
    )


def _rummy(rng, game, by):
    label = f"{rng.choice(game.colours)} {rng.randrange(5)} {rng.choice(list(Direction))}"
    if rng.random() < (0.8 if game.shown else 0.02):
        return rummy.Settle(rng.random() < 0.6)
    if rng.random() < 0.2:
        return rng.choice([*[rummy.ShowCard(label)] * 8, rummy.Missed(label), rummy.TakeRow(), Reverse()])
    if not game.guess and rng.random() < 0.7:
        return rummy.MakeCall(by, rng.choice(list(rummy.Guess)))
    return rummy.Turn(by, "brush" if rng.random() < 0.07 else label)


def _memory(rng, game, by):
    if rng.random() < 0.1:
        return rng.choice((memory.Award(by), memory.Award(by, taken_back=True), SetTurn((rng.choice(game.players),))))
    return memory.TurnTwo(by, rng.random() < 0.3)


def _smurf(rng, game, by):
    if rng.random() < 0.002:
        return Stop()
    if rng.random() < 0.02:
        return rng.choice(
            (smurf.Skip(), Reverse(), smurf.ResumeDuel(tuple(rng.sample(game.players, 2)), rng.random() < 0.3))
        )
    players = game.turn if rng.random() < 0.9 else tuple(rng.choices(game.players, k=2))
    return smurf.Hand(players, tuple(rng.choices(list(Character), k=2)))
