// The socket. It asks for the next frame only when the last is on screen, so nothing queues.
const RETRY_MS = 1000;

export function connect(path, handlers) {
  const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}${path}`);
  const ask = () => socket.readyState === WebSocket.OPEN && socket.send("next");
  let picture = Promise.resolve();

  socket.addEventListener("open", ask);
  socket.addEventListener("message", async ({ data }) => {
    if (data instanceof Blob) {
      picture = createImageBitmap(data).then(handlers.onPicture, console.error);
      return;
    }
    await picture;
    if (socket.readyState !== WebSocket.OPEN) return;
    if (handlers.onPicture) requestAnimationFrame(ask); // a hidden tab asks for no pictures
    else ask();
    handlers.onState(JSON.parse(data));
  });
  socket.addEventListener("close", () => {
    handlers.onLost();
    setTimeout(() => connect(path, handlers), RETRY_MS);
  });
}
