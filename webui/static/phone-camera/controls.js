// Holds the camera's focus, exposure and white balance, where the browser offers that.

// Each one's mode, and the values to keep: without them, Android would take defaults.
const CONTROLS = {
  focus: ["focusMode", "focusDistance"],
  exposure: ["exposureMode", "exposureTime", "iso"],
  white_balance: ["whiteBalanceMode"],
};
const holding = new WeakMap();

/** Holds those that are named at their present values, and leaves the rest to the camera. */
export function holdControls(track, names) {
  const before = holding.get(track) ?? [];
  holding.set(track, names);
  for (const [name, [mode, ...values]] of Object.entries(CONTROLS)) {
    const hold = names.includes(name);
    if (hold === before.includes(name)) continue;
    const offered = track.getCapabilities?.()[mode] ?? [];
    if (!(offered.includes("manual") && offered.includes("continuous"))) continue;
    const now = track.getSettings();
    const kept = hold ? values.filter((value) => now[value] > 0).map((value) => [value, now[value]]) : [];
    track
      .applyConstraints({ advanced: [{ [mode]: hold ? "manual" : "continuous", ...Object.fromEntries(kept) }] })
      .catch(console.warn);
  }
}
