// Keeps the screen on. A browser lets go whenever the page is hidden, and Safari grants it first only within a tap.

/** `onChange` is given "held", "needs a tap" or "refused". */
export function stayAwake(onChange = () => {}) {
  let lock = null;
  let tapped = false;
  const hold = async () => {
    if (document.hidden || (lock && !lock.released)) return;
    lock = await navigator.wakeLock?.request("screen").catch(() => null);
    if (lock) onChange("held");
    else onChange(tapped || !navigator.wakeLock ? "refused" : "needs a tap");
  };
  // On iOS, a tap on the bare page is no click.
  for (const tap of ["click", "touchend", "keyup"]) {
    document.addEventListener(tap, () => {
      tapped = true;
      hold();
    });
  }
  document.addEventListener("visibilitychange", hold);
  hold();
}
