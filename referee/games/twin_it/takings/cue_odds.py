"""What each cue of `hand_cues.py` and `card_cues.py` is worth, in log odds against there having been no claim.

`python -m benchmarks.cue_odds` fits these numbers to simulated games, and writes them here. Only their sums have a
meaning: `no hand` makes up for the speed and the cover that an unseen hand cannot earn.
"""

from referee.core.calls import Verdict

VERDICTS = Verdict.WON, Verdict.SPLIT, Verdict.MISTAKE
"""The columns."""

CUE_ODDS: dict[str, tuple[float, float, float]] = {
    # The two grabs together
    "a claim": (-6.7, -6.9, -7.2),
    "twins": (3.5, 2.8, 1.1),
    "two other faces": (0.0, 0.2, 0.4),
    "faster speed": (-1.8, 1.8, 1.4),
    "landed at once": (7.8, 5.9, 5.2),
    "never down together": (-0.7, -1.5, -1.4),
    "on each other": (-1.8, -1.4, -1.6),
    "one side's hands": (0.4, -3.4, -1.6),
    "soon after a claim": (-5.4, -4.2, -4.2),
    "soon after a split or mistake": (-0.8, -1.3, -0.2),
    "its twin was just taken": (-2.0, -1.5, -1.6),
    # Each grab
    "speed": (3.1, 2.2, 4.3),
    "held briefly": (-2.9, -5.2, -5.8),
    "held long": (-0.7, -0.8, -1.2),
    "raced": (1.0, 1.1, -0.2),
    "went on to lay a card": (-1.1, -2.9, -2.2),
    "cover": (2.5, 2.6, 2.2),
    "card of the call": (1.6, 1.2, -0.4),
    "slapped later": (-2.2, 0.6, -1.8),
    "no hand": (5.2, 1.2, 1.4),
    "no card": (-2.1, -2.1, -3.1),
    "no card, but covers one": (-2.5, 0.0, -1.3),
    "no card, but one was just laid": (1.8, 0.4, 0.4),
    "no card, at the edge": (-2.7, -2.3, -2.9),
    "no hand and no card": (1.1, 0.5, 1.4),
    # What became of each card
    "won card": (-0.6, -2.1, -2.2),
    "lingered": (-3.0, 1.6, 0.7),
    "won card lingered": (-1.7, -1.7, -1.5),
    "still there": (-3.2, -3.5, -1.8),
    "still hidden": (-3.1, -2.5, -2.5),
    "place is bare": (-1.0, -3.1, -3.4),
    "another face there": (-4.1, -0.9, -1.4),
    "pile changed": (-0.9, -2.1, -3.6),
    "a card was laid": (-1.3, 1.1, -0.8),
    "from no other pile": (-0.5, 0.4, -0.6),
    "shows in no area": (-0.4, 0.0, -0.4),
    # Whose hands are on each card
    "another's hand": (-0.5, 0.0, -4.3),
    "let go first": (-0.9, 0.0, -3.0),
    "own hand may not show": (-0.2, 0.0, -0.3),
    # Where the cards went
    "let go last": (2.9, 0.0, 0.0),
    "shows elsewhere": (1.7, 0.0, 0.0),
    "shows far from them": (-4.1, 0.0, 0.0),
    "new card in their area": (0.4, 0.0, 0.0),
    "nothing new on their winnings": (-1.1, 0.0, 0.0),
    "brought there by a hand": (1.0, 0.0, 0.0),
    "a hand went to their winnings": (0.5, 0.0, 0.0),
    "all from before them": (-0.7, 0.0, 0.0),
    # What was called at the slap
    "no call on twins": (-2.2, -4.3, -2.9),
    "too close": (-0.7, -0.7, -0.9),
    "seemed lowest": (1.0, 0.0, 1.2),
    "called theirs": (-0.1, 0.0, -0.8),
    "called another's": (-2.8, -2.5, -2.3),
    "called a split": (-0.7, 1.1, -0.3),
}
