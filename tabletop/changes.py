"""Wakes whoever waits for something on the screens to change."""

from collections.abc import Callable
from itertools import count


class ChangeSignal:
    """A signal that any thread may give. Each of the `listeners` is then called on that thread."""

    def __init__(self) -> None:
        self.listeners: set[Callable[[], object]] = set()
        self.version = 0
        """Another after every change."""
        self._versions = count(1)

    def notify(self) -> None:
        self.version = next(self._versions)
        for listener in self.listeners.copy():
            listener()
