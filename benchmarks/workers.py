"""For benchmarks that give each core a film of its own."""

from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor

import cv2


def one_core() -> None:
    """Keep OpenCV to one thread in this process."""
    cv2.setNumThreads(1)


def count_right(referee: Callable[[int], tuple[bool, str]], first_seed: int, games: int) -> None:
    """Referee a game for each seed. Print the line that each gives, and how many were right."""
    right = 0
    with ProcessPoolExecutor(initializer=one_core) as pool:
        for is_right, line in pool.map(referee, range(first_seed, first_seed + games)):
            right += is_right
            print(line, flush=True)
    print(f"{right} of {games} games right")
