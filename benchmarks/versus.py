"""Times a warm `scan` of 45 cards at 1080p in this checkout and in another, by turns."""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from benchmarks.tables import SUITES, shots
from vision.core.jpeg import to_jpeg

_ROUNDS = 3
_TIMING = """
import sys, timeit, tableref
tableref.scan(sys.argv[1])
print(*(timeit.timeit(lambda: tableref.scan(photo), number=1) for photo in sys.argv[1:]))
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path, help="a checkout, such as a release's")
    times_s: dict[Path, list[float]] = {Path(__file__).parents[1]: [], parser.parse_args().other: []}
    with tempfile.TemporaryDirectory() as scratch:
        photos = [Path(scratch) / f"{number}.jpg" for number in range(9)]
        for photo, shot in zip(photos, shots(SUITES["80"], len(photos)), strict=True):
            photo.write_bytes(to_jpeg(shot.image))
        for checkout in [*times_s] * _ROUNDS:
            printed = subprocess.check_output([sys.executable, "-c", _TIMING, *photos], cwd=checkout, text=True)
            times_s[checkout] += map(float, printed.split())
    for checkout, each in times_s.items():
        print(f"{checkout}: {median(each) * 1000:.0f} ms")


if __name__ == "__main__":
    main()
