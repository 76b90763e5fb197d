"""Runs the README's Python examples outside the checkout, on the tableref that is installed for this Python.

A comment after a `print` is a line that it must print.
"""

import io
import re
import shutil
import sys
import tempfile
from contextlib import chdir, redirect_stdout
from pathlib import Path

import cv2

ROOT = Path(__file__).resolve().parents[1]
_FILM_FRAMES = 3


def lay_out_inputs() -> None:
    """Put the files that the examples name into the current folder. The film shows a table that nobody touches."""
    shutil.copytree(ROOT / "samples" / "pictures", "samples/pictures")
    table = cv2.imread("samples/pictures/twin-it.jpg")
    film = cv2.VideoWriter("game.mp4", cv2.VideoWriter.fourcc(*"mp4v"), 30, table.shape[1::-1])
    for _ in range(_FILM_FRAMES):
        film.write(table)
    film.release()


def run_example(example: str, names: dict[str, object]) -> None:
    with redirect_stdout(io.StringIO()) as output:
        exec(example, names)
    promised = re.findall(r"print\(.*\)  # (.*)", example)
    if not promised or not {*promised} <= {*output.getvalue().splitlines()}:
        sys.exit(f"This example does not print what its comments say:\n{example}\nIt prints:\n{output.getvalue()}")


if __name__ == "__main__":
    examples = re.findall(r"```python\n(.*?)```", (ROOT / "README.md").read_text(encoding="utf-8"), re.DOTALL)
    if not examples:
        sys.exit("The README has no Python example.")
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        lay_out_inputs()
        names: dict[str, object] = {}  # each example goes on from those before it
        for example in examples:
            run_example(example, names)
    print(f"The README's {len(examples)} examples print what they say.")
