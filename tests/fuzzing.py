"""Seeded damage, to bytes and to the values within JSON."""

import copy
import json
import os

ROUNDS = int(os.environ.get("TABLEREF_FUZZ", "1"))
"""A factor on the number of tries."""
ODD = [
    *(None, True, 0, -1, 0.5, 10**30, -(10**30), 1e308, 2**63, "", " ", "x" * 500, "\0", "\ud800", "é", "../x", "nan"),
    *("0001-01-01T00:00:00+23:59", "9999-12-31T23:59:59Z", [], [[]], [None] * 3, ["a", "a"], {}, {"": {}}),
]


def garbled(dice, content):
    content = bytearray(content)
    for _ in range(dice.choice((1, 1, 2, 8))):
        at = int(len(content) * dice.choice((dice.random(), dice.random() ** 4, 1 - dice.random() ** 4)))
        content[at : at + dice.choice((0, 1, 1, 1, 4, 40, 10**9))] = dice.choice((dice.randbytes(1), b"\xff" * 4, b""))
    return bytes(content)


def twisted(dice, data):
    """With one value dropped, or replaced by an odd one or by another of its own."""
    data = [copy.deepcopy(data)]
    places, waiting = [], [data]
    for holder in waiting:
        for key in list(holder) if isinstance(holder, dict) else range(len(holder)):
            places.append((holder, key))
            waiting += [holder[key]] if isinstance(holder[key], dict | list) else []
    (holder, key), (other, its) = dice.choice(places), dice.choice(places)
    holder[key] = copy.deepcopy(other[its] if dice.random() < 0.3 else dice.choice(ODD))
    if holder is not data and dice.random() < 0.15:
        del holder[key]
    return data[0]


def damaged_json(dice, content):
    return garbled(dice, content) if dice.random() < 0.3 else json.dumps(twisted(dice, json.loads(content))).encode()
