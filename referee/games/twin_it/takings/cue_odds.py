"""What each cue of `hand_cues.py`, `card_cues.py` and `turns.py` is worth, in log odds against no claim.

`python -m benchmarks.cue_odds` fits these numbers to simulated games, and writes them here. Only their sums have a
meaning: `no hand` makes up for the speed and the cover that an unseen hand cannot earn.
"""

from referee.core.calls import Verdict

VERDICTS = Verdict.WON, Verdict.SPLIT, Verdict.MISTAKE
"""The columns."""

CUE_ODDS: dict[str, tuple[float, float, float]] = {
    # The two grabs together
    "a claim": (-7.6, -7.7, -8.5),
    "twins": (3.9, 3.3, 2.4),
    "two other faces": (-0.6, -2.3, -1.6),
    "faster speed": (-1.6, 2.5, 2.5),
    "landed at once": (8.2, 6.8, 5.4),
    "never down together": (-3.2, -2.9, -3.4),
    "on each other": (-1.8, -1.7, -2.1),
    "one side's hands": (1.4, -3.8, -1.2),
    "soon after a claim": (-6.8, -5.4, -5.5),
    "soon after a split or mistake": (-0.8, -1.5, -0.2),
    "its twin was just taken": (-1.8, -1.8, -2.0),
    # Each grab
    "speed": (2.8, 1.9, 4.1),
    "held briefly": (-2.9, -6.0, -7.2),
    "held long": (-1.5, -1.4, -1.8),
    "raced": (1.2, 1.2, 0.2),
    "went on to lay a card": (-1.0, -3.7, -3.7),
    "cover": (3.2, 2.7, 3.0),
    "card of the call": (1.6, 0.7, -0.9),
    "card of a question": (0.6, 0.7, 0.4),
    "slapped later": (-3.1, 0.8, -3.0),
    "no hand": (7.0, 3.1, 3.0),
    "no card": (-1.8, -1.9, -4.1),
    "no card, but covers one": (-2.6, 0.3, -1.0),
    "no card, but a won one left": (-1.4, -2.4, -1.7),
    "no card, but one was just laid": (1.6, 0.1, -0.5),
    "no card, at the edge": (-2.1, -0.2, -2.9),
    "no hand and no card": (2.2, 1.5, 3.3),
    # What became of each card
    "won card": (-2.4, -3.9, -3.4),
    "lingered": (-3.5, 1.8, 0.4),
    "won card lingered": (-1.8, -1.5, -1.3),
    "won card stays": (0.9, 0.8, 0.9),
    "won card replaced": (3.1, 0.0, 0.4),
    "still there": (-3.1, -4.4, -2.3),
    "still hidden": (-4.3, -3.3, -3.4),
    "place is bare": (-1.2, -4.1, -4.4),
    "another face there": (-5.6, -1.4, -1.6),
    "pile changed": (-1.5, -1.9, -4.6),
    "a card was laid": (-1.4, 1.7, -0.5),
    "from no other pile": (0.3, -1.2, -0.8),
    # Whose hands are on each card
    "another's hand": (-0.3, 0.0, -5.4),
    "let go first": (-1.1, 0.0, -2.8),
    # Where the cards went
    "let go last": (2.8, 0.0, 0.0),
    "shows elsewhere": (1.8, 0.0, 0.0),
    "shows before another": (-1.0, 0.0, 0.0),
    "shows far from them": (-4.6, 0.0, 0.0),
    "new card in their area": (-0.1, 0.0, 0.0),
    "nothing new on their winnings": (-1.5, 0.0, 0.0),
    "brought there by a hand": (1.3, 0.0, 0.0),
    "a hand went to their winnings": (0.6, 0.0, 0.0),
    "their own pair": (1.1, 0.0, 0.0),
    "all from before them": (-1.1, 0.0, 0.0),
    # Who flipped next
    "play went straight on": (-1.5, 0.0, -3.8),
    "flips next": (-0.9, 0.0, 0.6),
    "flips out of turn": (1.8, 0.0, 1.2),
    "another flips next": (-2.4, 0.0, -4.0),
    # What was called at the slap
    "no call on twins": (-1.7, -4.4, -2.4),
    "too close": (-1.9, -1.7, -2.3),
    "seemed lowest": (2.4, 0.0, 2.1),
    "called theirs": (-0.1, 0.0, -1.6),
    "called another's": (-2.8, -2.1, -2.1),
    "plainly beaten": (-3.2, -2.5, -2.4),
    "called a split": (-1.2, 1.3, -0.1),
}
