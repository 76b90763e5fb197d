"""What each cue of `hand_cues.py` and `card_cues.py` is worth, in log odds against there having been no claim.

`python -m benchmarks.cue_odds` fits these numbers to simulated games, and writes them here. Only their sums have a
meaning: `no hand` makes up for the speed and the cover that an unseen hand cannot earn.
"""

from referee.core.calls import Verdict

VERDICTS = Verdict.WON, Verdict.SPLIT, Verdict.MISTAKE
"""The columns."""

CUE_ODDS: dict[str, tuple[float, float, float]] = {
    # The two grabs together
    "a claim": (-6.4, -6.6, -7.1),
    "twins": (3.8, 2.8, 1.2),
    "two other faces": (-1.3, -1.0, -0.5),
    "faster speed": (-1.6, 1.5, 1.5),
    "landed at once": (7.4, 5.8, 4.9),
    "never down together": (-1.6, -1.9, -1.9),
    "on each other": (-2.4, -2.1, -2.0),
    "one side's hands": (-0.3, -3.9, -1.8),
    "soon after a claim": (-5.1, -4.0, -4.0),
    "soon after a split or mistake": (-1.0, -1.2, -0.1),
    "its twin was just taken": (-2.1, -1.6, -1.7),
    # Each grab
    "speed": (2.9, 2.1, 4.2),
    "held briefly": (-2.7, -5.1, -5.8),
    "held long": (-0.8, -1.1, -1.3),
    "raced": (1.2, 1.0, -0.2),
    "went on to lay a card": (-1.1, -3.0, -2.3),
    "cover": (2.6, 2.7, 2.4),
    "card of the call": (1.2, 1.2, -0.4),
    "slapped later": (-2.1, 0.8, -1.8),
    "no hand": (4.4, 0.8, 0.7),
    "no card": (-1.8, -1.6, -2.9),
    "no card, but covers one": (-2.7, -0.2, -1.5),
    "no card, but one was just laid": (1.8, 1.1, 0.5),
    "no card, at the edge": (-2.4, -2.1, -2.7),
    "no hand and no card": (0.8, 0.2, 1.2),
    # What became of each card
    "won card": (-0.5, -2.1, -2.1),
    "lingered": (-3.0, 1.6, 0.8),
    "won card lingered": (-1.8, -1.5, -1.1),
    "still there": (-3.1, -3.4, -1.9),
    "still hidden": (-3.2, -2.4, -2.4),
    "place is bare": (-0.9, -3.6, -3.5),
    "another face there": (-3.8, -0.5, -1.3),
    "pile changed": (-0.9, -1.9, -3.4),
    "a card was laid": (-1.1, 1.1, -0.6),
    "from no other pile": (-0.4, 0.2, -0.6),
    "shows in no area": (-0.8, 0.1, -0.5),
    # Whose hands are on each card
    "another's hand": (-0.6, 0.0, -4.4),
    "let go first": (-1.1, 0.0, -2.9),
    "own hand may not show": (-0.2, 0.0, -0.3),
    # Where the cards went
    "let go last": (3.0, 0.0, 0.0),
    "shows elsewhere": (1.7, 0.0, 0.0),
    "shows far from them": (-3.8, 0.0, 0.0),
    "new card in their area": (0.4, 0.0, 0.0),
    "brought there by a hand": (1.6, 0.0, 0.0),
    "a hand went to their winnings": (0.4, 0.0, 0.0),
    "all from before them": (-1.1, 0.0, 0.0),
    # What was called at the slap
    "no call on twins": (-2.5, -4.3, -2.7),
    "too close": (-0.7, -0.5, -0.9),
    "seemed lowest": (0.9, 0.0, 1.3),
    "called theirs": (0.0, 0.0, -1.3),
    "called another's": (-2.5, -2.3, -2.0),
    "called a split": (-0.8, 1.0, -0.2),
}
