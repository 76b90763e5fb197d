"""Frames to observations, by `perception.py`. It knows no game's rules. A slap is timed in `hands/contacts.py`."""

import os

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # for benchmarks and training, which do not come in by `tableref`
