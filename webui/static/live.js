// The socket. It asks for the next frame only when the last is on screen, so nothing queues.
const RETRY_MS = 1000;

export function connect(handlers) {
  const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/api/live`);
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
    requestAnimationFrame(ask); // a hidden tab asks for nothing
    handlers.onState(JSON.parse(data));
  });
  socket.addEventListener("close", () => {
    handlers.onLost();
    setTimeout(() => connect(handlers), RETRY_MS);
  });
}
