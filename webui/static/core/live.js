// The live connection. It asks for the next frame only when the last is on screen, so nothing queues.
import { pause } from "./requests.js";

const RETRY_MS = 1000;
const POLL_MS = 150;
const SILENT_MS = 6000; // the server answers within a second, so a socket that stays silent has died with the Wi-Fi
const PLAIN = { "/api/live": "/api/state", "/api/live/game": "/api/game", "/api/live/remote": "/api/remote", "/api/live/setup": "/api/setup" };

const draw = (blob, { onPicture }) => createImageBitmap(blob).then(onPicture, console.error);

/** Ends when the socket does, and says whether it ever opened. */
function listen(path, handlers) {
  return new Promise((ended) => {
    const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}${path}`);
    let [picture, opened, watchdog] = [null, false, null];
    const end = () => {
      clearTimeout(watchdog);
      handlers.signal?.removeEventListener("abort", end);
      socket.close();
      ended(opened);
    };
    const ask = () => {
      if (socket.readyState !== WebSocket.OPEN) return;
      opened = true;
      clearTimeout(watchdog);
      watchdog = setTimeout(end, SILENT_MS);
      socket.send("next");
    };
    watchdog = setTimeout(end, SILENT_MS);
    handlers.signal?.addEventListener("abort", end);
    socket.addEventListener("open", ask);
    socket.addEventListener("close", end);
    socket.addEventListener("message", async ({ data }) => {
      if (data instanceof Blob) {
        picture = draw(data, handlers);
        return;
      }
      clearTimeout(watchdog);
      await picture;
      if (socket.readyState !== WebSocket.OPEN) return;
      if (handlers.onPicture) requestAnimationFrame(ask); // a hidden tab asks for no pictures
      else ask();
      handlers.onState(JSON.parse(data));
    });
  });
}

/** Says whether the server answered. */
async function poll(path, handlers) {
  const get = (url) => fetch(url, { signal: AbortSignal.timeout?.(SILENT_MS) });
  let state;
  try {
    const answer = await get(PLAIN[path]);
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

/** Some phones accept our certificate for pages, but not for sockets. They poll, and try the socket now and then. */
export async function connect(path, handlers) {
  for (let refusals = 0; !handlers.signal?.aborted; ) {
    refusals = (await listen(path, handlers)) ? 0 : refusals + 1;
    let alive = await poll(path, handlers);
    for (let left = alive && refusals > 1 ? 200 : 0; left > 0 && alive && !handlers.signal?.aborted; left--) {
      await pause(POLL_MS);
      alive = document.hidden || (await poll(path, handlers));
    }
    if (!alive) {
      refusals = 0;
      handlers.onLost();
    }
    await pause(alive ? POLL_MS : RETRY_MS);
  }
}
