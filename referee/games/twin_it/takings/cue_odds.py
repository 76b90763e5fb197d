"""What each cue of `hand_cues.py`, `card_cues.py` and `turns.py` is worth, in log odds against no claim.

`python -m benchmarks.cue_odds` fits these numbers to simulated games, and writes them here. Only their sums have a
meaning: `no hand` makes up for the speed and the cover that an unseen hand cannot earn.
"""

from referee.core.calls import Verdict

VERDICTS = Verdict.WON, Verdict.SPLIT, Verdict.MISTAKE
"""The columns."""

CUE_ODDS: dict[str, tuple[float, float, float]] = {
    # The two grabs together
    "a claim": (-7.9, -8.1, -8.3),
    "twins": (3.6, 2.3, 1.8),
    "two other faces": (-1.1, -2.0, -1.2),
    "faster speed": (-2.3, 2.7, 2.3),
    "landed at once": (8.1, 6.5, 5.6),
    "never down together": (-1.3, -2.0, -2.8),
    "on each other": (-2.0, -1.8, -2.2),
    "one side's hands": (1.4, -3.7, -1.8),
    "soon after a claim": (-6.6, -5.3, -5.3),
    "soon after a split or mistake": (-0.6, -1.1, -0.2),
    "its twin was just taken": (-1.4, -1.4, -1.7),
    # Each grab
    "speed": (3.1, 2.2, 4.1),
    "held briefly": (-2.4, -5.2, -6.5),
    "held long": (-0.7, -1.2, -1.5),
    "raced": (1.3, 1.2, 0.2),
    "went on to lay a card": (-0.6, -3.2, -2.1),
    "cover": (3.5, 2.6, 3.0),
    "card of the call": (1.6, 1.4, -0.7),
    "card of a question": (0.7, -0.5, 0.7),
    "slapped later": (-2.7, 0.3, -2.1),
    "no hand": (6.9, 2.4, 2.6),
    "no card": (-1.7, -2.0, -3.7),
    "no card, but covers one": (-2.8, 0.2, -1.2),
    "no card, but a won one left": (-1.0, -1.6, -1.2),
    "no card, but one was just laid": (1.7, 0.5, 0.2),
    "no card, at the edge": (-2.5, -0.3, -2.9),
    "no hand and no card": (1.5, 1.2, 2.9),
    # What became of each card
    "won card": (-2.4, -3.3, -3.2),
    "lingered": (-3.5, 1.9, 0.7),
    "won card lingered": (-2.0, -1.6, -1.3),
    "won card stays": (0.9, 0.7, 1.0),
    "won card replaced": (3.2, 0.8, 0.6),
    "still there": (-3.1, -4.2, -2.3),
    "still hidden": (-3.6, -2.9, -2.9),
    "place is bare": (-1.5, -4.2, -4.4),
    "another face there": (-5.6, -1.4, -1.6),
    "pile changed": (-1.8, -2.7, -4.4),
    "a card was laid": (-1.3, 2.3, -0.2),
    "from no other pile": (0.2, -0.8, -0.7),
    # Whose hands are on each card
    "another's hand": (-0.3, 0.0, -4.9),
    "let go first": (-0.8, 0.0, -2.5),
    # Where the cards went
    "let go last": (3.3, 0.0, 0.0),
    "shows elsewhere": (1.2, 0.0, 0.0),
    "shows before another": (-1.5, 0.0, 0.0),
    "shows far from them": (-2.7, 0.0, 0.0),
    "new card in their area": (0.2, 0.0, 0.0),
    "nothing new on their winnings": (-1.4, 0.0, 0.0),
    "brought there by a hand": (1.2, 0.0, 0.0),
    "a hand went to their winnings": (0.7, 0.0, 0.0),
    "their own pair": (1.0, 0.0, 0.0),
    "all from before them": (-0.9, 0.0, 0.0),
    # Who flipped next
    "play went straight on": (-2.6, 0.0, -4.3),
    "flips next": (-0.6, 0.0, 0.7),
    "flips out of turn": (1.5, 0.0, 1.1),
    "another flips next": (-2.1, 0.0, -3.8),
    # What was called at the slap
    "no call on twins": (-1.9, -4.0, -2.4),
    "too close": (-1.5, -2.3, -2.2),
    "seemed lowest": (1.7, 0.0, 1.7),
    "called theirs": (-0.4, 0.0, -1.4),
    "called another's": (-3.0, -2.2, -2.2),
    "plainly beaten": (-3.1, -2.3, -2.3),
    "called a split": (-1.0, 1.2, -0.1),
}
