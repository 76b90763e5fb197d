// Keeps the screen on. A browser lets go whenever the page is hidden, and some ask for a touch first.

/** `told` is given whether it worked. */
export function stayAwake(told = () => {}) {
  let lock = null;
  const hold = async () => {
    if (document.hidden || (lock && !lock.released)) return;
    lock = await navigator.wakeLock?.request("screen").catch(() => null);
    told(Boolean(lock));
  };
  for (const moment of ["visibilitychange", "click"]) document.addEventListener(moment, hold);
  hold();
}
