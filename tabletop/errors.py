"""The refusals that several parts share."""


class NotFound(Exception):
    """A game, deck, profile, round or deletion is no longer here. The message says which."""
