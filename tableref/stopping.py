"""Ctrl-C, and the closing of our window. Python's own handlers wait for the main thread, which may be busy for long."""

import ctypes
import os
import signal
import socket
import sys
import threading
import time

_GRACE_S = 1.6  # for closing the camera and the listeners; longer leaves a hung one running
_CTRL_CLOSE_EVENT = 2  # and above it, logging off and shutting down
_console_handlers: list[object] = []  # Windows holds no reference of its own


def stop_on_signal() -> threading.Event:
    """Return an event that a signal sets. Soon after, the process is ended outright: every move is on the disk."""
    stop = threading.Event()
    reader, writer = socket.socketpair()

    def listen() -> None:
        with reader, writer:
            reader.recv(1)
            stop.set()
            time.sleep(_GRACE_S)
            os._exit(0)

    writer.setblocking(False)
    signal.set_wakeup_fd(writer.fileno(), warn_on_full_buffer=False)
    for ending in (signal.SIGINT, signal.SIGTERM):
        signal.signal(ending, lambda *_: None)
    if sys.platform == "win32":
        _console_handlers.append(ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(_on_console_event))
        ctypes.windll.kernel32.SetConsoleCtrlHandler(_console_handlers[-1], True)
    elif signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as under nohup
        signal.signal(signal.SIGHUP, lambda *_: None)
    threading.Thread(target=listen, name="signals", daemon=True).start()
    return stop


def _on_console_event(event: int) -> bool:
    """Turn the window's closing into Ctrl-C, and wait: Windows ends the process as soon as this returns."""
    if event >= _CTRL_CLOSE_EVENT:
        signal.raise_signal(signal.SIGINT)
        time.sleep(_GRACE_S)
    return event >= _CTRL_CLOSE_EVENT
