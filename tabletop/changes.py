"""Wakes whoever waits for something on the screens to change."""

from collections.abc import Callable


class ChangeSignal:
    """A signal that any thread may give. Each of the `listeners` is then called on that thread."""

    def __init__(self) -> None:
        self.listeners: set[Callable[[], object]] = set()
        self.version = object()
        """Another after every change."""

    def notify(self) -> None:
        self.version = object()
        for listener in self.listeners.copy():
            listener()
