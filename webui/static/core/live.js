// The live connection. It asks for the next frame only when the last is on screen, so nothing queues.
import { inLanguage } from "./i18n.js";
import { sleep } from "./time.js";

const RETRY_MS = 1000;
const POLL_MS = 150;
const POLLS_BETWEEN_SOCKETS = 200; // fewer would find a working socket sooner, and stutter more often without one
const SILENT_MS = 6000; // the server answers within a second, so a socket that stays silent has died with the Wi-Fi
const POLLED_PATHS = {
  "/api/live": "/api/state",
  "/api/live/game": "/api/game",
  "/api/live/remote": "/api/remote",
  "/api/live/setup": "/api/setup",
};

const draw = (blob, { onPicture }) => createImageBitmap(blob).then(onPicture, console.error);

/** Follows a socket until it ends, and returns whether it ever opened. */
function followSocket(path, handlers) {
  return new Promise((resolve) => {
    const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}${inLanguage(path)}`);
    let drawing = null;
    let opened = false;
    let watchdog = null;
    const end = () => {
      clearTimeout(watchdog);
      handlers.signal?.removeEventListener("abort", end);
      socket.close();
      resolve(opened);
    };
    const askForNext = () => {
      if (socket.readyState !== WebSocket.OPEN) return;
      opened = true;
      clearTimeout(watchdog);
      watchdog = setTimeout(end, SILENT_MS);
      socket.send("next");
    };
    watchdog = setTimeout(end, SILENT_MS);
    handlers.signal?.addEventListener("abort", end);
    socket.addEventListener("open", askForNext);
    socket.addEventListener("close", end);
    socket.addEventListener("message", async ({ data }) => {
      if (data instanceof Blob) {
        drawing = draw(data, handlers);
        return;
      }
      clearTimeout(watchdog);
      await drawing;
      if (socket.readyState !== WebSocket.OPEN) return;
      // A hidden tab gets no animation frames, and so asks for no pictures.
      if (handlers.onPicture) requestAnimationFrame(askForNext);
      else askForNext();
      handlers.onState(JSON.parse(data));
    });
  });
}

/** Fetches one state without a socket, and returns whether the server answered. */
async function fetchState(path, handlers) {
  const get = (url) => fetch(url, { signal: AbortSignal.timeout?.(SILENT_MS) });
  let state;
  try {
    const answer = await get(inLanguage(POLLED_PATHS[path]));
    if (answer.status === 401) location.reload(); // no longer paired: the page will say so
    if (!answer.ok) return false;
    state = await answer.json();
    const picture = handlers.onPicture && state.width > 0 && (await get("/api/picture.jpg"));
    if (picture?.ok) await draw(await picture.blob(), handlers);
  } catch {
    return false;
  }
  handlers.onState(state);
  return true;
}

/**
 * Calls `onState`, and `onPicture` and `onLost` where given, until `signal` is aborted.
 * Some phones accept our certificate for pages, but not for sockets. They poll, and try the socket now and then.
 */
export async function connect(path, handlers) {
  let refusals = 0;
  while (!handlers.signal?.aborted) {
    refusals = (await followSocket(path, handlers)) ? 0 : refusals + 1;
    let alive = await fetchState(path, handlers);
    for (let left = refusals > 1 ? POLLS_BETWEEN_SOCKETS : 0; left > 0 && alive && !handlers.signal?.aborted; left--) {
      await sleep(POLL_MS);
      alive = document.hidden || (await fetchState(path, handlers));
    }
    if (!alive) {
      refusals = 0;
      handlers.onLost?.();
    }
    await sleep(alive ? POLL_MS : RETRY_MS);
  }
}
