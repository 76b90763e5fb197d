"""Runs an app's threads, as `tableref serve` does."""

import threading
from contextlib import contextmanager


@contextmanager
def running(app):
    stop = threading.Event()
    main = threading.Thread(target=app.sources.runner.run, args=(stop,))
    with app.engine.running():
        main.start()
        try:
            yield app
        finally:
            stop.set()
            main.join()
