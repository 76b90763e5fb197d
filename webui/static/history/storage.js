// How much room the replays take, in words.
import { _, sentences } from "../core/i18n.js";

const inMegabytes = (bytes) => ({ megabytes: Math.ceil(bytes / 1e6) });

export const storageWords = ({ replay_bytes, most_bytes }) =>
  sentences(
    replay_bytes ? _("Replays take {megabytes} MB.", inMegabytes(replay_bytes)) : _("No replay is stored."),
    _("At {megabytes} MB, new ones are no longer stored.", inMegabytes(most_bytes)),
  );
