"""Numbers from 0 to 1, such as a drill's level or a share of the picture's width."""


def clamped(share: float) -> float:
    """Return the nearest number from 0 to 1."""
    return min(max(share, 0), 1)
