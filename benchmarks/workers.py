"""For benchmarks that give each core a film of its own."""

import cv2


def one_core() -> None:
    """Keep OpenCV to one thread in this process."""
    cv2.setNumThreads(1)
