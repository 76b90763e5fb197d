"""What each cue of `owners.py` is worth, in log odds.

`python -m benchmarks.story_odds` fits these numbers to simulated slaps and games, and writes them here.
"""

OWNER_ODDS: dict[str, float] = {
    # Each hand that is given to a seat
    "comes from elsewhere": -1.9,
    "unlike their earlier hands": -5.1,
    # Each further hand of that seat
    "a mate": 2.9,
    "a third hand": -1.1,
    "unlike its mate": -4.2,
    "on its mate": -5.0,
    "from its mate's shoulder": -1.1,
    "centred elsewhere with its mate": -1.3,
}
