// How much room the replays take, in words.
const megabytes = (bytes) => `${Math.ceil(bytes / 1e6)} MB`;

export function storageWords({ replay_bytes, most_bytes }) {
  const used = replay_bytes ? `Replays take ${megabytes(replay_bytes)}.` : "No replay is stored.";
  return `${used} At ${megabytes(most_bytes)}, new ones are no longer stored.`;
}
