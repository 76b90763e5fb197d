"""What each cue of `stories.py` is worth, in log odds.

`python -m benchmarks.story_odds` fits these numbers to simulated slaps and games, and writes them here.
"""

STORY_ODDS: dict[str, float] = {
    # The two lowest hands together
    "one side": 1.9,
    "a loser slapped only one": -1.5,
    "landed apart": -3.6,
    # Each of them
    "off its card": -1.5,
    "drawn back": -5.5,
    # Against each other hand on its card
    "lies on it": -7.7,
    "landed later": -6.8,
    "later, but that one waited": 4.9,
    "later, but that one is off the card": 4.9,
    # One that was not seen
    "unseen": -2.3,
    "unseen, with no other race": -2.3,
    "unseen, under a far earlier rival": -2.7,
    "unseen at its own edge": 1.9,
    "unseen, and so is its arm": -4.1,
}
