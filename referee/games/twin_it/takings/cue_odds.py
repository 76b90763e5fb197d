"""What each cue of `hand_cues.py` and `card_cues.py` is worth, in log odds against there having been no claim.

`python -m benchmarks.cue_odds` fits these numbers to simulated games, and writes them here. Only their sums have a
meaning: `no hand` makes up for the speed and the cover that an unseen hand cannot earn.
"""

from referee.core.calls import Verdict

Cues = dict[str, float]
"""The strength of some cues, each from 0 to 1. Only a speed may be below."""

VERDICTS = Verdict.WON, Verdict.SPLIT, Verdict.MISTAKE
"""The columns."""

CUE_ODDS: dict[str, tuple[float, float, float]] = {
    # The two grabs together
    "a claim": (-6.5, -6.4, -7.1),
    "twins": (3.7, 3.5, 0.8),
    "two other faces": (-1.8, -1.4, -0.8),
    "faster speed": (-2.9, 0.5, 0.6),
    "landed at once": (6.9, 5.9, 5.5),
    "never down together": (-1.7, -2.2, -2.0),
    "on each other": (-2.6, -2.2, -2.1),
    "one side's hands": (-0.6, -3.1, -2.3),
    "soon after a claim": (-4.3, -3.5, -3.4),
    "soon after a split or mistake": (-1.1, -1.8, -0.1),
    "its twin was just taken": (-2.1, -1.6, -1.7),
    # Each grab
    "speed": (3.6, 2.4, 4.0),
    "held briefly": (-3.0, -4.8, -5.5),
    "held long": (-1.1, -1.2, -1.4),
    "raced": (1.0, 0.8, -0.2),
    "went on to lay a card": (-1.5, -2.7, -2.0),
    "cover": (2.4, 2.1, 2.2),
    "card of the call": (1.1, 0.9, -0.6),
    "slapped later": (-1.9, 0.3, -1.4),
    "no hand": (2.6, 0.1, -0.2),
    "no card": (-1.8, -1.6, -2.9),
    "no card, but covers one": (-2.8, -0.6, -1.6),
    "no card, but one was just laid": (1.9, 0.9, 0.5),
    "no card, at the edge": (-2.5, -2.0, -2.6),
    "no hand and no card": (-0.2, -0.4, 0.3),
    # What became of each card
    "won card": (-0.6, -1.9, -2.0),
    "lingered": (-2.3, 1.5, 1.0),
    "won card lingered": (-1.3, -1.4, -0.9),
    "still there": (-3.1, -3.1, -1.9),
    "still hidden": (-3.2, -2.4, -2.4),
    "place is bare": (-0.9, -3.5, -3.3),
    "another face there": (-3.0, -0.1, -1.0),
    "pile changed": (-0.6, -1.7, -3.0),
    "a card was laid": (-1.3, 0.9, -0.9),
    "from no other pile": (-0.2, 0.6, -0.4),
    "shows in no area": (-0.9, -0.1, -0.6),
    # Whose hands are on each card
    "another's hand": (-0.7, 0.0, -3.8),
    "let go first": (-1.3, 0.0, -3.0),
    "own hand may not show": (0.6, 0.0, 0.1),
    # Where the cards went
    "let go last": (2.8, 0.0, 0.0),
    "shows elsewhere": (1.8, 0.0, 0.0),
    "shows far from them": (-4.2, 0.0, 0.0),
    "new card in their area": (0.6, 0.0, 0.0),
    "brought there by a hand": (1.5, 0.0, 0.0),
    "a hand went to their winnings": (0.8, 0.0, 0.0),
    "all from before them": (-1.1, 0.0, 0.0),
    # What was called at the slap
    "no call on twins": (-1.5, -3.6, -1.6),
    "too close": (-1.3, -1.4, -2.1),
    "seemed lowest": (1.2, 0.0, 1.9),
    "called theirs": (0.0, 0.0, -0.9),
    "called another's": (-3.1, -2.0, -2.1),
    "called a split": (-0.6, 0.9, -0.3),
}
