"""Pixels to `Layout`. Knows no game's rules. Pictures are (h, w, 3) uint8 BGR."""

import os

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # for benchmarks and training, which do not come in by `tableref`
