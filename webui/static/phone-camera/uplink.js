// The frames that wait for the Wi-Fi, and the size, quality and rate that it can carry. It has no clock and no network.
import { FOR_DETAIL, FOR_SLAPS } from "./ladders.js";

const MOST_WAITING = 45; // more would ride out a longer stall, and let the picture lag further
const MOST_IN_REQUEST = 30; // the laptop's limit
const LONGEST_MS = 800; // a request is cut to what the link has lately carried in this time
const SLOW_MS = 500; // requests grow as the link fills, since each carries all that was filmed during the last
const QUICK_MS = 220; // on average; there is then room for the next rung
const IDLE_MS = 110; // on average; there is then so much room that no patience is needed
const AVERAGING_MS = 2000; // enough requests for an average
const AIMED_LOAD = 0.8;
const RUNG_RATIO = 1.3;
const PATIENCE_MS = 4000; // of quick requests before climbing. It doubles whenever the link proves too slow
const MOST_PATIENCE_MS = 128000;
const RESIZING_PATIENCE = 3; // times as long: another size makes the laptop read the table afresh
const EARLY_MS = 10; // a camera's frames come unevenly

/** The queue of frames to send, and the rung of the ladder at which to encode them. */
export class Uplink {
  waiting = [];
  /** Whether the game is one of slaps. The two ladders cost about the same at each rung. */
  slaps = true;
  #level = 0;
  #takenMs = Number.NEGATIVE_INFINITY;
  #takenMeanwhile = 0;
  #bytesPerMs = [];
  #wasSlow = false;
  /** The times of the requests since the last slow one, or the last judging of them. */
  #calm = null;
  #patienceMs = PATIENCE_MS;

  get rung() {
    return this.#ladder[this.#level];
  }

  get #ladder() {
    return this.slaps ? FOR_SLAPS : FOR_DETAIL;
  }

  /** Queues a frame and returns it, or null if the rate passes it over. Set its `jpeg` to a blob, or to null on failure. */
  take(timeMs) {
    const { rung } = this;
    if (rung.rateHz < 30 && timeMs - this.#takenMs < 1000 / rung.rateHz - EARLY_MS) return null;
    this.#takenMs = timeMs;
    this.#takenMeanwhile++;
    const frame = { timeMs, rung, jpeg: undefined };
    this.waiting = [...this.waiting.slice(1 - MOST_WAITING), frame];
    return frame;
  }

  /** Removes and returns the frames for the next request: the oldest, as far as they are encoded. */
  nextBatch() {
    const batch = [];
    let room = Math.max(0, ...this.#bytesPerMs) * LONGEST_MS;
    this.waiting = this.waiting.filter(({ jpeg }) => jpeg !== null);
    while (
      this.waiting[0]?.jpeg &&
      batch.length < MOST_IN_REQUEST &&
      (!batch.length || this.waiting[0].jpeg.size <= room)
    ) {
      room -= this.waiting[0].jpeg.size;
      batch.push(this.waiting.shift());
    }
    this.#takenMeanwhile = 0;
    return batch;
  }

  /** Learns from how long the request with that batch took, whether or not it was answered. */
  carried(batch, tookMs) {
    if (!batch.length) return;
    this.#bytesPerMs = [...this.#bytesPerMs.slice(-1), batch.reduce((sum, { jpeg }) => sum + jpeg.size, 0) / tookMs];
    if (batch[0].rung !== this.rung) return;
    const load = this.#takenMeanwhile / batch.length;
    const slow = tookMs > SLOW_MS && load > AIMED_LOAD;
    if (slow && this.#wasSlow)
      this.#descend(load); // a single one is a stall, which the queue rides out
    else this.#wasSlow = slow;
    if (slow) this.#calm = null;
    else this.#climbIfCalm(batch[0].timeMs, tookMs);
  }

  #descend(load) {
    const steps = Math.max(Math.floor(Math.log(load / AIMED_LOAD) / Math.log(RUNG_RATIO)), 1);
    this.#level = Math.min(this.#level + steps, this.#ladder.length - 1);
    this.#patienceMs = Math.min(2 * this.#patienceMs, MOST_PATIENCE_MS);
    this.#wasSlow = false;
    if (steps > 2) this.waiting = []; // they would hold up their successors for seconds
  }

  #climbIfCalm(nowMs, tookMs) {
    if (this.#level === 0) return;
    this.#calm ??= { sinceMs: nowMs, requests: 0, totalMs: 0 };
    this.#calm.requests++;
    this.#calm.totalMs += tookMs;
    const meanMs = this.#calm.totalMs / this.#calm.requests;
    const resizes = this.#ladder[this.#level - 1].longestPx !== this.rung.longestPx;
    if (
      nowMs - this.#calm.sinceMs <
      (meanMs < IDLE_MS ? AVERAGING_MS : this.#patienceMs) * (resizes ? RESIZING_PATIENCE : 1)
    )
      return;
    this.#calm = null;
    if (meanMs >= QUICK_MS) return;
    this.#level--;
    this.#patienceMs = Math.max(0.8 * this.#patienceMs, PATIENCE_MS);
  }
}
