"""Who was first, through a phone on weak Wi-Fi? Simulated scrambles over a simulated link, in simulated time.

The phone page's own `Uplink` runs in Chromium and decides what is sent, so no figure depends on this computer's load.
"""

import argparse
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from importlib.resources import files

import numpy as np
from playwright.sync_api import Page, sync_playwright

from benchmarks.slaps import RIGS, calls_in, paired, stage
from dev import system_browser
from referee.core.game import Setup
from samples.simulator.people.filming import film
from tabletop.engine.scratch import scratch_engine
from tabletop.jobs.review import review
from vision.core.arrays import fitted
from vision.core.frame import Frame
from vision.core.jpeg import to_jpeg

_ROUND_TRIP_S = 0.02
_SET_UP_S = 8  # the phone films the still table for so long before the game
_LOAD = """async (slaps) => {
  const { Uplink } = await import("/uplink.js");
  const uplink = Object.assign(new Uplink(), { slaps });
  let batch;
  // One call for each frame, since a call costs more than all that it does.
  window.step = ([lastSize, isFree, tookMs, timeMs]) => {
    if (lastSize !== null) uplink.waiting.at(-1).jpeg = { size: lastSize };
    if (isFree && tookMs) uplink.carried(batch, tookMs);
    if (isFree) batch = uplink.nextBatch();
    const sentMs = isFree ? batch.map((each) => each.timeMs) : [];
    return { sentMs, rung: uplink.take(timeMs)?.rung, waiting: uplink.waiting.length };
  };
}"""


@dataclass(frozen=True)
class Encoding:
    """The size and JPEG quality at which the phone sends a frame."""

    longest_px: int
    quality: float


@dataclass
class SimulatedLink:
    """A network on which a request takes its bytes' time, a round trip, and up to `jitter_s` more."""

    megabits: Callable[[float], float]
    """A second, at each time."""
    jitter_s: float
    rng: np.random.Generator

    def request_s(self, start_s: float, size: int) -> float:
        return size * 8 / (self.megabits(start_s) * 1e6) + _ROUND_TRIP_S + self.rng.uniform(0, self.jitter_s)


@dataclass(frozen=True)
class SentFrame:
    """One frame that got through, and when."""

    time_s: float
    rung: Encoding
    jpeg: bytes
    arrived_s: float


@dataclass
class Traffic:
    """All that got through, and the longest queue on the phone."""

    sent: list[SentFrame] = field(default_factory=list)
    most_waiting: int = 0


@contextmanager
def phone_scripts() -> Iterator[Page]:
    """Open a blank page that is given the phone's scripts from the disk, with no network."""
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=system_browser()) as browser:
        yield serve_phone_scripts(browser.new_page())


def serve_phone_scripts(page: Page) -> Page:
    folder = files("webui") / "static" / "phone-camera"
    page.route("**/", lambda route: route.fulfill(body="", content_type="text/html"))
    page.route("**/*.js", lambda route: route.fulfill(path=str(folder / route.request.url.rpartition("/")[2])))
    page.goto("http://localhost/")
    return page


def transmit(
    page: Page, frames: Iterable[tuple[float, Callable[[Encoding], bytes]]], link: SimulatedLink, slaps: bool
) -> Traffic:
    """Return what gets through. Each frame is its time, and what encodes it."""
    page.evaluate(_LOAD, slaps)
    traffic = Traffic()
    free_s = 0.0
    took_s = None
    encoded: dict[float, tuple[Encoding, bytes]] = {}
    last_size = None
    for time_s, encode in frames:
        is_free = free_s <= time_s
        step = page.evaluate("(given) => step(given)", [last_size, is_free, took_s and took_s * 1000, time_s * 1000])
        if is_free:
            parts = [(time_ms / 1000, *encoded[time_ms]) for time_ms in step["sentMs"]]
            took_s = link.request_s(time_s, sum(len(jpeg) for *_, jpeg in parts)) if parts else None
            free_s = time_s + (took_s or 0)
            traffic.sent += [SentFrame(*part, free_s) for part in parts]
        last_size = None
        if step["rung"]:
            rung = Encoding(step["rung"]["longestPx"], step["rung"]["quality"])
            encoded[time_s * 1000] = rung, (jpeg := encode(rung))
            last_size = len(jpeg)
            traffic.most_waiting = max(traffic.most_waiting, step["waiting"])
    return traffic


def _encoder(frame: Frame) -> Callable[[Encoding], bytes]:
    done: dict[Encoding, bytes] = {}

    def encode(rung: Encoding) -> bytes:
        if rung not in done:
            done[rung] = to_jpeg(fitted(frame.image, rung.longest_px), round(rung.quality * 100))
        return done[rung]

    return encode


def compare(
    page: Page, seed: int, megabits: float, jitter_s: float
) -> Iterator[tuple[str, Counter[str], list[SentFrame]]]:
    """Yield the rulings on one table, and the frames of its game, over a perfect link and over the weak one."""
    rig = RIGS["1080p30"]
    rng, kitchen, truths = stage(rig, seed)
    kitchen.script.duration_s += 1
    setup = Setup("twin-it", "competitive", tuple(seat.name for seat in kitchen.seats))
    best: list[SentFrame] = []

    def filmed() -> Iterator[tuple[float, Callable[[Encoding], bytes]]]:
        for frame in film(rng, kitchen.script, rig.camera(rng)):
            encode = _encoder(frame)
            rung = Encoding(1920, 0.85)
            if not best:
                yield from ((index / rig.rate_hz, encode) for index in range(_SET_UP_S * rig.rate_hz))
            best.append(SentFrame(time_s := frame.time_s + _SET_UP_S, rung, encode(rung), time_s))
            yield time_s, encode

    link = SimulatedLink(lambda _: megabits, jitter_s, np.random.default_rng(seed))
    weak = [each for each in transmit(page, filmed(), link, slaps=True).sent if each.time_s >= _SET_UP_S]
    for name, sent in (("perfect", best), ("weak", weak)):
        frames = filter(None, (Frame.of_jpeg(each.jpeg, each.time_s - _SET_UP_S) for each in sent))
        with scratch_engine(setup, kitchen.seats, None) as engine:
            calls = calls_in(review(frames, engine))
        yield name, Counter(result.outcome for result in paired(truths, calls)), sent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--megabits", type=float, default=10)
    parser.add_argument("--jitter-ms", type=float, default=100)
    parser.add_argument("--tables", type=int, default=4)
    parser.add_argument("--seed", type=int, default=1000, help="tune on seeds below 1000")
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + options.tables)
    with phone_scripts() as page:
        rows = [row for seed in seeds for row in compare(page, seed, options.megabits, options.jitter_ms / 1000)]
    for link in ("perfect", "weak"):
        games = [sent for name, _, sent in rows if name == link]
        sent = [each for game in games for each in game]
        seconds = sum(g[-1].time_s - g[0].time_s for g in games)
        lags_s = [each.arrived_s - each.time_s for each in sent]
        print(
            f"{link}: {dict(sum((rulings for name, rulings, _ in rows if name == link), Counter[str]()))}; "
            f"{sum(len(each.jpeg) for each in sent) * 8e-6 / seconds:.1f} Mbit/s, {len(sent) / seconds:.1f} frames/s, "
            f"late by a median {np.median(lags_s):.2f} s and at most {max(lags_s):.2f} s; "
            f"{Counter((each.rung.longest_px, each.rung.quality) for each in sent).most_common(4)}"
        )


if __name__ == "__main__":
    main()
