"""Ctrl-C. Python's own handlers wait for the main thread, which may be deep in the opening of a camera."""

import os
import signal
import socket
import threading
import time

_GRACE_S = 1.6


def stop_on_signal() -> threading.Event:
    """Set at once. What has not ended soon after is ended outright: every move is on the disk already."""
    stop, (heard, told) = threading.Event(), socket.socketpair()

    def listen() -> None:
        with heard, told:
            heard.recv(1)
            stop.set()
            time.sleep(_GRACE_S)
            os._exit(0)

    told.setblocking(False)
    signal.set_wakeup_fd(told.fileno(), warn_on_full_buffer=False)
    for ending in (signal.SIGINT, signal.SIGTERM):
        signal.signal(ending, lambda *_: None)
    threading.Thread(target=listen, name="signals", daemon=True).start()
    return stop
