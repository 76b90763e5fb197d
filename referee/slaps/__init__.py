"""What can be said of a slap in any game.

`holds` finds the hands on each card, `order` which of them was first, and `owners` whose they are. What that wins is
for a game's `Observer.rule_on`. With no game, `observer` calls the races that `places` finds, between `racers`.
"""
